"""The legend: rows of keys under the plots, where they cover no data."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.text import elided, text_width

_MOST_ROWS = 4
_ROW_HEIGHT = 1.45  # in text sizes, like the other lengths here
_GAP = 1.1
_RAMP_WIDTH = 6


@lru_cache(maxsize=16)
def legend(keys: tuple[Key, ...], bottom: float, canvas: Canvas) -> tuple[tuple[Mark, ...], float]:
    """The marks, centred and ending at `bottom`, and the height that they take."""
    room = canvas.width - 2 * canvas.text
    longest = room - 3 * canvas.text
    while True:
        fitted = [replace(key, label=elided(key.label, canvas.text, longest)) for key in keys]
        rows = _rows(fitted, room, canvas)
        if len(rows) <= _MOST_ROWS or longest < 3 * canvas.text:
            break
        longest *= 0.85
    marks: list[Mark] = []
    height = _ROW_HEIGHT * canvas.text
    for index, row in enumerate(rows):
        y = bottom - (len(rows) - index - 0.5) * height
        x = (canvas.width - sum(_width(key, canvas) for key in row) + _GAP * canvas.text) / 2
        for key in row:
            marks += _ramp(key, x, y, canvas) if key.ramp else _entry(key, x, y, canvas)
            x += _width(key, canvas)
    return tuple(marks), len(rows) * height


def _rows(keys: list[Key], room: float, canvas: Canvas) -> list[list[Key]]:
    rows: list[list[Key]] = []
    used = np.inf
    for key in keys:
        if used + _width(key, canvas) - _GAP * canvas.text > room:
            rows.append([])
            used = 0
        rows[-1].append(key)
        used += _width(key, canvas)
    return rows


def _width(key: Key, canvas: Canvas) -> float:
    ends = "".join(key.ends) if key.ramp else ""
    return text_width(key.label + ends, canvas.text) + (_sample(key) + _GAP) * canvas.text


def _sample(key: Key) -> float:
    if key.ramp:
        return _RAMP_WIDTH + 1.3
    return 1.7 if key.line else 1.1 * bool(key.symbol)


def _entry(key: Key, x: float, y: float, canvas: Canvas) -> list[Mark]:
    em = canvas.text
    marks: list[Mark] = [Text(x + _sample(key) * em, y, key.label, canvas.theme.ink, em)]
    if key.line:
        stroke = np.array([[x, y], [x + 1.3 * em, y]])
        marks.append(Curves([stroke], key.line, 1.8 * canvas.stroke, key.dashed))
    if key.symbol:
        marks.append(Dots.alike(np.array([[x + (0.65 if key.line else 0.4) * em, y]]), key.symbol))
    return marks


def _ramp(key: Key, x: float, y: float, canvas: Canvas) -> list[Mark]:
    em, theme = canvas.text, canvas.theme
    label = Text(x, y, key.label, theme.ink, em)
    low = Text(x + label.width + 0.7 * em, y, key.ends[0], theme.muted, em)
    left = low.x + low.width + 0.3 * em
    right, top, bottom = left + _RAMP_WIDTH * em, y - 0.4 * em, y + 0.4 * em
    # Each band runs to the end and is covered by the next, so that no seam shows between them.
    starts = np.linspace(left, right, len(key.ramp), endpoint=False)
    bands = [
        Shapes([rectangle(s, right, bottom, top)], c) for s, c in zip(starts, key.ramp, strict=True)
    ]
    outline = Curves([rectangle(left, right, bottom, top)], theme.muted, 1)
    return [label, low, *bands, outline, Text(right + 0.3 * em, y, key.ends[1], theme.muted, em)]
