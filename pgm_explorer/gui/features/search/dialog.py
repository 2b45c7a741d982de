"""The search box and its results."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
)

from pgm_explorer.gui.features.search.entries import all_entries, matching
from pgm_explorer.gui.widgets.basic import described, plain_label
from pgm_explorer.gui.widgets.layouts import column
from pgm_explorer.gui.window.commands import SearchEntry
from pgm_explorer.gui.window.shell import MainWindow

_MOST_RESULTS = 40
_HINT = "Type what you want to do or see, such as homework, covariance, ROC or 3D."
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entries = list(all_entries(window))
        self.results: list[SearchEntry] = []
        self._query = described(QLineEdit(), "Search for", _HINT)
        self._query.setPlaceholderText("Search commands, charts, examples and the manual")
        self._query.textChanged.connect(self._search)
        self._query.returnPressed.connect(self._choose)
        self._query.installEventFilter(self)
        self._list = described(QTreeWidget(), "Results", "Enter opens the selected result")
        self._list.setColumnCount(3)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(2, QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setStretchLastSection(False)
        self._list.itemClicked.connect(self._choose)
        self._list.currentItemChanged.connect(self._describe)
        self._about = plain_label(_HINT, muted=True, wrap=True)
        self._about.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.setLayout(column(self._query, self._list, self._about, margins=(10, 10, 10, 6)))
        self.resize(self.fontMetrics().averageCharWidth() * 92, 22 * self.fontMetrics().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self._list, event)
            return True
        return False

    def _search(self, query: str) -> None:
        self._list.clear()
        self.results = matching(self._entries, query)[:_MOST_RESULTS]
        for entry in self.results:
            item = QTreeWidgetItem(self._list, [entry.title, entry.place, entry.keys])
            item.setForeground(1, self.palette().placeholderText())
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)
        else:
            self._about.setText("Nothing matches. Try fewer words." if query.strip() else _HINT)

    def _current(self) -> SearchEntry | None:
        place = self._list.currentIndex().row()
        return self.results[place] if 0 <= place < len(self.results) else None

    def _describe(self) -> None:
        if entry := self._current():
            self._about.setText(entry.about)

    def _choose(self) -> None:
        if entry := self._current():
            self.accept()
            entry.run()
