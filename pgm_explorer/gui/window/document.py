"""The open scene's file: its name, whether there is unsaved work, and saving it."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from weakref import WeakSet

from PySide6.QtCore import QEventLoop, QObject, Signal
from PySide6.QtWidgets import QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.gui.state.editors import commit_editors
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window import dialogs
from pgm_explorer.gui.window.exports import Exports
from pgm_explorer.scene.io.opening import Request
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import SUFFIX, is_scene_file, write_scene
from pgm_explorer.scene.state import Scene

_SAVING = "Saving"


@dataclass(eq=False)
class _Origin:
    """Where an opened scene came from. It is kept in the history, so undoing Open restores it."""

    saved: Lecture | None  # as it was opened or last saved; None if it exists nowhere else
    source: Path | None = None  # the file it is named after, which may be a table
    is_save_target: bool = False  # whether Save may write to `source` unasked
    request: Request | None = None  # how its table was read
    stamp: tuple[int, int] | None = None  # of `source`, when it was read or last written
    inputs: set[Path] = field(default_factory=set)  # the tables that its data were read from


class Document(QObject):
    changed = Signal()  # the file or its saved content has changed
    settled = Signal(object)  # the `origin` whose work was saved, or given up by the user
    used = Signal(object)  # the Path of a file that was opened or saved

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._origins: WeakSet[_Origin] = WeakSet()
        self._writing = threading.Lock()
        self.exports = Exports(session, window)
        self._begin(_Origin(session.lecture))
        session.changed.connect(self._show_title)
        session.file_read.connect(self.protect)
        self.changed.connect(self._show_title)
        self._show_title()

    @property
    def path(self) -> Path | None:
        """The scene file that Save writes to."""
        return self.origin.source if self.origin.is_save_target else None

    @property
    def source(self) -> Path | None:
        """The file that the scene came from or was last saved in, which may be a table."""
        return self.origin.source

    @property
    def request(self) -> Request | None:
        """How the scene was read from a table, until it is saved or gets a second slide."""
        return None if self._session.lecture.scenes[1:] else self.origin.request

    @property
    def name(self) -> str:
        return (
            self.source.name if self.source else self._session.lecture.scenes[0].title or "Untitled"
        )

    @property
    def modified(self) -> bool:
        return not self._session.work.same_work(self.origin.saved)

    @property
    def protected(self) -> frozenset[Path]:
        """The files that no export may replace: the scene's own, and those its data came from."""
        return frozenset(filter(None, [self.source, *self.origin.inputs]))

    def protect(self, path: Path) -> None:
        """Refuse to write over this table for as long as the scene is open."""
        if not is_scene_file(path):
            self.origin.inputs.add(path.absolute())

    def suggested_path(self, ending: str) -> Path:
        """Suggest a path beside the source and named after it."""
        if self.source:
            return self.source.parent / (self.source.stem + ending)
        stem = "".join(c if c.isalnum() or c in "-_," else " " for c in self.name[:60])
        return Path((" ".join(stem.split()) or "Untitled") + ending)

    def open(
        self,
        content: Scene | Lecture,
        notes: Sequence[str] = (),
        path: Path | None = None,
        request: Request | None = None,
    ) -> bool:
        """Open another scene, whose file is `path`. Return False if the user cancels."""
        path, lecture = path and path.absolute(), Lecture.of(content)
        stamp = _stamp(path) if path else None
        if not self._replace(lecture, _Origin(lecture, path, is_scene_file(path), request, stamp)):
            return False
        self._session.say(*notes)
        if path:
            self.used.emit(path)
        return True

    def recover(self, lecture: Lecture, source: Path | None, inputs: Iterable[Path]) -> bool:
        """Open autosaved work. Its file may have changed since, so Save asks where to write."""
        return self._replace(lecture, _Origin(None, source, inputs=set(inputs)))

    def commit_typing(self) -> bool:
        """Put all that has been typed into the scene. Return False if any of it is refused."""
        self._session.drafts_wanted.emit()
        return commit_editors(self._window, self._session)

    def save(self) -> None:
        if not self.commit_typing():
            return
        self._finish_saving()
        if self.path is None:
            self.save_as()
        elif (
            _stamp(self.path) in (None, self.origin.stamp)
            or (answer := dialogs.whether_to_overwrite(self._window, self.name)) == "overwrite"
        ):
            self.save_to(self.path)
        elif answer == "save as":
            self.save_as(self.path.with_stem(f"{self.path.stem} copy"))

    def save_as(self, suggestion: Path | None = None) -> None:
        if not self.commit_typing():
            return
        suggestion = suggestion or self.path or self.suggested_path(SUFFIX)
        if path := dialogs.where_to_write(self._window, "Save as", suggestion, "Scenes", SUFFIX):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        """Save on a worker thread. Edits made in the meantime stay unsaved."""
        self._finish_saving()
        lecture, origin, path = self._session.kept.lecture, self.origin, path.absolute()
        inputs = tuple(origin.inputs)

        def write(progress: Progress) -> tuple[int, int] | None:
            require_not_source([path], *inputs)
            # A cancelled save may still be running, and must not finish after this one.
            with self._writing:
                write_scene(lecture, path, progress)
                return _stamp(path)

        def written(stamp: tuple[int, int] | None) -> None:
            for other in self._origins:
                if (
                    other.is_save_target
                    and other.source
                    and other.source.resolve() == path.resolve()
                ):
                    other.saved, other.is_save_target = None, False
            origin.saved, origin.source, origin.stamp = lecture, path, stamp
            origin.is_save_target, origin.request = True, None
            self.settled.emit(origin)
            self.changed.emit()
            self.used.emit(path)
            if self._session.scratch_edited:
                self._session.say(
                    f"Saved {path.name} without the changes made while presenting.",
                    "Press K to keep a slide's changes.",
                )
            else:
                self._session.say(f"Saved {path}.")

        self._session.tasks.start(_SAVING, write, written)

    def may_discard(self) -> bool:
        """Return whether the scene may be replaced, asking first about any unsaved work."""
        if not self.commit_typing():
            return False
        self._finish_saving()
        if not self.modified:
            return True
        answer = self.ask_to_save()
        if answer == "save":
            self._session.keep_scratch_edits()
            self.save()
            self._finish_saving()
            return not self.modified
        if answer == "discard":
            self.settled.emit(self.origin)
        return answer == "discard"

    def ask_to_save(self) -> Literal["save", "discard", "cancel"]:
        return dialogs.whether_to_save(self._window, self.name, self._session.scratch_edited)

    def ask_to_keep(self) -> bool:
        return dialogs.whether_to_keep(self._window)

    @property
    def origin(self) -> _Origin:
        """The record that identifies the opened scene through all its edits."""
        origin: _Origin = self._session.kept.origin
        return origin

    def _replace(self, lecture: Lecture, origin: _Origin) -> bool:
        if not self.may_discard():
            return False
        self._session.open(lecture)
        # Imported data get the Select tool, so that a stray click adds no false point.
        self._session.tool = (
            "select"
            if (origin.request or origin.source) and not lecture.scene.dataset.is_canvas
            else "point"
        )
        self._session.select(self._session.selection[:0])
        self._session.activate_class(0)
        self._begin(origin)
        self.changed.emit()
        return True

    def _begin(self, origin: _Origin) -> None:
        self._session.kept.origin = origin
        self._origins.add(origin)
        if origin.source:
            self.protect(origin.source)

    def _finish_saving(self) -> None:
        """Wait for a save that is under way. Its progress bar and Cancel go on working."""
        tasks = self._session.tasks
        while _SAVING in tasks.running:
            loop = QEventLoop()
            tasks.changed.connect(loop.quit)
            loop.exec()

    def _show_title(self) -> None:
        # Qt replaces [*] with its mark for unsaved work, so a literal one must be doubled.
        title = f"{self.name.replace('[*]', '[*][*]')}[*] — PGM Explorer"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if self.modified != self._window.isWindowModified():
            self._window.setWindowModified(self.modified)


def _stamp(path: Path) -> tuple[int, int] | None:
    """Return a value that changes whenever the file does, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
