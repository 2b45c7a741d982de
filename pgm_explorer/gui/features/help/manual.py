"""The manual's window: the list of its pages, and one of them."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from pgm_explorer.base.resources import manual_folder
from pgm_explorer.gui.features.help.markdown import MarkdownView, anchor_of
from pgm_explorer.gui.widgets.basic import described, push_button

_SIZE = QSize(1080, 760)
_FIRST_PAGE = "docs/tutorial.md"


def contents() -> dict[str, str]:
    """Return each page's title by its path, from the table in the README."""
    readme = (manual_folder() / "README.md").read_text("utf-8")
    rows = re.findall(r"^\| \[(.+?)\]\((.+?\.md)\)", readme, re.MULTILINE)
    return {"README.md": "Overview"} | {path: title for title, path in rows}


def sections() -> Iterator[tuple[str, str, str, str]]:
    """Yield each section's address, the title of its page, its heading and its plain text."""
    for path, title in contents().items():
        page = re.sub(r"(?s)```.*?```", "", (manual_folder() / path).read_text("utf-8"))
        for hashes, heading, text in re.findall(r"(?ms)^(#+) (.+?)$(.*?)(?=^#+ |\Z)", page):
            plain = " ".join(re.sub(r"\]\(.*?\)|[][`*|!]", "", text).split())
            name = title if hashes == "#" else heading.replace("`", "")
            yield f"{path}#{anchor_of(heading)}", title, name, plain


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

    def go_to(self, address: str) -> None:
        page, _, anchor = address.partition("#")
        self.view.setSource(_url(page))
        QTimer.singleShot(0, self, lambda: self.view.scrollToAnchor(anchor))  # once it is laid out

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
