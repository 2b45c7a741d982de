"""The Help menu."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.window.commands import SearchEntry
from pgm_explorer.gui.window.shell import MainWindow

if TYPE_CHECKING:
    from pgm_explorer.gui.features.help.manual import Manual


def install(window: MainWindow) -> None:
    @cache
    def page(title: str) -> QWidget:
        from pgm_explorer.gui.features.help.pages import ABOUT, help_page, shortcut_sheet

        return help_page(
            window, title, ABOUT if title == "About" else shortcut_sheet(window.commands)
        )

    @cache
    def manual() -> "Manual":
        from pgm_explorer.gui.features.help.manual import Manual

        return Manual(window)

    def show(build: Callable[[], QWidget]) -> None:
        """Show the page, or raise it if it is already open."""
        build().show()
        build().raise_()

    def open_section(address: str) -> None:
        manual().go_to(address)
        show(manual)

    def manual_entries() -> Iterator[SearchEntry]:
        from pgm_explorer.gui.features.help.manual import sections

        for address, page_title, heading, text in sections():
            place = "Manual" if heading == page_title else f"Manual › {page_title}"
            yield SearchEntry(heading, place, text, partial(open_section, address))

    window.search_sources.append(manual_entries)
    shortcuts, about = (partial(show, partial(page, name)) for name in ("Keys and mouse", "About"))

    menu = window.commands.group("Help", 0)
    menu.add(
        "manual", "&Manual", "How to use every part; it needs no network", lambda: show(manual)
    )
    menu.add("shortcuts", "&Keys and mouse", "Every shortcut on one sheet", shortcuts, "F1", "?")
    menu.add("about", "&About", "The version, the licence and the data's credits", about)
