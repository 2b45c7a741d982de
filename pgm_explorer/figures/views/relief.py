"""Rendering of a surface into pixels, by marching from front to back along each column.

The surface lies over the square from -1 to 1 in u and v. It is seen from far away, turned and
tilted.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers, Pixels
from pgm_explorer.figures.marks import Image
from pgm_explorer.figures.panes.layers.raster import centres
from pgm_explorer.scene.view import Bounds

_LIGHT = np.array([-0.55, -0.35, 0.76], np.float32)  # from the left, the front and above
_UNDERSIDE = 0.82  # the brightness of the surface when seen from below


@dataclass(frozen=True)
class Camera:
    turn: float  # in degrees
    tilt: float

    @cached_property
    def rotation(self) -> Floats:
        """The matrix that takes (u, v) to distances to the right and to the back."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        return np.array([[cos, sin], [-sin, cos]])

    @property
    def slant(self) -> tuple[float, float]:
        """How far up the picture a unit of depth reaches, and a unit of height."""
        return math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))

    @cached_property
    def floor(self) -> Floats:
        """The matrix that takes rows of places on the floor to positions in the picture."""
        return self.rotation.T * (1, self.slant[0])

    def seen(self, places: Floats, heights: Floats | float) -> Floats:
        """Return the positions in the picture of places at these heights."""
        seen = places @ self.floor
        seen[:, 1] += heights * self.slant[1]
        return seen


class Lattice:
    """Places in the square, evenly spaced from front to back along each column of pixels."""

    def __init__(self, camera: Camera, columns: int, depths: int) -> None:
        self.camera, self.reach = camera, float(np.abs(camera.rotation[0]).sum())
        self.right = centres(columns) * self.reach
        front, back = self._span(self.right)
        self.back = (front + np.linspace(0, 1, depths)[:, None] * (back - front)).astype(np.float32)
        right = np.broadcast_to(self.right.astype(np.float32), self.back.shape)
        (a, b), (c, d) = camera.rotation.tolist()
        u, v = a * right + c * self.back, b * right + d * self.back
        self.places = np.array([u.ravel(), v.ravel()]).T

    def lighting(self, heights: Floats) -> Floats:
        """Return the brightness at each place, which is 1 where the surface is level."""
        step = np.maximum(self.back[1] - self.back[0], 1e-9)
        width = 2 * self.reach / len(self.right)
        along = np.gradient(heights, axis=0) / step
        across = (np.gradient(heights, axis=1) - along * np.gradient(self.back, axis=1)) / width
        facing = _LIGHT[2] - across * _LIGHT[0] - along * _LIGHT[1]
        return np.asarray(0.76 + 0.24 / _LIGHT[2] * facing / np.sqrt(1 + across**2 + along**2))

    def depths(self, places: Floats) -> Floats:
        """Return the depth of (n, 2) places, from 0 at the square's front to 1 at its back."""
        right, back = self.camera.rotation @ places.T
        front, far = self._span(right)
        return np.asarray((back - front) / np.maximum(far - front, 1e-9))

    def _span(self, right: Floats) -> tuple[Floats, Floats]:
        """Return the depths of the square's front and back edges, in each given column."""
        along, across = self.camera.rotation
        across = np.where(np.abs(across) < 1e-9, 1e-9, across)
        ends = (np.array([-1, 1])[:, None, None] - along[:, None] * right) / across[:, None]
        return ends.min(axis=0).max(axis=0), ends.max(axis=0).min(axis=0)


class Relief:
    """Which place of the lattice each pixel sees, on a surface with these `heights`."""

    def __init__(self, lattice: Lattice, heights: Floats, rows_per_unit: float) -> None:
        self._lattice = lattice
        depth, columns = heights.shape
        ys = lattice.back * lattice.camera.slant[0] + heights * lattice.camera.slant[1]
        bottom = float(ys.min())
        rows = int((ys.max() - bottom) * rows_per_unit) + 2
        self._bounds = Bounds(-lattice.reach, lattice.reach, bottom, bottom + rows / rows_per_unit)
        pixel_rows = ((ys - bottom) * rows_per_unit + 0.5).astype(np.intp).clip(0, rows - 1)

        def places_up_to_row(horizon: Integers) -> Integers:
            cells = (horizon * columns + np.arange(columns)).ravel()
            return np.bincount(cells, minlength=rows * columns).reshape(rows, -1).cumsum(axis=0)

        # A pixel sees the first place at which the horizon has passed it, upward or downward.
        above = places_up_to_row(np.maximum.accumulate(pixel_rows))
        below = places_up_to_row(np.minimum.accumulate(pixel_rows))
        self._under = below < depth
        self._first = np.where(self._under, depth - below, above)

    def image(self, colours: Pixels, role: str) -> Image:
        """Render the surface from an RGBA colour for each place of the lattice."""
        depth, columns, _ = colours.shape
        darker = colours.copy()
        darker[..., :3] = colours[..., :3] * np.float32(_UNDERSIDE)
        # Clear pixels take their neighbours' colour, so that smoothing leaves no dark rim.
        clear = colours[-1:] * np.array([1, 1, 1, 0], np.uint8)
        table = np.concatenate([colours, clear, darker, clear]).view(np.uint32).ravel()
        cells = (self._first + self._under * (depth + 1)) * columns + np.arange(columns)
        pixels = table.take(cells[::-1])[..., None].view(np.uint8)
        left, right, bottom, top = self._bounds
        return Image(pixels, np.array([[left, top], [right, bottom]]), role, opaque=False)

    def visible(self, places: Floats, seen: Floats) -> Flags:
        """Return which places on the surface are not hidden, given their positions `seen`."""
        sizes = np.array(self._first.shape[::-1])
        shares = (seen - self._bounds.lows) / (2 * self._bounds.radius)
        column, row = (shares * sizes).astype(np.intp).clip(0, sizes - 1).T
        near = np.maximum(
            self._first[row, column], self._first[np.minimum(row + 1, sizes[1] - 1), column]
        )
        return near / (len(self._lattice.back) - 1) > self._lattice.depths(places) - 0.04
