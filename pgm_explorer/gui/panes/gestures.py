"""What happens between a press and its release."""

from collections.abc import Callable

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.panes.points import drawn_positions
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Gesture, Pointer
from pgm_explorer.scene.edits.points import add_points, erase, remove_points
from pgm_explorer.scene.edits.view import keep_in_view
from pgm_explorer.scene.state import Scene

BRUSH_RADIUS = 24  # in pixels, like the other lengths here
_CLICK_SLOP = 4
_SPRAY_SPACING = 5


class Drag(Gesture):
    """Carries something that is at `anchor`. A press that never moves is a `click`."""

    def __init__(
        self,
        session: Session,
        start: Pointer,
        label: str,
        anchor: Floats,
        moved: Callable[[Scene, Floats], Scene],
        click: Callable[[Session, Pointer], None] | None = None,
    ) -> None:
        super().__init__(session, start)
        self._label, self._anchor, self._moved, self._click = label, anchor, moved, click

    def move(self, pointer: Pointer) -> None:
        if self._click and np.hypot(*(pointer.pixel - self.start.pixel)) < _CLICK_SLOP:
            return
        self._click = None
        self.edit(self._label, lambda _: self._carried(pointer))

    def release(self, pointer: Pointer) -> None:
        if self._click:
            self._click(self.session, self.start)

    def _carried(self, pointer: Pointer) -> Scene:
        position = self.before.on_grid(self._anchor + (pointer.position - self.start.position))
        scene = self._moved(self.before, position)
        return keep_in_view(scene, position[None], self.start.viewport.bounds)


class Pan(Drag):
    def __init__(
        self,
        session: Session,
        start: Pointer,
        click: Callable[[Session, Pointer], None] | None = None,
    ) -> None:
        super().__init__(session, start, "Pan", start.position, lambda scene, _: scene, click)

    def _carried(self, pointer: Pointer) -> Scene:
        shift = (self.start.pixel - pointer.pixel) * self.start.viewport.pixel * (1, -1)
        return self.before.with_view(bounds=self.before.view.bounds.panned(shift))


class Spray(Gesture):
    def __init__(self, session: Session, start: Pointer) -> None:
        super().__init__(session, start)
        self._rng = np.random.default_rng(session.scene.points.next_id)
        self._last = start.pixel
        self._puff(start, 5)

    def move(self, pointer: Pointer) -> None:
        if count := min(int(np.hypot(*(pointer.pixel - self._last)) / _SPRAY_SPACING), 8):
            self._last = pointer.pixel
            self._puff(pointer, count)

    def _puff(self, pointer: Pointer, count: int) -> None:
        viewport, label = self.start.viewport, self.session.active_class
        scatter = self._rng.standard_normal((count, 2)) * viewport.pixel * BRUSH_RADIUS / 2
        positions = self.before.on_grid(pointer.position + scatter)
        positions = positions[viewport.bounds.holds(positions)]
        self.edit(
            "Spray",
            lambda s: keep_in_view(add_points(s, positions, label), positions, viewport.bounds),
        )


class Erase(Gesture):
    """The drawn points go at once. Where they are only a sample, the rest go on release."""

    def __init__(self, session: Session, start: Pointer) -> None:
        super().__init__(session, start)
        self._stroke = [start.pixel]
        self.move(start)

    def move(self, pointer: Pointer) -> None:
        dabs = _dabs(self._stroke[-1], pointer.pixel)
        self._stroke += list(dabs)
        cloud = self.session.analysis.cloud
        pixels = self.start.viewport.to_pixels(drawn_positions(self.session.analysis))
        under = np.any([np.hypot(*(pixels - dab).T) <= BRUSH_RADIUS for dab in dabs], axis=0)
        self.edit("Erase", lambda scene: remove_points(scene, cloud.ids[under]))

    def release(self, pointer: Pointer) -> None:
        if self.before.points.large:
            viewport = self.start.viewport
            centres = viewport.to_data(np.array(self._stroke))
            if self.before.axes.one_feature:
                # The brush takes every point of the stretches that it touched.
                centres = centres[(centres[:, 1] < 0.1) & (centres[:, 1] > -0.4)] * (1, 0)
            if not len(centres):
                return
            radius = viewport.pixel * BRUSH_RADIUS
            self.session.edit_slowly(
                "Erase", lambda scene, progress: erase(scene, centres, radius, progress), self
            )


def _dabs(start: Floats, end: Floats) -> Floats:
    """Places of a brush after `start`, close enough to leave no gap."""
    steps = int(np.hypot(*(end - start)) / (BRUSH_RADIUS / 3)) + 1
    return np.linspace(start, end, steps + 1)[1:]
