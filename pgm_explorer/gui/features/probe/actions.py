"""The Probe tool, and the actions behind the Probe tab's buttons and menu entries."""

from pgm_explorer.base.arrays import Floats
from pgm_explorer.gui.panes.gestures import Drag
from pgm_explorer.gui.panes.tools import grab_handle
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.page_list import Pages
from pgm_explorer.gui.window.tools import Gesture, Pointer, Tool
from pgm_explorer.scene.edits.probe import pin_near, pin_probe, place_slice, reset_slice
from pgm_explorer.scene.readouts.probe import pinned_probe, probe_position
from pgm_explorer.scene.state import Scene

PROBE_PAGES: Pages = {
    "rule": ("Bayes' rule", "From priors and likelihoods to posteriors, at one point"),
    "slice": ("Slice", "The weighted densities and the posteriors along a line"),
    "factors": ("Factors", "Naive Bayes on all the chosen columns, multiplied out for one row"),
}
PIN_TIP = "Keep the probe where it is, or let it follow the pointer again"
RESET_SLICE_TIP = "Run the line through the first two means again"


def probe_pages(scene: Scene) -> list[str]:
    """Return the pages that suit the scene's columns."""
    if scene.plane.has_categories:
        return ["factors"]
    pages = ["rule"] if scene.axes.one_feature else ["rule", "slice"]
    return pages if scene.dataset.is_canvas else [*pages, "factors"]


def toggle_pin(session: Session) -> None:
    if pinned_probe(session.scene) is None:
        session.edit("Pin probe", lambda scene: pin_probe(scene, probe_position(session.analysis)))
    else:
        session.edit("Unpin probe", lambda scene: pin_probe(scene, None))


def slice_through_means(session: Session) -> None:
    session.edit("Reset slice", reset_slice)


def _press(session: Session, pointer: Pointer) -> Gesture:
    if gesture := grab_handle(session, pointer):
        return gesture
    start = pointer.position

    def pinned(scene: Scene, position: Floats) -> Scene:
        """Pin the probe, and select the pane under the pointer so that the tab stays on it."""
        return pin_near(scene, position).with_view(selected=pointer.model).with_tabs(probe="rule")

    def click(session: Session, _: Pointer) -> None:
        session.edit("Pin probe", lambda scene: pinned(scene, start))

    if session.scene.view.tabs.probe == "slice" and "slice" in probe_pages(session.scene):
        return Drag(
            session, pointer, "Draw slice", start, lambda s, to: place_slice(s, start, to), click
        )
    return Drag(session, pointer, "Pin probe", start, pinned, click)


PROBE = Tool(
    "probe",
    "Probe",
    "O",
    "Hover to see Bayes' rule at a point, and click to pin it. While the slice shows, drag to "
    "draw its line.",
    _press,
)
