"""The five kinds of mark that every picture is made of.

A builder gives positions in its plot's coordinates. `placed` turns them into canvas units, which is
all that a renderer sees. Sizes and widths are in canvas units throughout. A mark's `role` says
what it shows, and names its group in an SVG file.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, Pixels
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.geometry.clipping import clip_path
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import Dashes
from pgm_explorer.models.fields.polylines import Polylines

# Renderers slow down or fail on coordinates much beyond their surface.
_FAR = 4000


@dataclass(frozen=True, eq=False)
class Image:
    pixels: Pixels  # (rows, columns, 4): RGBA, top row first
    corners: Floats  # (2, 2): top left and bottom right
    role: str = ""
    opaque: bool = True  # an opaque image is quicker to paint

    def placed(self, viewport: Viewport) -> "Image":
        return Image(self.pixels, viewport.to_pixels(self.corners), self.role, self.opaque)


@dataclass(frozen=True, eq=False)
class Curves:
    paths: Sequence[Floats]  # each (n, 2)
    colour: str
    width: float
    dashes: Dashes = ()
    opacity: float = 1.0
    role: str = ""

    def placed(self, viewport: Viewport) -> "Curves":
        if not len(self.paths):
            return self
        lines = Polylines.of(self.paths)
        vertices = viewport.to_pixels(lines.vertices)
        paths: Sequence[Floats] = Polylines(vertices, lines.edges)
        if not np.abs(vertices).max(initial=0) < _FAR:
            size = viewport.width, viewport.height
            paths = [piece for path in paths for piece in clip_path(path, *size)]
        return Curves(paths, self.colour, self.width, self.dashes, self.opacity, self.role)


@dataclass(frozen=True, eq=False)
class Outline:
    """The polygons of glyphs. They never change, so a renderer may cache a picture of them."""

    polygons: tuple[Floats, ...]  # in text sizes from the start of the baseline, with y down


class Stamp(NamedTuple):
    outline: Outline
    x: float  # from the lettering's anchor, in canvas units like the rest
    y: float
    size: float


@dataclass(frozen=True, eq=False)
class Lettering:
    """The polygons of a formula. Moving it costs nothing, however many vertices it has."""

    x: float
    y: float
    stamps: Sequence[Stamp]

    def __iter__(self) -> Iterator[Floats]:
        for outline, x, y, size in self.stamps:
            for points in outline.polygons:
                yield points * size + (self.x + x, self.y + y)

    def __len__(self) -> int:
        return sum(len(stamp.outline.polygons) for stamp in self.stamps)


@dataclass(frozen=True, eq=False)
class Shapes:
    polygons: Sequence[Floats] | Lettering  # each (n, 2), filled by the non-zero winding rule
    colour: str
    opacity: float = 1.0
    role: str = ""

    def placed(self, viewport: Viewport) -> "Shapes":
        if isinstance(polygons := self.polygons, Lettering):
            x, y = viewport.pixel_of(polygons.x, polygons.y)
            return Shapes(Lettering(x, y, polygons.stamps), self.colour, self.opacity, self.role)
        outlines = Polylines.of(polygons)
        vertices = viewport.to_pixels(outlines.vertices).clip(-8 * _FAR, 8 * _FAR)
        return Shapes(Polylines(vertices, outlines.edges), self.colour, self.opacity, self.role)


@dataclass(frozen=True, eq=False)
class Dots:
    positions: Floats  # (n, 2), drawn in this order
    kinds: Integers  # (n,): indices into `symbols`
    symbols: tuple[Symbol, ...]
    role: str = ""

    @classmethod
    def alike(cls, positions: Floats, symbol: Symbol, role: str = "") -> "Dots":
        return cls(positions, np.zeros(len(positions), int), (symbol,), role)

    def placed(self, viewport: Viewport) -> "Dots":
        positions, kinds = viewport.to_pixels(self.positions), self.kinds
        if np.abs(positions).max(initial=0) > max(viewport.width, viewport.height):
            x, y = positions[:, 0], positions[:, 1]
            near = (x > -20) & (x < viewport.width + 20) & (y > -20) & (y < viewport.height + 20)
            positions, kinds = positions.compress(near, axis=0), kinds[near]
        return Dots(positions, kinds, self.symbols, self.role)


@dataclass(frozen=True)
class Text:
    """One line of text, with no markup. `y` is the middle of its capital letters."""

    x: float
    y: float
    text: str
    colour: str
    size: int
    align: float = 0.0  # the share of its width that lies before `x`: 0.5 centres it
    bold: bool = False
    upright: bool = False  # reads from bottom to top
    role: str = ""

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, self.bold)

    @property
    def drop(self) -> float:
        """The distance from `y` down to the baseline."""
        return 0.36 * self.size

    def placed(self, viewport: Viewport) -> "Text":
        x, y = (
            min(max(coordinate, -_FAR), _FAR) for coordinate in viewport.pixel_of(self.x, self.y)
        )
        style = self.colour, self.size, self.align, self.bold, self.upright
        return Text(x, y, self.text, *style, self.role)


Mark = Image | Curves | Shapes | Dots | Text


def placed_together(plots: Sequence[tuple[Sequence[Mark], Viewport]]) -> list[tuple[Mark, ...]]:
    """Place the marks of several plots. A shared mark is placed once, and stays shared."""
    by_view: dict[Viewport, dict[int, Mark]] = defaultdict(dict)
    results = []
    for marks, view in plots:
        placed = by_view[view]
        placed |= {id(mark): mark.placed(view) for mark in marks if id(mark) not in placed}
        results.append(tuple(placed[id(mark)] for mark in marks))
    return results


def rectangle(left: float, right: float, bottom: float, top: float) -> Floats:
    """Return a closed path, to fill as a bar or to stroke as a frame."""
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])


def arrow(
    start: Floats, end: Floats, viewport: Viewport, colour: str, width: float, role: str = ""
) -> list[Mark]:
    tail, tip = viewport.to_pixels(np.array([start, end]))
    length = np.hypot(*(tip - tail))
    if not length > 0:
        return []
    back = (tail - tip) / length * min(5 * width, length)
    side = np.array([-back[1], back[0]]) * 0.42
    shaft = np.array([tail, tip + back * 0.9])
    head = tip + np.array([back + side, 0 * side, back - side])
    return [
        Curves([viewport.to_data(shaft)], colour, width, role=role),
        Shapes([viewport.to_data(head)], colour, role=role),
    ]
