"""Leaving to a text box the keys that type in it. On a Mac, Option+3 is #."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)

from pgm_explorer.gui.window.shell import MainWindow

_TEXT_BOXES = (QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit)


def install(window: MainWindow) -> None:
    window.installEventFilter(_Typing(window))


class _Typing(QObject):
    """Qt's text boxes claim plain keys before any shortcut, and pass those with Alt up to here."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        box = QApplication.focusWidget()
        if isinstance(box, _TEXT_BOXES) and not box.isReadOnly() and _may_type(event):
            event.accept()
            return True
        return False


def _may_type(event: QKeyEvent) -> bool:
    """Alt with a digit or a sign. With a letter it opens a menu."""
    text = event.text()
    return bool(event.modifiers() & Qt.KeyboardModifier.AltModifier) and (
        Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9
        or (bool(text) and text.isprintable() and not text.isalpha())
    )
