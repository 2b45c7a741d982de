"""The gesture that makes a note or moves one, on a pane or on a slide's chart."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Box
from pgm_explorer.figures.panes.layers.annotations import chart_notes, pane_notes, pane_plot
from pgm_explorer.gui.panes.tools import mean_under, point_under
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Gesture, Pointer
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.edits.annotations import add_annotation, change_annotation
from pgm_explorer.scene.edits.view import keep_in_view
from pgm_explorer.scene.state import Scene

_CLICK = 6  # pixels that a press may move and still be a click
_NEAR = np.array([[-5, 0], [5, 0], [0, -5], [0, 5]])  # pixels around a press


class Place(Gesture):
    """It moves the note under the pointer, or else makes one. A click or a new note is edited."""

    def __init__(
        self, session: Session, start: Pointer, edit: Callable[[int, Hashable], None]
    ) -> None:
        super().__init__(session, start)
        self._open_editor, self._moved = edit, False
        self._index = note_under(session, start)
        self._note = (
            _new_note(session, start)
            if self._index is None
            else session.scene.annotations[self._index]
        )

    def move(self, pointer: Pointer) -> None:
        self._moved |= bool(np.hypot(*(pointer.pixel - self.start.pixel)) > _CLICK)
        if not self._moved:
            return
        note, shift = self._note, self._shift_to(pointer)
        if self._index is None:
            self._put("Add note", replace(note, offset=as_pair(shift), arrow=True), pointer)
        elif note.arrow or note.point is not None or note.mean is not None:
            self._put("Move note", replace(note, offset=as_pair(note.offset + shift)), pointer)
        else:
            self._put("Move note", replace(note, at=as_pair(note.at + shift)), pointer)

    def release(self, pointer: Pointer) -> None:
        if self._index is None:
            if not self._moved:
                self._put("Add note", self._note, pointer)
            if len(self.session.scene.annotations) > len(self.before.annotations):
                self._open_editor(len(self.before.annotations), self)
        elif not self._moved:
            self._open_editor(self._index, self)

    def _shift_to(self, pointer: Pointer) -> Floats:
        if not pointer.chart:
            return pointer.position - self.start.position
        box = next(plot.box for plot in pointer.figure.plots if plot.key == self._note.plot)
        return (pointer.position - self.start.position) / box[2:]

    def _put(self, label: str, note: Annotation, pointer: Pointer) -> None:
        def change(_: Scene) -> Scene:
            if self._index is None:
                scene = add_annotation(self.before, note)
            else:
                scene = change_annotation(self.before, self._index, **vars(note))
            if note.chart:
                return scene
            # A pane may show more than the slide does, which would then cut the note off.
            ends = np.array([self.start.position, pointer.position])
            return keep_in_view(scene, ends, pointer.viewport.bounds)

        self.edit(label, change)


def note_under(session: Session, pointer: Pointer) -> int | None:
    if pointer.chart:
        notes = chart_notes(session.scene, pointer.chart, pointer.figure)
    else:
        canvas = pointer.figure.canvas
        notes = pane_notes(session.analysis, pointer.model, pointer.viewport, canvas)
    return next((note.index for note in notes[::-1] if note.holds(pointer.pixel)), None)


def _new_note(session: Session, pointer: Pointer) -> Annotation:
    if pointer.chart:
        plot = min(pointer.figure.plots, key=lambda plot: _distance(plot.box, pointer.pixel))
        at = as_pair((pointer.pixel - plot.box[:2]) / plot.box[2:])
        return Annotation(at=at, plot=plot.key, chart=pointer.chart)
    note = Annotation(at=as_pair(pointer.position), plot=pane_plot(session.scene, pointer.model))
    if pointer.shift or _is_on_boundary(session.analysis, pointer):
        return note
    # A label stands a little above its marker.
    above = 0.0, float(1.8 * session.canvas.text * pointer.viewport.pixel[1])
    if (label := mean_under(session, pointer)) is not None:
        return replace(note, mean=label, offset=above)
    if point := point_under(session, pointer):
        return replace(note, point=int(point.ids[0]), offset=above)
    return note


def _is_on_boundary(analysis: Analysis, pointer: Pointer) -> bool:
    scene, fit = analysis.scene, analysis.fit(pointer.model)
    if not (fit and scene.layers.boundary and scene.plane.kind == "plane"):
        return False
    scores = fit.scores(pointer.viewport.to_data(pointer.pixel + _NEAR)) + analysis.bias
    return len(np.unique(scores.argmax(axis=1))) > 1


def _distance(box: Box, pixel: Floats) -> float:
    corner = np.array(box[:2])
    return float(np.hypot(*(pixel - pixel.clip(corner, corner + box[2:]))))
