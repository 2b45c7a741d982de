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
    size: int
    back: int  # the slide to look at when it is taken back again
    alone: bool  # it changes only that slide


class History:
    def __init__(self, content: Scene | Lecture) -> None:
        self.lecture = Lecture.of(content)
        # Where it came from, such as its file. Edits keep it, and undo brings back the old.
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
        """Go on to another lecture, or to another scene in place of the present one.

        Changes in a row with the same `gesture` make a single step.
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
        """Take back a gesture that is under way, leaving no step."""
        if gesture is not None and gesture == self._gesture:
            self.undo()
            self._future.clear()

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[_Step], target: list[_Step]) -> None:
        """It goes to the slide that changes, so that the change is seen."""
        if source:
            step, left = source.pop(), self.lecture
            target.append(
                replace(
                    step, lecture=left.at(step.back), origin=self.origin, back=step.lecture.place
                )
            )
            self.lecture, self.origin, self._gesture = step.lecture, step.origin, None
            if step.alone:  # the other slides keep what they have come to show
                self.lecture = left.at(step.back).with_scene(step.lecture.scene)
            if (left.place, len(left.scenes)) == (step.lecture.place, len(step.lecture.scenes)):
                self.scene = self.scene.with_tabs_of(left.scene)


def _bytes_dropped(before: Lecture, after: Lecture) -> int:
    old, new = ({scene.points for scene in each.scenes} for each in (before, after))
    if old <= new:
        return 0
    was, now = ({block for points in each for block in points.blocks} for each in (old, new))
    return sum(block.values.nbytes + block.ids.nbytes for block in was - now)
