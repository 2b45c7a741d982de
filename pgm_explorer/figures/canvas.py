"""The surfaces that figures are drawn on. Their unit is a pixel on screen, a point in a file."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.theme import LIGHT, Theme
from pgm_explorer.scene.view import Bounds


@dataclass(frozen=True)
class Canvas:
    """A whole figure's size and style."""

    width: float
    height: float
    theme: Theme = LIGHT
    text: int = 13  # the size of ordinary text
    stroke: float = 1.0  # scales lines and markers
    density: float = 1.0  # device pixels to a unit
    # A slide stands alone, so it has a legend and a credit, and wraps text instead of shrinking it.
    slide: bool = False


class Box(NamedTuple):
    """A rectangle on the canvas, measured from the top left."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


@dataclass(frozen=True)
class Viewport:
    """One plot's map from the data's coordinates to its own, whose y runs down."""

    bounds: Bounds
    width: float
    height: float

    @cached_property
    def pixel(self) -> Floats:
        """The width and height of one unit, in the data's coordinates."""
        return np.abs(self._step)

    def to_pixels(self, points: Floats) -> Floats:
        return (points - self._corner) / self._step

    def to_data(self, pixels: Floats) -> Floats:
        return pixels * self._step + self._corner

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.bounds.left, self.bounds.top], float)

    @cached_property
    def _step(self) -> Floats:
        left, right, bottom, top = self.bounds
        return np.array([(right - left) / self.width, (bottom - top) / self.height])
