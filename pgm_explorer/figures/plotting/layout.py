"""The placement of each part of a chart on a canvas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Chart, Figure, Panel, Plot
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Mark, Text, placed_together
from pgm_explorer.figures.plotting import frame, legend
from pgm_explorer.figures.plotting.grid import CARD, LINE, PanelGrid, SideGrid, viewport
from pgm_explorer.figures.plotting.text import elided, folded
from pgm_explorer.figures.typesetting.mixed import MixedLine

_STRIP_GAP = 0.3  # in text sizes
_STACKED_BONUS = 1.25  # on a narrow page, a column of plots reads better than its size suggests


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
        self._arrange(charts, area)
        if canvas.style.live or not all(panel.x and panel.y for panel in last.panels):
            return
        if last.legend and canvas.width > 0.8 * canvas.height:  # a tall page has no width to spare
            self._try_legend_beside(charts, area)
        if last.linked and not any(panel.square for panel in last.panels):
            self._try_text_beside(charts, area)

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
        plots, captions = [], self._strip_marks(chart)
        boxes = [grid.boxes(index) for index in range(len(chart.panels))]
        views = [
            viewport(panel.bounds, panel.equal, box.width, box.height)
            for panel, (box, _) in zip(chart.panels, boxes, strict=True)
        ]
        marks = placed_together([(p.draw(v), v) for p, v in zip(chart.panels, views, strict=True)])
        roles = {mark.role for mark in marks[0]} if marks else set()
        page = [*self._title, *self._footer(chart), *self._legend.showing(chart.legend, roles)]
        for index, (panel, (box, heading)) in enumerate(zip(chart.panels, boxes, strict=True)):
            plots.append(Plot(panel.key, box, heading, views[index], marks[index]))
            page += self._frame_marks(panel, plots[-1], index)
            x, top, width, _ = grid.caption_box(index, box)
            if panel.card:
                page += panel.card(Box(x, top, width, CARD * canvas.text))
                top += CARD * canvas.text
            captions += self._captions(panel, box._replace(x=x, width=width), top)
        return Figure(canvas, tuple(plots), tuple(page), tuple(captions))

    def _arrange(self, charts: Sequence[Chart], area: Box) -> None:
        """Put the remarks, the strips and the legend under the plots.

        On a slide, a short remark shares the legend's row.
        """
        canvas, keys, em = self._canvas, charts[-1].legend, self._canvas.text
        widest = max(
            (text_width(text, em) for chart in charts for text in chart.remarks), default=0
        )
        spare = area.width - legend.row_width(keys, canvas) - widest - 1.5 * em
        is_single = max(len(chart.remarks) for chart in charts) == 1
        if keys and is_single and spare >= 0 and not (canvas.style.live or self._strips):
            left, right = area.x + spare / 2, area.x + area.width - spare / 2
            start = left + widest + 1.5 * em
            self._legend = legend.below(
                keys, area._replace(x=start, width=right - start + 1), canvas
            )
            self._remarks = Box(left, area.y + area.height - LINE * em, widest + 1, 0)
            rest = area._replace(height=self._legend.rest.height)
        else:
            self._legend = legend.below(keys, area, canvas)
            rest, self._remarks = self._above_remarks(charts, self._legend.rest)
        self._grid = _best_grid(charts, rest, canvas)

    def _above_remarks(self, charts: Sequence[Chart], area: Box) -> tuple[Box, Box]:
        """Return the area without the remarks and strips at its bottom, and the remarks' box."""
        height = self._remarks_height(charts, self._width)
        rest = area._replace(height=area.height - height - self._strips)
        return rest, Box(area.x, rest.y + rest.height, self._width, height)

    def _remarks_height(self, charts: Sequence[Chart], width: float) -> float:
        lines = max(len(self._remark_lines(chart, width)) for chart in charts)
        return lines * LINE * self._canvas.text

    def _try_legend_beside(self, charts: Sequence[Chart], area: Box) -> None:
        """Move the legend beside the plots if that makes them larger or shortens fewer names."""
        keys, canvas = charts[-1].legend, self._canvas
        rest, remarks = self._above_remarks(charts, area)
        side = legend.beside(keys, rest, self._grid.boxes(0)[0].y, canvas)
        grid = _best_grid(charts, side.rest, canvas)
        if grid.merit * side.shown_share**2 > 1.04 * self._grid.merit * self._legend.shown_share**2:
            self._legend, self._grid, self._remarks = side, grid, remarks

    def _try_text_beside(self, charts: Sequence[Chart], area: Box) -> None:
        """Move the text to the side of one plot with equal scales, or of a narrow page's plots."""
        canvas, (first, *others) = self._canvas, charts[-1].panels
        if others:
            if area.width < 1.5 * area.height and not (first.y and first.y.parts):
                grid = SideGrid(charts, self._grid.area, canvas)
                if grid.smallest and _STACKED_BONUS * grid.merit > self._grid.merit:
                    self._grid = grid
            return
        if not (first.equal and first.bounds):
            return
        grid = SideGrid(charts, area._replace(height=area.height - self._strips), canvas)
        x, y, width, height = grid.spare
        remarks = Box(x, y, width, self._remarks_height(charts, width))
        used = remarks.height + 0.7 * canvas.text if remarks.height else 0
        keys = legend.column(charts[-1].legend, Box(x, y + used, width, height - used), canvas)
        if keys is None:
            grid = SideGrid(charts, self._grid.area, canvas)
            keys, remarks = self._legend, self._remarks
        if grid.smallest and _pixel(first, grid) <= _pixel(first, self._grid):
            self._grid, self._legend, self._remarks = grid, keys, remarks

    def _footer(self, chart: Chart) -> list[Mark]:
        canvas, em = self._canvas, self._canvas.text
        x, muted = canvas.width / 2, canvas.theme.muted
        return [
            Text(x, self._bottom - (index + 0.5) * LINE * em, line, muted, em, 0.5, role="footer")
            for index, line in enumerate(reversed(folded(chart.footer, em, self._width, 3)))
        ]

    def _remark_lines(self, chart: Chart, width: float) -> list[str]:
        em = self._canvas.text
        return [line for remark in chart.remarks for line in folded(remark, em, width, 4)]

    def _strip_marks(self, chart: Chart) -> list[Mark]:
        """Draw the remarks and the strips."""
        marks: list[Mark] = []
        em, ink, box = self._canvas.text, self._canvas.theme.ink, self._remarks
        is_across = box.width == self._width
        x, align = (box.x + box.width / 2, 0.5) if is_across else (box.x, 0)
        for index, line in enumerate(self._remark_lines(chart, box.width)):
            y = box.y + (index + 0.5) * LINE * em
            marks.append(Text(x, y, line, ink, em, align, role="caption"))
        left = (self._canvas.width - self._width) / 2
        top = self._grid.area.y + self._grid.area.height + (box.height if is_across else 0)
        for strip in chart.strips:
            top += _STRIP_GAP * self._canvas.text
            marks += strip.draw(Box(left, top, self._width, strip.height))
            top += strip.height
        return marks

    def _frame_marks(self, panel: Panel, plot: Plot, index: int) -> Sequence[Mark]:
        marks: list[Mark] = []
        grid = self._grid
        canvas, box, (left, right, bottom, top) = self._canvas, plot.box, plot.viewport.bounds
        if panel.title:
            words = panel.title, panel.subtitle
            marks += frame.heading(*words, panel.underlined, plot.heading, canvas)
        if panel.x or panel.y:
            marks += frame.frame(box, canvas)
        if panel.x:
            name_box = grid.x_name_box(index, box)
            marks += frame.x_axis(panel.x, left, right, grid.labels_x(index), box, name_box, canvas)
        if panel.y:
            name_box = grid.y_name_box(index, box)
            marks += frame.y_axis(panel.y, bottom, top, grid.labels_y(index), box, name_box, canvas)
        return marks

    def _captions(self, panel: Panel, box: Box, top: float) -> list[Mark]:
        canvas, em = self._canvas, self._canvas.text
        marks: list[Mark] = []
        lines = self._grid.caption_lines(panel, box.width)
        formula = self._grid.formula(panel, box.width)
        if canvas.style.caption_gap and (any(lines) or formula):
            top += canvas.style.caption_gap * em
            rule = np.array([[box.x, top - 0.05 * em], [box.x + box.width, top - 0.05 * em]])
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
        Text(left, top + (0.6 + 1.2 * index) * size, line, ink, size, bold=True, role="title")
        for index, line in enumerate(lines)
    ]
    return marks, top + (0.1 + 1.2 * len(lines)) * size


def _typeset_title(
    title: str, left: float, top: float, room: float, canvas: Canvas
) -> tuple[list[Mark], float]:
    """Lay out a title with maths on one line.

    Its role is "heading" rather than "title", because a deck cannot hold it as editable text.
    """
    line, largest = MixedLine.of(title[:300], typeset=True, bold=True), round(1.45 * canvas.text)
    size = max(min(largest, int(room / max(line.width(1), 1))), 1)
    marks = line.marks(left, top + 0.6 * largest, size, canvas.theme.ink, "heading")
    return marks, top + 1.4 * largest


def _pixel(panel: Panel, grid: PanelGrid) -> float:
    """Return the height of one canvas unit in the data's units. A smaller one draws them larger."""
    box = grid.boxes(0)[0]
    return float(viewport(panel.bounds, panel.equal, box.width, box.height).pixel[1])


def _best_grid(charts: Sequence[Chart], area: Box, canvas: Canvas) -> PanelGrid:
    chart = charts[-1]
    one_row = len(chart.panels) <= 3 and area.width > 1.5 * area.height
    max_columns = min(chart.columns or len(chart.panels), len(chart.panels))
    choices = [max_columns] if chart.columns or one_row else range(max_columns, 0, -1)
    return max(
        (PanelGrid(charts, area, columns, canvas) for columns in choices), key=lambda g: g.merit
    )
