"""The tools, each of which decides what a press in a pane begins."""

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.figures.panes.chart import handles
from pgm_explorer.figures.panes.layers.labels import MEAN_SIZE
from pgm_explorer.figures.panes.layers.points import drawn_positions, point_size
from pgm_explorer.gui.panes.gestures import Aim, Drag, Erase, Pan, Spray
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Gesture, Pointer, Tool
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.edits.points import add_points, move_class, move_point, remove_points
from pgm_explorer.scene.edits.view import keep_in_view
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

_SLACK = 3  # pixels by which a press may miss


def grab_handle(session: Session, pointer: Pointer) -> Gesture | None:
    offered = handles(session.analysis) if session.scene.shown_as == "flat" else []
    index = _nearest(pointer, np.array([h.position for h in offered]), 7 * session.canvas.stroke)
    if index is None:
        return None
    handle = offered[index]
    return Drag(session, pointer, handle.label, handle.position, handle.moved)


def point_under(session: Session, pointer: Pointer) -> Rows | None:
    """Return the row of the point that a press here would pick up, if any."""
    if not session.analysis.scene.layers.points or session.scene.plane.has_categories:
        return None
    analysis = session.analysis
    cloud = analysis.cloud
    index = _nearest(pointer, drawn_positions(analysis), point_size(analysis, session.canvas) / 2)
    return None if index is None else cloud[index : index + 1]


def mean_under(session: Session, pointer: Pointer) -> int | None:
    analysis = session.analysis
    fit = analysis.fit(pointer.model)
    if analysis.scene.shows_em or not (
        analysis.scene.layers.means and fit and (parts := fit.components)
    ):
        return None
    shown = np.isin(parts.labels, analysis.present)
    index = _nearest(pointer, parts.means[shown], MEAN_SIZE * session.canvas.stroke / 2)
    return None if index is None else int(parts.labels[shown][index])


def delete_point(session: Session, pointer: Pointer) -> None:
    if point := point_under(session, pointer):
        session.edit("Delete point", lambda scene: remove_points(scene, point.ids))


def _add_point(session: Session, pointer: Pointer) -> None:
    def added(scene: Scene) -> Scene:
        if is_given(scene.study):  # a stray click would replace the whole picture with one point's
            raise InputError(
                "The classes are defined by μ and Σ. To add points, draw a sample or use Spray."
            )
        scene = add_points(scene, scene.on_grid(pointer.position[None]), session.active_class)
        return keep_in_view(scene, pointer.position[None], pointer.viewport.bounds)

    session.edit("Add point", added)


def _press_point(session: Session, pointer: Pointer) -> Gesture:
    if gesture := grab_handle(session, pointer):
        return gesture
    point = point_under(session, pointer)
    label = None if session.analysis.given else mean_under(session, pointer)
    # In large data some point always lies under the mean, so the mean takes precedence.
    if point and not (label is not None and session.scene.points.large):
        label, point_id = int(point.labels[0]), int(point.ids[0])
        if not pointer.shift or label == UNLABELLED:
            session.lifted = point_id
            session.redraw()
            return Drag(
                session,
                pointer,
                "Move point",
                point.values[0],
                lambda scene, position: move_point(scene, point_id, position),
            )
    if label is None and session.scene.shown_as == "projection":
        return Aim(session, pointer)
    if label is None:
        return Pan(session, pointer, click=_add_point)

    anchor = session.scene.on_grid(pointer.position)

    def moved(scene: Scene, position: Floats) -> Scene:
        return move_class(scene, label, position - anchor)

    return Drag(session, pointer, "Move class", anchor, moved, None if point else _add_point)


def _nearest(pointer: Pointer, positions: Floats, radius: float) -> int | None:
    if not len(positions):
        return None
    distances = pointer.distances(positions)
    return int(distances.argmin()) if distances.min() <= radius + _SLACK else None


TOOLS = (
    Tool(
        "point",
        "Point",
        "P",
        "Click to add a point to {}. Drag a point, a mean or the background. "
        "Right-click deletes, and the wheel zooms.",
        _press_point,
    ),
    Tool("spray", "Spray", "S", "Drag to spray points of {}.", Spray, brush=True),
    Tool("erase", "Erase", "E", "Drag to erase the points under the circle.", Erase, brush=True),
)
