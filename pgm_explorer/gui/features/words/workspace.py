"""The Words workspace: the message and its waterfall, and the pages of its tabs."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import (
    QListWidget,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from pgm_explorer.figures.words.top_words import top_words_chart
from pgm_explorer.figures.words.waterfall import waterfall
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.words.chart_tabs import (
    GenerateTab,
    WordEquationsTab,
    WordView,
    plot_tab,
)
from pgm_explorer.gui.features.words.documents import DocumentsTab, UndoPicker
from pgm_explorer.gui.features.words.errors_tab import WordErrorsTab
from pgm_explorer.gui.features.words.message import MessagePanel
from pgm_explorer.gui.features.words.vocabulary import VocabularyTab
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.window.shell import MainWindow


class WordsWorkspace(Live):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.session)
        session, actions = window.session, window.commands.actions
        self.message = MessagePanel(session, actions)
        self.waterfall = WordView(
            session, waterfall, "Waterfall", lambda _: session.scene.words.message
        )
        across = QSplitter(handleWidth=1, childrenCollapsible=False)
        for widget, share in ((self.message, 3), (self.waterfall, 5)):
            across.addWidget(widget)
            across.setStretchFactor(across.count() - 1, share)
        across.setSizes([3000, 5000])
        self._top = QStackedWidget()
        self._top.addWidget(_invitation(window))
        self._top.addWidget(across)

        UndoPicker(session, self)
        self.setLayout(column(self._top))
        self.refresh()

    def watched(self) -> object:
        return any(info.documents for info in self.session.scene.classes)

    def refresh(self) -> None:
        started = any(info.documents for info in self.session.scene.classes)
        self._top.setCurrentIndex(started)
        # A hidden editor that got the focus would take typing and shortcuts unseen.
        self.setFocusProxy(self.message.editor if started else self._top)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # The list of slides keeps the focus, so that the arrow keys go on moving through it.
        if self._top.currentIndex() and not isinstance(self.window().focusWidget(), QListWidget):
            self.message.editor.setFocus()
            self.message.editor.moveCursor(QTextCursor.MoveOperation.End)


def tab_page(window: MainWindow, key: str) -> QWidget:
    session, actions = window.session, window.commands.actions
    builders: dict[str, Callable[[], QWidget]] = {
        "documents": lambda: DocumentsTab(session, actions),
        "vocabulary": lambda: VocabularyTab(session),
        "telling": lambda: WordView(session, top_words_chart, "Telling words"),
        "equations": lambda: WordEquationsTab(session, actions),
        "plot": lambda: plot_tab(session, actions),
        "generate": lambda: GenerateTab(session, actions),
        "errors": lambda: WordErrorsTab(session, actions),
    }
    return builders[key]()


def _invitation(window: MainWindow) -> QWidget:
    def command(text: str, key: str) -> QPushButton:
        commands = window.commands
        return push_button(text, commands.table[key].tip, commands.actions[key].trigger)

    title = plain_label("Naive Bayes on words")
    title.setStyleSheet("QLabel { font-size: 22px; font-weight: bold; }")
    text = plain_label("Give documents to two or more classes, then classify as you type.")
    sources = [
        command("Type documents", "words-add"),
        command("Open a table…", "open"),
        command("Open a folder…", "words-open-folder"),
    ]
    examples = [
        command("Tiny example", "example-words-tiny"),
        command("Spam or not", "example-words-spam"),
    ]
    lines = (row(None, *items, None) for items in ([title], [text], sources, examples))
    return holder(column(None, *lines, None, spacing=12))
