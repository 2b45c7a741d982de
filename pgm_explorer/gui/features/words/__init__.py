"""The Words workspace and its commands. Its widgets are imported when it first shows."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.widgets.basic import Lazy
from pgm_explorer.gui.window.drawer import Tab
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.words.model import picked_document

if TYPE_CHECKING:
    from pgm_explorer.gui.features.words.workspace import WordsWorkspace
from pgm_explorer.gui.features.words.model_panel import WordModelPanel

# The title and tooltip of each tab. The keys are saved in scenes, so they must not change.
TABS = {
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

    def build() -> "WordsWorkspace":
        from pgm_explorer.gui.features.words.workspace import WordsWorkspace

        page.setFocusProxy(workspace := WordsWorkspace(window))
        return workspace

    def shown() -> bool:
        return session.scene.view.workspace == "words"

    def has_documents() -> bool:
        return shown() and any(info.documents for info in session.scene.classes)

    def has_pair() -> bool:
        return shown() and sum(bool(info.documents) for info in session.scene.classes) > 1

    def has_test() -> bool:
        return shown() and any(info.test_documents for info in session.scene.classes)

    def has_pick() -> bool:
        return shown() and picked_document(session.scene) is not None

    def has_table() -> bool:
        document = window.document
        one_slide = len(session.lecture.scenes) == 1
        return (
            one_slide and has_documents() and document.source is not None and document.path is None
        )

    def build_tab(key: str) -> QWidget:
        from pgm_explorer.gui.features.words.workspace import tab_page

        return tab_page(window, key)

    def follow_scene() -> None:
        window.tabs.select(tabs.get(session.scene.view.tabs.words, tabs["documents"]))

    def record_tab(tab: Tab) -> None:
        if tab.workspace == "words":
            session.set_tab(words=tab.key.removeprefix("words-tab-"))

    def read(path: Path) -> None:
        from pgm_explorer.gui.features.words.actions import open_documents

        open_documents(window, path)

    def act(key: str) -> None:
        from pgm_explorer.gui.features.words.actions import ON_SESSION, ON_WINDOW

        if key in ON_SESSION:
            ON_SESSION[key](session)
        elif key in ON_WINDOW:
            ON_WINDOW[key](window)
        else:
            window.tabs.open(tabs["documents"])
            window.tabs.findChildren(QWidget, "document-entry")[0].setFocus()

    page = Lazy(build)
    window.readers["words"] = read
    window.add_workspace("words", "Words", "Classify text with bags of words", page)
    window.side.add_section("Model", Lazy(lambda: WordModelPanel(session)), order=20, shown=shown)
    documents, model = ("Data/Documents", 40), ("Models/Words", 50)
    table = {
        "open-folder": (
            documents,
            "Open &folder of documents…",
            "Open a folder that has one subfolder for each class",
            None,
        ),
        "columns": (
            documents,
            "Choose text and class co&lumns…",
            "Read the table again with other columns",
            has_table,
        ),
        "add": (documents, "&Type a document", "Add a document to the active class", shown),
        "previous": (documents, "&Previous document", "Read the previous document", has_documents),
        "next": (documents, "&Next document", "Read the next document", has_documents),
        "classify": (documents, "&Classify document", "Make this document the message", has_pick),
        "remove": (documents, "&Remove document", "Take this document out of training", has_pick),
        "swap": (model, "&Swap the pair", "Make the other class the positive one", has_pair),
        "best-two": (
            model,
            "Compare the &best two",
            "Compare the message's two most probable classes",
            has_pair,
        ),
        "generate": (model, "&Generate a document", "Draw a new document from the class", has_pair),
        "classify-generated": (
            model,
            "Classif&y generated",
            "Classify the generated document",
            has_pair,
        ),
        "shuffle": (model, "Shuffle the &folds", "Assign the documents to new folds", has_pair),
        "bernoulli": (
            model,
            "Switch the &model",
            "Switch between multinomial and Bernoulli",
            shown,
        ),
        "test-file": (model, "T&est file…", "Count errors on the documents of a table", has_pair),
        "test-folder": (model, "Test f&older…", "Count errors on a folder of documents", has_pair),
        "drop-test": (model, "Remove the test documents", "Go back to cross-validation", has_test),
    }
    for key, (place, text, tip, enabled) in table.items():
        window.commands.group(*place, enabled).add(f"words-{key}", text, tip, partial(act, key))
    tabs = {
        key: Tab(f"words-tab-{key}", title, tip, partial(build_tab, key), "words")
        for key, (title, tip) in TABS.items()
    }
    for tab in tabs.values():
        window.tabs.add(tab)
    follow_scene()
    session.changed.connect(follow_scene)
    window.tabs.opened.connect(record_tab)
