"""A table whose cells may have a bar behind their text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import mix
from pgm_explorer.scene.readouts.text_table import TextTable

_MIN_ROW_HEIGHT = 1.3  # in text sizes, like the other lengths here
_PADDING = 0.3
_MAX_TEXT_WIDTH = 11  # a column is widened no further than this for a long name


@dataclass(frozen=True)
class TableColumn:
    heading: str
    weight: float = 1.0
    align: float = 1.0
    sign: str = ""  # an operator, drawn in the gap before the heading


@dataclass(frozen=True)
class TableCell:
    text: str = ""
    share: float | None = None  # the bar's length as a share of the cell's; None for no bar
    colour: str = ""  # the bar's colour
    bold: bool = False
    symbol: Symbol | None = None


Cells = tuple[Sequence[TableColumn], Sequence[Sequence[TableCell]]]
ALL_ROWS = 10**6  # the room for a table that is copied, and so is never shortened


def as_text(columns: Sequence[TableColumn], rows: Sequence[Sequence[TableCell]]) -> list[TextTable]:
    return [TextTable([[c.heading for c in columns], *([c.text for c in row] for row in rows)])]


def rows_that_fit(sheet: Viewport, canvas: Canvas) -> int:
    """Return how many rows fit under the headings."""
    return max(int(sheet.height / (_MIN_ROW_HEIGHT * canvas.text)) - 1, 1)


def table_marks(
    columns: Sequence[TableColumn],
    rows: Sequence[Sequence[TableCell]],
    sheet: Viewport,
    canvas: Canvas,
) -> list[Mark]:
    em, theme = canvas.text, canvas.theme
    signed = any(column.sign for column in columns)
    gap = em * (1.2 if signed else 0.3)
    widths = _widths(columns, rows, sheet.width - gap * (len(columns) - 1), canvas)
    lefts = accumulate((width + gap for width in widths), initial=0.0)
    pitch = min(sheet.height / (len(rows) + 1), canvas.style.table_row * em)
    marks: list[Mark] = []
    for index, (column, left) in enumerate(zip(columns, lefts, strict=False)):
        span = left, left + widths[index]
        # Headings that are terms of an equation stand midway between its signs.
        heading = replace(column, align=0.5) if signed and column.align else column
        marks += _text(TableCell(column.heading), heading, span, pitch / 2, theme.muted, canvas)
        if column.sign:
            marks.append(Text(left - gap / 2, pitch / 2, column.sign, theme.ink, em, align=0.5))
        for number, row in enumerate(rows, 1):
            y = (number + 0.5) * pitch
            marks += _bar(row[index], span, y, min(0.43 * pitch, 1.4 * em), canvas)
            marks += _text(row[index], column, span, y, theme.ink, canvas)
    return marks


def _widths(
    columns: Sequence[TableColumn], rows: Sequence[Sequence[TableCell]], room: float, canvas: Canvas
) -> list[float]:
    """Share out the width by weight.

    A slide cannot shrink its text, so there the columns with spare room give it to the tight ones.
    """
    em, weights = canvas.text, np.array([column.weight for column in columns])
    widths = room * weights / weights.sum()
    if not canvas.style.live:
        lines = [[TableCell(column.heading) for column in columns], *rows]
        sizes = [
            [text_width(c.text, em, c.bold) + (1.4 * em if c.symbol else 0) for c in line]
            for line in lines
        ]
        needed = np.minimum(np.max(sizes, axis=0), _MAX_TEXT_WIDTH * em) + _PADDING * em + 1
        shortfall, spare = np.maximum(needed - widths, 0), np.maximum(widths - needed, 0)
        if moved := min(shortfall.sum(), spare.sum()):
            widths += moved * (shortfall / shortfall.sum() - spare / spare.sum())
    return list(widths.tolist())


def _bar(
    cell: TableCell, span: tuple[float, float], y: float, half: float, canvas: Canvas
) -> list[Mark]:
    if cell.share is None:
        return []
    (left, right), theme = span, canvas.theme
    track = rectangle(left, right, y - half, y + half)
    bar = rectangle(left, left + cell.share * (right - left), y - half, y + half)
    return [
        Shapes([track], mix(theme.background, theme.faint, 0.3)),
        Shapes([bar], mix(theme.background, cell.colour, 0.42), role="bar"),
    ]


def _text(
    cell: TableCell,
    column: TableColumn,
    span: tuple[float, float],
    y: float,
    colour: str,
    canvas: Canvas,
) -> list[Mark]:
    em = canvas.text
    left, right = span[0], span[1] - _PADDING * em * column.align
    marks: list[Mark] = []
    if cell.symbol:
        marks.append(Dots.alike(np.array([[left + 0.6 * em, y]]), cell.symbol))
        left += 1.4 * em
    if cell.text:
        size = canvas.text_size(cell.text, right - left, cell.bold)
        text = elided(cell.text, size, right - left, cell.bold)
        x = left + column.align * (right - left)
        marks.append(Text(x, y, text, colour, size, column.align, cell.bold, role="cell"))
    return marks
