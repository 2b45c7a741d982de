"""Hearing from the desktop. macOS tells a running app of a double-clicked file by an event."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pgm_explorer.scene.scenefile import is_scene_file


class Application(QApplication):
    scene_requested = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        # macOS also announces each file on the command line, which the command has read already.
        self._announced = {Path(argument).absolute() for argument in sys.argv}
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        path = Path(event.file())
        if is_scene_file(path) and path not in self._announced:
            self.scene_requested.emit(path)
        self._announced.discard(path)
        return True
