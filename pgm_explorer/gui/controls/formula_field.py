"""A field for a formula, which completes the names of columns and functions."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from pgm_explorer.formulas import FUNCTIONS, quoted_name
from pgm_explorer.gui.widgets.basic import described

_UNFINISHED = re.compile(r"(`[^`]*|[^\W\d][\w.]*)$")
_ACCEPTING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


class FormulaField(QLineEdit):
    def __init__(self, column_names: Sequence[str]) -> None:
        super().__init__()
        described(self, "Formula", "Type a column's first letters, and choose it from the list")
        # What is inserted, by the name that the list shows.
        self._insertions = {name: quoted_name(name) for name in column_names}
        self._insertions |= {f"{name}( )": f"{name}(" for name in FUNCTIONS}
        self.names = QCompleter(list(self._insertions), self)
        self.names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.names.setWidget(self)
        self.names.activated[str].connect(self._complete)  # type: ignore[index]
        self.textEdited.connect(self._offer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.names.popup()
        if popup and popup.isVisible() and event.key() in _ACCEPTING_KEYS:
            event.ignore()  # the list takes it
        else:
            super().keyPressEvent(event)

    def _unfinished(self) -> str:
        """Return the part of a name that stands before the cursor."""
        before = self.text()[: self.cursorPosition()]
        outside_quotes = re.sub(r"""'[^']*'?|"[^"]*"?|`[^`]*`""", " ", before)
        return match[0] if (match := _UNFINISHED.search(outside_quotes)) else ""

    def _offer(self) -> None:
        typed, popup = self._unfinished().lstrip("`"), self.names.popup()
        assert popup is not None
        self.names.setCompletionPrefix(typed)
        finished = typed in self._insertions or typed in ("and", "or", "not", "in", "missing")
        if typed and not finished and self.names.completionCount():
            self.names.complete()
            popup.setCurrentIndex(self.names.completionModel().index(0, 0))
        else:
            popup.hide()

    def _complete(self, name: str) -> None:
        self.cursorBackward(True, len(self._unfinished()))
        self.insert(self._insertions[name])
