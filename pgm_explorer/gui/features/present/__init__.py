"""Presenting: the slides alone, large and live, with a clicker."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.lecture import MOST_SLIDES

if TYPE_CHECKING:
    from pgm_explorer.gui.features.present.presenter import Presenter


def install(window: MainWindow) -> None:
    session = window.session

    @cache
    def presenter() -> "Presenter":
        from pgm_explorer.gui.features.present.presenter import Presenter

        return Presenter(window)

    def active() -> bool:
        return session.scratch

    def leave_on_close() -> None:
        if active():
            presenter().leave(ask=False)  # the question about unsaved work has covered its edits

    def toggle() -> None:
        (presenter().leave if active() else presenter().enter)()

    tip = "Full screen, from this slide on. Use the arrow keys or a clicker, and Esc to stop"
    menu = window.commands.group("Slides", 90)
    menu.add("present", "&Present", tip, toggle, "F5", checked=active)
    window.commands.group("View", 45).add(
        "full-screen",
        "F&ull screen",
        "Fill the screen with the window as it is",
        lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen),
        "F11",
        checked=window.isFullScreen,
    )
    menu = window.commands.group("Slides/While presenting", 90, active)
    tip = "The next step, or the next slide"
    menu.add(
        "next-layer",
        "Forward",
        tip,
        lambda: presenter().step(1),
        "Right",
        "Down",
        "PgDown",
        "Space",
    )
    tip = "The step or the slide before"
    menu.add("previous-layer", "Back", tip, lambda: presenter().step(-1), "Left", "Up", "PgUp")
    menu.add("first-slide", "First slide", "Go to the start", lambda: presenter().go_to(0), "Home")
    menu.add(
        "last-slide", "Last slide", "Go to the end", lambda: presenter().go_to(MOST_SLIDES), "End"
    )
    tip = "Put this slide back as it was prepared"
    menu.add("restore-slide", "Restore the slide", tip, lambda: presenter().restore(), "R")
    tip = "Make what was changed on this slide part of the lecture"
    menu.add("keep-slide", "Keep the changes", tip, lambda: presenter().keep(), "K")
    menu.add(
        "blank-screen",
        "Blank the screen",
        "Show black, so that the class looks at you. Any step brings the slide back",
        lambda: presenter().toggle_blank(),
        "B",
        ".",
        checked=lambda: active() and presenter().blanked,
    )
    menu.add(
        "swap-screens",
        "Swap the screens",
        "Exchange the slide and the speaker view",
        lambda: presenter().swap_screens(),
        "X",
        enabled=lambda: active() and len(QGuiApplication.screens()) > 1,
    )
    menu.add(
        "stop-presenting",
        "Stop presenting",
        "Bring the panels back",
        lambda: presenter().escape(),
        "Esc",
    )
    # This runs before the layout is remembered, which must be that of the usual window.
    window.closed.connect(leave_on_close)
