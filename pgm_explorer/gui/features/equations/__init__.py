"""The Parameters and Equations tabs."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.figures.equations.contents import PAGES, offered_pages, open_page
from pgm_explorer.gui.controls.live import FRACTIONS_TIP, set_fractions
from pgm_explorer.gui.features.equations.parameters_tab import (
    RESET_TIP,
    ParametersTab,
    has_what_if,
    reset_what_if,
)
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.lecture import Lecture


def install(window: MainWindow) -> None:
    session = window.session

    def equations_tab() -> QWidget:
        from pgm_explorer.gui.features.equations.equations_tab import EquationsTab

        return EquationsTab(session)

    def copy() -> None:
        from pgm_explorer.gui.features.equations.equations_tab import copy_latex

        copy_latex(session)

    def turn_to(page: str) -> None:
        session.set_tab(equations=page)
        window.show_tab("Equations")

    def turn(direction: int) -> None:
        pages = offered_pages(session.scene)
        index = pages.index(open_page(session.scene)) + direction
        turn_to(pages[min(max(index, 0), len(pages) - 1)])

    def offered(page: str) -> bool:
        return window.shows_points() and page in offered_pages(session.scene)

    def is_open(page: str) -> bool:
        return open_page(session.scene) == page

    window.add_tab(
        "Parameters", "How many numbers each model estimates", lambda: ParametersTab(session)
    )
    window.add_tab("Equations", "The selected model's maths, with its numbers", equations_tab, turn)
    menu = window.commands.group("Models/Equations", 30, window.shows_points)
    for page, (name, tip) in PAGES.items():
        run, checked = partial(turn_to, page), partial(is_open, page)
        menu.add(
            f"equations-{page}", name, tip, run, enabled=partial(offered, page), checked=checked
        )
    window.commands.group("Models/Equations", 35).add(
        "fractions",
        "F&ractions",
        FRACTIONS_TIP,
        lambda: set_fractions(session, not session.scene.equations.fractions),
        checked=lambda: session.scene.equations.fractions,
    )
    window.commands.group("Models/Equations", 35).add(
        "priors-as-p",
        "Write priors as P(Cₖ)",
        "Write P(Cₖ) in place of πₖ, on every slide",
        lambda: session.edit_lecture("Change notation", _toggle_prior_notation),
        checked=lambda: session.scene.priors_as_p,
    )
    menu = window.commands.group("Edit", 10)
    menu.add(
        "copy-latex", "Copy equations as LaTeX", "Copy the open page of the Equations tab", copy
    )
    window.commands.group("Models/Equations", 35).add(
        "reset-what-if",
        "Reset what-if d and K",
        RESET_TIP,
        partial(reset_what_if, session),
        enabled=lambda: window.shows_points() and has_what_if(session.scene),
    )


def _toggle_prior_notation(lecture: Lecture) -> Lecture:
    as_p = not lecture.scene.priors_as_p
    return replace(
        lecture, scenes=tuple(replace(scene, priors_as_p=as_p) for scene in lecture.scenes)
    )
