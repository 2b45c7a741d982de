"""A `Chart` says what to show. Laying it out on a canvas gives a `Figure`, ready to render."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Protocol

from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import Dashes
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.view import Bounds


@dataclass(frozen=True)
class Axis:
    name: str = ""
    ticks: tuple[tuple[float, str], ...] | None = None  # None chooses round numbers
    # Several names along a y axis, each with its position, in place of `name`.
    parts: tuple[tuple[float, str], ...] = ()


class TypesetBlock(Protocol):
    """Typeset mathematics, measured in canvas units."""

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    def marks(self, x: float, y: float) -> list[Mark]:
        """Draw the formula with its top left corner at (x, y)."""


@dataclass(frozen=True)
class Panel:
    key: str
    draw: Callable[[Viewport], Sequence[Mark]]
    # None makes a sheet for tables and formulas, whose coordinates are canvas units from top left.
    bounds: Bounds | None = None
    x: Axis | None = None
    y: Axis | None = None
    # If not 0, the span of x that is drawn as long as 1 of y. The plot may then exceed `bounds`.
    equal: float = 0
    title: str = ""
    subtitle: str = ""
    underlined: bool = False
    captions: tuple[tuple[str, ...], ...] = ()  # lines of phrases; a slide breaks between phrases
    # Pairs of a phrase and what a slide puts in its place if a line would wrap. "" drops it.
    abbreviations: tuple[tuple[str, str], ...] = ()
    weight: float = 1.0  # its share of the width, when all panels are in one row
    formula: Callable[[float], TypesetBlock | None] | None = (
        None  # given a width; below the captions
    )
    card: Callable[[Box], Sequence[Mark]] | None = None  # it fills a band above the captions
    square: bool = False  # if all the panels are, their plots give up the room that they cannot use
    tables: Callable[[], Sequence[TextTable]] | None = None  # all that it tabulates, to be copied


@dataclass(frozen=True)
class Key:
    """A legend entry: a symbol, a line, or a ramp of colours between two end labels."""

    label: str
    symbol: Symbol | None = None
    line: str | None = None
    dashes: Dashes = ()
    ramp: tuple[str, ...] = ()
    ends: tuple[str, str] = ("0", "1")
    in_window: bool = False  # no control explains it, so the window needs it too
    bold: bool = False  # it heads the keys that follow
    # More symbols, each with its distance to the right of the first, in text sizes.
    more: tuple[tuple[Symbol, float], ...] = ()
    # Pairs of a role and a label. The first whose role the plots draw replaces the longer `label`.
    wordings: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Strip:
    """A band across the page under the panels, such as an animation's gauge."""

    height: float
    draw: Callable[[Box], Sequence[Mark]]  # in canvas units


@dataclass(frozen=True)
class Chart:
    panels: Sequence[Panel]
    legend: tuple[Key, ...] = ()
    title: str = ""
    footer: str = ""
    columns: int | None = None  # None takes the grid that gives the largest plots
    linked: bool = False  # the panels have the same axes, so only the first column labels y
    lacks: str = ""  # if there is nothing to show, the message that says why
    strips: tuple[Strip, ...] = ()
    remarks: tuple[str, ...] = ()  # lines across the page, under the panels
    typeset_title: bool = False  # whether $…$ in the title is mathematics
    cover: bool = False  # the title is all that it has, so it is large and stands lower

    def tables(self) -> list[TextTable]:
        """Return the panels' tables. The first of each is named after its panel or the chart."""
        tables = []
        for panel in self.panels:
            title = ", ".join(filter(None, (panel.title or self.title, panel.subtitle)))
            for table in panel.tables() if panel.tables else ():
                tables.append(table._replace(title=table.title or title))
                title = ""
        return tables

    def for_window(self) -> "Chart":
        """Return the chart without the text that the window's controls already show."""
        keys = tuple(key for key in self.legend if key.in_window)
        return replace(self, legend=keys, title="", footer="")


@dataclass(frozen=True, eq=False)
class Plot:
    key: str
    box: Box
    heading: Box  # where its title is
    viewport: Viewport
    marks: tuple[Mark, ...]  # measured from the box's corner, and clipped to it


@dataclass(frozen=True, eq=False)
class Figure:
    canvas: Canvas
    plots: tuple[Plot, ...]
    frames: tuple[Mark, ...]  # titles, axes and legend, which stay equal through a drag
    captions: tuple[Mark, ...]

    @property
    def texts(self) -> list[Text]:
        marks = [*self.frames, *self.captions, *chain(*(plot.marks for plot in self.plots))]
        return [mark for mark in marks if isinstance(mark, Text)]

    def moved(self, x: float, y: float, canvas: Canvas) -> "Figure":
        """Return the figure on another canvas, with its top left corner at (x, y)."""
        shift = Viewport(
            Bounds(-x, canvas.width - x, canvas.height - y, -y), canvas.width, canvas.height
        )
        plots = (
            replace(plot, box=plot.box._replace(x=plot.box.x + x, y=plot.box.y + y))
            for plot in self.plots
        )
        frames, captions = (
            tuple(mark.placed(shift) for mark in marks) for marks in (self.frames, self.captions)
        )
        return Figure(canvas, tuple(plots), frames, captions)


Builder = Callable[[Analysis, Canvas], Chart]
