"""The legend: keys under the plots or beside them, where they cover no data."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import abridged

_MAX_ROWS = 4
_ROW_HEIGHT = 1.35  # in text sizes, like the other lengths here
_GAP = 1.0
_RAMP_WIDTH = 6
_SHORTEST_LABEL = 3


@dataclass(frozen=True, eq=False)
class Legend:
    keys: tuple[Key, ...]
    marks: tuple[tuple[Mark, ...], ...]  # one group for each key
    rest: Box  # the area that remains for the plots
    shown_share: float = 1.0  # the share of the labels' letters that is not cut off

    def showing(self, keys: Sequence[Key], roles: Collection[str]) -> list[Mark]:
        """Return the marks of these keys only, leaving the other keys' places empty.

        `roles` are those of the marks in the plots, on which a key's wording may depend.
        """
        wanted = None if keys == self.keys else {(key.label, key.symbol) for key in keys}
        shown: list[Mark] = []
        for key, marks in zip(self.keys, self.marks, strict=True):
            if wanted is not None and (key.label, key.symbol) not in wanted:
                continue
            if key.wordings and isinstance(label := marks[0], Text):
                text = next((text for role, text in key.wordings if role in roles), "")
                shown.append(replace(label, text=abridged(text, label.size, label.width + 1)))
            else:
                shown += marks
        return shown


@lru_cache(maxsize=16)
def below(keys: tuple[Key, ...], area: Box, canvas: Canvas) -> Legend:
    """Lay out the keys in centred rows at the bottom of the area."""
    if not keys:
        return Legend((), (), area)
    em = canvas.text
    height, room = _ROW_HEIGHT * em, area.width
    max_rows = _MAX_ROWS if canvas.style.live else max(int(0.3 * area.height / height), 2)
    fitted = _shortened(
        keys, room - 3 * em, lambda tried: len(_rows(tried, room, canvas)) <= max_rows, canvas
    )
    rows = _rows(fitted, room, canvas)
    # Rows of even length look better than a full one and an orphan.
    while len(rows) > 1 and room > em and len(tighter := _rows(fitted, room, canvas)) == len(rows):
        rows, room = tighter, room - em
    marks = []
    for index, row in enumerate(rows):
        y = area.y + area.height - (len(rows) - index - 0.5) * height
        x = area.x + (area.width - sum(_width(key, canvas) for key in row) + _GAP * em) / 2
        for key in row:
            marks.append(tuple(_key_marks(key, x, y, _sample_width(key), canvas)))
            x += _width(key, canvas)
    rest = area._replace(height=area.height - len(rows) * height - canvas.style.legend_gap * em)
    return Legend(keys, tuple(marks), rest, _shown_share(fitted, keys))


def row_width(keys: Sequence[Key], canvas: Canvas) -> float:
    return sum(_width(key, canvas) for key in keys) - _GAP * canvas.text


def column(keys: tuple[Key, ...], box: Box, canvas: Canvas) -> Legend | None:
    """Lay out the keys in one column from the top of the box, or return None if they do not fit."""
    em = canvas.text
    height = sum(1 + bool(key.ramp) for key in keys) * _ROW_HEIGHT * em
    if height > box.height or (keys and _column_width(keys, canvas) - _GAP * em > box.width):
        return None
    return Legend(keys, tuple(_column_marks(keys, box.x, box.y, canvas)), box)


@lru_cache(maxsize=16)
def beside(keys: tuple[Key, ...], area: Box, top: float, canvas: Canvas) -> Legend:
    """Lay out the keys in columns at the right, from `top` down, with a ramp under its label."""
    em = canvas.text
    height = _ROW_HEIGHT * em
    rows = sum(1 + bool(key.ramp) for key in keys)
    rows = math.ceil(rows / math.ceil(rows / max((area.y + area.height - top) // height, 2)))

    def width(tried: Sequence[Key]) -> float:
        return sum(_column_width(part, canvas) for part in _columns(tried, rows))

    fitted = _shortened(
        keys, 0.4 * area.width, lambda tried: width(tried) <= 0.42 * area.width, canvas
    )
    rest = area._replace(width=area.width - width(fitted) - 0.3 * em)
    marks, x = [], rest.x + rest.width + (_GAP + 0.3) * em
    for part in _columns(fitted, rows):
        marks += _column_marks(part, x, top, canvas)
        x += _column_width(part, canvas)
    return Legend(keys, tuple(marks), rest, _shown_share(fitted, keys))


def _column_marks(
    keys: Sequence[Key], x: float, top: float, canvas: Canvas
) -> list[tuple[Mark, ...]]:
    height, marks = _ROW_HEIGHT * canvas.text, []
    y = top + 0.45 * height
    for key in keys:
        if key.ramp:
            ramp = _ramp_marks(key, x, y + height, canvas)
            marks.append((*_key_marks(Key(key.label), x, y, 0, canvas), *ramp))
        else:
            marks.append(tuple(_key_marks(key, x, y, _indent(keys), canvas)))
        y += height * (1 + bool(key.ramp))
    return marks


def _shortened(
    keys: Sequence[Key], longest: float, fits: Callable[[list[Key]], bool], canvas: Canvas
) -> list[Key]:
    while True:
        fitted = [replace(key, label=abridged(key.label, canvas.text, longest)) for key in keys]
        if fits(fitted) or longest < _SHORTEST_LABEL * canvas.text:
            return fitted
        longest *= 0.92


def _shown_share(fitted: Sequence[Key], keys: Sequence[Key]) -> float:
    return sum(len(key.label) + 1 for key in fitted) / sum(len(key.label) + 1 for key in keys)


def _rows(keys: Sequence[Key], room: float, canvas: Canvas) -> list[list[Key]]:
    rows: list[list[Key]] = []
    used = np.inf
    for key in keys:
        if used + _width(key, canvas) - _GAP * canvas.text > room:
            rows.append([])
            used = 0
        rows[-1].append(key)
        used += _width(key, canvas)
    return rows


def _columns(keys: Sequence[Key], rows: int) -> list[list[Key]]:
    columns: list[list[Key]] = []
    used = rows
    for key in keys:
        if used >= rows:
            columns.append([])
            used = 0
        columns[-1].append(key)
        used += 1 + bool(key.ramp)
    return columns


def _column_width(keys: Sequence[Key], canvas: Canvas) -> float:
    em = canvas.text
    widths = (
        max(text_width(key.label, em), _width(replace(key, label=""), canvas) - (_GAP + 0.7) * em)
        if key.ramp
        else text_width(key.label, em, key.bold) + _indent(keys) * em
        for key in keys
    )
    return max(widths) + _GAP * em


def _indent(keys: Sequence[Key]) -> float:
    return max((_sample_width(key) for key in keys if not key.ramp), default=0)


def _width(key: Key, canvas: Canvas) -> float:
    ends = "".join(key.ends) if key.ramp else ""
    return (
        text_width(key.label + ends, canvas.text, key.bold)
        + (_sample_width(key) + _GAP) * canvas.text
    )


def _sample_width(key: Key) -> float:
    if key.ramp:
        return _RAMP_WIDTH + 1.3
    if key.line:
        return 2.4 if key.dashes else 1.7
    return 1.2 + _spread(key) if key.symbol else 0.0


def _spread(key: Key) -> float:
    return max((offset for _, offset in key.more), default=0)


def _key_marks(key: Key, x: float, y: float, indent: float, canvas: Canvas) -> list[Mark]:
    """Draw one key. `indent` is the distance from the start of the sample to the label."""
    em, ink = canvas.text, canvas.theme.ink
    label = Text(
        x + (0 if key.ramp or key.bold else indent * em),
        y,
        key.label,
        ink,
        em,
        bold=key.bold,
        role="legend",
    )
    if key.ramp:
        return [label, *_ramp_marks(key, x + label.width + 0.7 * em, y, canvas)]
    marks: list[Mark] = [label]
    if key.line:
        stroke = np.array([[x, y], [x + (_sample_width(key) - 0.4) * em, y]])
        marks.append(Curves([stroke], key.line, 1.8 * canvas.stroke, key.dashes))
    if key.symbol:
        symbols, offsets = zip((key.symbol, 0), *key.more, strict=True)
        places = [[x + ((indent - 0.35 - _spread(key)) / 2 + offset) * em, y] for offset in offsets]
        marks.append(Dots(np.array(places), np.arange(len(symbols)), symbols))
    return marks


def _ramp_marks(key: Key, x: float, y: float, canvas: Canvas) -> list[Mark]:
    em, theme = canvas.text, canvas.theme
    low = Text(x, y, key.ends[0], theme.muted, em)
    left = low.x + low.width + 0.3 * em
    right, top, bottom = left + _RAMP_WIDTH * em, y - 0.4 * em, y + 0.4 * em
    # Each band runs to the end and is covered by the next, so that no seam shows between them.
    starts = np.linspace(left, right, len(key.ramp), endpoint=False)
    bands = [
        Shapes([rectangle(s, right, bottom, top)], c) for s, c in zip(starts, key.ramp, strict=True)
    ]
    outline = Curves([rectangle(left, right, bottom, top)], theme.muted, 1)
    return [low, *bands, outline, Text(right + 0.3 * em, y, key.ends[1], theme.muted, em)]
