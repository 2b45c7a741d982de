"""The notes on the picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Lettering, Mark, Shapes, Text, arrow, rectangle
from pgm_explorer.figures.panes.points import drawn_positions
from pgm_explorer.figures.plotting.text import folded
from pgm_explorer.figures.typesetting.mixed import MixedLine
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.annotations import MOST_LETTERS, STEP_NAMES, Annotation


@dataclass(frozen=True, eq=False)
class Placed:
    """A note in one plot, in its pixels."""

    index: int
    anchor: Floats
    middle: Floats
    half: Floats  # of its plate
    lines: Sequence[MixedLine]


def placed_notes(analysis: Analysis, view: Viewport, canvas: Canvas) -> list[Placed]:
    """Those that show. One whose anchor is in view keeps its text in view too."""
    scene, em, found = analysis.scene, canvas.text, []
    size, reached = np.array([view.width, view.height]), scene.layers.step
    for index, note in enumerate(scene.annotations):
        due = reached is None or STEP_NAMES.index(note.step) <= reached
        if (
            not due
            or (anchor := anchor_of(analysis, note)) is None
            or not view.bounds.holds(anchor[None])[0]
        ):
            continue
        text, room = note.text[:MOST_LETTERS], min(view.width - em, 22 * em)
        rows = [text] if note.typeset and "$" in text else folded(text, em, room, 6)
        lines = [MixedLine.of(row, note.typeset) for row in rows]
        half = np.array(
            [
                max((line.width(em) for line in lines), default=0) / 2 + 0.25 * em,
                0.65 * em * max(len(lines), 1),
            ]
        )
        tip, middle = view.to_pixels(np.array([anchor, anchor + note.offset]))
        found.append(
            Placed(
                index, tip, np.minimum(np.maximum(middle, half + 2), size - half - 2), half, lines
            )
        )
    return found


def anchor_of(analysis: Analysis, note: Annotation) -> Floats | None:
    """None if its point or its class has gone, or other axes show."""
    scene = analysis.scene
    if note.axes != scene.axes:
        return None
    if note.mean is not None:
        return (
            analysis.training.statistics.means[note.mean] if note.mean in analysis.present else None
        )
    if note.point is None:
        return np.array(note.at)
    rows = scene.points.take(np.array([note.point])).projected(scene.axes)
    return drawn_positions(analysis, rows)[0] if len(rows) else None


def annotation_marks(analysis: Analysis, view: Viewport, canvas: Canvas) -> list[Mark]:
    theme, em, arrows, texts = canvas.theme, canvas.text, list[Mark](), list[Mark]()
    for placed in placed_notes(analysis, view, canvas):
        note, (x, y), (across, up) = (
            analysis.scene.annotations[placed.index],
            placed.middle,
            placed.half,
        )
        way = placed.anchor - placed.middle
        # It starts at the edge of the plate, and stops short of a marker.
        start = 1 / max(np.abs(way / placed.half).max(), 1e-9) * bool(placed.lines)
        stop = 1 - 9 * canvas.stroke * (note.point is not None or note.mean is not None) / max(
            np.hypot(*way), 1
        )
        if note.arrow and start < stop:
            tail, tip = view.to_data(placed.middle + np.outer([start, stop], way))
            arrows += arrow(tail, tip, view, theme.ink, 1.8 * canvas.stroke, "note")
        if placed.lines:
            plate = view.to_data(rectangle(x - across, x + across, y - up, y + up))
            texts.append(Shapes([plate], theme.background, 0.88, "note"))
        for row, line in enumerate(placed.lines):
            marks = line.marks(
                x - line.width(em) / 2, y - up + (row + 0.5) * 1.3 * em, em, theme.ink, "note"
            )
            texts += [_in_data(mark, view) for mark in marks]
    return arrows + texts


def _in_data(mark: Mark, view: Viewport) -> Mark:
    """A text or a formula that was set in the plot's own units."""
    if isinstance(mark, Shapes) and isinstance(letters := mark.polygons, Lettering):
        x, y = view.to_data(np.array([letters.x, letters.y])).tolist()
        return replace(mark, polygons=Lettering(x, y, letters.stamps))
    assert isinstance(mark, Text)
    x, y = view.to_data(np.array([mark.x, mark.y])).tolist()
    return replace(mark, x=x, y=y)
