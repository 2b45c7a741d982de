"""Markdown as Qt renders it, with what it leaves out: anchors, spacing and pictures that fit."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

_MARGIN = 18
_RULE = QColor(128, 128, 128, 90)  # faint on light and on dark
_SHADE = QColor(128, 128, 128, 24)
_Resource = QTextDocument.ResourceType


class MarkdownView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = QUrl()  # `source()` is still the last one while `sourceChanged` is sent
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._finish)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        content = super().loadResource(type, name)
        if type != _Resource.MarkdownResource.value or content is None:
            return content
        # Qt breaks the first cell of a table that comes straight after code.
        text = content.data().decode().replace("\r\n", "\n")
        return re.sub(r"(?m)^(```|    .*)\n\n\|", r"\1\n\n&nbsp;\n\n|", text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _follow(self, link: QUrl) -> None:
        url = self.page.resolved(link)
        if url.isLocalFile():
            self.setSource(url)
            self.scrollToAnchor(url.fragment())  # Qt looked for it before it was there
        else:
            QDesktopServices.openUrl(url)

    def _finish(self, page: QUrl) -> None:
        self.page = page
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # one layout for all the changes
        for block in self._blocks():
            self._style(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setBorderCollapse(True)
                style.setBorderStyle(style.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(_RULE)
                style.setCellPadding(5)
                style.setTopMargin(8)
                style.setBottomMargin(8)
                frame.setFormat(style)
        edit.endEditBlock()
        self._fit_pictures()

    def _style(self, block: QTextBlock) -> None:
        cursor, style = QTextCursor(block), block.blockFormat()
        if style.headingLevel():
            style.setTopMargin(20)
            style.setBottomMargin(6)
            anchor = QTextCharFormat()
            anchor.setAnchor(True)
            anchor.setAnchorNames([anchor_of(block.text())])
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(anchor)
        elif style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            style.setBackground(_SHADE)
            style.setNonBreakableLines(False)
        cursor.setBlockFormat(style)

    def _fit_pictures(self) -> None:
        """Scale the pictures here, because Qt's own scaling drops pixels and spoils their text."""
        document, density = self.document(), self.devicePixelRatioF()
        room = max(self.viewport().width() - 2 * _MARGIN - 2, 100)
        runs = [run for block in self._blocks() for run in block.textFormats()]
        for name in {run.format.toImageFormat().name() for run in runs} - {""}:
            picture = QImage(self.page.resolved(QUrl(name)).toLocalFile())
            width = round(min(picture.width(), room) * density)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(density)
            document.addResource(
                _Resource.ImageResource, document.baseUrl().resolved(name), picture
            )
            document.markContentsDirty(0, document.characterCount())

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))


def anchor_of(heading: str) -> str:
    """Return a heading's anchor as GitHub names it, so that a link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
