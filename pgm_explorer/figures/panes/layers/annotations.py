"""The notes that the user places on the panes and on other charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Lettering, Mark, Shapes, Text, arrow, rectangle
from pgm_explorer.figures.panes.layers.points import drawn_positions
from pgm_explorer.figures.plotting.text import folded
from pgm_explorer.figures.text_slide import MOST_LETTERS
from pgm_explorer.figures.typesetting.mixed import MixedLine
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.annotations import STEP_NAMES, Annotation
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_SLIDE_WIDTH = 960  # in points
NOTE_ARROW_WIDTH, MARKER_GAP = 1.8, 9  # an arrow stops this far short of a marker


@dataclass(frozen=True, eq=False)
class PlacedNote:
    """A note that has been laid out. Positions and sizes are in canvas units."""

    index: int  # among the scene's annotations
    note: Annotation
    anchor: Floats
    middle: Floats
    half_size: Floats  # of the plate behind the text
    lines: Sequence[MixedLine]
    size: int  # of the text

    def holds(self, pixel: Floats) -> bool:
        return bool((np.abs(pixel - self.middle) <= self.half_size + 4).all())


def pane_plot(scene: Scene, model: str) -> str:
    """Return the `plot` of a note on this model's pane. The pane of all models has its own."""
    compared = scene.layers.compared and scene.plane.kind == "plane"
    return "compared" if compared else f"pane-{model}"


def pane_notes(analysis: Analysis, model: str, view: Viewport, canvas: Canvas) -> list[PlacedNote]:
    """Lay out a pane's notes whose anchors are in view, in the plot's own units."""
    scene, notes = analysis.scene, []
    for index, note in enumerate(scene.annotations):
        if note.chart or note.plot not in ("", pane_plot(scene, model)):
            continue
        if scene.layers.step is not None and STEP_NAMES.index(note.step) > scene.layers.step:
            continue
        anchor = note_anchor(analysis, note)
        if anchor is not None and view.bounds.holds(anchor[None])[0]:
            ends = view.to_pixels(np.array([anchor, anchor + note.offset]))
            notes.append(_placed(scene, index, ends, (view.width, view.height), canvas))
    return notes


def chart_notes(scene: Scene, chart: str, figure: Figure) -> list[PlacedNote]:
    """Lay out the notes on a chart other than the panes. They appear with its last step."""
    boxes, canvas, notes = {plot.key: plot.box for plot in figure.plots}, figure.canvas, []
    for index, note in enumerate(scene.annotations):
        if note.chart == chart and note.plot in boxes and scene.layers.step is None:
            box, anchor = boxes[note.plot], np.array(note.at)
            ends = np.array([anchor, anchor + note.offset]) * box[2:] + box[:2]
            notes.append(_placed(scene, index, ends, (canvas.width, canvas.height), canvas))
    return notes


def annotation_marks(analysis: Analysis, model: str, view: Viewport, canvas: Canvas) -> list[Mark]:
    return note_marks(pane_notes(analysis, model, view, canvas), view, canvas)


def with_chart_notes(figure: Figure, scene: Scene, chart: str) -> Figure:
    marks = note_marks(chart_notes(scene, chart, figure), page_view(figure.canvas), figure.canvas)
    return replace(figure, captions=(*figure.captions, *marks))


def page_view(canvas: Canvas) -> Viewport:
    """Return the viewport in which data coordinates are the canvas's own units."""
    return Viewport(Bounds(0, canvas.width, canvas.height, 0), canvas.width, canvas.height)


def note_marks(notes: Sequence[PlacedNote], view: Viewport, canvas: Canvas) -> list[Mark]:
    arrows = [
        mark for note in notes if note.note.arrow for mark in _arrow_marks(note, view, canvas)
    ]
    return arrows + [
        mark for note in notes if note.lines for mark in _text_marks(note, view, canvas)
    ]


def _placed(
    scene: Scene, index: int, ends: Floats, room: tuple[float, float], canvas: Canvas
) -> PlacedNote:
    """Lay out a note between its anchor and its middle, keeping its text within the `room`."""
    note, size = scene.annotations[index], canvas.text
    if canvas.style.live:  # it takes the share of the picture that it will take on the slide
        size = max(round(scene.slide.text_size * canvas.width / _SLIDE_WIDTH), 8)
    text, max_width = note.text[:MOST_LETTERS], min(room[0] - size, 22 * size)
    rows = [text] if note.typeset and "$" in text else folded(text, size, max_width, 6)
    lines = [MixedLine.of(row, note.typeset) for row in rows]
    width = max((line.width(size) for line in lines), default=0)
    half_size = np.array([width / 2 + 0.25 * size, 0.65 * size * max(len(lines), 1)])
    middle = ends[1].clip(half_size + 2, room - half_size - 2)
    return PlacedNote(index, note, ends[0], middle, half_size, lines, size)


def note_anchor(analysis: Analysis, note: Annotation) -> Floats | None:
    """Return what a note points at, or None if that is gone or belongs to other axes."""
    scene = analysis.scene
    if note.axes != scene.axes:
        return None
    if note.mean is not None:
        means = analysis.training.statistics.means
        return means[note.mean] if note.mean in analysis.present else None
    if note.point is None:
        return np.array(note.at)
    rows = scene.study.points.take(np.array([note.point])).projected(scene.axes)
    return drawn_positions(analysis, rows)[0] if len(rows) else None


def _arrow_marks(placed: PlacedNote, view: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw an arrow that starts at the edge of the plate and stops short of any marker."""
    shaft = placed.anchor - placed.middle
    points_at_marker = placed.note.point is not None or placed.note.mean is not None
    # Both ends are shares of the shaft's length.
    start = 1 / max(np.abs(shaft / placed.half_size).max(), 1e-9) if placed.lines else 0
    stop = 1 - MARKER_GAP * canvas.stroke / max(np.hypot(*shaft), 1) if points_at_marker else 1
    if start >= stop:
        return []
    tail, tip = view.to_data(placed.middle + np.outer([start, stop], shaft))
    return arrow(tail, tip, view, canvas.theme.ink, NOTE_ARROW_WIDTH * canvas.stroke, "note")


def _text_marks(placed: PlacedNote, view: Viewport, canvas: Canvas) -> list[Mark]:
    theme, em = canvas.theme, placed.size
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
