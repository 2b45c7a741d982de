"""The actions behind the workspace's menu entries and buttons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, fill
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.words import remove_document, set_test_documents, set_words
from pgm_explorer.scene.io.opening import Request, opened_documents
from pgm_explorer.scene.words.explanation import explain_message
from pgm_explorer.scene.words.generation import generated
from pgm_explorer.scene.words.model import (
    WordModel,
    neighbouring_document,
    pair_of,
    picked_document,
    word_model,
)
from pgm_explorer.tables.documents.reading import Documents, read_documents
from pgm_explorer.tables.options import ReadOptions

_OPENING = "Opening"


def open_documents(
    window: MainWindow,
    path: Path,
    text: str | None = None,
    label: str | None = None,
    encoding: str | None = None,
) -> None:
    options = ReadOptions(encoding=encoding)

    def show(documents: Documents) -> None:
        opened = opened_documents(documents, path)
        if window.document.open(opened.scene, opened.notes, path, Request(path, options)):
            read_again = partial(open_documents, window, path, text, label)
            window.status.offer_encodings(encoding, read_again)

    window.session.tasks.start(
        _OPENING, lambda progress: read_documents(path, text, label, options, progress), show
    )


def ask_for_folder(window: MainWindow) -> None:
    if name := QFileDialog.getExistingDirectory(window, "Open a folder with a subfolder per class"):
        open_documents(window, Path(name))


def choose_columns(window: MainWindow) -> None:
    """Ask for the text and class columns of the open table, and read it again."""
    if (path := window.document.source) is None:
        return
    encoding = window.document.request.options.encoding if window.document.request else None
    options = ReadOptions(encoding=encoding)

    def ask(documents: Documents) -> None:
        if not documents.columns:
            window.session.refuse(f"{path.name} is a folder, so it has no columns to choose.")
            return
        dialog = QDialog(window)
        dialog.setWindowTitle("Columns")
        form = QFormLayout(dialog)
        boxes = [
            ComboBox("Text column", "The column of documents", lambda _: None),
            ComboBox("Class column", "The column of their classes", lambda _: None),
        ]
        for box, chosen in zip(boxes, documents.chosen, strict=True):
            box.setMinimumContentsLength(20)
            fill(box, documents.columns, documents.columns.index(chosen))
            form.addRow(box.accessibleName(), box)
        kinds = QDialogButtonBox.StandardButton
        form.addRow(buttons := QDialogButtonBox(kinds.Open | kinds.Cancel))
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        dialog.accepted.connect(
            lambda: open_documents(
                window, path, boxes[0].currentText(), boxes[1].currentText(), encoding
            )
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    window.session.tasks.start(
        _OPENING, lambda progress: read_documents(path, options=options, progress=progress), ask
    )


def step(session: Session, by: int) -> None:
    session.set_tab(document=neighbouring_document(session.scene, by))


def classify_picked(session: Session) -> None:
    if picked := picked_document(session.scene):
        text = session.scene.classes[picked[0]].documents[picked[1]]
        session.edit("Classify document", lambda scene: set_words(scene, message=text))


def remove_picked(session: Session) -> None:
    if picked := picked_document(session.scene):
        session.edit("Remove document", lambda scene: remove_document(scene, *picked))


def swap_pair(session: Session) -> None:
    session.edit("Swap classes", lambda scene: set_words(scene, pair=pair_of(scene)[::-1]))


def compare_best_two(session: Session) -> None:
    def best() -> tuple[int, ...]:
        return tuple(explain_message(session.analysis, _model(session)).ranking[:2])

    session.edit("Compare classes", lambda scene: set_words(scene, pair=best()))


def generate(session: Session) -> None:
    seed = session.scene.words.generation_seed + 1
    session.edit(
        "Generate", lambda scene: set_words(scene, generation_seed=seed).with_tabs(words="generate")
    )


def classify_generated(session: Session) -> None:
    session.edit(
        "Classify document",
        lambda scene: set_words(scene, message=generated(_model(session), scene.words).text),
    )


def shuffle_folds(session: Session) -> None:
    seed = session.scene.words.fold_seed + 1
    session.edit(
        "Shuffle folds", lambda scene: set_words(scene, fold_seed=seed).with_tabs(words="errors")
    )


def switch_model(session: Session) -> None:
    session.edit("Change model", lambda s: set_words(s, bernoulli=not s.words.bernoulli))


def drop_test(session: Session) -> None:
    session.edit("Remove test documents", lambda scene: set_test_documents(scene, {}))


def ask_for_test(window: MainWindow, *, folder: bool) -> None:
    start = str(window.document.source.parent if window.document.source else "")
    if folder:
        name = QFileDialog.getExistingDirectory(window, "Test folder", start)
    else:
        name = QFileDialog.getOpenFileName(window, "Test file", start)[0]
    if name:
        open_test(window.session, Path(name))


def open_test(session: Session, path: Path) -> None:
    def finish(documents: Documents) -> None:
        if session.edit(
            "Add test documents",
            lambda s: set_test_documents(s, documents.texts, path.name, documents.unlabelled),
        ):
            session.file_read.emit(path)
            session.set_tab(words="errors")
            if documents.texts:
                message = (
                    f"Testing on {counted(sum(map(len, documents.texts.values())), 'document')}."
                )
            else:
                session.set_tab(word_errors="mistakes")
                message = (
                    "The test documents have no classes, so they are predicted and not scored."
                )
            session.say(message, *documents.notes)

    session.tasks.start(
        "Reading the test file",
        lambda progress: read_documents(path, progress=progress, classes_optional=True),
        finish,
    )


def _model(session: Session) -> WordModel:
    if isinstance(model := word_model(session.analysis), str):
        raise InputError(model)
    return model


# Both tables are keyed by the menu entry.
ON_WINDOW: dict[str, Callable[[MainWindow], None]] = {
    "open-folder": ask_for_folder,
    "columns": choose_columns,
    "test-file": partial(ask_for_test, folder=False),
    "test-folder": partial(ask_for_test, folder=True),
}
ON_SESSION: dict[str, Callable[[Session], None]] = {
    "previous": partial(step, by=-1),
    "next": partial(step, by=1),
    "classify": classify_picked,
    "remove": remove_picked,
    "swap": swap_pair,
    "best-two": compare_best_two,
    "generate": generate,
    "classify-generated": classify_generated,
    "shuffle": shuffle_folds,
    "bernoulli": switch_model,
    "drop-test": drop_test,
}
