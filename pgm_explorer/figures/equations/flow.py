"""The layout of a page's steps: their size, their line breaks, and how many classes show.

It uses only the formulas' dimensions. A drag does not change those, so the layout is cached.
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
# Factors on a layout's merit, so that a larger size must be worth the changes that it forces.
_BREAK_PENALTY, _NOTES_ABOVE_PENALTY = 0.85, 0.92


class Measure(NamedTuple):
    """A formula's dimensions, in multiples of its size."""

    width: float
    ascent: float
    descent: float
    continued: bool = False


class Block(NamedTuple):
    note: str
    formulas: tuple[Measure, ...]
    per_class: tuple[Measure, ...]  # the most important class first


class Flow(NamedTuple):
    size: int
    note_size: int
    n_classes: int
    notes: list[list[tuple[float, float, str]]]  # for each block, its note's lines as (x, y, text)
    # For each block, where the baselines start: its formulas', then its classes'.
    places: list[list[tuple[float, float]]]
    merit: float  # 0 if it does not fit


_Line = list[tuple[float, Measure]]  # each formula, with the x at which it starts


@lru_cache(maxsize=16)
def flow(blocks: tuple[Block, ...], box: Box, canvas: Canvas) -> Flow:
    """Show as many classes as fit at a readable size, then make them as large as possible."""

    def best(sizes: Sequence[int], n_classes: int) -> Flow:
        trials = (
            _trial(blocks, n_classes, size, beside, box, canvas)
            for size in sizes
            for beside in (True, False)
        )
        return max(trials, key=lambda trial: trial.merit)

    readable = round(_READABLE * canvas.text)
    largest = round(canvas.style.formula_text * canvas.text)
    max_classes = max(len(block.per_class) for block in blocks)
    for n_classes in range(max_classes, min(max_classes, 2) - 1, -1):
        if best([readable], n_classes).merit:
            return best(range(readable, largest + 1), n_classes)
    return best(range(readable // 2, readable), min(max_classes, 2))


def _trial(
    blocks: Sequence[Block], n_classes: int, size: int, beside: bool, box: Box, canvas: Canvas
) -> Flow:
    """Lay the blocks out at one size, with their notes `beside` the formulas or above them."""
    note_size = max(min(canvas.text, size) if canvas.style.live else canvas.text, round(0.6 * size))
    pitch, margin = _NOTE_LINE * note_size, _NOTE_WIDTH * note_size if beside else box.width
    notes = [wrapped(block.note.split(), note_size, margin) for block in blocks]
    widest = max(text_width(line, note_size) for note in notes for line in note)
    indent = widest + 1.3 * note_size if beside else _INDENT * size
    room = (box.width - indent) / size
    block_lines = _lines(blocks, n_classes, room)
    body_heights = [size * sum(sum(line_extent(line)) for line in lines) for lines in block_lines]
    heights = [
        max(body_height, pitch * len(note)) if beside else body_height + pitch * len(note)
        for body_height, note in zip(body_heights, notes, strict=True)
    ]
    spare = box.height - sum(heights)
    most_space = (1.1 if canvas.style.live else 2.6) * size  # a slide spreads to fill its page
    # A step with no note belongs to the one before it, so it gets no space above.
    space = min(max(spare, 0) / sum(map(bool, notes)), most_space)

    y, texts, places = box.y - space / 2, [], []
    for note, lines, body_height, height in zip(
        notes, block_lines, body_heights, heights, strict=True
    ):
        if note:
            y += space
        top, note_top = y + height - body_height, y
        if beside:
            # The note is centred on the first line of formulas, as far as the block allows.
            top = y + (height - body_height) / 2
            axis = top + (line_extent(lines[0])[0] - 0.28) * size
            note_top = min(max(axis - pitch * len(note) / 2, y), y + height - pitch * len(note))
        texts.append([(box.x, note_top + (i + 0.5) * pitch, line) for i, line in enumerate(note)])
        starts = []
        for line in lines:
            above, below = line_extent(line)
            starts += [(box.x + indent + x * size, top + above * size) for x, _ in line]
            top += (above + below) * size
        places.append(starts)
        y += height

    # Space between the steps is given up only to keep the formulas readable.
    wanted_space = min(size - _READABLE * canvas.text, 0.4 * size) * (len(blocks) - 1)
    line_ends = (line[-1] for lines in block_lines for line in lines)
    fits = spare >= max(wanted_space, 0) and all(x + last.width <= room for x, last in line_ends)
    breaks = min(sum(len(lines) - 1 for lines in block_lines) / len(blocks), 5)
    merit = size * (_BREAK_PENALTY - 0.1 * breaks if breaks else 1)
    if not beside:
        merit *= _NOTES_ABOVE_PENALTY
    return Flow(size, note_size, n_classes, texts, places, merit if fits else 0)


def _lines(blocks: Sequence[Block], n_classes: int, room: float) -> list[list[_Line]]:
    """Break each block into lines.

    Each class keeps to one column: beside the formulas if all the columns fit, or else under them.
    """
    block_lines = [broken_lines(block.formulas, room) for block in blocks]
    tables = [lines for lines, block in zip(block_lines, blocks, strict=True) if block.per_class]
    if not tables:
        return block_lines
    column = (
        max(measure.width for block in blocks for measure in block.per_class[:n_classes]) + _GAP
    )
    left = max(
        (x + measure.width + _GAP for lines in tables for x, measure in lines[-1]), default=0
    )
    inline = left + n_classes * column - _GAP <= room
    per_line = max(int((room + _GAP) / column), 1)
    for lines, block in zip(block_lines, blocks, strict=True):
        if not block.per_class:
            continue
        # Which class takes which place is settled later, so any must fit in any.
        ascent = max(measure.ascent for measure in block.per_class)
        descent = max(measure.descent for measure in block.per_class)
        cell = Measure(column - _GAP, ascent, descent)
        for index in range(n_classes):
            if not inline and index % per_line == 0 and lines[-1]:
                lines.append([])
            lines[-1].append((left + index * column if inline else index % per_line * column, cell))
    return block_lines


def broken_lines(formulas: Sequence[Measure], room: float) -> list[_Line]:
    lines: list[_Line] = [[(0, first) for first in formulas[:1]]]
    for measure in formulas[1:]:
        start, last = lines[-1][-1]
        x = start + last.width + (0 if measure.continued else _GAP)
        if x + measure.width <= room:
            lines[-1].append((x, measure))
        else:
            lines.append([(_INDENT if measure.continued else 0, measure)])
    return lines


def line_extent(line: _Line) -> tuple[float, float]:
    """Return how far a line reaches above its baseline and below it."""
    above = max(measure.ascent for _, measure in line)
    below = max(measure.descent for _, measure in line)
    return max(above, 0.8) + _LEADING / 2, max(below, 0.3) + _LEADING / 2
