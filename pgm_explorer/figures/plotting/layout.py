"""The placement of each part of a chart on a canvas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Chart, Figure, Panel, Plot
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Mark, Text, placed_together
from pgm_explorer.figures.plotting import frame, legend
from pgm_explorer.figures.plotting.grid import CARD, LINE, PanelGrid, viewport
from pgm_explorer.figures.plotting.text import elided, folded
from pgm_explorer.figures.typesetting.mixed import MixedLine

_STRIP_GAP = 0.3  # in text sizes


def lay_out(chart: Chart, canvas: Canvas) -> Figure:
    return ChartLayout([chart], canvas).figure(chart)


class ChartLayout:
    """One layout for a whole series of charts, so that nothing moves from one to the next.

    The charts must have the same panels. The last one decides the title, the legend and the axes'
    margins.
    """

    def __init__(self, charts: Sequence[Chart], canvas: Canvas) -> None:
        self._canvas, last, em = canvas, charts[-1], canvas.text
        margin = em * canvas.style.margin
        self._bottom, width = canvas.height - margin * 0.7, canvas.width - 2 * margin
        draw_title = _typeset_title if last.typeset_title and "$" in last.title else _title
        self._title, top = draw_title(last.title, margin, margin * 0.7, width, canvas)
        if last.cover:
            large, left = replace(canvas, text=round(1.6 * em)), 0.07 * canvas.width
            room = canvas.width - 2 * left
            self._title, top = draw_title(last.title, left, 0.36 * canvas.height, room, large)
        self._width = width
        footer = max(len(folded(chart.footer, em, width, 3)) for chart in charts) * LINE * em
        area = Box(margin, top, width, self._bottom - footer - top)
        self._strips = sum(strip.height + _STRIP_GAP * em for strip in last.strips)
        self._remarks = max(len(self._remark_lines(chart)) for chart in charts) * LINE * em
        self._strips += self._remarks

        self._legend = legend.below(last.legend, area, canvas)
        self._strip_top = self._legend.rest.y + self._legend.rest.height - self._strips
        self._grid = _best_grid(charts, self._above_strips(self._legend.rest), canvas)
        if (
            not canvas.style.live
            and last.legend
            and all(panel.x and panel.y for panel in last.panels)
        ):
            self._try_legend_beside(charts, self._above_strips(area))

    @property
    def smallest(self) -> float:
        """The shortest side of any plot, or 0 if a formula or a summary is too wide for it."""
        return self._grid.smallest

    @property
    def abridged(self) -> bool:
        """Whether the legend cuts any name short."""
        return self._legend.shown_share < 1

    def figure(self, chart: Chart) -> Figure:
        canvas, grid = self._canvas, self._grid
        page = [*self._title, *self._footer(chart), *self._legend.showing(chart.legend)]
        plots, captions = [], self._strip_marks(chart)
        boxes = [grid.boxes(index) for index in range(len(chart.panels))]
        views = [
            viewport(panel.bounds, panel.equal, box.width, box.height)
            for panel, (box, _) in zip(chart.panels, boxes, strict=True)
        ]
        marks = placed_together([(p.draw(v), v) for p, v in zip(chart.panels, views, strict=True)])
        for index, (panel, (box, heading)) in enumerate(zip(chart.panels, boxes, strict=True)):
            plots.append(Plot(panel.key, box, heading, views[index], marks[index]))
            page += self._frame_marks(panel, plots[-1], index)
            top = grid.caption_top(index, box)
            if panel.card:
                page += panel.card(Box(box.x, top, box.width, CARD * canvas.text))
                top += CARD * canvas.text
            captions += self._captions(panel, box, top)
        return Figure(canvas, tuple(plots), tuple(page), tuple(captions))

    def _above_strips(self, area: Box) -> Box:
        return area._replace(height=area.height - self._strips)

    def _try_legend_beside(self, charts: Sequence[Chart], area: Box) -> None:
        """Move the legend beside the plots if that makes them larger or shortens fewer names."""
        keys, canvas = charts[-1].legend, self._canvas
        side = legend.beside(keys, area, self._grid.boxes(0)[0].y, canvas)
        grid = _best_grid(charts, side.rest, canvas)
        if grid.merit * side.shown_share**2 > 1.04 * self._grid.merit * self._legend.shown_share**2:
            self._legend, self._grid, self._strip_top = side, grid, area.y + area.height

    def _footer(self, chart: Chart) -> list[Mark]:
        canvas, em = self._canvas, self._canvas.text
        x, muted = canvas.width / 2, canvas.theme.muted
        return [
            Text(x, self._bottom - (index + 0.5) * LINE * em, line, muted, em, 0.5, role="footer")
            for index, line in enumerate(reversed(folded(chart.footer, em, self._width, 3)))
        ]

    def _remark_lines(self, chart: Chart) -> list[str]:
        em = self._canvas.text
        return [line for remark in chart.remarks for line in folded(remark, em, self._width, 3)]

    def _strip_marks(self, chart: Chart) -> list[Mark]:
        marks: list[Mark] = []
        left, top = (self._canvas.width - self._width) / 2, self._strip_top
        em, ink = self._canvas.text, self._canvas.theme.ink
        for index, line in enumerate(self._remark_lines(chart)):
            y = top + (index + 0.5) * LINE * em
            marks.append(Text(self._canvas.width / 2, y, line, ink, em, 0.5, role="caption"))
        top += self._remarks
        for strip in chart.strips:
            top += _STRIP_GAP * self._canvas.text
            marks += strip.draw(Box(left, top, self._width, strip.height))
            top += strip.height
        return marks

    def _frame_marks(self, panel: Panel, plot: Plot, index: int) -> Sequence[Mark]:
        marks: list[Mark] = []
        canvas, box, (left, right, bottom, top) = self._canvas, plot.box, plot.viewport.bounds
        if panel.title:
            words = panel.title, panel.subtitle
            marks += frame.heading(*words, panel.underlined, plot.heading, canvas)
        if panel.x or panel.y:
            marks += frame.frame(box, canvas)
        if panel.x:
            marks += frame.x_axis(
                panel.x, left, right, box, self._grid.x_name_box(index, box), canvas
            )
        if panel.y:
            marks += frame.y_axis(panel.y, bottom, top, self._grid.labels_y(index), box, canvas)
        return marks

    def _captions(self, panel: Panel, box: Box, top: float) -> list[Mark]:
        canvas, em = self._canvas, self._canvas.text
        marks: list[Mark] = []
        lines = self._grid.caption_lines(panel, box.width)
        formula = self._grid.formula(panel, box.width)
        if canvas.style.caption_gap and (any(lines) or formula):
            top += canvas.style.caption_gap * em
            rule = np.array([[box.x, top - 0.15 * em], [box.x + box.width, top - 0.15 * em]])
            marks.append(Curves([rule], canvas.theme.faint, 1, role="rule"))
        for index, line in enumerate(lines):
            size = canvas.text_size(line, box.width)
            text = elided(line, size, box.width) if canvas.style.live else line
            y = top + (index + 0.55) * LINE * em
            marks.append(Text(box.x, y, text, canvas.theme.ink, size, role="caption"))
        if formula:
            marks += formula.marks(box.x, top + self._grid.formula_drop)
        return marks


def _title(
    title: str, left: float, top: float, room: float, canvas: Canvas
) -> tuple[list[Mark], float]:
    """Return the title's marks, and the y at which the rest of the page starts."""
    if not title:
        return [], top
    size = round(1.45 * canvas.text)
    if text_width(title, size, bold=True) > room:
        size = round(1.25 * canvas.text)
    lines, ink = folded(title, size, room, 2, True), canvas.theme.ink
    marks: list[Mark] = [
        Text(left, top + (0.7 + 1.2 * index) * size, line, ink, size, bold=True, role="title")
        for index, line in enumerate(lines)
    ]
    return marks, top + (0.35 + 1.2 * len(lines)) * size


def _typeset_title(
    title: str, left: float, top: float, room: float, canvas: Canvas
) -> tuple[list[Mark], float]:
    """Lay out a title with maths on one line.

    Its role is "heading" rather than "title", because a deck cannot hold it as editable text.
    """
    line, largest = MixedLine.of(title[:300], typeset=True, bold=True), round(1.45 * canvas.text)
    size = max(min(largest, int(room / max(line.width(1), 1))), 1)
    marks = line.marks(left, top + 0.7 * largest, size, canvas.theme.ink, "heading")
    return marks, top + 1.55 * largest


def _best_grid(charts: Sequence[Chart], area: Box, canvas: Canvas) -> PanelGrid:
    chart = charts[-1]
    one_row = len(chart.panels) <= 3 and area.width > 1.5 * area.height
    max_columns = min(chart.columns or len(chart.panels), len(chart.panels))
    choices = [max_columns] if chart.columns or one_row else range(max_columns, 0, -1)
    return max(
        (PanelGrid(charts, area, columns, canvas) for columns in choices), key=lambda g: g.merit
    )
