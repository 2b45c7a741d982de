"""Slow work, run off the interface thread with progress and Cancel."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled, Progress

T = TypeVar("T")


@dataclass(eq=False)
class Task:
    label: str
    done: Callable[[Any], object]
    share: float = 0.0
    cancelled: bool = False
    started: float = field(default_factory=time.monotonic)

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Tasks(QObject):
    changed = Signal()  # a task has started or ended
    refused = Signal(str)  # a task has failed on bad input
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[str, Task] = {}
        self._threads: list[threading.Thread] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(_cancel_all, self.running))

    def start(self, label: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run `work` on a thread, then `done` on the GUI thread. Cancel any task so labelled."""
        self.cancel(label)
        task = self.running[label] = Task(label, done)
        thread = threading.Thread(target=self._run, args=(task, work), name=label, daemon=True)
        self._threads = [*(older for older in self._threads if older.is_alive()), thread]
        thread.start()
        self.changed.emit()

    def cancel(self, label: str) -> None:
        if task := self.running.pop(label, None):
            task.cancelled = True
            self.changed.emit()

    def stop(self) -> None:
        """Cancel everything and wait for the threads."""
        for label in list(self.running):
            self.cancel(label)
        for thread in self._threads:
            thread.join()

    def _run(self, task: Task, work: Callable[[Progress], object]) -> None:
        result = error = None
        try:
            result = work(task.report)
        except Exception as raised:
            error = raised
        if not task.cancelled:
            with suppress(RuntimeError):  # the owner is gone, and nobody waits for the result
                self._ended.emit(task, result, error)

    def _deliver(self, task: Task, result: object, error: Exception | None) -> None:
        if task.cancelled:
            return
        del self.running[task.label]
        self.changed.emit()
        if error is None:
            task.done(result)
        elif isinstance(error, InputError):
            self.refused.emit(str(error))
        elif isinstance(error, MemoryError):
            self.refused.emit(f"{task.label} ran out of memory. Try fewer rows or columns.")
        else:
            raise error


def _cancel_all(running: dict[str, Task], *_: object) -> None:
    for task in running.values():
        task.cancelled = True
