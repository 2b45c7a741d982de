"""The Note tool, which puts text and arrows on the picture."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from pgm_explorer.figures.panes.annotations import placed_notes
from pgm_explorer.gui.panes.tools import mean_under, point_under
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.gui.window.tools import Gesture, Pointer, Tool
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.edits.annotations import (
    add_annotation,
    change_annotation,
    remove_annotation,
)

if TYPE_CHECKING:
    from pgm_explorer.gui.features.annotations.editor import NoteEditor

_HINT = (
    "Click to write a note, or drag from what it is about for an arrow. On a point or a mean it "
    "follows that. Drag a note to move it, and right-click to delete it."
)
_CLICK = 6  # pixels that a press may move and still be a click


def install(window: MainWindow) -> None:
    session = window.session

    @cache
    def editor() -> "NoteEditor":
        from pgm_explorer.gui.features.annotations.editor import NoteEditor

        return NoteEditor(session, window.panes)

    def press(session: Session, pointer: Pointer) -> Gesture:
        if session.scene.shown_as != "flat":
            session.refuse("Notes go on the flat view.")
            return Gesture(session, pointer)
        return _Place(session, pointer, editor().edit)

    def delete(session: Session, pointer: Pointer) -> None:
        if (index := _note_under(session, pointer)) is not None:
            session.edit("Delete note", lambda scene: remove_annotation(scene, index))

    window.add_tool(Tool("note", "Note", "T", _HINT, press, delete))


class _Place(Gesture):
    """It moves the note under the pointer, or else makes one. A click or a new note is edited."""

    def __init__(
        self, session: Session, start: Pointer, edit: Callable[[int, Hashable], None]
    ) -> None:
        super().__init__(session, start)
        self._open_editor, self._moved = edit, False
        self._index = _note_under(session, start)
        self._note = (
            _anchored(session, start)
            if self._index is None
            else session.scene.annotations[self._index]
        )

    def move(self, pointer: Pointer) -> None:
        self._moved |= bool(np.hypot(*(pointer.pixel - self.start.pixel)) > _CLICK)
        if not self._moved:
            return
        note, shift = self._note, pointer.position - self.start.position
        if self._index is None:
            note = replace(note, offset=as_pair(shift), arrow=True)
            self.edit("Add note", lambda _: add_annotation(self.before, note))
            return
        index, free = self._index, not note.arrow and note.point is None and note.mean is None
        changes = (
            {"at": as_pair(note.at + shift)} if free else {"offset": as_pair(note.offset + shift)}
        )
        self.edit("Move note", lambda _: change_annotation(self.before, index, **changes))

    def release(self, pointer: Pointer) -> None:
        if self._index is None:
            if not self._moved:
                self.edit("Add note", lambda scene: add_annotation(scene, self._note))
            if len(self.session.scene.annotations) > len(self.before.annotations):
                self._open_editor(len(self.before.annotations), self)
        elif not self._moved:
            self._open_editor(self._index, self)


def _anchored(session: Session, pointer: Pointer) -> Annotation:
    """Return a new note at the pointer, with its label a little above the marker."""
    above = 0.0, float(1.4 * session.canvas.text * pointer.viewport.pixel[1])
    if (label := mean_under(session, pointer)) is not None:
        return Annotation(mean=label, offset=above)
    if point := point_under(session, pointer):
        return Annotation(point=int(point.ids[0]), offset=above)
    return Annotation(at=as_pair(pointer.position))


def _note_under(session: Session, pointer: Pointer) -> int | None:
    placed = placed_notes(session.analysis, pointer.viewport, session.canvas)
    under = (
        each
        for each in placed[::-1]
        if (np.abs(pointer.pixel - each.middle) <= each.half_size + 4).all()
    )
    return next((each.index for each in under), None)
