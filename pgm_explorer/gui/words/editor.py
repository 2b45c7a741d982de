"""A box of text from the scene, each of whose words is tinted by its evidence."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from pgm_explorer.figures.words.drawing import pair_colours, signed, tint
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import literal_tip
from pgm_explorer.models.bags import word_spans
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.word_model import WordModel

_PAUSE_SECONDS = 2.0  # typing after a longer pause is a new undo step
_BEYOND_SIGHT = 80  # characters, so that a word which the edge cuts is still read whole
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class TintedEditor(QPlainTextEdit):
    """Only the words in sight are tinted, so a long text costs no more than a short one."""

    def __init__(
        self, session: Session, step_label: str, change: Callable[[Scene, str], Scene]
    ) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._session, self._step_label, self._change = session, step_label, change
        self._text = ""  # as the scene has it; Qt changes line ends and no-break spaces
        self._model: WordModel | None = None
        self._tinted_for: object = None
        self._presenting = False
        self._gesture, self._last_key = object(), 0.0
        self.textChanged.connect(self._typed)
        self.verticalScrollBar().valueChanged.connect(self._tint)
        # A file dropped here is for the window to open, not a path to type.
        self.setAcceptDrops(False)

    def present(self, text: str, model: WordModel | None, size: int) -> None:
        if self.font().pixelSize() != size:
            font = self.font()
            font.setPixelSize(size)
            self.setFont(font)
        if text != self._text:
            self._text, self._presenting = text, True
            self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(QTextCursor.MoveOperation.End)
            self._presenting = False
        self._model = model
        basis = (text, model, size, self._session.scene.classes, self._session.style.theme)
        if basis != self._tinted_for:
            self._tinted_for = basis
            self._tint()

    def event(self, event: QEvent) -> bool:
        # Undo belongs to the window, whose history holds the typing too.
        overriding = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if overriding and any(map(event.matches, _HISTORY_KEYS)):  # type: ignore[attr-defined]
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._tint()

    def word_tip(self, point: QPoint) -> str:
        """What the model knows of the word at this place."""
        position, model = self.cursorForPosition(point).position(), self._model
        spans = (word for start, stop, word in self._in_sight() if start <= position <= stop)
        if model is None or (word := next(spans, None)) is None:
            return ""
        if (column := model.corpus.bags.column(word)) is None:
            return f"“{word}” is not in the vocabulary, so it is ignored."
        names = self._session.scene.class_names
        uses = ", ".join(f"{model.fit.totals[k, column]:,.0f} in {names[k]}" for k in model.pair)
        return f"“{word}”: {uses}. Log-ratio {signed(model.log_ratios([column])[0])}."

    def _typed(self) -> None:
        if self._presenting:
            return
        now = time.monotonic()
        if now - self._last_key > _PAUSE_SECONDS:
            self._gesture = object()
        self._last_key, self._text = now, self.toPlainText()
        self._session.edit(self._step_label, lambda s: self._change(s, self._text), self._gesture)

    def _in_sight(self) -> Iterator[tuple[int, int, str]]:
        """Words with their positions, which Qt counts in UTF-16 units."""
        first = max(self.cursorForPosition(QPoint(0, 0)).position() - _BEYOND_SIGHT, 0)
        last = self.cursorForPosition(self.viewport().rect().bottomRight()).position()
        last = min(last + _BEYOND_SIGHT, self.document().characterCount() - 1)
        text = self._cursor(first, last).selectedText()
        places = list(accumulate((1 + (c > "\uffff") for c in text), initial=first))
        return ((places[start], places[stop], word) for start, stop, word in word_spans(text))

    def _cursor(self, start: int, stop: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _tint(self) -> None:
        model, scene = self._model, self._session.scene
        if model is None or max(model.pair) >= len(scene.classes):
            self.setExtraSelections([])
            return
        theme = self._session.style.theme
        spans, colours = list(self._in_sight()), pair_colours(scene, model, theme)
        columns = [model.corpus.bags.column(word) for _, _, word in spans]
        ratios = iter(model.log_ratios([j for j in columns if j is not None]).tolist())
        selections = []
        for (start, stop, _), column in zip(spans, columns, strict=True):
            look = QTextCharFormat()
            if column is None:
                look.setForeground(QColor(theme.muted))
                look.setFontStrikeOut(True)
            else:
                ratio = next(ratios)
                look.setBackground(QColor(tint(ratio, colours, theme)))
                look.setFontUnderline(not math.isfinite(ratio))
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self._cursor(start, stop), look
            selections.append(selection)
        self.setExtraSelections(selections)
