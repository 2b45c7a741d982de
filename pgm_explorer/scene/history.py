"""Undo and redo, by keeping old lectures."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.state import Scene

# The oldest steps are forgotten once the points that only they hold take this many bytes.
_MOST_BYTES = 400_000_000


@dataclass(frozen=True)
class _Step:
    label: str
    lecture: Lecture  # where taking the step leads
    origin: Any
    size: int  # in bytes, of the points that only this step keeps alive
    back: int  # the slide to show when the step is reversed
    one_slide: bool  # whether it changes only that slide


class History:
    def __init__(self, content: Scene | Lecture) -> None:
        self.lecture = Lecture.of(content)
        # Where the lecture came from, such as its file. Undo restores the earlier value.
        self.origin: Any = None
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: Hashable = None

    @property
    def scene(self) -> Scene:
        return self.lecture.scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.lecture = self.lecture.with_scene(scene)

    @property
    def undo_label(self) -> str | None:
        return self._past[-1].label if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label if self._future else None

    def record(self, label: str, new: Scene | Lecture, gesture: Hashable = None) -> None:
        """Make `new` the current lecture or scene, as a step that can be undone.

        Consecutive changes with the same `gesture` make a single step.
        """
        lecture = self.lecture.with_scene(new) if isinstance(new, Scene) else new
        if lecture == self.lecture:
            return
        if gesture is None or gesture != self._gesture:
            size = _bytes_dropped(self.lecture, lecture)
            self._past.append(
                _Step(label, self.lecture, self.origin, size, lecture.place, isinstance(new, Scene))
            )
            while sum(step.size for step in self._past[:-1]) > _MOST_BYTES:
                del self._past[0]
        self._future.clear()
        self.lecture, self._gesture = lecture, gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def abandon(self, gesture: Hashable) -> None:
        """Undo a gesture that is under way, and leave nothing to redo."""
        if gesture is not None and gesture == self._gesture:
            self.undo()
            self._future.clear()

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[_Step], target: list[_Step]) -> None:
        """Take a step from `source`, and show the slide that it changes."""
        if source:
            step, current = source.pop(), self.lecture
            target.append(
                replace(
                    step, lecture=current.at(step.back), origin=self.origin, back=step.lecture.place
                )
            )
            self.lecture, self.origin, self._gesture = step.lecture, step.origin, None
            if step.one_slide:  # the other slides keep their current views
                self.lecture = current.at(step.back).with_scene(step.lecture.scene)
            if (current.place, len(current.scenes)) == (
                step.lecture.place,
                len(step.lecture.scenes),
            ):
                self.scene = self.scene.with_tabs_of(current.scene)


def _bytes_dropped(before: Lecture, after: Lecture) -> int:
    """Return the size of the blocks of points that `before` has and `after` lacks."""
    if {scene.points for scene in before.scenes} <= {scene.points for scene in after.scenes}:
        return 0
    old, new = (
        {block for scene in lecture.scenes for block in scene.points.blocks}
        for lecture in (before, after)
    )
    return sum(block.values.nbytes + block.ids.nbytes for block in old - new)
