"""A worksheet's blocks, flowed over A4 pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.formatting import printable
from pgm_explorer.export.worksheets.blocks import (
    Block,
    Paragraph,
    Picture,
    SheetTable,
    Space,
    Worksheet,
    WritingLine,
)
from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.chart import Figure, Plot
from pgm_explorer.figures.equations.flow import broken_lines, line_extent
from pgm_explorer.figures.equations.pages import Step
from pgm_explorer.figures.equations.sheet import measure_of
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Mark, Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.plotting.text import folded
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.formulas import typeset
from pgm_explorer.scene.analysis import Analysis

_MARGIN, _INDENT, _NOTES = 56, 20, 78  # in points
_LINE, _GAP = 1.45, 0.7  # in text sizes
_WIDTH = 595 - 2 * _MARGIN
_LETTER_HEIGHT = 792


def paper(theme: Theme) -> Canvas:
    """Return an A4 canvas. Its content also fits on US Letter."""
    return Canvas(595, 842, theme, 11, 0.75, 2.5, SLIDE)


def picture_figure(picture: Picture, canvas: Canvas) -> Figure:
    frame = replace(canvas, width=_WIDTH, height=picture.height)
    return lay_out(picture.build(frame), frame)


@dataclass(frozen=True)
class _Piece:
    """Content that is never split between pages. Its marks are relative to its top left corner."""

    height: float
    marks: Sequence[Mark] = ()
    plots: Sequence[Plot] = ()
    keep_with_next: bool = False


def sheet_figures(sheet: Worksheet, canvas: Canvas) -> list[Figure]:
    size, ink = round(1.5 * canvas.text), canvas.theme.ink
    lines = enumerate(folded(sheet.title, size, _WIDTH, 3, True))
    title = [Text(0, (i + 0.5) * 1.3 * size, line, ink, size, bold=True) for i, line in lines]
    pieces = [_Piece((1.3 * len(title) + 0.6) * size, title)]
    pieces += [piece for block in sheet.blocks for piece in _pieces(block, sheet.analysis, canvas)]
    pages: list[list[tuple[float, _Piece]]] = [[]]
    y = float(_MARGIN)
    for piece, following in zip(pieces, [*pieces[1:], _Piece(0)], strict=True):
        height = piece.height + (following.height if piece.keep_with_next else 0)
        if y + height > _LETTER_HEIGHT - _MARGIN / 2 and pages[-1]:
            pages.append([])
            y = _MARGIN
        pages[-1].append((y, piece))
        y += piece.height
    return [_page(page, canvas) for page in pages]


def _page(placed: Sequence[tuple[float, _Piece]], canvas: Canvas) -> Figure:
    parts = [
        Figure(canvas, tuple(p.plots), tuple(p.marks), ()).moved(_MARGIN, y, canvas)
        for y, p in placed
    ]
    plots = tuple(plot for part in parts for plot in part.plots)
    return Figure(canvas, plots, tuple(mark for part in parts for mark in part.frames), ())


def _pieces(block: Block, analysis: Analysis, canvas: Canvas) -> list[_Piece]:
    em, ink = canvas.text, canvas.theme.ink
    match block:
        case Paragraph(text, label):
            top, x = (1.2 * em, _INDENT) if label else (0, 0)
            lines = enumerate(folded(text, em, _WIDTH - x, 12))
            marks = [Text(x, top + (i + 0.5) * _LINE * em, line, ink, em) for i, line in lines]
            height = top + (len(marks) * _LINE + _GAP) * em
            if label:
                marks.append(Text(0, top + 0.5 * _LINE * em, label, ink, em, bold=True))
            return [_Piece(height, marks, keep_with_next=bool(label))]
        case SheetTable():
            return [_table(block, canvas)]
        case Step():
            return [_step(block, analysis, canvas)]
        case Picture():
            figure = picture_figure(block, canvas)
            return [_Piece(block.height, figure.frames + figure.captions, figure.plots)]
        case Space():
            return [_Piece(block.height)]
        case WritingLine(label):
            caption = Text(0, 1.2 * em, f"{label}:", ink, em)
            y = caption.y + caption.drop + 1
            line = np.array([[caption.width + 0.5 * em, y], [0.7 * _WIDTH, y]])
            return [_Piece(3.2 * em, [caption, Curves([line], ink, 0.6)])]


def _table(table: SheetTable, canvas: Canvas) -> _Piece:
    """Lay out a table. Long cells wrap and are not shortened, since the answer needs them all."""
    em, theme, room = canvas.text, canvas.theme, _WIDTH - _INDENT
    columns = zip(*table.rows, strict=True)
    widths = np.array(
        [max(text_width(printable(cell), em) for cell in column) + 1.4 * em for column in columns]
    )
    widest = room
    while np.minimum(widths, widest).sum() > room:
        widest -= 4
    widths = np.minimum(widths, widest)
    lefts, y = _INDENT + np.append(0, widths.cumsum()), 0.0
    marks: list[Mark] = []
    for index, row in enumerate(table.rows):
        cells = [folded(cell, em, width - em, 12) for cell, width in zip(row, widths, strict=True)]
        marks += [
            Text(float(x), y + (i + 0.5) * _LINE * em, line, theme.ink, em, role="cell")
            for x, lines in zip(lefts, cells, strict=False)
            for i, line in enumerate(lines)
        ]
        y += max(1, *map(len, cells)) * _LINE * em
        if not index:
            marks.append(Curves([np.array([[_INDENT, y], [lefts[-1] - em, y]])], theme.muted, 0.6))
            y += 2
    return _Piece(y + 1.4 * _GAP * em, marks)


def _step(step: Step, analysis: Analysis, canvas: Canvas) -> _Piece:
    formulas, small = typeset(analysis, step.formulas, canvas), canvas.text - 2
    assert formulas is not None
    measures, left = [measure_of(formula) for formula in formulas], _INDENT + _NOTES
    size = min(
        1.15 * canvas.text, (_WIDTH - left) / (max(measure.width for measure in measures) + 1.5)
    )
    marks, y, remaining = list[Mark](), 0.0, iter(formulas)
    lines = broken_lines(measures, (_WIDTH - left) / size)
    for line in lines:
        above, below = line_extent(line)
        for (x, _), formula in zip(line, remaining, strict=False):
            marks += formula.marks(left + x * size, y + above * size, size, canvas.theme.ink)
        y += (above + below) * size
    notes = folded(step.note, small, _NOTES - 6, 3)
    top = max(
        (line_extent(lines[0])[0] - 0.28) * size - 0.6 * small * (len(notes) - 1), 0.6 * small
    )
    marks += [
        Text(_INDENT, top + 1.2 * small * i, note, canvas.theme.muted, small)
        for i, note in enumerate(notes)
    ]
    return _Piece(max(y, 1.2 * small * len(notes)) + _GAP * canvas.text, marks)
