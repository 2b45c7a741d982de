"""Fitting text to a width, and placing it inside a plot."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import END_ISOLATE, ISOLATE, isolated, printable
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle


def elided(text: str, size: float, room: float, bold: bool = False) -> str:
    """Return one `isolated` line, cut short with an ellipsis if it is wider than `room`."""
    text = _cut(text, size, room, bold)
    n_unclosed = text.count(ISOLATE) - text.count(END_ISOLATE)
    return isolated(text + END_ISOLATE * n_unclosed)


def _cut(text: str, size: float, room: float, bold: bool = False) -> str:
    text = printable(text[:500])
    if text_width(text, size, bold) <= room:
        return text
    remaining = room - text_width("…", size, bold)
    for index, character in enumerate(text):
        remaining -= text_width(character, size, bold)
        if remaining < 0:
            return text[:index].rstrip() + "…"
    return text


def abridged(text: str, size: float, room: float) -> str:
    """Shorten text in the middle, because the end is often all that tells names apart."""
    text = printable(text)
    if text_width(text, size) <= room:
        return text
    end = _cut(text[::-1], size, room * 0.4 + size).removesuffix("…")[::-1]
    return _cut(text, size, room - text_width(end, size)) + end


def wrapped(pieces: Iterable[str], size: float, room: float, glue: str = " ") -> list[str]:
    """Join the pieces into lines no wider than `room`, breaking only between pieces."""
    lines: list[str] = []
    for piece in pieces:
        if lines and text_width(lines[-1] + glue + piece, size) <= room:
            lines[-1] += glue + piece
        else:
            lines.append(piece)
    return lines


@lru_cache(maxsize=256)
def folded(text: str, size: float, room: float, most: int, bold: bool = False) -> tuple[str, ...]:
    """Wrap text between words into at most `most` lines, cutting the last short if needed."""
    lines: list[str] = []
    rest = printable(text[:500])
    while len(lines) < most - 1 and text_width(rest, size, bold) > room:
        widths = accumulate(text_width(character, size, bold) for character in rest)
        fitting = rest[: max(sum(width <= room for width in widths), 1)]
        ends_at_space = rest[len(fitting) :].startswith(" ")
        # Chinese and column_names have no spaces, and break where the room ends.
        line = fitting if ends_at_space else fitting.rpartition(" ")[0] or fitting
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return (*lines, elided(rest, size, room, bold)) if rest else tuple(lines)


def plated(
    labels: Sequence[tuple[str, Floats]],
    viewport: Viewport,
    canvas: Canvas,
    size: int,
    role: str = "label",
) -> list[Mark]:
    """Draw labels centred on these pixels and inside the plot, on backgrounds for legibility."""
    if not labels:
        return []
    halves = np.array([[text_width(label, size) / 2 + 2, 0.6 * size] for label, _ in labels])
    pixels = np.maximum([pixel for _, pixel in labels], halves)
    middles = np.minimum(pixels, (viewport.width, viewport.height) - halves)
    plates = viewport.to_data(middles[:, None] + halves[:, None] * rectangle(-1, 1, -1, 1))
    texts = (
        Text(x, y, label, canvas.theme.ink, size, 0.5, role=role)
        for (label, _), (x, y) in zip(labels, viewport.to_data(middles).tolist(), strict=True)
    )
    return [Shapes(list(plates), canvas.theme.background, 0.8, role), *texts]


def notice(text: str, canvas: Canvas) -> Chart:
    """Return a chart that shows only a message saying what it lacks."""
    return Chart(
        [Panel("notice", lambda viewport: centred_lines(text, viewport, canvas))], lacks=text
    )


def centred_lines(text: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw a sentence in the middle of a plot."""
    lines = wrapped(text.split(), canvas.text, viewport.width * 0.9)
    rows = (np.arange(len(lines)) - (len(lines) - 1) / 2) * canvas.text * 1.4 + viewport.height / 2
    positions = viewport.to_data(np.column_stack([np.full(len(lines), viewport.width / 2), rows]))
    return [
        Text(x, y, line, canvas.theme.muted, canvas.text, align=0.5)
        for (x, y), line in zip(positions.tolist(), lines, strict=True)
    ]
