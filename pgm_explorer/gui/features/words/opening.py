"""Opening documents in the window."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout

from pgm_explorer.gui.widgets.basic import ComboBox, fill
from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.io.opening import opened_documents
from pgm_explorer.tables.documents.reading import Documents, read_documents

_OPENING = "Opening"
_FILTERS = f"Tables ({TABLE_PATTERNS});;All files (*)"


def open_documents(
    window: MainWindow, path: Path, text: str | None = None, label: str | None = None
) -> None:
    def show(found: Documents) -> None:
        opened = opened_documents(found, path)
        window.document.open(opened.scene, opened.notes, path)

    window.session.tasks.start(
        _OPENING, lambda progress: read_documents(path, text, label, progress=progress), show
    )


def ask_for_table(window: MainWindow) -> None:
    if name := QFileDialog.getOpenFileName(window, "Open documents", "", _FILTERS)[0]:
        open_documents(window, Path(name))


def ask_for_folder(window: MainWindow) -> None:
    if name := QFileDialog.getExistingDirectory(window, "Open a folder with a subfolder per class"):
        open_documents(window, Path(name))


def choose_columns(window: MainWindow) -> None:
    """For when the guess was wrong."""
    if (path := window.document.source) is None:
        return

    def ask(found: Documents) -> None:
        if not found.columns:
            window.session.refuse(f"{path.name} is a folder, so it has no columns to choose.")
            return
        dialog = QDialog(window)
        dialog.setWindowTitle("Columns")
        form = QFormLayout(dialog)
        boxes = [
            ComboBox("Text column", "The column of documents", lambda _: None),
            ComboBox("Class column", "The column of their classes", lambda _: None),
        ]
        for box, chosen in zip(boxes, found.chosen, strict=True):
            box.setMinimumContentsLength(20)
            fill(box, found.columns, found.columns.index(chosen))
            form.addRow(box.accessibleName(), box)
        kinds = QDialogButtonBox.StandardButton
        form.addRow(buttons := QDialogButtonBox(kinds.Open | kinds.Cancel))
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        dialog.accepted.connect(
            lambda: open_documents(window, path, *(b.currentText() for b in boxes))
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    window.session.tasks.start(
        _OPENING, lambda progress: read_documents(path, progress=progress), ask
    )
