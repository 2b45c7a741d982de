"""A scene's title, what to notice in it, one thing to try, and its credit."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, plain_label
from pgm_explorer.scene.state import Scene


def notes_of(scene: Scene) -> dict[str, str]:
    return {name: getattr(scene, name) for name in ("title", "story", "exercise", "credit")}


def has_notes(scene: Scene) -> bool:
    """Tell whether the scene has notes. A title does not count, since every table has one."""
    return bool(scene.story or scene.exercise or scene.credit)


class NotesPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.labels = {
            name: plain_label(muted=name == "credit", wrap=True) for name in notes_of(session.scene)
        }
        self.labels["title"].setStyleSheet("font-weight: bold")
        layout = QVBoxLayout(self)
        layout.setSpacing(5)
        for label in self.labels.values():
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            label.setMinimumWidth(1)  # or one long word would widen the whole side panel
            layout.addWidget(label)

    def watched(self) -> object:
        return notes_of(self.session.scene)

    def refresh(self) -> None:
        for name, text in notes_of(self.session.scene).items():
            self.labels[name].setText(f"Try this: {text}" if name == "exercise" else text)
            self.labels[name].setVisible(bool(text))


# For each field of the scene: its caption, its tip, and whether it takes several lines.
_FIELDS = {
    "title": ("Title", "It also heads exported slides", False),
    "story": ("What to notice", "Two or three sentences", True),
    "exercise": ("Try this", "One thing for the reader to do", True),
    "credit": ("Credit", "Where the data come from; slides print it", False),
}


class NotesEditor(QDialog):
    """An editor that is not modal, so the scene can be tried out while its notes are written."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("About this scene")
        self.boxes: dict[str, QLineEdit | QPlainTextEdit] = {}
        layout = QFormLayout(self)
        for name, (caption, tip, long) in _FIELDS.items():
            box = self.boxes[name] = QPlainTextEdit(tabChangesFocus=True) if long else QLineEdit()
            box.setPlaceholderText(tip)
            box.textChanged.connect(partial(self._typed, name))
            layout.addRow(caption, described(box, caption, tip))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        described(buttons.buttons()[0], "Close", "What you typed is already in the scene")
        buttons.rejected.connect(self.close)
        layout.addRow(buttons)
        self.resize(560, 300)
        session.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._session.history.end_gesture()
        self._follow()

    def _follow(self) -> None:
        """Show the scene's notes, which Undo or Open may have changed."""
        if not self.isVisible():
            return
        for name, text in notes_of(self._session.scene).items():
            if _text(box := self.boxes[name]) != text.strip():
                with QSignalBlocker(box):
                    if isinstance(box, QLineEdit):
                        box.setText(text)
                        box.setCursorPosition(0)
                    else:
                        box.setPlainText(text)

    def _typed(self, name: str, *_: object) -> None:
        change: dict[str, Any] = {name: _text(self.boxes[name])}
        self._session.edit("Edit description", lambda scene: replace(scene, **change), (self, name))


def _text(box: QLineEdit | QPlainTextEdit) -> str:
    return (box.text() if isinstance(box, QLineEdit) else box.toPlainText()).strip()
