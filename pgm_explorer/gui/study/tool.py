"""The Probe tool."""

from dataclasses import replace

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.study.places import pin_near
from pgm_explorer.gui.gestures import Drag, Gesture, Pointer
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.tools import Tool, grab_handle
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.study_edits import change_study, place_slice


def _press(session: Session, pointer: Pointer) -> Gesture:
    if gesture := grab_handle(session, pointer):
        return gesture
    start = pointer.position

    def pinned(scene: Scene, position: Floats) -> Scene:
        """The tab goes on describing the pane that the pointer was in."""
        scene = replace(scene, selected=pointer.model)
        return change_study(pin_near(scene, position), probe_view="rule")

    def click(session: Session, _: Pointer) -> None:
        session.edit("Pin probe", lambda scene: pinned(scene, start))

    if session.scene.study.probe_view == "slice":
        return Drag(
            session, pointer, "Draw slice", start, lambda s, to: place_slice(s, start, to), click
        )
    return Drag(session, pointer, "Pin probe", start, pinned, click)


PROBE = Tool(
    "probe",
    "Probe",
    "B",
    "Hover to see Bayes' rule at a point, and click to pin it. While the slice shows, drag to "
    "draw its line.",
    _press,
)
