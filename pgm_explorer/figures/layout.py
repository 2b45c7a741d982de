"""Giving each part of a chart its place on a canvas."""

import math
from collections.abc import Sequence
from functools import lru_cache

from pgm_explorer.figures import decor
from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Figure, Panel, Plot
from pgm_explorer.figures.legend import legend
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.text import elided, shrunk, text_width, wrapped
from pgm_explorer.scene.view import Bounds

_LINE = 1.35  # in text sizes, like the other lengths here
_GAP = 1.0
_SMALLEST_PLOT = 8.0  # in canvas units
_PHRASE_GLUE = "  ·  "


def lay_out(chart: Chart, canvas: Canvas) -> Figure:
    page, area = _page(chart, canvas)
    few = len(chart.panels) <= 3 and area.width > 1.5 * area.height
    most = chart.columns or len(chart.panels)
    choices = [most] if chart.columns or few else range(most, 0, -1)
    grid = max((_Grid(chart, area, columns, canvas) for columns in choices), key=lambda g: g.merit)
    plots, captions = [], []
    for index, panel in enumerate(chart.panels):
        box, heading = grid.boxes(index)
        viewport = _viewport(panel.bounds, panel.equal, box.width, box.height)
        marks = tuple(mark.placed(viewport) for mark in panel.draw(viewport))
        plots.append(Plot(panel.key, box, heading, viewport, marks))
        page += _surround(panel, plots[-1], grid.labels_y(index), canvas)
        captions += _captions(panel, box, box.y + box.height + grid.axis_height, canvas)
    return Figure(canvas, tuple(plots), tuple(page), tuple(captions))


def _page(chart: Chart, canvas: Canvas) -> tuple[list[Mark], Box]:
    """The title, footer and legend, and the area that they leave."""
    em, theme = canvas.text, canvas.theme
    margin = em * (1.0 if canvas.slide else 0.6)
    top, bottom, width = margin * 0.7, canvas.height - margin * 0.7, canvas.width - 2 * margin
    marks: list[Mark] = []
    if chart.title:
        size = round(1.45 * em)
        title = elided(chart.title, size, width, bold=True)
        marks.append(
            Text(margin, top + 0.7 * size, title, theme.ink, size, bold=True, role="title")
        )
        top += 1.55 * size
    for line in reversed(wrapped(chart.footer.split(), em, width)[:3]):
        line, y = elided(line, em, width), bottom - _LINE * em / 2
        marks.append(Text(canvas.width / 2, y, line, theme.muted, em, align=0.5, role="footer"))
        bottom -= _LINE * em
    if chart.legend:
        keys, height = legend(chart.legend, bottom, canvas)
        marks += keys
        bottom -= height + 0.3 * em
    return marks, Box(margin, top, width, bottom - top)


class _Grid:
    """Panels in rows. Their plots are equally high and line up."""

    def __init__(self, chart: Chart, area: Box, columns: int, canvas: Canvas) -> None:
        panels, em = chart.panels, canvas.text
        self._area, self._columns, self._linked = area, columns, chart.linked
        rows = math.ceil(len(panels) / columns)
        margins = [
            max(decor.y_margin(p.y, canvas) for p in panels[c::columns]) * self.labels_y(c)
            for c in range(columns)
        ]
        weights = [panel.weight for panel in panels] if rows == 1 else [1.0] * columns
        spare = area.width - sum(margins) - (columns - 1) * _GAP * em
        self._widths = [max(spare * w // sum(weights), _SMALLEST_PLOT) for w in weights]
        self._lefts = [
            area.x + sum(margins[: c + 1]) + sum(self._widths[:c]) + c * _GAP * em
            for c in range(columns)
        ]
        sized = [(panel, self._widths[i % columns]) for i, panel in enumerate(panels)]
        self._heading = max(_heading_height(panel, width, canvas) for panel, width in sized)
        self.axis_height = max(decor.x_margin(panel.x, canvas) for panel in panels)
        lines = max(len(_caption_lines(panel, width, canvas)) for panel, width in sized)
        self._pitch = (area.height + 0.4 * em) / rows
        rest = self._heading + self.axis_height + (lines * _LINE + 0.4) * em
        self._height = max((self._pitch - rest) // 1, _SMALLEST_PLOT)
        # A second row has to earn its place: one row is easier to compare across.
        self.merit = min(*self._widths, self._height) * (1 if rows == 1 else 0.85)

    def labels_y(self, index: int) -> bool:
        return not self._linked or index % self._columns == 0

    def boxes(self, index: int) -> tuple[Box, Box]:
        """A panel's plot and heading, on whole units so that their edges are sharp."""
        row, column = divmod(index, self._columns)
        x, width = round(self._lefts[column]), self._widths[column]
        y = round(self._area.y + row * self._pitch + self._heading)
        return Box(x, y, width, self._height), Box(x, y - self._heading, width, self._heading)


def _heading_height(panel: Panel, width: float, canvas: Canvas) -> float:
    if not panel.title:
        return 0.3 * canvas.text
    name = text_width(panel.title + " ", decor.title_size(canvas), bold=True)
    stacked = canvas.slide and name + text_width(panel.subtitle + " ", canvas.text) > width
    return canvas.text * (3.2 if stacked else 2.0)


@lru_cache(maxsize=32)
def _viewport(bounds: Bounds | None, equal: bool, width: float, height: float) -> Viewport:
    bounds = bounds or Bounds(0, width, height, 0)
    return Viewport(bounds.widened(width / height) if equal else bounds, width, height)


def _surround(panel: Panel, plot: Plot, labels_y: bool, canvas: Canvas) -> Sequence[Mark]:
    marks: list[Mark] = []
    left, right, bottom, top = plot.viewport.bounds
    if panel.title:
        marks += decor.heading(panel.title, panel.subtitle, panel.underlined, plot.heading, canvas)
    if panel.x or panel.y:
        marks += decor.frame(plot.box, canvas)
    if panel.x:
        marks += decor.x_axis(panel.x, left, right, plot.box, canvas)
    if panel.y:
        marks += decor.y_axis(panel.y, bottom, top, labels_y, plot.box, canvas)
    return marks


def _caption_lines(panel: Panel, width: float, canvas: Canvas) -> list[str]:
    if not canvas.slide:
        return [_PHRASE_GLUE.join(phrases) for phrases in panel.captions]
    return [
        line
        for phrases in panel.captions
        for joined in wrapped(phrases, canvas.text, width, _PHRASE_GLUE)
        for line in wrapped(joined.split(" "), canvas.text, width)
    ]


def _captions(panel: Panel, box: Box, top: float, canvas: Canvas) -> list[Mark]:
    marks: list[Mark] = []
    for index, line in enumerate(_caption_lines(panel, box.width, canvas)):
        size = canvas.text if canvas.slide else shrunk(line, canvas.text, box.width)
        y = top + (index + 0.55) * _LINE * canvas.text
        text = elided(line, size, box.width)
        marks.append(Text(box.x, y, text, canvas.theme.ink, size, role="caption"))
    return marks
