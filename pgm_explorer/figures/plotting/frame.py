"""The marks around a plot: its title, frame and axes. A drag finds them all cached."""

from functools import lru_cache

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.font import shrunk, text_width
from pgm_explorer.figures.marks import Curves, Mark, Text, rectangle
from pgm_explorer.figures.plotting.text import abridged, elided, folded
from pgm_explorer.figures.plotting.ticks import round_ticks

NAME_LINE = 1.2  # in text sizes, like the other lengths here
TICK_LINE = 1.6
_HEADING_LINE = 1.25


def y_margin(axis: Axis | None, canvas: Canvas) -> float:
    """It does not depend on the numbers, so that plots keep their place as the view changes."""
    if axis is None:
        return 0
    labels = ["−0.00"] if axis.ticks is None else [label for _, label in axis.ticks]
    return _y_margin(labels, bool(axis.name or axis.parts), canvas)


def snug_y_margin(axis: Axis, low: float, high: float, height: float, canvas: Canvas) -> float:
    """For a slide, whose view stays as it is."""
    ticks, name = _y_ticks(axis, low, high, height, canvas)
    lines = len(_y_name(name, height, canvas)) + bool(axis.parts)
    return _y_margin([label for _, label in ticks], lines, canvas)


def x_name(axis: Axis, low: float, high: float, width: float, canvas: Canvas) -> str:
    """With the offset or the scale that its ticks leave out."""
    return _x_ticks(axis, low, high, width, canvas)[1]


def name_lines(name: str, room: float, canvas: Canvas) -> tuple[tuple[str, int], ...]:
    """Each line with its size. A long name folds on a slide, and shrinks on screen."""
    size = canvas.text_size(name, room)
    return tuple((line, size) for line in folded(name, size, room, canvas.style.name_lines))


def title_size(canvas: Canvas) -> int:
    return round(canvas.text * 1.12)


def heading_lines(title: str, subtitle: str, width: float, canvas: Canvas) -> int:
    room = width + canvas.style.overhang * canvas.text
    beside = text_width(title, title_size(canvas), bold=True) + 0.55 * title_size(canvas)
    if canvas.style.live or beside + text_width(subtitle, canvas.text) <= room:
        return 1
    return sum(map(len, _stacked(title, subtitle, room, canvas)))


def heading_height(lines: int, canvas: Canvas) -> float:
    return canvas.text * (2.0 + _HEADING_LINE * (lines - 1) if lines else 0.3)


@lru_cache(maxsize=64)
def heading(
    title: str, subtitle: str, underlined: bool, box: Box, canvas: Canvas
) -> tuple[Mark, ...]:
    """The subtitle goes beside the title, or under it if the box is more than one line high."""
    theme, size, rest = canvas.theme, title_size(canvas), canvas.text
    y, width = box.y + 0.85 * rest, box.width + canvas.style.overhang * rest
    if box.height > 2.5 * rest:
        titles, subtitles = _stacked(title, subtitle, width, canvas)
        lines = [(line, theme.ink, size, True) for line in titles]
        lines += [(line, theme.muted, rest, False) for line in subtitles]
        return tuple(
            Text(box.x, y + index * _HEADING_LINE * rest, line, colour, points, bold=bold)
            for index, (line, colour, points, bold) in enumerate(lines)
        )
    if canvas.style.live:
        size = shrunk(f"{title} {subtitle}", size, width, bold=True)
        rest = min(rest, size)
    name = Text(box.x, y, elided(title, size, width, True), theme.ink, size, bold=True)
    x = box.x + name.width + 0.55 * size
    marks: list[Mark] = [name]
    if subtitle and (room := box.x + width - x + 0.01) > min(2 * rest, text_width(subtitle, rest)):
        marks.append(Text(x, y, elided(subtitle, rest, room), theme.muted, rest))
    if underlined:
        line = np.array([[box.x + 1, y + 0.72 * size], [box.x + name.width - 1, y + 0.72 * size]])
        marks.append(Curves([line], theme.accent, 2 * canvas.stroke))
    return tuple(marks)


@lru_cache(maxsize=64)
def frame(box: Box, canvas: Canvas) -> tuple[Mark, ...]:
    outline = rectangle(box.x - 0.5, box.x + box.width + 0.5, box.y - 0.5, box.y + box.height + 0.5)
    return (Curves([outline], canvas.theme.muted, 1, role="frame"),)


@lru_cache(maxsize=64)
def x_axis(
    axis: Axis, low: float, high: float, box: Box, named: Box | None, canvas: Canvas
) -> tuple[Mark, ...]:
    """The name goes under the middle of `named`, which may span several plots."""
    em, size, base, muted = canvas.text, canvas.small_text, box.y + box.height, canvas.theme.muted
    ticks, name = _x_ticks(axis, low, high, box.width, canvas)
    places = [box.x + (value - low) / (high - low) * box.width for value, _ in ticks]
    strokes = [np.array([[x, base + 1], [x, base + 0.3 * size]]) for x in places]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    taken = -np.inf
    if axis.ticks is not None and len(places) > 1:  # names, which must not run into each other
        room = min(np.diff(places)) - 0.3 * em
        ticks = [(value, abridged(label, size, room)) for value, label in ticks]
    for x, (_, label) in zip(places, ticks, strict=True):
        text = Text(x, base + 0.95 * em, label, muted, size, align=0.5)
        # A label that reached far past the plot would meet its neighbour's.
        inside = min(x - box.x, box.x + box.width - x) + 0.4 * em >= text.width / 2
        if inside and (axis.ticks is not None or abs(x - taken) > text.width + 0.3 * em):
            marks.append(text)
            taken = x
    if named:
        x, ink = named.x + named.width / 2, canvas.theme.ink
        marks += [
            Text(x, base + (2.1 + index * NAME_LINE) * em, line, ink, points, 0.5, role="axis")
            for index, (line, points) in enumerate(name_lines(name, named.width, canvas))
        ]
    return tuple(marks)


@lru_cache(maxsize=64)
def y_axis(
    axis: Axis, low: float, high: float, labelled: bool, box: Box, canvas: Canvas
) -> tuple[Mark, ...]:
    em, size, muted = canvas.text, canvas.small_text, canvas.theme.muted
    ticks, name = _y_ticks(axis, low, high, box.height, canvas)
    places = [box.y + (high - value) / (high - low) * box.height for value, _ in ticks]
    strokes = [np.array([[box.x - 1, y], [box.x - 0.3 * size, y]]) for y in places]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    if not labelled:
        return tuple(marks)
    labels = [
        Text(box.x - 0.45 * em, y, elided(label, size, canvas.width / 4), muted, size, 1)
        for y, (_, label) in zip(places, ticks, strict=True)
    ]
    marks += labels
    x, y = box.x - max((label.width for label in labels), default=0), box.y + box.height / 2
    for value, line in axis.parts:
        place = x - NAME_LINE * em, box.y + (high - value) / (high - low) * box.height
        marks.append(Text(*place, line, canvas.theme.ink, em, 0.5, upright=True, role="axis"))
    for line, points in reversed(_y_name(name, box.height, canvas)):
        x -= NAME_LINE * em
        marks.append(Text(x, y, line, canvas.theme.ink, points, 0.5, upright=True, role="axis"))
    return tuple(marks)


def _stacked(
    title: str, subtitle: str, room: float, canvas: Canvas
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return folded(title, title_size(canvas), room, 2, True), folded(subtitle, canvas.text, room, 2)


def _y_margin(labels: list[str], lines: int, canvas: Canvas) -> float:
    widest = max((text_width(label, canvas.small_text) for label in labels), default=0)
    return min(widest, canvas.width / 4) + canvas.text * (0.5 + NAME_LINE * lines)


def _y_name(name: str, height: float, canvas: Canvas) -> tuple[tuple[str, int], ...]:
    return name_lines(name, height + canvas.text * canvas.style.name_overhang, canvas)


def _x_ticks(
    axis: Axis, low: float, high: float, width: float, canvas: Canvas
) -> tuple[list[tuple[float, str]], str]:
    return _ticks(axis, low, high, int(width / (3.2 * canvas.small_text)))


def _y_ticks(
    axis: Axis, low: float, high: float, height: float, canvas: Canvas
) -> tuple[list[tuple[float, str]], str]:
    return _ticks(axis, low, high, int(height / (2.2 * canvas.small_text)))


@lru_cache(maxsize=64)
def _ticks(axis: Axis, low: float, high: float, most: int) -> tuple[list[tuple[float, str]], str]:
    low, high = sorted((low, high))
    if axis.ticks is not None:
        return [tick for tick in axis.ticks if low <= tick[0] <= high], axis.name
    # An axis is hard to read from one or two numbers, so there the ticks may stand closer.
    for count in range(most, most + most // 2 + 2):
        ticks, suffix = round_ticks(low, high, count)
        # A tick at the very edge may lose its label.
        inner = sum(0.03 < (value - low) / (high - low) < 0.97 for value, _ in ticks)
        if inner >= (3 if most >= 4 else 2):
            break
    return ticks, axis.name + suffix
