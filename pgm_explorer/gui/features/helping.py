"""The Help menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pgm_explorer.gui.commands import Command

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    def shortcuts() -> None:
        from pgm_explorer.gui.help_pages import shortcut_sheet, show_page

        show_page(window, "Keys and mouse", shortcut_sheet(window.commands))

    def about() -> None:
        from pgm_explorer.gui.help_pages import ABOUT, show_page

        show_page(window, "About", ABOUT)

    window.commands.add(
        Command(
            "shortcuts",
            "Help",
            0,
            "&Keys and mouse",
            "Every shortcut on one sheet",
            shortcuts,
            ("F1", "?"),
        ),
        Command(
            "about", "Help", 0, "&About", "The version, the licence and the data's credits", about
        ),
    )
