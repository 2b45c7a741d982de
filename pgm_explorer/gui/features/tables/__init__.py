"""Opening tables from files and from the clipboard."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QFileDialog

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.state.session import prepared
from pgm_explorer.scene.io.opening import Doubtful, Opened, Request, open_or_doubt, open_selection

if TYPE_CHECKING:
    from pgm_explorer.tables.selection import Selection
    from pgm_explorer.tables.table import Table
from functools import partial

from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow

_OPENING = "Opening"


def install(window: MainWindow) -> None:
    window.readers["points"] = lambda path: open_table(window, Request(path))
    menu = window.commands.group("Data", 0)
    menu.add(
        "import",
        "&Import a table with options…",
        "Open a table after checking how it is read",
        partial(_ask_for_file, window),
        "Ctrl+I",
    )
    menu.add(
        "import-again",
        "Chan&ge how the table is read…",
        "Read the open table again with another sheet, separator, header or decimal mark",
        partial(_import_again, window),
        enabled=lambda: window.shows_points() and window.document.request is not None,
    )
    menu = window.commands.group("Edit", 10, window.shows_points)
    menu.add(
        "paste",
        "&Paste a table",
        "Open cells copied from a spreadsheet",
        partial(_paste, window),
        "Ctrl+V",
    )


def open_table(window: MainWindow, request: Request) -> None:
    """Open the table at once if the guesses are confident, and otherwise show the dialog."""

    def read(progress: Progress) -> Opened | Doubtful:
        result = open_or_doubt(request, progress)
        return _prepared(result) if isinstance(result, Opened) else result

    window.session.tasks.start(_OPENING, read, partial(show_table, window, request))


def show_table(window: MainWindow, request: Request, result: Opened | Doubtful) -> None:
    if isinstance(result, Doubtful):
        _ask(window, request, result.table)
    else:
        path = request.source if isinstance(request.source, Path) else None
        if window.document.open(result.scene, result.notes, path, request):
            read_again = partial(_open_with_encoding, window, request)
            window.status.offer_encodings(request.options.encoding, read_again)


def _open_with_encoding(window: MainWindow, request: Request, encoding: str) -> None:
    open_table(window, replace(request, options=replace(request.options, encoding=encoding)))


def _ask_for_file(window: MainWindow) -> None:
    source, filters = window.document.source, f"Tables ({TABLE_PATTERNS});;All files (*)"
    folder = str(source.parent if source else "")
    if name := QFileDialog.getOpenFileName(window, "Import a table", folder, filters)[0]:
        _ask(window, Request(Path(name)))


def _import_again(window: MainWindow) -> None:
    """Show the import dialog for the open table, starting from the columns that are plotted."""
    scene = window.session.scene
    if request := window.document.request:
        features = tuple(scene.dataset.variables[j].name for j in scene.axes.columns)
        _ask(window, replace(request, features=features, label=scene.dataset.class_column))


def _paste(window: MainWindow) -> None:
    data = QApplication.clipboard().mimeData()
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
    text = data.text() if data else ""
    if files:
        window.open_path(Path(files[0]))
    elif "\n" in text.strip().replace("\r", "\n"):
        open_table(window, Request(text))
    else:
        window.session.refuse(
            "The clipboard holds no table. Copy a few rows from a spreadsheet first."
        )


def _ask(window: MainWindow, request: Request, table: "Table | None" = None) -> None:
    from pgm_explorer.gui.features.tables.dialog import ImportDialog

    def chosen(request: Request, table: "Table", selection: "Selection") -> None:
        window.session.tasks.start(
            _OPENING,
            lambda _: _prepared(open_selection(table, selection, request)),
            partial(show_table, window, request),
        )

    if isinstance(other := QApplication.activeModalWidget(), ImportDialog):
        other.reject()
    ImportDialog(window, request, table, chosen).open()


def _prepared(opened: Opened) -> Opened:
    return replace(opened, scene=prepared(opened.scene))
