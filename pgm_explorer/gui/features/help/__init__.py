"""The Help menu."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    @cache
    def page(title: str) -> QWidget:
        from pgm_explorer.gui.features.help.pages import ABOUT, help_page, shortcut_sheet

        return help_page(
            window, title, ABOUT if title == "About" else shortcut_sheet(window.commands)
        )

    @cache
    def manual() -> QWidget:
        from pgm_explorer.gui.features.help.manual import Manual

        return Manual(window)

    def show(build: Callable[[], QWidget]) -> None:
        """Show the page, or raise it if it is already open."""
        build().show()
        build().raise_()

    shortcuts, about = (partial(show, partial(page, name)) for name in ("Keys and mouse", "About"))

    menu = window.commands.group("Help", 0)
    menu.add(
        "manual", "&Manual", "How to use every part; it needs no network", lambda: show(manual)
    )
    menu.add("shortcuts", "&Keys and mouse", "Every shortcut on one sheet", shortcuts, "F1", "?")
    menu.add("about", "&About", "The version, the licence and the data's credits", about)
