"""The Note tool, which puts text and arrows on the picture."""

from functools import cache
from typing import TYPE_CHECKING

from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.gui.window.tools import Gesture, Pointer, Tool
from pgm_explorer.scene.edits.annotations import remove_annotation

if TYPE_CHECKING:
    from pgm_explorer.gui.features.annotations.editor import NoteEditor

_HINT = (
    "Click to write a note, or drag from what it is about for an arrow. It follows a point or a "
    "mean, unless you hold Shift. Drag a note to move it, and right-click to delete it."
)


def install(window: MainWindow) -> None:
    session = window.session

    @cache
    def editor() -> "NoteEditor":
        from pgm_explorer.gui.features.annotations.editor import NoteEditor

        return NoteEditor(session, window.stack)

    def press(session: Session, pointer: Pointer) -> Gesture:
        from pgm_explorer.gui.features.annotations.placing import Place

        # A note on the panes would never appear on a slide that leaves them out.
        charts = session.scene.slide.charts
        unseen = charts and "panes" not in charts and not session.scratch
        if (session.scene.shown_as != "flat" or unseen) and not pointer.chart:
            window.commands.actions["preview-slide"].trigger()
            return Gesture(session, pointer)
        return Place(session, pointer, editor().edit)

    def delete(session: Session, pointer: Pointer) -> None:
        from pgm_explorer.gui.features.annotations.placing import note_under

        if (index := note_under(session, pointer)) is not None:
            session.edit("Delete note", lambda scene: remove_annotation(scene, index))

    window.add_tool(Tool("note", "Note", "T", _HINT, press, delete))
