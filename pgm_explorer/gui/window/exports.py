"""Writing exports on a worker, and keeping the window open until they finish."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.dialogs import whether_to_replace

T = TypeVar("T")


class Exports(QObject):
    """Delays closing the window until its exports are written.

    If one fails or is cancelled, the window stays open so that the user sees what happened.
    """

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._unwritten: dict[str, Path] = {}  # by the label of its task
        self._closing = False
        # Queued, because a task is reported as ended before its result is handed over.
        session.tasks.changed.connect(self._close_if_finished, Qt.ConnectionType.QueuedConnection)

    def start(self, path: Path, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run `work` on a worker. It cancels an earlier task only if that writes the same file."""
        label = f"Writing {path.name}"
        if self._unwritten.get(label, path) != path:
            label = f"Writing {path}"

        def written(result: T) -> None:
            del self._unwritten[label]
            done(result)

        self._unwritten[label] = path
        self._session.tasks.start(label, work, written)

    def may_replace(self, paths: Sequence[Path]) -> bool:
        """Ask whether to replace these files. A window due to close waits for the answer."""
        closing, self._closing = self._closing, False
        agreed = whether_to_replace(self._window, "Export", paths)
        self._closing = closing and agreed
        return agreed

    def may_close(self) -> bool:
        running = self._session.tasks.running
        names = [path.name for label, path in self._unwritten.items() if label in running]
        self._closing = bool(names)
        if names:
            self._session.say(f"The window will close once it has written {listed(names, 3)}.")
        return not names

    def _close_if_finished(self) -> None:
        for label in self._unwritten.keys() - self._session.tasks.running.keys():
            del self._unwritten[label]
            self._closing = False
        if self._closing and not self._unwritten:
            self._closing = False
            self._window.close()
