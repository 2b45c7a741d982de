"""The open lecture with its history. Every change goes through here."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.gui.state.scheduler import Scheduler
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.renumbering import GONE, new_place
from pgm_explorer.scene.history import History
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

_Content = TypeVar("_Content", Scene, Lecture)
_SCRATCH_EDITS = "Changes made while presenting"


class Session(QObject):
    changed = Signal()  # sent from the event loop, once for any number of changes
    said = Signal(str, bool)  # a message, and whether it is a refusal
    hovered = Signal(object)  # the Pointer in a pane, or None outside the plots
    file_read = Signal(object)  # the Path of a file whose data have joined the open lecture
    drafts_wanted = Signal()  # a save, export or close is due, so any draft must be added now

    def __init__(self, content: Scene | Lecture, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # Edits go to `history`. While presenting it is a scratch copy of the one that is `kept`.
        self.kept = self.history = History(content)
        scene, self._place = self.scene, self.lecture.place
        self.tasks = Tasks(self)
        self.tasks.refused.connect(self.refuse)
        # These are not part of the scene. Call `redraw` after changing one.
        self.canvas = Canvas(0, 0)  # the theme and sizes that figures on screen take
        self.tool = "point"
        self.hint = ""  # it replaces the tool's hint while something covers the panes
        self.lifted: int | None = None  # the id of the point being dragged
        self.selection: Integers = np.empty(0, np.int64)  # ascending ids
        self._active_class, self._classes = 0, scene.classes

        self.results: Memo = {}  # a result is reused only while its inputs are unchanged
        self.scheduler = Scheduler(Analysis(scene, self.results, blocking=False), self.tasks, self)
        self.scheduler.finished.connect(self._after_result)
        self._analysed: Scene | None = scene
        self._lens: Callable[[Scene], Scene] | None = None
        self._redraw = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._redraw.timeout.connect(self._draw)

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def lecture(self) -> Lecture:
        return self.history.lecture

    @property
    def scratch(self) -> bool:
        return self.history is not self.kept

    @property
    def work(self) -> Lecture:
        """The kept lecture, with any edits that have been made to a scratch copy of it."""
        return self.kept.lecture.with_edits_of(self.lecture) if self.scratch else self.lecture

    @property
    def scratch_edited(self) -> bool:
        return not self.work.same_work(self.kept.lecture)

    @property
    def analysis(self) -> Analysis:
        """The current scene's analysis. Its pending results are computed at the next pause."""
        if not self.scheduler.rest.isActive():
            self.scheduler.rest.start()
        return self.scheduler.analysis

    @property
    def redraw_due(self) -> bool:
        return self._redraw.isActive()

    @property
    def settled(self) -> bool:
        """Whether nothing is waiting to be computed or drawn."""
        return not (self.redraw_due or self.scheduler.rest.isActive() or self.tasks.running)

    @property
    def active_class(self) -> int:
        """The class that new points get."""
        return min(self._active_class, len(self.scene.classes) - 1)

    def activate_class(self, label: int) -> None:
        if label < len(self.scene.classes):
            self._active_class = label
            self.redraw()

    def select(self, ids: Integers) -> None:
        self.selection = ids
        self.redraw()

    def edit(
        self, label: str, change: Callable[[Scene], Scene | Lecture], gesture: Hashable = None
    ) -> bool:
        """Make an undoable change, or report why not. Edits with one `gesture` are one step."""
        try:
            scene = change(self.scene)
        except InputError as error:
            self.refuse(str(error))
            return False
        self.history.record(label, scene, gesture)
        self._after_change()
        return True

    def edit_lecture(self, label: str, change: Callable[[Lecture], Lecture]) -> bool:
        """Make an undoable change to the whole lecture."""
        return self.edit(label, lambda _: change(self.lecture))

    def open(self, lecture: Lecture) -> None:
        """Replace all the slides, and any scratch copy of them."""
        self.kept.record("Open", lecture)
        if self.scratch:
            self.history = History(lecture)
        self._after_change()

    def go_to(self, place: int) -> None:
        self.history.lecture = self.lecture.at(place)
        self.history.end_gesture()
        self._after_change()

    def use_scratch(self, on: bool) -> None:
        """Start or stop editing a scratch copy. After stopping, Redo restores its changes."""
        copy, self.history = self.work, History(self.kept.lecture) if on else self.kept
        self.go_to(copy.place)
        if not (on or copy.same_work(self.lecture)):
            before = self.lecture
            self.kept.record(_SCRATCH_EDITS, copy)
            self.kept.undo()
            self.kept.lecture = before  # undo alone would keep the pages that were turned
            self._after_change()
            self.say("The slides are as you prepared them. Redo brings back what you changed.")

    def keep_scratch_edits(self) -> None:
        if self.scratch_edited:
            self.kept.lecture = self.kept.lecture.at(self.lecture.place)
            self.kept.record(_SCRATCH_EDITS, self.work)

    def edit_slowly(
        self,
        label: str,
        change: Callable[[Scene, Progress], Scene],
        gesture: Hashable = None,
        message: str = "",
    ) -> None:
        """Make a change that reads every point, on a worker if the data are large.

        `message` is shown once the change is made.
        """
        before = self.scene
        # A projection or a best pair may need recomputing, which is slow on a wide table too.
        if before.points.count < 100_000 and not (before.axes.kind and before.points.width > 12):
            if self.edit(label, lambda scene: change(scene, unwatched), gesture) and message:
                self.say(message)
            return

        def finish(after: Scene) -> None:
            if self.finish_edit(label, before, after, gesture) and message:
                self.say(message)

        self.tasks.start(label, lambda progress: prepared(change(before, progress)), finish)

    def look_through(self, lens: Callable[[Scene], Scene] | None) -> None:
        """Draw `lens(scene)` in place of the scene, which stays as it is."""
        self._lens, self._analysed = lens, None
        self._after_change()

    def abandon(self, gesture: Hashable) -> None:
        self.history.abandon(gesture)
        self._after_change()

    def undo(self) -> None:
        self.history.undo()
        self._after_change()

    def redo(self) -> None:
        self.history.redo()
        self._after_change()

    def say(self, *sentences: str) -> None:
        """Show a message until the next change."""
        self.said.emit(" ".join(sentences), False)

    def refuse(self, message: str) -> None:
        self.said.emit(message, True)
        # Controls that showed the refused value go back to the scene's.
        self.redraw()

    def redraw(self) -> None:
        self._redraw.start(0)

    def close(self) -> None:
        self._redraw.stop()
        self.scheduler.rest.stop()
        self.tasks.stop()

    def set_view(self, **changes: Any) -> None:
        """Change the view, such as the selected model, without an undo step."""
        self.history.scene = self.scene.with_view(**changes)
        self._after_change(keep_message=True)

    def set_tab(self, **changes: Any) -> None:
        """Change what a tab has open."""
        self.set_view(tabs=replace(self.scene.view.tabs, **changes))

    def finish_edit(
        self, label: str, before: Scene, after: Scene, gesture: Hashable = None
    ) -> bool:
        """Apply the edit that a worker made to `before`, unless the scene has changed since."""
        left_slide = self.scene is not before and any(
            scene is before for scene in self.lecture.scenes
        )
        if left_slide or not self.scene.same_work(before):
            self.refuse(f"“{label}” was not applied, because the scene changed. Try it again.")
            return False
        view = self.scene.view
        if after.view.bounds != before.view.bounds:
            view = replace(view, bounds=after.view.bounds)
        return self.edit(
            label, lambda _: replace(after, view=view).with_tabs_of(self.scene), gesture
        )

    def _after_change(self, keep_message: bool = False) -> None:
        if (place := new_place(self._active_class, self._classes, self.scene.classes)) != GONE:
            self._active_class = place
        self._classes = self.scene.classes
        if self._place != self.lecture.place:
            self._place, self.selection = self.lecture.place, self.selection[:0]
            # Imported data get the Select tool, so that a stray click adds no false point.
            if self.tool in ("point", "select") and not self.scratch:
                self.tool = "point" if self.scene.dataset.is_canvas else "select"
        if self._analysed is not self.scene:
            self._analysed = self.scene
            shown = self._lens(self.scene) if self._lens else self.scene
            self.scheduler.follow(Analysis(shown, self.results, blocking=False))
            if not keep_message:
                self.say()
        self.redraw()

    def _after_result(self) -> None:
        """Schedule a redraw, so that results that arrive close together are drawn together."""
        if not self.scheduler.analysis.pending:
            self.redraw()
        elif not self._redraw.isActive():
            self._redraw.start(120)

    def _draw(self) -> None:
        self.changed.emit()
        self.scheduler.drop_unwanted()


def prepared(content: _Content) -> _Content:
    """Cache the class statistics and return `content`. Call it on a worker, since it is slow."""
    for scene in Lecture.of(content).scenes:
        scene.study.points.statistics(scene.axes, len(scene.classes))
    return content
