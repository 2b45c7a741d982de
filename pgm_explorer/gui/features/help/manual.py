"""The manual's window: the list of its pages, and one of them."""

import re

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from pgm_explorer.base.resources import manual_folder
from pgm_explorer.gui.features.help.markdown import MarkdownView
from pgm_explorer.gui.widgets.basic import described, push_button

_SIZE = QSize(1080, 760)
_FIRST_PAGE = "docs/tutorial.md"


def contents() -> dict[str, str]:
    """Return each page's title by its path, from the table in the README."""
    readme = (manual_folder() / "README.md").read_text("utf-8")
    rows = re.findall(r"^\| \[(.+?)\]\((.+?\.md)\)", readme, re.MULTILINE)
    return {"README.md": "Overview"} | {path: title for title, path in rows}


class Manual(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("Manual")
        self.setWindowTitle("Manual")
        pages = contents()
        self._urls = list(map(_url, pages))
        self.view = MarkdownView()
        self.view.setAccessibleName("Page of the manual")
        self.pages = described(QListWidget(), "Pages of the manual", "Choose a page")
        self.pages.addItems(list(pages.values()))
        self.pages.setSpacing(2)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.setFixedWidth(self.pages.sizeHintForColumn(0) + 24)
        back = push_button("Back", "Return to where you were before", self.view.backward)
        back.setAutoDefault(False)

        side, layout = QVBoxLayout(), QHBoxLayout(self)
        side.addWidget(back)
        side.addWidget(self.pages)
        layout.addLayout(side)
        layout.addWidget(self.view, 1)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.9))

        self.pages.currentRowChanged.connect(self._open)
        self.view.sourceChanged.connect(self._mark)
        self.view.backwardAvailable.connect(back.setEnabled)
        self.view.setSource(_url(_FIRST_PAGE))
        self.view.setFocus()

    def _open(self, row: int) -> None:
        if row >= 0 and row != self._row(self.view.page):
            self.view.setSource(self._urls[row])

    def _mark(self, url: QUrl) -> None:
        self.pages.setCurrentRow(self._row(url))

    def _row(self, url: QUrl) -> int:
        paths = [page.path() for page in self._urls]
        return paths.index(url.path()) if url.path() in paths else -1


def _url(page: str) -> QUrl:
    return QUrl.fromLocalFile(manual_folder() / page)
