"""The marks around a plot: its title, frame and axes. A drag finds them all cached."""

from functools import lru_cache

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.marks import Curves, Mark, Text, rectangle
from pgm_explorer.figures.text import elided, shrunk, text_width
from pgm_explorer.figures.ticks import round_ticks


def x_margin(axis: Axis | None, canvas: Canvas) -> float:
    return canvas.text * (1.6 + 1.2 * bool(axis.name)) if axis else 0


def y_margin(axis: Axis | None, canvas: Canvas) -> float:
    """It does not depend on the numbers, so that plots keep their place as the view changes."""
    if axis is None:
        return 0
    labels = ["−0.00"] if axis.ticks is None else [label for _, label in axis.ticks]
    widest = max((text_width(label, _tick_size(canvas)) for label in labels), default=0)
    return min(widest, canvas.width / 4) + canvas.text * (0.5 + 1.2 * bool(axis.name))


def title_size(canvas: Canvas) -> int:
    return round(canvas.text * 1.12)


@lru_cache(maxsize=64)
def heading(
    title: str, subtitle: str, underlined: bool, box: Box, canvas: Canvas
) -> tuple[Mark, ...]:
    """The subtitle goes beside the title, or under it if the box is two lines high."""
    theme, size, rest = canvas.theme, title_size(canvas), canvas.text
    stacked = box.height > 2.5 * canvas.text
    if not stacked and not canvas.slide:
        size = shrunk(f"{title} {subtitle}", size, box.width, bold=True)
        rest = min(rest, size)
    y = box.y + 0.85 * canvas.text
    name = Text(box.x, y, elided(title, size, box.width, True), theme.ink, size, bold=True)
    x, below = (box.x, 1.3 * canvas.text) if stacked else (box.x + name.width + 0.55 * size, 0)
    marks: list[Mark] = [name]
    if subtitle and (room := box.x + box.width - x) > 2 * rest:
        marks.append(Text(x, y + below, elided(subtitle, rest, room), theme.muted, rest))
    if underlined:
        line = np.array([[box.x + 1, y + 0.72 * size], [box.x + name.width - 1, y + 0.72 * size]])
        marks.append(Curves([line], theme.accent, 2 * canvas.stroke))
    return tuple(marks)


@lru_cache(maxsize=64)
def frame(box: Box, canvas: Canvas) -> tuple[Mark, ...]:
    outline = rectangle(box.x - 0.5, box.x + box.width + 0.5, box.y - 0.5, box.y + box.height + 0.5)
    return (Curves([outline], canvas.theme.muted, 1, role="frame"),)


@lru_cache(maxsize=64)
def x_axis(axis: Axis, low: float, high: float, box: Box, canvas: Canvas) -> tuple[Mark, ...]:
    size, base, muted = _tick_size(canvas), box.y + box.height, canvas.theme.muted
    ticks, name = _ticks(axis, low, high, int(box.width / (3.2 * size)))
    places = [box.x + (value - low) / (high - low) * box.width for value, _ in ticks]
    strokes = [np.array([[x, base + 1], [x, base + 0.3 * size]]) for x in places]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    for x, (_, label) in zip(places, ticks, strict=True):
        text = Text(x, base + 0.95 * canvas.text, label, muted, size, align=0.5)
        # A label that reached far past the plot would meet its neighbour's.
        if min(x - box.x, box.x + box.width - x) + 0.4 * canvas.text >= text.width / 2:
            marks.append(text)
    if name:
        name, y = elided(name, canvas.text, box.width), base + 2.1 * canvas.text
        marks.append(Text(box.x + box.width / 2, y, name, canvas.theme.ink, canvas.text, 0.5))
    return tuple(marks)


@lru_cache(maxsize=64)
def y_axis(
    axis: Axis, low: float, high: float, labelled: bool, box: Box, canvas: Canvas
) -> tuple[Mark, ...]:
    size, muted = _tick_size(canvas), canvas.theme.muted
    ticks, name = _ticks(axis, low, high, int(box.height / (2.2 * size)))
    places = [box.y + (high - value) / (high - low) * box.height for value, _ in ticks]
    strokes = [np.array([[box.x - 1, y], [box.x - 0.3 * size, y]]) for y in places]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    if not labelled:
        return tuple(marks)
    labels = [
        Text(box.x - 0.45 * canvas.text, y, elided(label, size, canvas.width / 4), muted, size, 1)
        for y, (_, label) in zip(places, ticks, strict=True)
    ]
    marks += labels
    if name:
        x = box.x - max((label.width for label in labels), default=0) - 1.2 * canvas.text
        y = box.y + box.height / 2
        name = elided(name, canvas.text, box.height + 3 * canvas.text)
        marks.append(Text(x, y, name, canvas.theme.ink, canvas.text, 0.5, upright=True))
    return tuple(marks)


def _tick_size(canvas: Canvas) -> int:
    return canvas.text if canvas.slide else round(canvas.text * 0.88)


def _ticks(axis: Axis, low: float, high: float, most: int) -> tuple[list[tuple[float, str]], str]:
    low, high = sorted((low, high))
    if axis.ticks is not None:
        return [tick for tick in axis.ticks if low <= tick[0] <= high], axis.name
    ticks, suffix = round_ticks(low, high, most)
    return ticks, axis.name + suffix
