"""Fitting a page's steps into a sheet: how large, where lines break, and how many classes show.

It sees only the formulas' measures, which a drag leaves alone, so its result is cached.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.plotting.text import wrapped

_GAP, _INDENT, _LEADING = 1.5, 1.5, 0.25  # in formula sizes
_NOTE_WIDTH, _NOTE_LINE = 12.0, 1.2  # in note sizes
_READABLE = 1.1  # in text sizes
# A larger size has to be worth the lines that it breaks, and the notes that it moves.
_BROKEN, _ABOVE = 0.85, 0.92


class Measure(NamedTuple):
    """In formula sizes."""

    width: float
    ascent: float
    descent: float
    continued: bool = False


class Block(NamedTuple):
    note: str
    formulas: tuple[Measure, ...]
    each: tuple[Measure, ...]  # for the classes, in the order in which they earn a place


class Flow(NamedTuple):
    size: int
    note_size: int
    n_classes: int
    notes: list[list[tuple[float, float, str]]]  # for each block
    # For each block, where the baselines start: its formulas', then its classes'.
    places: list[list[tuple[float, float]]]
    merit: float  # 0 if it does not fit


_Line = list[tuple[float, Measure]]


@lru_cache(maxsize=16)
def flow(blocks: tuple[Block, ...], box: Box, canvas: Canvas) -> Flow:
    """As many classes as fit at a readable size, and then as large as there is room for."""

    def best(sizes: Sequence[int], n_classes: int) -> Flow:
        trials = (
            _trial(blocks, n_classes, size, beside, box, canvas)
            for size in sizes
            for beside in (True, False)
        )
        return max(trials, key=lambda trial: trial.merit)

    readable = round(_READABLE * canvas.text)
    largest = round(canvas.style.formula_text * canvas.text)
    most = max(len(block.each) for block in blocks)
    for n_classes in range(most, min(most, 2) - 1, -1):
        if best([readable], n_classes).merit:
            return best(range(readable, largest + 1), n_classes)
    return best(range(readable // 2, readable), min(most, 2))


def _trial(
    blocks: Sequence[Block], n_classes: int, size: int, beside: bool, box: Box, canvas: Canvas
) -> Flow:
    """The notes go `beside` their formulas, or else above them."""
    note_size = max(min(canvas.text, size) if canvas.style.live else canvas.text, round(0.6 * size))
    pitch, margin = _NOTE_LINE * note_size, _NOTE_WIDTH * note_size if beside else box.width
    notes = [wrapped(block.note.split(), note_size, margin) for block in blocks]
    widest = max(text_width(line, note_size) for note in notes for line in note)
    indent = widest + 1.3 * note_size if beside else _INDENT * size
    room = (box.width - indent) / size
    lines = _lines(blocks, n_classes, room)

    extents = [[line_extent(line) for line in own] for own in lines]
    bodies = [size * sum(map(sum, own)) for own in extents]
    heights = [
        max(body, pitch * len(note)) if beside else body + pitch * len(note)
        for body, note in zip(bodies, notes, strict=True)
    ]
    spare = box.height - sum(heights)
    # A step with no note belongs to the one before it.
    space = min(max(spare, 0) / sum(map(bool, notes)), 1.1 * size)
    y, texts, places = box.y - space / 2, [], []
    for note, own, reach, body, height in zip(notes, lines, extents, bodies, heights, strict=True):
        y += space * bool(note)
        top, note_top = y + height - body, y
        if beside:
            top = y + (height - body) / 2
            axis = top + (reach[0][0] - 0.28) * size
            note_top = min(max(axis - pitch * len(note) / 2, y), y + height - pitch * len(note))
        texts.append([(box.x, note_top + (i + 0.5) * pitch, line) for i, line in enumerate(note)])
        starts = []
        for line, (above, below) in zip(own, reach, strict=True):
            starts += [(box.x + indent + x * size, top + above * size) for x, _ in line]
            top += (above + below) * size
        places.append(starts)
        y += height

    # Air between the steps is given up only to keep the formulas readable.
    air = min(size - _READABLE * canvas.text, 0.4 * size) * (len(blocks) - 1)
    narrow = all(x + m.width <= room for own in lines for *_, (x, m) in own)
    broken = min(sum(len(own) - 1 for own in lines) / len(lines), 5)
    merit = size * (_BROKEN - 0.1 * broken if broken else 1) * (1 if beside else _ABOVE)
    return Flow(
        size, note_size, n_classes, texts, places, merit * (narrow and spare >= max(air, 0))
    )


def _lines(blocks: Sequence[Block], n_classes: int, room: float) -> list[list[_Line]]:
    """A class keeps to one column: beside the formulas if all can, and otherwise under them."""
    lines = [broken_lines(block.formulas, room) for block in blocks]
    tables = [own for own, block in zip(lines, blocks, strict=True) if block.each]
    if not tables:
        return lines
    column = max(m.width for block in blocks for m in block.each[:n_classes]) + _GAP
    left = max((x + m.width + _GAP for own in tables for x, m in own[-1]), default=0)
    inline = left + n_classes * column - _GAP <= room
    across = max(int((room + _GAP) / column), 1)
    for own, block in zip(lines, blocks, strict=True):
        if not block.each:
            continue
        # Which class takes which place is settled later, so any must fit in any.
        cell = Measure(column - _GAP, *map(max, list(zip(*block.each, strict=True))[1:3]))
        for index in range(n_classes):
            if not inline and index % across == 0 and own[-1]:
                own.append([])
            own[-1].append((left + index * column if inline else index % across * column, cell))
    return lines


def broken_lines(formulas: Sequence[Measure], room: float) -> list[_Line]:
    lines: list[_Line] = [[(0, first) for first in formulas[:1]]]
    for measure in formulas[1:]:
        start, last = lines[-1][-1]
        x = start + last.width + (0 if measure.continued else _GAP)
        if x + measure.width <= room:
            lines[-1].append((x, measure))
        else:
            lines.append([(_INDENT * measure.continued, measure)])
    return lines


def line_extent(line: _Line) -> tuple[float, float]:
    """Above the baseline and below it."""
    above, below = max(m.ascent for _, m in line), max(m.descent for _, m in line)
    return max(above, 0.8) + _LEADING / 2, max(below, 0.3) + _LEADING / 2
