"""Telling the user of an exception that nothing caught.

Qt hands those of slots and painting to `sys.excepthook`, and `Tasks` raises a worker's in a slot.
The scene is safe whatever happens, because an edit takes effect only once it has returned.
"""

import sys
import traceback
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.window.session import Session

if TYPE_CHECKING:
    from pgm_explorer.gui.features.faults.report import FaultReport
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    window.closed.connect(FaultHook(window.session, window).remove)


class FaultHook(QObject):
    """From its making until `remove`, it is the process's exception hook."""

    _caught = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.report: FaultReport | None = None
        self._seen: set[object] = set()
        self._removed = False
        # Queued, because no widget may be shown from inside a paint event.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._previous, sys.excepthook = sys.excepthook, self

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        original = self._previous
        while isinstance(original, FaultHook):
            original = original._previous
        if self._removed or not isinstance(error, Exception):
            original(kind, error, trace)
            return
        # A fault in drawing comes back with every frame, so each is reported once.
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        if (fault := (kind, *places[-3:])) in self._seen:
            self._caught.emit("")
            return
        self._seen.add(fault)
        self._caught.emit("".join(traceback.format_exception(kind, error, trace)))
        original(kind, error, trace)

    def remove(self) -> None:
        """Windows close in any order, so a hook leaves once those above it have."""
        self._removed = True
        while isinstance(hook := sys.excepthook, FaultHook) and hook._removed:
            sys.excepthook = hook._previous

    def _show(self, details: str) -> None:
        if self._removed:
            return
        if not details:
            self._session.say("The same unexpected error happened again. Your work is intact.")
            return
        if self.report is None:
            from pgm_explorer.gui.features.faults.report import FaultReport

            self.report = FaultReport(self._window)
        self.report.add(details)
