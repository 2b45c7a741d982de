"""Edits of the points."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.data.points import UNLABELLED, Points, Rows
from pgm_explorer.scene.data.texts import TextColumn
from pgm_explorer.scene.edits.rows import blank_rows, delete_rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def add_points(scene: Scene, positions: Floats, labels: Integers | int) -> Scene:
    """Add points in the plane. In a wider table, their other columns are missing."""
    require_editable(scene)
    scene, values = blank_rows(scene, len(positions))
    if scene.dataset.is_canvas and scene.axes.one_feature:
        values[:, scene.axes.y] = 0  # so that the points still show when y is plotted again
    values[:, scene.axes.columns] = _in_range(positions)[:, : len(scene.axes.columns)]
    grown = scene.with_data(points=scene.points.added(values, np.broadcast_to(labels, len(values))))
    added = grown.points.take(np.arange(scene.points.next_id, grown.points.next_id))
    if len(added) and not added.kept.any():
        raise InputError("The filter would hide a new point here. Remove the filter to add points.")
    if scene.dataset.class_formula and len(added) and (added.labels == UNLABELLED).all():
        raise InputError(
            "A new point would have no class, because the classes are computed from other columns. "
            "Add a row in the Data tab instead."
        )
    return grown


def move_point(scene: Scene, point: int, position: Floats) -> Scene:
    require_editable(scene)
    return scene.with_data(points=scene.points.moved(point, scene.axes, _in_range(position)))


def move_class(scene: Scene, label: int, shift: Floats) -> Scene:
    require_editable(scene)
    return scene.with_data(points=scene.points.class_moved(label, scene.axes, _in_range(shift)))


def remove_points(scene: Scene, ids: Integers) -> Scene:
    require_editable(scene)
    return delete_rows(scene, np.sort(ids))


def erase(scene: Scene, centres: Floats, radius: Floats, progress: Progress = unwatched) -> Scene:
    """Remove the points under a brush with the half-widths `radius`, at each of `centres`."""
    require_editable(scene)
    return scene.with_data(points=scene.points.without(_brushed(scene, centres, radius), progress))


def _brushed(scene: Scene, centres: Floats, radius: Floats) -> Callable[[Rows], Flags]:
    drawn = scene.study.points
    reach = Bounds.about(
        (centres.min(0) + centres.max(0)) / 2, np.ptp(centres, axis=0) / 2 + radius
    )

    def brushed(rows: Rows) -> Flags:
        positions = scene.axes.coordinates(
            rows.values if drawn is scene.points else drawn.take(rows.ids).values
        )
        hit = reach.holds(positions) & rows.kept
        x, y = (positions[hit] / radius).T
        under = np.zeros(len(x), bool)
        for centre_x, centre_y in centres / radius:
            under |= (x - centre_x) ** 2 + (y - centre_y) ** 2 <= 1
        hit[hit] = under
        return hit

    return brushed


def clear_points(scene: Scene) -> Scene:
    if not scene.points.count:
        return scene
    notes = tuple(note for note in scene.annotations if note.point is None)
    texts = tuple(TextColumn(text.name) for text in scene.dataset.texts)
    cleared = replace(scene, annotations=notes).with_split(
        test_set="", test_ids=None, test_where=""
    )
    # New points may lack the columns that the filter and the classes' formula read.
    return cleared.with_data(
        points=Points.none(scene.points.width),
        texts=texts,
        row_filter="",
        class_formula="",
    )


def require_editable(scene: Scene) -> None:
    if reason := scene.plane.why_read_only:
        raise InputError(reason)


def _in_range(positions: Floats) -> Floats:
    return np.clip(positions, -MAX_MAGNITUDE, MAX_MAGNITUDE)
