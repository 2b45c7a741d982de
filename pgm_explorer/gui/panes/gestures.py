"""Gestures in the panes: dragging, spraying and erasing points, and moving the view."""

from collections.abc import Callable

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.panes.layers.points import drawn_positions
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Gesture, Pointer
from pgm_explorer.scene.edits.points import add_points, erase, remove_points
from pgm_explorer.scene.edits.view import keep_in_view, set_perspective
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from pgm_explorer.scene.state import Scene

BRUSH_RADIUS = 24  # in pixels, like the other lengths here
_CLICK_SLOP = 4
_SPRAY_SPACING = 5


class Drag(Gesture):
    """Moves the item at `anchor` with the pointer. A press that never moves calls `click`."""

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
        self.edit(self._label, lambda _: self._dragged_to(pointer))

    def release(self, pointer: Pointer) -> None:
        if self._click:
            self._click(self.session, self.start)

    def _dragged_to(self, pointer: Pointer) -> Scene:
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

    def _dragged_to(self, pointer: Pointer) -> Scene:
        shift = (self.start.pixel - pointer.pixel) * self.start.viewport.pixel * (1, -1)
        return self.before.with_view(bounds=self.before.view.bounds.panned(shift))


class Spray(Gesture):
    def __init__(self, session: Session, start: Pointer) -> None:
        super().__init__(session, start)
        self._rng = np.random.default_rng(session.scene.points.next_id)
        self._last = start.pixel
        self._spray(start, 5)

    def move(self, pointer: Pointer) -> None:
        if count := min(int(np.hypot(*(pointer.pixel - self._last)) / _SPRAY_SPACING), 8):
            self._last = pointer.pixel
            self._spray(pointer, count)

    def _spray(self, pointer: Pointer, count: int) -> None:
        viewport, label = self.start.viewport, self.session.active_class
        scatter = self._rng.standard_normal((count, 2)) * viewport.pixel * BRUSH_RADIUS / 2
        positions = self.before.on_grid(pointer.position + scatter)
        positions = positions[viewport.bounds.holds(positions)]
        self.edit(
            "Spray",
            lambda s: keep_in_view(add_points(s, positions, label), positions, viewport.bounds),
        )


class Erase(Gesture):
    """Erases the visible points at once. If they are a sample, the rest are erased on release."""

    def __init__(self, session: Session, start: Pointer) -> None:
        super().__init__(session, start)
        self._stroke = [start.pixel]
        self.move(start)

    def move(self, pointer: Pointer) -> None:
        centres = _brush_positions(self._stroke[-1], pointer.pixel)
        self._stroke += list(centres)
        cloud = self.session.analysis.cloud
        pixels = self.start.viewport.to_pixels(drawn_positions(self.session.analysis))
        under = np.any(
            [np.hypot(*(pixels - centre).T) <= BRUSH_RADIUS for centre in centres], axis=0
        )
        self.edit("Erase", lambda scene: remove_points(scene, cloud.ids[under]))

    def release(self, pointer: Pointer) -> None:
        if self.before.points.large:
            viewport = self.start.viewport
            centres = viewport.to_data(np.array(self._stroke))
            if self.before.axes.one_feature:
                # With one feature only x matters, so strokes near the axis erase whole intervals.
                centres = centres[(centres[:, 1] < 0.1) & (centres[:, 1] > -0.4)] * (1, 0)
            if not len(centres):
                return
            radius = viewport.pixel * BRUSH_RADIUS
            self.session.edit_slowly(
                "Erase", lambda scene, progress: erase(scene, centres, radius, progress), self
            )


def _brush_positions(start: Floats, end: Floats) -> Floats:
    """Return brush positions from `start` to `end`, close enough to leave no gap."""
    steps = int(np.hypot(*(end - start)) / (BRUSH_RADIUS / 3)) + 1
    return np.linspace(start, end, steps + 1)[1:]


_DEGREES_PER_PIXEL = 0.45
_TILTS = (8.0, 80.0)


class Turn(Gesture):
    def move(self, pointer: Pointer) -> None:
        across, down = ((pointer.pixel - self.start.pixel) * _DEGREES_PER_PIXEL).tolist()
        before = self.before.perspective
        tilt = min(max(before.tilt + down, _TILTS[0]), _TILTS[1])
        self.edit(
            "Turn", lambda s: set_perspective(s, turn=(before.turn - across) % 360, tilt=tilt)
        )


class Whiten(Gesture):
    def move(self, pointer: Pointer) -> None:
        share = (pointer.pixel[0] - self.start.pixel[0]) / (0.6 * self.start.viewport.width)
        amount = round(min(max(self.before.perspective.whitening + float(share), 0), 1), 2)
        self.edit("Whiten", lambda scene: set_perspective(scene, whitening=amount))


class Aim(Gesture):
    """Points the direction of the projection at the pointer."""

    def move(self, pointer: Pointer) -> None:
        analysis = self.session.analysis
        if len(analysis.pair) == 2:
            direction = PooledGaussians(analysis).toward(pointer.position, analysis.pair)
            self.edit("Turn direction", lambda scene: set_perspective(scene, direction=direction))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)


# The gesture for each kind of plot, by the first word of its key. The tools do not work there.
VIEW_GESTURES: dict[str, type[Gesture]] = {"surface": Turn, "whitened": Whiten}
