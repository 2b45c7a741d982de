"""The marks around a plot: its title, frame and axes. They are cached to keep drags fast."""

from functools import lru_cache

import numpy as np

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.font import shrunk, text_width
from pgm_explorer.figures.marks import Curves, Mark, Text, rectangle
from pgm_explorer.figures.plotting.text import abridged, elided, folded
from pgm_explorer.figures.plotting.ticks import round_ticks

NAME_LINE = 1.2  # in text sizes, like the other lengths here
_HEADING_LINE = 1.25


def y_margin(axis: Axis | None, canvas: Canvas) -> float:
    """Return the margin for a y axis, ignoring its numbers so that plots stay put on a zoom."""
    if axis is None:
        return 0
    labels = ["−0.00"] if axis.ticks is None else [label for _, label in axis.ticks]
    return _y_margin(labels, bool(axis.name or axis.parts), canvas)


def snug_y_margin(
    axis: Axis, low: float, high: float, height: float, name_room: float, canvas: Canvas
) -> float:
    """Return the margin that a y axis's actual labels need. This suits a slide's fixed view."""
    ticks, name = _y_ticks(axis, low, high, height, canvas)
    lines = len(_y_name(name, name_room, canvas)) + bool(axis.parts)
    return _y_margin([label for _, label in ticks], lines, canvas)


def x_name(axis: Axis, low: float, high: float, width: float, canvas: Canvas) -> str:
    """Return the axis name, with any offset or scale that the tick labels leave out."""
    return _x_ticks(axis, low, high, width, canvas)[1]


def name_lines(name: str, room: float, canvas: Canvas) -> tuple[tuple[str, int], ...]:
    """Return each line of an axis name with its size. It wraps on slides, shrinks on screen."""
    size = canvas.text_size(name, room)
    return tuple((line, size) for line in folded(name, size, room, canvas.style.name_lines))


def title_size(canvas: Canvas) -> int:
    return round(canvas.text * 1.12)


def heading_lines(title: str, subtitle: str, width: float, canvas: Canvas) -> int:
    room = width + canvas.style.overhang * canvas.text
    beside = text_width(title, title_size(canvas), bold=True) + 0.55 * title_size(canvas)
    if canvas.style.live or beside + text_width(subtitle, canvas.text) <= room:
        return 1
    return sum(map(len, _stacked_heading(title, subtitle, room, canvas)))


def heading_height(lines: int, canvas: Canvas) -> float:
    return canvas.text * (canvas.style.heading + _HEADING_LINE * (lines - 1) if lines else 0.3)


@lru_cache(maxsize=64)
def heading(
    title: str, subtitle: str, underlined: bool, box: Box, canvas: Canvas
) -> tuple[Mark, ...]:
    """Draw a title, with the subtitle beside it, or under it if the box has several lines."""
    theme, size, subtitle_size = canvas.theme, title_size(canvas), canvas.text
    y, width = (
        box.y + 0.425 * canvas.style.heading * subtitle_size,
        box.width + canvas.style.overhang * subtitle_size,
    )
    if box.height > 2.5 * subtitle_size:
        titles, subtitles = _stacked_heading(title, subtitle, width, canvas)
        lines = [(line, theme.ink, size, True) for line in titles]
        lines += [(line, theme.muted, subtitle_size, False) for line in subtitles]
        return tuple(
            Text(
                box.x, y + index * _HEADING_LINE * subtitle_size, line, colour, line_size, bold=bold
            )
            for index, (line, colour, line_size, bold) in enumerate(lines)
        )
    if canvas.style.live:
        size = shrunk(f"{title} {subtitle}", size, width, bold=True)
        subtitle_size = min(subtitle_size, size)
    title_mark = Text(box.x, y, elided(title, size, width, True), theme.ink, size, bold=True)
    x = box.x + title_mark.width + 0.55 * size
    marks: list[Mark] = [title_mark]
    if subtitle and (room := box.x + width - x + 0.01) > min(
        2 * subtitle_size, text_width(subtitle, subtitle_size)
    ):
        marks.append(Text(x, y, elided(subtitle, subtitle_size, room), theme.muted, subtitle_size))
    if underlined:
        line = np.array(
            [[box.x + 1, y + 0.72 * size], [box.x + title_mark.width - 1, y + 0.72 * size]]
        )
        marks.append(Curves([line], theme.accent, 2 * canvas.stroke))
    return tuple(marks)


@lru_cache(maxsize=64)
def frame(box: Box, canvas: Canvas) -> tuple[Mark, ...]:
    outline = rectangle(box.x - 0.5, box.x + box.width + 0.5, box.y - 0.5, box.y + box.height + 0.5)
    return (Curves([outline], canvas.theme.muted, 1, role="frame"),)


@lru_cache(maxsize=64)
def x_axis(
    axis: Axis,
    low: float,
    high: float,
    labelled: bool,
    box: Box,
    name_box: Box | None,
    canvas: Canvas,
) -> tuple[Mark, ...]:
    """Draw an x axis. Its name is centred under `name_box`, which may span several plots."""
    em, size, base, muted = canvas.text, canvas.small_text, box.y + box.height, canvas.theme.muted
    ticks, name = _x_ticks(axis, low, high, box.width, canvas)
    tick_xs = [box.x + (value - low) / (high - low) * box.width for value, _ in ticks]
    strokes = [np.array([[x, base + 1], [x, base + 0.3 * size]]) for x in tick_xs]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    if not labelled:
        return tuple(marks)
    overhang = (canvas.style.gap - 0.6) * em
    previous_x, label_y = -np.inf, base + (canvas.style.tick_line - 0.6) * em
    if axis.ticks is not None and len(tick_xs) > 1:  # names, which must not run into each other
        room = min(np.diff(tick_xs)) - 0.3 * em
        ticks = [(value, abridged(label, size, room)) for value, label in ticks]
    for x, (_, label) in zip(tick_xs, ticks, strict=True):
        text = Text(x, label_y, label, muted, size, align=0.5)
        # A label that reached far past the plot would overlap the next plot's labels.
        inside = min(x - box.x, box.x + box.width - x) + overhang >= text.width / 2
        if inside and (axis.ticks is not None or abs(x - previous_x) > text.width + 0.3 * em):
            marks.append(text)
            previous_x = x
    if name_box:
        x, ink = name_box.x + name_box.width / 2, canvas.theme.ink
        marks += [
            Text(
                x, label_y + (1.12 + index * NAME_LINE) * em, line, ink, line_size, 0.5, role="axis"
            )
            for index, (line, line_size) in enumerate(name_lines(name, name_box.width, canvas))
        ]
    return tuple(marks)


@lru_cache(maxsize=64)
def y_axis(
    axis: Axis,
    low: float,
    high: float,
    labelled: bool,
    box: Box,
    name_box: Box | None,
    canvas: Canvas,
) -> tuple[Mark, ...]:
    """Draw a y axis. Its name is centred beside `name_box`, which may span several plots."""
    em, size, muted = canvas.text, canvas.small_text, canvas.theme.muted
    ticks, name = _y_ticks(axis, low, high, box.height, canvas)
    tick_ys = [box.y + (high - value) / (high - low) * box.height for value, _ in ticks]
    strokes = [np.array([[box.x - 1, y], [box.x - 0.3 * size, y]]) for y in tick_ys]
    marks: list[Mark] = [Curves(strokes, muted, 1)]
    if not labelled:
        return tuple(marks)
    labels = [
        Text(box.x - 0.45 * em, y, elided(label, size, canvas.width / 4), muted, size, 1)
        for y, (_, label) in zip(tick_ys, ticks, strict=True)
    ]
    marks += labels
    x = box.x - max((label.width for label in labels), default=0)
    for value, line in axis.parts:
        position = x - NAME_LINE * em, box.y + (high - value) / (high - low) * box.height
        marks.append(Text(*position, line, canvas.theme.ink, em, 0.5, upright=True, role="axis"))
    if name_box is None:
        return tuple(marks)
    y = name_box.y + name_box.height / 2
    for line, line_size in reversed(_y_name(name, name_box.height, canvas)):
        x -= NAME_LINE * em
        marks.append(Text(x, y, line, canvas.theme.ink, line_size, 0.5, upright=True, role="axis"))
    return tuple(marks)


def _stacked_heading(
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
    # An axis with only one or two numbers is hard to read, so closer ticks are tried as well.
    for count in range(most, most + most // 2 + 2):
        ticks, suffix = round_ticks(low, high, count)
        # A tick at the very edge may lose its label.
        inner = sum(0.03 < (value - low) / (high - low) < 0.97 for value, _ in ticks)
        if inner >= (3 if most >= 4 else 2):
            break
    return ticks, axis.name + suffix
