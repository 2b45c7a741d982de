"""Opening tables from files and from the clipboard."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QFileDialog

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.session import prepared
from pgm_explorer.scene.opening import Doubtful, Opened, Request, open_or_doubt, open_selection

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow
    from pgm_explorer.tables.selection import Selection
    from pgm_explorer.tables.table import Table

TABLE_PATTERNS = "*.csv *.tsv *.tab *.txt *.dat *.data *.arff *.xlsx *.xlsm *.xls *.ods"
_OPENING = "Opening"


def install(window: MainWindow) -> None:
    importer = Importer(window)
    window.commands.add(
        Command(
            "import",
            "File",
            5,
            "&Import a table…",
            "Open a table after checking how it is read",
            importer.ask_for_file,
            ("Ctrl+I",),
        ),
        Command(
            "import-again",
            "File",
            5,
            "Chan&ge how the table is read…",
            "Read the open table again with another sheet, separator, header or decimal mark",
            importer.import_again,
            enabled=lambda: importer.current is not None,
        ),
        Command(
            "paste",
            "Edit",
            10,
            "&Paste a table",
            "Open cells copied from a spreadsheet",
            importer.paste,
            ("Ctrl+V",),
            enabled=window.shows_points,
        ),
    )


def open_table(window: MainWindow, path: Path) -> None:
    """The open scene stays until the file has been read."""
    Importer.of(window).open(Request(path))


class Importer(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._last: Request | None = None
        self._title = ""  # of the scene that the last request gave

    @staticmethod
    def of(window: MainWindow) -> Importer:
        importer = window.findChild(Importer)
        assert importer is not None
        return importer

    @property
    def current(self) -> Request | None:
        """The request that gave the open scene, with the columns that show now."""
        scene, last = self._window.session.scene, self._last
        if last is None or not self._window.shows_points():
            return None
        if self._window.document.source != _path(last) or scene.title != self._title:
            return None
        return replace(last, features=scene.axis_names, label=scene.label_name)

    def open(self, request: Request) -> None:
        """At once if the guesses are good, and otherwise through the dialog."""

        def read(progress: Progress) -> Opened | Doubtful:
            result = open_or_doubt(request, progress)
            return _prepared(result) if isinstance(result, Opened) else result

        self._window.session.tasks.start(_OPENING, read, lambda got: self.show(request, got))

    def show(self, request: Request, result: Opened | Doubtful) -> None:
        if isinstance(result, Doubtful):
            self._ask(request, result.table)
        elif self._window.document.open(result.scene, result.notes, _path(request)):
            self._last, self._title = request, result.scene.title

    def ask_for_file(self) -> None:
        source = self._window.document.source
        name, _ = QFileDialog.getOpenFileName(
            self._window,
            "Import a table",
            str(source.parent if source else ""),
            f"Tables ({TABLE_PATTERNS});;All files (*)",
        )
        if name:
            self._ask(Request(Path(name)))

    def import_again(self) -> None:
        if request := self.current:
            self._ask(request)

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        text = data.text() if data else ""
        if files:
            from pgm_explorer.gui.features.opening import open_path

            open_path(self._window, Path(files[0]))
        elif "\n" in text.strip().replace("\r", "\n"):
            self.open(Request(text))
        else:
            self._window.session.refuse(
                "The clipboard holds no table. Copy a few rows from a spreadsheet first."
            )

    def _ask(self, request: Request, table: Table | None = None) -> None:
        from pgm_explorer.gui.importing.dialog import ImportDialog

        for other in self._window.findChildren(ImportDialog):
            other.reject()
        ImportDialog(self._window, request, table, self._open_chosen).open()

    def _open_chosen(self, request: Request, table: Table, selection: Selection) -> None:
        self._window.session.tasks.start(
            _OPENING,
            lambda _: _prepared(open_selection(table, selection)),
            lambda opened: self.show(request, opened),
        )


def _prepared(opened: Opened) -> Opened:
    return replace(opened, scene=prepared(opened.scene))


def _path(request: Request) -> Path | None:
    return request.source.absolute() if isinstance(request.source, Path) else None
