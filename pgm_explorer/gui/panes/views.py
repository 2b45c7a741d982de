"""Drags that change how the plane is seen, and not what is in it."""

from pgm_explorer.gui.window.tools import Gesture, Pointer
from pgm_explorer.scene.edits.view import set_perspective
from pgm_explorer.scene.readouts.perspectives import PooledGaussians

_DEGREES_PER_PIXEL = 0.45
_TILTS = (8.0, 80.0)


class Turn(Gesture):
    def move(self, pointer: Pointer) -> None:
        across, down = ((pointer.pixel - self.start.pixel) * _DEGREES_PER_PIXEL).tolist()
        was = self.before.perspective
        tilt = min(max(was.tilt + down, _TILTS[0]), _TILTS[1])
        self.edit("Turn", lambda s: set_perspective(s, turn=(was.turn - across) % 360, tilt=tilt))


class Whiten(Gesture):
    def move(self, pointer: Pointer) -> None:
        share = (pointer.pixel[0] - self.start.pixel[0]) / (0.6 * self.start.viewport.width)
        amount = round(min(max(self.before.perspective.whitening + float(share), 0), 1), 2)
        self.edit("Whiten", lambda scene: set_perspective(scene, whitening=amount))


class Aim(Gesture):
    """The direction of the projection points at the pointer."""

    def move(self, pointer: Pointer) -> None:
        analysis = self.session.analysis
        if len(analysis.pair) == 2:
            direction = PooledGaussians(analysis).toward(pointer.position, analysis.pair)
            self.edit("Turn direction", lambda scene: set_perspective(scene, direction=direction))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)


# By the first word of a plot's key. No tool works in these plots.
VIEW_GESTURES: dict[str, type[Gesture]] = {"surface": Turn, "whitened": Whiten}
