"""A scene's title, what to notice in it, one thing to try, and its credit."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from pgm_explorer.gui.widgets.basic import plain_label
from pgm_explorer.gui.window.controls import Live
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.state import Scene


def notes_of(scene: Scene) -> dict[str, str]:
    return {name: getattr(scene, name) for name in ("title", "story", "exercise", "credit")}


def has_notes(scene: Scene) -> bool:
    """A title alone does not count, since every table has one."""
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
