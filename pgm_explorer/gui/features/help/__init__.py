"""The Help menu."""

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

    def show(title: str) -> None:
        """Asking again raises the page that is open."""
        page(title).show()
        page(title).raise_()

    shortcuts, about = partial(show, "Keys and mouse"), partial(show, "About")

    menu = window.commands.group("Help", 0)
    menu.add("shortcuts", "&Keys and mouse", "Every shortcut on one sheet", shortcuts, "F1", "?")
    menu.add("about", "&About", "The version, the licence and the data's credits", about)
