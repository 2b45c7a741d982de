"""Edits of the points and the view. Each is a pure function from one scene to the next."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.points import Points
from pgm_explorer.scene.rows import Rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Axes, Bounds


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
    reach = Bounds.about(
        (centres.min(0) + centres.max(0)) / 2, np.ptp(centres, axis=0) / 2 + radius
    )

    def unwanted(rows: Rows) -> Flags:
        positions = scene.axes.coordinates(rows.values)
        hit = reach.holds(positions)
        x, y = (positions[hit] / radius).T
        under = np.zeros(len(x), bool)
        for centre_x, centre_y in centres / radius:
            under |= (x - centre_x) ** 2 + (y - centre_y) ** 2 <= 1
        hit[hit] = under
        return hit

    return replace(scene, points=scene.points.without(unwanted, progress))


def clear_points(scene: Scene) -> Scene:
    if not scene.points.count:
        return scene
    return replace(scene, points=Points.none(scene.points.width), groupings=())


def require_editable(scene: Scene) -> None:
    if scene.axes.projection:
        raise InputError("Derived axes are read-only. Choose two columns, or copy to the canvas.")


def set_axes(scene: Scene, axes: Axes) -> Scene:
    return framed(replace(scene, axes=axes))


def set_models(scene: Scene, keys: Iterable[str]) -> Scene:
    """Show these panes, in the order of the model table."""
    wanted = set(keys)
    models = tuple(key for key in MODELS if key in wanted)
    if not models:
        raise InputError("At least one model must stay.")
    selected = scene.selected if scene.selected in models else models[0]
    return replace(scene, models=models, selected=selected, enlarged=False)


def framed(scene: Scene) -> Scene:
    """With a view that holds every point."""
    planes = (chunk.in_plane(scene.axes).values.T.copy() for chunk in scene.points.chunks())
    ranges = np.array([(xy.min(axis=1), xy.max(axis=1)) for xy in planes if xy.size])
    if not len(ranges):
        return replace(scene, view=Scene.view)
    lows, highs = ranges[:, 0].min(axis=0), ranges[:, 1].max(axis=0)
    if scene.drawn and (highs > lows).any():
        # Both axes have one unit, so a flat row of points takes its height from its width.
        spare = np.maximum((highs - lows).max() / 4 - (highs - lows), 0) / 2
        lows, highs = lows - spare, highs + spare
    return replace(scene, view=Bounds.around(lows, highs))


def keep_in_view(scene: Scene, positions: Floats, visible: Bounds) -> Scene:
    """Grow the view toward these places, within what a pane shows of it, so nothing jumps.

    A pane may show more than the view. A slide has another shape and would cut that part off.
    """
    return scene if scene.view.holds(positions).all() else replace(scene, view=visible)


def _in_range(positions: Floats) -> Floats:
    return np.clip(positions, -MAX_MAGNITUDE, MAX_MAGNITUDE)
