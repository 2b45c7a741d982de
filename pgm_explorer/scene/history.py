"""Undo and redo, by keeping old scenes."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from pgm_explorer.scene.state import Scene

# The oldest steps are forgotten once the points that only they hold take this many bytes.
_MOST_BYTES = 400_000_000


@dataclass(frozen=True)
class _Step:
    label: str
    scene: Scene  # where taking the step leads
    origin: Any
    size: int


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        # Where the scene came from, such as its file. Edits keep it, and undo brings back the old.
        self.origin: Any = None
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: Hashable = None

    @property
    def undo_label(self) -> str | None:
        return self._past[-1].label if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label if self._future else None

    def record(self, label: str, scene: Scene, gesture: Hashable = None) -> None:
        """Go on to `scene`. Changes in a row with the same `gesture` make a single step."""
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            size = _bytes_dropped(self.scene, scene)
            self._past.append(_Step(label, self.scene, self.origin, size))
            while sum(step.size for step in self._past[:-1]) > _MOST_BYTES:
                del self._past[0]
        self._future.clear()
        self.scene, self._gesture = scene, gesture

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
        if source:
            step = source.pop()
            target.append(_Step(step.label, self.scene, self.origin, step.size))
            self.scene = step.scene.with_tabs_of(self.scene)
            self.origin, self._gesture = step.origin, None


def _bytes_dropped(before: Scene, after: Scene) -> int:
    if before.points is after.points:
        return 0
    dropped = set(before.points.blocks) - set(after.points.blocks)
    return sum(block.values.nbytes + block.ids.nbytes for block in dropped)
