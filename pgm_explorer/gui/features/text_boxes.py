"""Deciding which keys go to the widget that has the focus, and not to a window-wide command."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QStatusTipEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTextEdit,
    QWidget,
)

from pgm_explorer.gui.window.shell import MainWindow

_TEXT_BOXES = (QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit)
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_COMMAND_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def install(window: MainWindow) -> None:
    window.installEventFilter(_FieldEvents(window))


class _FieldEvents(QObject):
    """Handles the events that the window's fields, lists and tables pass up to it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session = window.session

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent) and event.tip():  # a `TextField` refused its text
            self._session.refuse(event.tip())
            return True
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and _needs_key(QApplication.focusWidget(), event)
        ):
            event.accept()
            return True
        return False


def _needs_key(widget: QWidget | None, event: QKeyEvent) -> bool:
    """Return whether `widget` has a use for a key that Qt would give to a shortcut."""
    if event.key() == _Key.Key_Escape and QApplication.mouseButtons():
        return True  # it cancels the drag
    if isinstance(widget, _TEXT_BOXES) and not widget.isReadOnly():
        editing_keys = (_Key.Key_F2, _Key.Key_Up, _Key.Key_Down)
        return event.key() in editing_keys or _types_with_alt(event)
    if isinstance(widget, QAbstractItemView):
        return _view_needs_key(widget, event)
    if isinstance(widget, QLabel):
        return widget.hasSelectedText() and event.matches(QKeySequence.StandardKey.Copy)
    return False


def _view_needs_key(view: QAbstractItemView, event: QKeyEvent) -> bool:
    if event.key() == _Key.Key_F2:
        return True
    if event.matches(QKeySequence.StandardKey.Copy):
        return isinstance(view, QTableView) and view.currentIndex().isValid()
    if not view.editTriggers() & QAbstractItemView.EditTrigger.AnyKeyPressed:
        return False
    if not view.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
        return False
    text = event.text().strip()
    plain = bool(text) and text.isprintable() and not event.modifiers() & _COMMAND_MODIFIERS
    return plain or _types_with_alt(event)


def _types_with_alt(event: QKeyEvent) -> bool:
    """Return whether Alt makes the key type a character, as Option+3 types # on a Mac."""
    text, modifiers = event.text(), event.modifiers()
    if not modifiers & _Modifier.AltModifier:
        return False
    if _Key.Key_0 <= event.key() <= _Key.Key_9:
        # On Windows, Alt with the number pad spells a character's code.
        return not text.isdigit() or bool(modifiers & _Modifier.KeypadModifier)
    return bool(text) and text.isprintable() and not text.isalnum()  # a letter opens a menu
