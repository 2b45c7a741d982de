"""The notes that the user places on the panes."""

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
class PlacedNote:
    """A note laid out in one plot. Positions and sizes are in the plot's pixels."""

    index: int  # among the scene's annotations
    anchor: Floats
    middle: Floats
    half_size: Floats  # of the plate behind the text
    lines: Sequence[MixedLine]


def placed_notes(analysis: Analysis, view: Viewport, canvas: Canvas) -> list[PlacedNote]:
    """Lay out the notes whose anchors are in view, keeping their text in view too."""
    scene, em = analysis.scene, canvas.text
    plot_size = np.array([view.width, view.height])
    max_width = min(view.width - em, 22 * em)
    notes = []
    for index, note in enumerate(scene.annotations):
        if scene.layers.step is not None and STEP_NAMES.index(note.step) > scene.layers.step:
            continue
        anchor = _anchor(analysis, note)
        if anchor is None or not view.bounds.holds(anchor[None])[0]:
            continue
        text = note.text[:MOST_LETTERS]
        rows = [text] if note.typeset and "$" in text else folded(text, em, max_width, 6)
        lines = [MixedLine.of(row, note.typeset) for row in rows]
        width = max((line.width(em) for line in lines), default=0)
        half_size = np.array([width / 2 + 0.25 * em, 0.65 * em * max(len(lines), 1)])
        tip, middle = view.to_pixels(np.array([anchor, anchor + note.offset]))
        middle = middle.clip(half_size + 2, plot_size - half_size - 2)
        notes.append(PlacedNote(index, tip, middle, half_size, lines))
    return notes


def _anchor(analysis: Analysis, note: Annotation) -> Floats | None:
    """Return what a note points at, or None if that is gone or belongs to other axes."""
    scene = analysis.scene
    if note.axes != scene.axes:
        return None
    if note.mean is not None:
        means = analysis.training.statistics.means
        return means[note.mean] if note.mean in analysis.present else None
    if note.point is None:
        return np.array(note.at)
    rows = scene.points.take(np.array([note.point])).projected(scene.axes)
    return drawn_positions(analysis, rows)[0] if len(rows) else None


def annotation_marks(analysis: Analysis, view: Viewport, canvas: Canvas) -> list[Mark]:
    arrows: list[Mark] = []
    texts: list[Mark] = []
    for placed in placed_notes(analysis, view, canvas):
        note = analysis.scene.annotations[placed.index]
        if note.arrow:
            arrows += _arrow_marks(note, placed, view, canvas)
        if placed.lines:
            texts += _text_marks(placed, view, canvas)
    return arrows + texts


def _arrow_marks(
    note: Annotation, placed: PlacedNote, view: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw an arrow that starts at the edge of the plate and stops short of any marker."""
    shaft = placed.anchor - placed.middle
    points_at_marker = note.point is not None or note.mean is not None
    # Both ends are shares of the shaft's length.
    start = 1 / max(np.abs(shaft / placed.half_size).max(), 1e-9) if placed.lines else 0
    stop = 1 - 9 * canvas.stroke / max(np.hypot(*shaft), 1) if points_at_marker else 1
    if start >= stop:
        return []
    tail, tip = view.to_data(placed.middle + np.outer([start, stop], shaft))
    return arrow(tail, tip, view, canvas.theme.ink, 1.8 * canvas.stroke, "note")


def _text_marks(placed: PlacedNote, view: Viewport, canvas: Canvas) -> list[Mark]:
    theme, em = canvas.theme, canvas.text
    left, top = placed.middle - placed.half_size
    right, bottom = placed.middle + placed.half_size
    plate = view.to_data(rectangle(left, right, top, bottom))
    marks: list[Mark] = [Shapes([plate], theme.background, 0.88, "note")]
    for row, line in enumerate(placed.lines):
        x, y = placed.middle[0] - line.width(em) / 2, top + (row + 0.5) * 1.3 * em
        marks += [_in_data(mark, view) for mark in line.marks(x, y, em, theme.ink, "note")]
    return marks


def _in_data(mark: Mark, view: Viewport) -> Mark:
    """Convert the position of a text or a formula from pixels to data coordinates."""
    if isinstance(mark, Shapes) and isinstance(letters := mark.polygons, Lettering):
        x, y = view.to_data(np.array([letters.x, letters.y])).tolist()
        return replace(mark, polygons=Lettering(x, y, letters.stamps))
    assert isinstance(mark, Text)
    x, y = view.to_data(np.array([mark.x, mark.y])).tolist()
    return replace(mark, x=x, y=y)
