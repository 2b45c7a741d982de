"""The surfaces that figures are drawn on. Their unit is a pixel on screen, a point in a file."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.font import shrunk
from pgm_explorer.figures.theme import LIGHT, Theme
from pgm_explorer.scene.view import Bounds


@dataclass(frozen=True, eq=False)
class Style:
    """The settings that differ between the window and a slide. Lengths are in text sizes."""

    # A live figure is redrawn during drags. It has editing aids, its layout must not depend on
    # the numbers, and long text shrinks to fit. On a slide, text keeps its size and wraps instead.
    live: bool
    margin: float  # around the page
    overhang: float  # how far a heading may run into the gap after its plot
    heading: float  # the height of a heading of one line
    tick_line: float  # the height of the labels of an x axis
    gap: float  # between two plots
    caption_gap: float  # between an axis name and the captions
    legend_gap: float
    small_text: float  # for ticks and for labels inside a plot
    name_lines: int  # the most lines that an axis name may take
    name_overhang: float  # how much longer than its axis the name of a y axis may be
    table_row: float  # the greatest height of a table's row
    matrix_cell: tuple[float, float]  # the greatest width and height
    formula_text: float  # the greatest size
    text_growths: tuple[float, ...]  # enlargements to try in turn for a short document


SCREEN = Style(
    live=True,
    margin=0.6,
    overhang=0,
    heading=2.0,
    tick_line=1.6,
    gap=1.0,
    caption_gap=0,
    legend_gap=0.3,
    small_text=0.88,
    name_lines=1,
    name_overhang=3,
    table_row=2.2,
    matrix_cell=(5.5, 3),
    formula_text=2.2,
    text_growths=(),
)
SLIDE = Style(
    live=False,
    margin=0.55,
    overhang=0.4,
    heading=1.55,
    tick_line=1.4,
    gap=0.8,
    caption_gap=0.2,
    legend_gap=0.15,
    small_text=1,
    name_lines=2,
    name_overhang=2,
    table_row=4.6,
    matrix_cell=(9, 9),
    formula_text=1.7,
    text_growths=(1.5, 1.25),
)


@dataclass(frozen=True)
class Canvas:
    """A whole figure's size and style."""

    width: float
    height: float
    theme: Theme = LIGHT
    text: int = 13  # the size of ordinary text
    stroke: float = 1.0  # scales lines and markers
    density: float = 1.0  # device pixels to a unit
    style: Style = SCREEN

    @property
    def small_text(self) -> int:
        return round(self.style.small_text * self.text)

    def thin_line(self, on_slide: float = 0.6) -> float:
        """Return a width for plentiful lines. Qt draws those of one pixel many times faster."""
        return 1 / self.density if self.style.live else on_slide

    def text_size(self, text: str, room: float, bold: bool = False) -> int:
        """Return the size at which to draw one line of text in this much room."""
        return shrunk(text, self.text, room, bold) if self.style.live else self.text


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
    """The map from one plot's data coordinates to canvas units, in which y runs down."""

    bounds: Bounds
    width: float
    height: float

    @cached_property
    def pixel(self) -> Floats:
        """The width and height of one unit, in the data's coordinates."""
        return np.abs(self._step)

    def to_pixels(self, points: Floats) -> Floats:
        return (points - self._corner) / self._step

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        """Convert one point like `to_pixels`, but faster because it needs no array."""
        left, right, bottom, top = self.bounds
        x_step, y_step = (right - left) / self.width, (bottom - top) / self.height
        return (x - left) / x_step, (y - top) / y_step

    def to_data(self, pixels: Floats) -> Floats:
        return pixels * self._step + self._corner

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.bounds.left, self.bounds.top], float)

    @cached_property
    def _step(self) -> Floats:
        left, right, bottom, top = self.bounds
        return np.array([(right - left) / self.width, (bottom - top) / self.height])
