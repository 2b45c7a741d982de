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
        if isinstance(box, _TEXT_BOXES) and not box.isReadOnly() and _types(event):
            event.accept()
            return True
        return False


def _types(event: QKeyEvent) -> bool:
    """Where Alt adds nothing to a key, as on Windows and Linux, the shortcut keeps it."""
    text, modifiers = event.text(), event.modifiers()
    if not modifiers & Qt.KeyboardModifier.AltModifier:
        return False
    if Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        # On Windows, Alt with the number pad spells a character's code.
        return not text.isdigit() or bool(modifiers & Qt.KeyboardModifier.KeypadModifier)
    return bool(text) and text.isprintable() and not text.isalnum()  # a letter opens a menu
