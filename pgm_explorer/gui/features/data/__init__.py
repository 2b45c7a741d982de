"""The Data tab, the Select tool, and what can be done with the selected rows."""

from functools import partial

import numpy as np
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QInputDialog, QWidget

from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.controls.formula_dialog import (
    ask_for_column,
    ask_for_filter,
    ask_for_test_rows,
)
from pgm_explorer.gui.features.data.deleting import delete_column_everywhere, delete_selected_rows
from pgm_explorer.gui.features.data.gaps import TREATMENTS, choose_treatment, offer_zeros
from pgm_explorer.gui.features.data.lasso import Lasso
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import literal_caption
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.gui.window.tools import Pointer, Tool
from pgm_explorer.scene.edits.rows import add_row, label_rows, toggle_held_out
from pgm_explorer.scene.pipeline.study import Missing

_TITLE, _MENU = "Data", "Edit/Selection"


def install(window: MainWindow) -> None:
    session = window.session

    def build() -> QWidget:
        from pgm_explorer.gui.features.data.tab import DataTab

        return DataTab(session, window.commands.actions)

    def selected() -> bool:
        return window.shows_points() and len(session.selection) > 0

    def give_class() -> None:
        ids, label = session.selection, session.active_class
        session.edit_slowly("Give class", lambda scene, _: label_rows(scene, ids, label))

    def hold_out() -> None:
        ids = session.selection
        session.edit_slowly(
            "Hold out", lambda scene, progress: toggle_held_out(scene, ids, progress)
        )

    def add() -> None:
        session.set_tab(sorted_by=0, wrong_in="")
        session.edit("Add row", lambda scene: add_row(scene, session.active_class))
        session.select(np.array([session.scene.points.next_id - 1]))
        window.show_tab(_TITLE)

    def ask_which_to_delete() -> None:
        dataset = session.scene.dataset
        names = [name for name in dataset.names_in_file_order if name != dataset.class_column]
        name, chosen = QInputDialog.getItem(
            window, "Delete column", "Column to delete:", names, editable=False
        )
        if chosen:
            delete_column_everywhere(session, name)

    def active_name() -> str:
        return literal_caption(elided(session.scene.classes[session.active_class].name, 1, 8))

    window.add_tab(_TITLE, "Every row, with each model's class and posterior", build, place=0)
    menu = window.commands.group(_MENU, 20, selected)
    menu.add(
        "give-class",
        "Give class",
        "Put the selected rows in the active class",
        give_class,
        live_text=lambda: f"Give class {active_name()}",
    )
    menu.add("hold-out", "Hold out", "Move the selected rows into the test set, or back", hold_out)
    menu.add(
        "delete-rows",
        "Delete",
        "Delete the selected rows",
        lambda: delete_selected_rows(session),
        "Delete",
    )
    menu.add(
        "select-none",
        "Select none",
        "Let go of the selected rows",
        lambda: session.select(session.selection[:0]),
    )

    def is_treatment(missing: Missing) -> bool:
        return session.scene.study.missing == missing

    menu = window.commands.group(
        "Data", 15, lambda: window.shows_points() and session.scene.points.count > 0
    )
    tip = "Add a column that a formula computes from the others"
    menu.add("new-column", "&New column…", tip, partial(ask_for_column, session, window))
    tip = "Use only the rows where a formula is true. The others stay in the table"
    menu.add(
        "filter",
        "&Filter…",
        tip,
        partial(ask_for_filter, session, window),
        checked=lambda: bool(session.scene.dataset.row_filter),
    )
    tip = "Hold out the rows where a formula is true, and test on them"
    menu.add("test-rows", "&Test rows…", tip, partial(ask_for_test_rows, session, window))
    menu = window.commands.group("Data/Missing numbers", 15, window.shows_points)
    for missing, (name, tip) in TREATMENTS.items():
        run = partial(choose_treatment, session, missing)
        menu.add(f"missing-{missing}", name, tip, run, checked=partial(is_treatment, missing))
    session.said.connect(lambda message, _: offer_zeros(window, message))
    menu = window.commands.group("Data", 20, window.shows_points)
    menu.add("add-row", "Add row", "Add a row to the active class, to type its values in", add)

    menu.add(
        "delete-column",
        "Delete column…",
        "Remove a column from every slide of this table, and so from the file that you save",
        ask_which_to_delete,
        enabled=lambda: window.shows_points() and not session.scene.dataset.is_canvas,
    )

    def offer_actions(session: Session, pointer: Pointer) -> None:
        window.commands.menu(_MENU).popup(QCursor.pos())

    hint = "Drag around points to select them, and right-click for what to do. The wheel zooms."
    window.add_tool(Tool("select", "Select", "L", hint, Lasso, offer_actions))
