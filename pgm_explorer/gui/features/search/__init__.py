"""Searching every command, chart, example and page of the manual."""

from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    def search() -> None:
        from pgm_explorer.gui.features.search.dialog import SearchDialog

        SearchDialog(window).open()

    tip = "Find any command, chart, example or page of the manual"
    window.commands.group("Help", 0).add("search", "&Search…", tip, search, "Ctrl+K")
