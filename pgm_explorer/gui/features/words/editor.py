"""A box of text from the scene, each of whose words is tinted by its evidence."""

import math
import time
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.words.drawing import pair_colours, signed, tint
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import contained, literal_tip
from pgm_explorer.models.words.bags import word_spans
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import WordModel

_PAUSE_SECONDS = 2.0  # typing after a longer pause is a new undo step
_MARGIN = 80  # characters beyond the viewport, so that a word at its edge is read whole
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class WordBox(NamedTuple):
    word: str
    box: QRectF  # a word that is broken over two lines has two


class TintedEditor(QPlainTextEdit):
    """An editor that paints the tints of the visible words. Qt's own formats are too slow."""

    def __init__(
        self, session: Session, step_label: str, change: Callable[[Scene, str], Scene]
    ) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._session, self._step_label, self._change = session, step_label, change
        self._text = ""  # as the scene has it; Qt changes line ends and no-break spaces
        self._model: WordModel | None = None
        self._colours = ("", "")
        self._placed: tuple[object, list[WordBox]] = (None, [])
        self._presenting = False
        self._gesture, self._last_key = object(), 0.0
        self.textChanged.connect(self._typed)
        # A file dropped here is for the window to open, not a path to type.
        self.setAcceptDrops(False)

    def present(self, text: str, model: WordModel | None, size: int) -> None:
        if self.font().pixelSize() != size:
            self.setStyleSheet(f"{type(self).__name__} {{ font-size: {size}px; }}")
            self.ensurePolished()
        if text != self._text:
            self._text, self._presenting = text, True
            self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(QTextCursor.MoveOperation.End)
            self._presenting = False
        session = self._session
        colours = pair_colours(session.scene, model, session.canvas.theme) if model else ("", "")
        if (model, colours) != (self._model, self._colours):
            self._model, self._colours = model, colours
            self.viewport().update()

    def words_in_sight(self) -> list[WordBox]:
        basis = (self._text, self.font(), self.viewport().size(), self.verticalScrollBar().value())
        if basis != self._placed[0]:
            self._placed = basis, self._place_words()
        return self._placed[1]

    def word_tip(self, point: QPoint) -> str:
        """Describe what the model knows about the word at this point."""
        under = (word for word, box in self.words_in_sight() if box.contains(point))
        if (model := self._model) is None or (word := next(under, None)) is None:
            return ""
        if (column := model.corpus.bags.column(word)) is None:
            return f"“{isolated(word)}” is not in the vocabulary, so it is ignored."
        names = self._session.scene.class_names
        uses = ", ".join(
            f"{model.fit.totals[k, column]:,.0f} in {isolated(names[k])}" for k in model.pair
        )
        return f"“{isolated(word)}”: {uses}. Log-ratio {signed(model.log_ratios([column])[0])}."

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        if (model := self._model) is None:
            super().paintEvent(event)
            return
        theme, placed = self._session.canvas.theme, self.words_in_sight()
        columns = [model.corpus.bags.column(word) for word, _ in placed]
        ratios = model.log_ratios([j for j in columns if j is not None]).tolist()
        counted_boxes = [box for (_, box), j in zip(placed, columns, strict=True) if j is not None]
        ignored = [box for (_, box), j in zip(placed, columns, strict=True) if j is None]
        with QPainter(self.viewport()) as painter:
            for box, ratio in zip(counted_boxes, ratios, strict=True):
                painter.fillRect(box, QColor(tint(ratio, self._colours, theme)))
                if not math.isfinite(ratio):  # the word rules a class out
                    painter.fillRect(box.adjusted(0, box.height() - 2, 0, 0), QColor(theme.ink))
        super().paintEvent(event)
        veil = QColor(theme.background)
        veil.setAlphaF(0.35)
        with QPainter(self.viewport()) as painter:
            for box in ignored:
                painter.fillRect(box, veil)
                line = QRectF(box.x(), round(box.y() + 0.55 * box.height()), box.width(), 1)
                painter.fillRect(line, QColor(theme.muted))

    def event(self, event: QEvent) -> bool:
        # Undo belongs to the window, whose history holds the typing too.
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS))
        if undoing and event.type() == QEvent.Type.ShortcutOverride:
            event.ignore()
            return False
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (tip := self.word_tip(event.pos())):
            QToolTip.showText(event.globalPos(), literal_tip(tip), self)
            return True
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        super().focusOutEvent(event)

    def _typed(self) -> None:
        if self._presenting:
            return
        now = time.monotonic()
        if now - self._last_key > _PAUSE_SECONDS:
            self._gesture = object()
        self._last_key, self._text = now, self.toPlainText()
        self._session.edit(self._step_label, lambda s: self._change(s, self._text), self._gesture)

    def _place_words(self) -> list[WordBox]:
        document, viewport = self.document(), self.viewport().rect()
        first = max(self.cursorForPosition(viewport.topLeft()).position() - _MARGIN, 0)
        corners = (
            viewport.bottomLeft(),
            viewport.bottomRight(),
        )  # the text may run from right to left
        last = max(self.cursorForPosition(corner).position() for corner in corners) + _MARGIN
        cursor = QTextCursor(document)
        cursor.setPosition(first)
        cursor.setPosition(min(last, document.characterCount() - 1), cursor.MoveMode.KeepAnchor)
        text = cursor.selectedText()
        # Qt counts positions in UTF-16 units.
        places = list(accumulate((1 + (c > "\uffff") for c in text), initial=first))
        placed, block_end = [], 0
        for start, stop, word in word_spans(text):
            if places[start] >= block_end:
                block = document.findBlock(places[start])
                corner = self.blockBoundingGeometry(block).topLeft() + self.contentOffset()
                layout, block_start = block.layout(), block.position()
                block_end = block_start + block.length()
            runs = layout.glyphRuns(places[start] - block_start, places[stop] - places[start])
            placed += [WordBox(word, run.boundingRect().translated(corner)) for run in runs]
        return placed
