"""The Words workspace and its commands. Its widgets are imported when it first shows."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.widgets import Lazy
from pgm_explorer.scene.word_edits import picked_document, set_words

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow

# The tabs. Saved scenes hold the keys.
VIEWS = {
    "documents": ("Documents", "Add, read and edit the training documents"),
    "vocabulary": ("Vocabulary", "Each word's counts, probabilities and log-ratio"),
    "telling": ("Telling words", "The words with the strongest evidence"),
    "equations": ("Equations", "The model with live numbers, and its parameter count"),
    "plot": ("Plot", "Documents as points, with the straight boundary"),
    "generate": ("Generate", "Draw a document from a class"),
    "errors": ("Errors", "Confusion matrices and cross-validated accuracy"),
}


def install(window: MainWindow) -> None:
    session = window.session

    def build() -> QWidget:
        from pgm_explorer.gui.words.workspace import WordsWorkspace

        page.setFocusProxy(workspace := WordsWorkspace(window))
        return workspace

    def shown() -> bool:
        return session.scene.workspace == "words"

    def has_documents() -> bool:
        return shown() and any(info.documents for info in session.scene.classes)

    def has_pair() -> bool:
        return shown() and sum(bool(info.documents) for info in session.scene.classes) > 1

    def has_pick() -> bool:
        return shown() and picked_document(session.scene) is not None

    def has_table() -> bool:
        document = window.document
        return has_documents() and document.source is not None and document.path is None

    def show_view(view: str) -> None:
        window.tabs.show()  # the Words tabs fold and unfold with these
        session.amend(set_words(session.scene, view=view))

    page = Lazy(build)
    window.add_workspace("words", "Words", "Classify text with bags of words", page)
    file, edit = ("File", 0), ("Edit/Words", 50)
    table = {
        "open-table": (file, "Open &documents…", "From a table of texts and classes", None),
        "open-folder": (file, "Open &folder of documents…", "One subfolder for each class", None),
        "columns": (edit, "Choose text and class co&lumns…", "Read the table again", has_table),
        "add": (edit, "&Type a document", "Add a document to the active class", shown),
        "previous": (edit, "&Previous document", "Read the document before", has_documents),
        "next": (edit, "&Next document", "Read the next document", has_documents),
        "classify": (edit, "&Classify document", "Make this document the message", has_pick),
        "remove": (edit, "&Remove document", "Take this document out of training", has_pick),
        "swap": (edit, "&Swap the pair", "Make the other class the positive one", has_pair),
        "best-two": (edit, "Compare the &best two", "The message's two likeliest", has_pair),
        "generate": (edit, "&Generate a document", "Draw other words from the class", has_pair),
        "classify-generated": (edit, "Classif&y generated", "Make it the message", has_pair),
        "shuffle": (edit, "Shuffle the &folds", "Deal the documents out anew", has_pair),
    }
    for key, ((menu, group), text, tip, enabled) in table.items():
        run = partial(_run, window, key)
        window.commands.add(Command(f"words-{key}", menu, group, text, tip, run, (), enabled))
    for number, (view, (title, tip)) in enumerate(VIEWS.items(), 1):
        run, keys = partial(show_view, view), (f"Alt+{number}",)
        window.commands.add(
            Command(f"words-tab-{view}", "View/Words tab", 30, title, tip, run, keys, shown)
        )


def open_documents(window: MainWindow, path: Path) -> None:
    """A table or a folder, read on a worker."""
    from pgm_explorer.gui.words.opening import load

    load(window, path)


def _run(window: MainWindow, key: str) -> None:
    from pgm_explorer.gui.words.commands import ACTIONS

    ACTIONS[key](window)
