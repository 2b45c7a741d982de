"""Keeping a copy of unsaved work on the disk."""

import time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.features.files.slots import Slot, SlotInfo
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.gui.window.document import Document
from pgm_explorer.scene.lecture import Lecture

DELAY_MS = 1000
# A large scene waits this many times as long as it took to write, so the disk is mostly idle.
_DELAY_FACTOR = 10


class Autosave(QObject):
    """Keeps a copy while there is unsaved work, and stays idle while nothing changes."""

    def __init__(self, session: Session, document: Document) -> None:
        super().__init__(document)
        self._session, self._document = session, document
        self._slot: Slot | None = None
        self._copied: Lecture | None = None  # the last lecture that a write was started for
        # Recovered work keeps its slot, so that it outlives an Undo and never has two copies.
        self._recovered: dict[object, Slot] = {}  # by the document's origin
        self._obsolete: list[Slot] = []  # to delete once nothing is being written
        self._seconds = 0.0  # how long the last write took
        self._failing = self._closed = False
        # The session's own tasks would show a progress bar.
        self._tasks = Tasks(self)
        self._tasks.refused.connect(self._failed)
        self._tasks.changed.connect(self._schedule, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._copy)
        session.changed.connect(self._schedule)
        document.changed.connect(self._schedule)
        document.settled.connect(self._retire_recovered)

    @property
    def idle(self) -> bool:
        return not (self._timer.isActive() or self._tasks.running)

    def take_over(self, slot: Slot) -> None:
        """Adopt a recovered slot, and keep it until its work is saved or discarded."""
        self._recovered[self._document.origin] = slot
        self._timer.stop()
        self._retire_slot()
        self._copied = self._session.work

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._tasks.stop()
        self._retire_slot()
        self._delete_obsolete()
        for slot in self._recovered.values():
            slot.release()

    def _retire_recovered(self, origin: object) -> None:
        if slot := self._recovered.pop(origin, None):
            self._obsolete.append(slot)
            self._copied = None

    def _schedule(self) -> None:
        if self._tasks.running or self._closed:
            return
        if not self._document.modified:
            self._timer.stop()
            self._retire_slot()
        elif not self._timer.isActive() and not self._session.work.same_work(self._copied):
            self._timer.start(max(DELAY_MS, round(1000 * _DELAY_FACTOR * self._seconds)))
        self._delete_obsolete()

    def _copy(self) -> None:
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._timer.start(DELAY_MS // 4)  # a busy worker would make the drag stutter
            return
        slot = self._recovered.get(self._document.origin)
        if slot and self._slot:
            self._retire_slot()
        if slot is None:
            slot = self._slot = self._slot or Slot.new()
        lecture = self._copied = self._session.work
        document = self._document
        info = SlotInfo(document.name, document.source, frozenset(document.origin.inputs))

        def write(progress: Progress) -> float:
            start = time.monotonic()
            slot.write(lecture, info, progress)
            return time.monotonic() - start

        def written(seconds: float) -> None:
            self._seconds, self._failing = min(seconds, 6), False

        self._tasks.start("Autosave", write, written)

    def _retire_slot(self) -> None:
        self._obsolete += filter(None, [self._slot])
        self._slot, self._copied, self._seconds = None, None, 0.0

    def _delete_obsolete(self) -> None:
        while self._obsolete:
            self._obsolete.pop().delete()

    def _failed(self, message: str) -> None:
        """Report a failure once, and not after every edit."""
        if not self._failing:
            self._failing = True
            self._session.refuse(f"Autosave is not working, so save your work. {message}")
