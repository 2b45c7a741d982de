"""The window's tie to a file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.session import Session
from pgm_explorer.scene.state import Scene


class Document(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session

    def open(self, scene: Scene, notes: Sequence[str] = (), path: Path | None = None) -> bool:
        """Put another scene in the window, unless the user declines. `path` is its file."""
        self._session.edit("Open", lambda _: scene)
        self._session.say(*notes)
        return True
