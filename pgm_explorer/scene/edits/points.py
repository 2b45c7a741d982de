"""Edits of the points."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.points import Points, Rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def add_points(scene: Scene, positions: Floats, labels: Integers | int) -> Scene:
    """New points in the plane. In a wider table their other columns are missing."""
    require_editable(scene)
    values = np.full((len(positions), scene.points.width), np.nan)
    values[:, [scene.axes.x, scene.axes.y]] = _in_range(positions)
    return replace(scene, points=scene.points.added(values, np.broadcast_to(labels, len(values))))


def move_point(scene: Scene, point: int, position: Floats) -> Scene:
    require_editable(scene)
    return replace(scene, points=scene.points.moved(point, scene.axes, _in_range(position)))


def move_class(scene: Scene, label: int, shift: Floats) -> Scene:
    require_editable(scene)
    return replace(scene, points=scene.points.class_moved(label, scene.axes, _in_range(shift)))


def remove_points(scene: Scene, ids: Integers) -> Scene:
    require_editable(scene)
    wanted = np.sort(ids)

    def unwanted(rows: Rows) -> Flags:
        first, last = np.searchsorted(wanted, [rows.ids[0], rows.ids[-1] + 1])
        return np.isin(rows.ids, wanted[first:last]) if last > first else np.zeros(len(rows), bool)

    return replace(scene, points=scene.points.without(unwanted))


def erase(scene: Scene, centres: Floats, radius: Floats, progress: Progress = unwatched) -> Scene:
    """Without the points under a brush of these half-widths, put down at each of `centres`."""
    require_editable(scene)
    return replace(scene, points=scene.points.without(_brushed(scene, centres, radius), progress))


def label_points(scene: Scene, centres: Floats, radius: Floats, label: int) -> Scene:
    """With this class for the points under such a brush."""
    brushed = _brushed(scene, centres, radius)
    if not any((rows.labels[brushed(rows)] != label).any() for rows in scene.points.chunks()):
        return scene

    def labelled(rows: Rows) -> Rows:
        return replace(rows, labels=np.where(brushed(rows), label, rows.labels).astype(np.int8))

    return replace(scene, points=scene.points.rewritten(labelled))


def _brushed(scene: Scene, centres: Floats, radius: Floats) -> Callable[[Rows], Flags]:
    reach = Bounds.about(
        (centres.min(0) + centres.max(0)) / 2, np.ptp(centres, axis=0) / 2 + radius
    )

    def brushed(rows: Rows) -> Flags:
        positions = scene.axes.coordinates(rows.values)
        hit = reach.holds(positions)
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
    return replace(scene, points=Points.none(scene.points.width), groupings=())


def require_editable(scene: Scene) -> None:
    if scene.categorical:
        raise InputError("Points can be edited only while both axes are columns of numbers.")
    if scene.axes.derived:
        raise InputError("Derived axes are read-only. Choose two columns, or copy to the canvas.")


def _in_range(positions: Floats) -> Floats:
    return np.clip(positions, -MAX_MAGNITUDE, MAX_MAGNITUDE)
