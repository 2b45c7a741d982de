"""Drawing one confusion matrix, with as many of its names and totals as there is room for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import abridged, centred_lines, wrapped
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import RED, mix
from pgm_explorer.scene.data.classes import ClassInfo

_SHADES = 8
_MIN_COUNT_SIZE = 7  # in pixels; smaller numbers are left out
_CORNER_LABELS = ("true ↓  predicted →", "true ↓  pred. →", "true ↓")  # the first that fits shows
_TOTAL, _SHORT_TOTAL = "total", "all"
_MOST_LINES = 4  # of a name
_FEW_CLASSES = 4
# Lengths in text sizes.
_SMALL, _TINY = 0.85, 0.5  # of text
_LINE, _MARKER, _PADDING = 1.2, 1.2, 0.35
_SHORTEST_NAME, LONGEST_NAME = 3.5, 15  # the least and the most room that a long name gets


def matrix_marks(
    matrix: Integers | None, classes: Sequence[ClassInfo], canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    """Draw the matrix, without the classes that neither occur nor are predicted."""
    if matrix is None:
        return centred_lines("pending…", sheet, canvas)
    (used,) = (matrix.sum(axis=0) + matrix.sum(axis=1)).nonzero()
    if not len(used):
        return centred_lines("nothing to count", sheet, canvas)
    matrix, shown = matrix[np.ix_(used, used)], tuple(classes[k] for k in used)
    layout = _MatrixLayout([info.name for info in shown], matrix.sum(axis=1), sheet, canvas)
    return [
        *_cells(matrix, shown, layout, canvas),
        *_counts(matrix, layout, canvas),
        *_row_headings(shown, layout, canvas),
        *_column_headings(shown, layout, canvas),
    ]


@dataclass(frozen=True)
class _ColumnNames:
    lines: Sequence[Sequence[str]] = ()  # for each class; empty if only the markers fit
    size: int = 0
    height: float = 0
    upright: bool = False


class _MatrixLayout:
    """The places of a matrix's parts.

    They depend on the sizes of the true classes but not on the predictions, so that matrices side
    by side look alike and nothing moves while the threshold is dragged.
    """

    def __init__(
        self, names: Sequence[str], class_sizes: Integers, sheet: Viewport, canvas: Canvas
    ) -> None:
        self._names, self._sheet, self._canvas = names, sheet, canvas
        self._name_width = max(text_width(name[:100], 1) for name in names)
        self._count_width = text_width(f"{class_sizes.max():,}", 1, bold=True) + _PADDING
        self._sum_width = text_width(f"{class_sizes.sum():,}", 1) + _PADDING
        # The counts matter most, so the totals go before the text becomes hard to read.
        em, live = canvas.text, canvas.style.live
        self.has_totals = self._largest_size(True) >= (_SMALL if live else _TINY) * em
        self.size = self._largest_size(self.has_totals)
        self.has_text = self.size >= max(_MIN_COUNT_SIZE, _TINY * em)
        if not self.has_text:  # the size is now only that of the markers
            self.size = max(int(min(em, min(sheet.width, sheet.height) / (len(names) + _LINE))), 1)
            self._count_width = 0
        self._place_columns()
        self._place_rows()

    def _largest_size(self, totals: bool) -> int:
        n, sheet = len(self._names), self._sheet
        width = _MARKER + n * self._count_width + totals * self._sum_width
        height = (n + totals + 1) * _LINE if totals else n + _LINE
        if totals and not self._canvas.style.live:
            # A slide keeps room for the column names, unless a small matrix would shrink for it.
            with_names = height + _LINE + min(self._name_width, _SHORTEST_NAME) + _PADDING
            if n > _FEW_CLASSES or sheet.height / with_names >= self._canvas.text:
                height = with_names
        return max(int(min(self._canvas.text, sheet.width / width, sheet.height / height)), 1)

    def _place_columns(self) -> None:
        n, size, sheet, style = len(self._names), self.size, self._sheet, self._canvas.style
        spare_rows = sheet.height / (_LINE * size) - n - self.has_totals - 1
        self.has_top_line = self.has_text and spare_rows >= (2.5 if style.live else 1)
        counts_width = n * self._count_width * size
        least_left = (_MARKER + min(self._name_width, _SHORTEST_NAME)) * size
        total_width = self.has_totals * self._sum_width * size
        with_heading = max(total_width, (text_width(_TOTAL, 1) + _PADDING) * size)
        if self.has_totals and least_left + counts_width + with_heading <= sheet.width:
            total_width = with_heading
        corner = _CORNER_LABELS[-1 if self.has_top_line else 1]
        wanted = max(_MARKER + min(self._name_width, LONGEST_NAME), text_width(corner, 1))
        spare = sheet.width - counts_width - total_width
        self.left = min((wanted + _PADDING) * size, spare, 0.48 * sheet.width)
        self.names_rows = self.has_text and self.left >= least_left
        if not style.live and self.left < wanted * size:
            # Whole names over the columns say more than shortened ones beside the rows.
            width = (sheet.width - total_width - _MARKER * size) / n - _PADDING * size
            most_lines = min(int(spare_rows) - 1, _MOST_LINES)
            if all(_whole_lines(name, size, width, most_lines) for name in self._names):
                self.names_rows = False
        if not self.names_rows:
            self.left = _MARKER * size
        room = sheet.width - self.left
        self.cell_width = min(
            (room - total_width) / n,
            max(style.matrix_cell[0] * self._canvas.text, self._count_width * size),
        )
        self.total_width = self.has_totals * min(room - n * self.cell_width, 1.5 * total_width)
        self.xs = self.left + (np.arange(n) + 0.5) * self.cell_width
        self.total_x = self.left + n * self.cell_width + self.total_width / 2

    def _place_rows(self) -> None:
        n, size, sheet, style = len(self._names), self.size, self._sheet, self._canvas.style
        n_rows, line = n + self.has_totals, _LINE * size
        self.columns = self._column_names(sheet.height - (n_rows + self.has_top_line) * line)
        # Upright names may be shortened, and rows without names are known by their markers.
        self.marks_columns = self.columns.upright or not (self.columns.lines and self.names_rows)
        header = self.columns.height + (self.has_top_line + self.marks_columns) * line
        if sheet.height - header > 1.5 * n_rows * line:
            header += 0.2 * line
        tallest = style.matrix_cell[1] * self._canvas.text
        if not style.live:
            tallest = min(tallest, max(1.2 * self.cell_width, 2.2 * line))
        room = sheet.height - header
        self.total_height = self.has_totals * min(room / n_rows, 2 * line)
        self.cell_height = min((room - self.total_height) / n, tallest)
        spare = room - self.total_height - n * self.cell_height
        self.header_top = 0 if style.live else spare / 2
        self.top = self.header_top + header
        self.ys = self.top + (np.arange(n) + 0.5) * self.cell_height
        self.total_y = self.top + n * self.cell_height + self.total_height / 2

    def _column_names(self, room: float) -> _ColumnNames:
        """Write the names across their columns if they fit whole, or else upright."""
        size, live = self.size, self._canvas.style.live
        if not self.has_text:
            return _ColumnNames()
        most_lines = min(int(room / (_LINE * size) + 0.01) - (not self.names_rows), _MOST_LINES)
        for name_size in range(size, round(0.8 * size) - 1 if live else size - 1, -1):
            width = self.cell_width - _PADDING * name_size
            lines = [_whole_lines(name, name_size, width, most_lines) for name in self._names]
            if all(lines):
                return _ColumnNames(lines, name_size, max(map(len, lines)) * _LINE * size)
        # The window's rows are named, so there a shortened name would only crowd the counts.
        least = self._name_width if live else min(self._name_width, _SHORTEST_NAME)
        length = min(room - (_LINE + _PADDING) * size, 0.4 * self._sheet.height)
        if length < least * size or self.cell_width < 0.9 * size:
            return _ColumnNames()
        most_lines = min(int(self.cell_width / (_LINE * size)), 2)
        lines = [_fitted_lines(name, size, length, most_lines) for name in self._names]
        longest = max(text_width(line, size) for name in [*lines, [_TOTAL]] for line in name)
        return _ColumnNames(lines, size, min(longest, length) + _PADDING * size, upright=True)


def _whole_lines(name: str, size: int, room: float, most: int) -> list[str]:
    """Break a name between its words, or return no lines if it does not fit."""
    lines = wrapped(name.split(), size, room)
    fits = len(lines) <= most and all(abridged(line, size, room) == line for line in lines)
    return lines if fits else []


def _fitted_lines(name: str, size: int, room: float, most: int) -> list[str]:
    return _whole_lines(name, size, room, most) or [abridged(name, size, room)]


def _spread(lines: Sequence[str], middle: float, size: int) -> Iterator[tuple[float, str]]:
    """Yield each line with its position, so that together they are centred on `middle`."""
    for index, line in enumerate(lines):
        yield middle + (index - (len(lines) - 1) / 2) * 1.1 * size, line


def _cells(
    matrix: Integers, classes: Sequence[ClassInfo], layout: _MatrixLayout, canvas: Canvas
) -> list[Mark]:
    """Shade each cell by its share of the row: in the class's colour if right, or else red."""
    theme, colours, xs, ys = canvas.theme, canvas.theme.colours(classes), layout.xs, layout.ys
    cell = np.array([layout.cell_width, layout.cell_height])
    half_x, half_y = (cell - min(2, cell.min() / 10)) / 2
    shades = np.ceil(_SHADES * matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)) / _SHADES
    whole = rectangle(xs[0] - half_x, xs[-1] + half_x, ys[0] - half_y, ys[-1] + half_y)
    fills = defaultdict(list, {mix(theme.background, theme.faint, 0.3): [whole]})
    for i, j in np.argwhere(matrix).tolist():
        fill = mix(theme.background, colours[i] if i == j else RED, 0.18 + 0.3 * shades[i, j])
        fills[fill].append(
            rectangle(xs[j] - half_x, xs[j] + half_x, ys[i] - half_y, ys[i] + half_y)
        )
    return [Shapes(cells, fill, role="confusion") for fill, cells in fills.items()]


def _counts(matrix: Integers, layout: _MatrixLayout, canvas: Canvas) -> list[Mark]:
    if not layout.has_text:
        return []
    ink, muted, size = canvas.theme.ink, canvas.theme.muted, layout.size
    xs, ys = layout.xs.tolist(), layout.ys.tolist()
    if not canvas.style.live:
        widest = text_width(f"{matrix.sum(axis=1).max():,}", 1, bold=True)
        roomy = min(0.65 * layout.cell_width / widest, layout.cell_height / 3, 1.8 * size)
        size = max(size, int(roomy))
    marks: list[Mark] = [
        Text(x, y, f"{count:,}", ink if count else muted, size, 0.5, bold=i == j, role="count")
        for i, (y, row) in enumerate(zip(ys, matrix.tolist(), strict=True))
        for j, (x, count) in enumerate(zip(xs, row, strict=True))
    ]
    if not layout.has_totals:
        return marks
    totals = [
        *((layout.total_x, y, row.sum()) for y, row in zip(ys, matrix, strict=True)),
        *((x, layout.total_y, column.sum()) for x, column in zip(xs, matrix.T, strict=True)),
        (layout.total_x, layout.total_y, matrix.sum()),
    ]
    for x, y, total in totals:
        # More points may be predicted as a class than any class holds.
        room = layout.total_width if x == layout.total_x else layout.cell_width
        size = min(layout.size, int(0.9 * room / text_width(f"{total:,}", 1)))
        marks.append(Text(x, y, f"{total:,}", ink, size, 0.5, role="total"))
    return marks


def _row_headings(
    classes: Sequence[ClassInfo], layout: _MatrixLayout, canvas: Canvas
) -> list[Mark]:
    size, theme = layout.size, canvas.theme
    marks = [_markers(classes, np.full(len(classes), 0.5 * size), layout.ys, layout, canvas)]
    if layout.names_rows:
        x, most = _MARKER * size, min(int(layout.cell_height / (_LINE * size)), _MOST_LINES)
        room = layout.left - x - 0.5 * _PADDING * size
        marks += [
            Text(x, y, line, theme.ink, size, role="true")
            for info, middle in zip(classes, layout.ys.tolist(), strict=True)
            for y, line in _spread(_fitted_lines(info.name, size, room, most), middle, size)
        ]
    if layout.has_totals:
        label = _TOTAL if text_width(_TOTAL, size) < layout.left else _SHORT_TOTAL
        x = min(_MARKER * size, layout.left - text_width(label, size) - _PADDING * size)
        marks.append(Text(max(x, 0), layout.total_y, label, theme.muted, size))
    return marks


def _column_headings(
    classes: Sequence[ClassInfo], layout: _MatrixLayout, canvas: Canvas
) -> list[Mark]:
    size, names, theme = layout.size, layout.columns, canvas.theme
    line = _LINE * size
    lowest = layout.header_top + names.height
    lowest += (layout.has_top_line + layout.marks_columns - 0.5) * line
    marks: list[Mark] = []
    if layout.marks_columns:
        marks.append(_markers(classes, layout.xs, np.full(len(classes), lowest), layout, canvas))
    for lines, middle in zip(names.lines, layout.xs.tolist(), strict=False):
        if names.upright:
            marks += [
                Text(x, lowest - line / 2, text, theme.ink, size, upright=True, role="predicted")
                for x, text in _spread(lines, middle, size)
            ]
        else:
            centre = lowest - layout.marks_columns * line - (len(lines) - 1) * 0.55 * names.size
            marks += [
                Text(middle, y, text, theme.ink, names.size, 0.5, role="predicted")
                for y, text in _spread(lines, centre, names.size)
            ]
    if layout.has_totals:
        x = layout.total_x
        if text_width(_TOTAL, size) < layout.total_width:
            marks.append(Text(x, lowest, _TOTAL, theme.muted, size, 0.5))
        elif names.upright:
            marks.append(Text(x, lowest + 0.4 * size, _TOTAL, theme.muted, size, upright=True))
        else:
            marks.append(Text(x, lowest, _SHORT_TOTAL, theme.muted, size, 0.5))
    if not layout.has_text:
        return marks
    corners = _CORNER_LABELS[-1:] if layout.has_top_line else _CORNER_LABELS
    corner = next((text for text in corners if text_width(text, size) <= layout.left), None)
    if corner:
        marks.append(Text(0, lowest, corner, theme.muted, size))
    if layout.has_top_line:
        x, y = float(layout.xs.mean()), layout.header_top + line / 2
        marks.append(Text(x, y, "predicted", theme.muted, size, 0.5))
    return marks


def _markers(
    classes: Sequence[ClassInfo], xs: Floats, ys: Floats, layout: _MatrixLayout, canvas: Canvas
) -> Mark:
    symbols = class_symbols(classes, 0.75 * layout.size, canvas)
    return Dots(np.column_stack([xs, ys]), np.arange(len(classes)), symbols)
