"""The Words workspace: the message and its waterfall on top, and tabs underneath."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import (
    QListWidget,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from pgm_explorer.figures.words.top_words import top_words_chart
from pgm_explorer.figures.words.waterfall import waterfall
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.words.chart_tabs import (
    EquationsTab,
    GenerateTab,
    WordView,
    plot_tab,
)
from pgm_explorer.gui.features.words.documents import DocumentsTab, UndoPicker
from pgm_explorer.gui.features.words.errors_tab import ErrorsTab
from pgm_explorer.gui.features.words.message import MessagePanel
from pgm_explorer.gui.features.words.tabs import TABS
from pgm_explorer.gui.features.words.vocabulary import VocabularyTab
from pgm_explorer.gui.widgets.basic import Lazy, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, holder, row, splitter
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

        self._documents = Lazy(lambda: DocumentsTab(session, actions))
        builders: dict[str, Callable[[], QWidget]] = {
            "vocabulary": lambda: VocabularyTab(session),
            "telling": lambda: WordView(session, top_words_chart, "Telling words"),
            "equations": lambda: EquationsTab(session, actions),
            "plot": lambda: plot_tab(session, actions),
            "generate": lambda: GenerateTab(session, actions),
            "errors": lambda: ErrorsTab(session, actions),
        }
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Word details")
        self.tabs.tabBar().setDrawBase(False)
        for key, (title, tip) in TABS.items():
            page = self._documents if key == "documents" else Lazy(builders[key])
            self.tabs.setTabToolTip(self.tabs.addTab(page, title), tip)
        self._show_view()
        UndoPicker(session, self)
        self.tabs.currentChanged.connect(self._choose_view)
        rows = splitter(Qt.Orientation.Vertical, self._top, self.tabs, [3700, 2600], stretchy=0)
        rows.setStretchFactor(1, 1)
        self.setLayout(column(rows))
        self.setFocusProxy(self.message.editor)
        # The bottom panel folds away in both workspaces together.
        self.tabs.setHidden(window.tabs.isHidden())
        window.tabs.installEventFilter(self)

    def watched(self) -> object:
        scene = self.session.scene
        return scene.view.tabs.words, any(info.documents for info in scene.classes)

    def refresh(self) -> None:
        self._top.setCurrentIndex(any(info.documents for info in self.session.scene.classes))
        self._show_view()

    def begin_document(self) -> None:
        """Put the cursor where a new document is typed."""
        self.tabs.setCurrentIndex(0)
        if tab := self._documents.content:
            tab.entry.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Someone who goes through a list of slides keeps the keys there.
        if self._top.currentIndex() and not isinstance(self.window().focusWidget(), QListWidget):
            self.message.editor.setFocus()
            self.message.editor.moveCursor(QTextCursor.MoveOperation.End)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.tabs.setVisible(event.type() == QEvent.Type.ShowToParent)
        return False

    def _show_view(self) -> None:
        view = self.session.scene.view.tabs.words
        self.tabs.setCurrentIndex(list(TABS).index(view) if view in TABS else 0)

    def _choose_view(self, index: int) -> None:
        if (view := list(TABS)[index]) != self.session.scene.view.tabs.words:
            self.session.set_tab(words=view)


def _invitation(window: MainWindow) -> QWidget:
    def command(text: str, key: str) -> QPushButton:
        commands = window.commands
        return push_button(text, commands.table[key].tip, commands.actions[key].trigger)

    title = plain_label("Naive Bayes on words")
    title.setStyleSheet("QLabel { font-size: 22px; font-weight: bold; }")
    text = plain_label("Give documents to two or more classes, then classify as you type.")
    own = [
        command("Type documents", "words-add"),
        command("Open a table…", "words-open-table"),
        command("Open a folder…", "words-open-folder"),
    ]
    examples = [
        command("Tiny example", "example-words-tiny"),
        command("Spam or not", "example-words-spam"),
    ]
    lines = (row(None, *items, None) for items in ([title], [text], own, examples))
    return holder(column(None, *lines, None, spacing=12))
