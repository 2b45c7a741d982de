"""What can be done with a whole column, from the menu of its heading."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.controls.formula_dialog import ask_for_column, describe_column
from pgm_explorer.gui.features.data.deleting import delete_column_everywhere
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.columns import regroup, rename_column
from pgm_explorer.scene.edits.formulas import with_logarithm, with_median_split, with_zeros_missing
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.state import Scene

Derivation = Callable[[Scene, str], tuple[Scene, str]]


def column_menu(session: Session, parent: QWidget, name: str) -> QMenu:
    menu, dataset = QMenu(parent), session.scene.dataset
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    variable = next((variable for variable in dataset.variables if variable.name == name), None)
    if variable and not variable.levels:
        menu.addAction("Split at the median", partial(derive, session, with_median_split, name))
        menu.addAction("Logarithm", partial(derive, session, with_logarithm, name))
        menu.addAction("Treat 0 as missing", partial(derive, session, with_zeros_missing, name))
        menu.addSeparator()
    if variable:
        menu.addAction("Plot on x", partial(_plot, session, name, 0))
        menu.addAction("Plot on y", partial(_plot, session, name, 1))
    if variable and variable.can_be_class:
        menu.addAction("Make it the class", partial(_make_class, session, name))
    menu.addSeparator()
    if name in dataset.formulas:
        menu.addAction("Edit the formula…", partial(ask_for_column, session, parent, name))
    else:
        menu.addAction("Rename…", partial(_rename, session, parent, name))
    if name != dataset.class_column:
        menu.addAction("Delete the column", partial(delete_column_everywhere, session, name))
    return menu


def derive(session: Session, derivation: Derivation, name: str) -> None:
    """Add a formula column that is made from another, and say what it holds."""
    new_names = []

    def change(scene: Scene) -> Scene:
        scene, new = derivation(scene, name)
        new_names.append(new)
        return scene

    if session.edit("New column", change):
        scene, (new,) = session.scene, new_names
        session.say(
            f"Added {isolated(new)} = {isolated(scene.dataset.formulas[new])}.",
            describe_column(scene, new),
        )


def _plot(session: Session, name: str, axis: int) -> None:
    def change(scene: Scene, _: Progress) -> Scene:
        columns, column = [scene.axes.x, scene.axes.y], scene.dataset.variable_names.index(name)
        if columns[1 - axis] == column:
            columns.reverse()
        columns[axis] = column
        return set_axes(scene, Axes(columns[0], columns[1]))

    session.edit_slowly("Change axes", change)


def _make_class(session: Session, name: str) -> None:
    session.edit_slowly(
        "Change class column", lambda scene, progress: regroup(scene, name, progress)
    )


def _rename(session: Session, parent: QWidget, name: str) -> None:
    new, accepted = QInputDialog.getText(parent, "Rename column", "New name:", text=name)
    if accepted:
        session.edit("Rename column", lambda scene: rename_column(scene, name, new))
