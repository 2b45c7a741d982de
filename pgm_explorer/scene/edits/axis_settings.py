"""Edits of one axis: its range, its name and its scale. `axis` is 0 for x and 1 for y."""

from dataclasses import replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.pipeline.plane import NEEDS_TWO
from pgm_explorer.scene.pipeline.truth import has_truth, truth_axes
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def set_range(scene: Scene, axis: int, low: float, high: float) -> Scene:
    if not low < high:
        raise InputError("The start of the range must be below its end.")
    if max(-low, high) > MAX_MAGNITUDE:
        raise InputError("That range is too large to draw.")
    ends = list(scene.view.bounds)
    ends[2 * axis : 2 * axis + 2] = low, high
    wanted = Bounds(*ends)
    drawable = Bounds.about(wanted.centre, wanted.radius)
    return scene.with_view(
        bounds=drawable if (drawable.radius > 2 * wanted.radius).any() else wanted
    )


def set_logarithm(scene: Scene, axis: int, on: bool) -> Scene:
    """Plot and fit the natural logarithm of an axis's column, or stop doing so."""
    axes, name = scene.axes, isolated(scene.plane.names[axis])
    if axes.projection or scene.plane.levels[axis]:
        raise InputError(f"{name} is not a column of numbers, so it has no logarithm.")
    if axis >= len(axes.columns):
        raise InputError(NEEDS_TWO)
    column = axes.columns[axis]
    count = sum(int((rows.values[:, column] <= 0).sum()) for rows in scene.points.chunks())
    if on and count:
        rows = counted(count, "row")
        raise InputError(f"A logarithm needs numbers above 0, but {name} is 0 or less in {rows}.")
    logarithms = (axes.logarithms[0], on) if axis else (on, axes.logarithms[1])
    return set_axes(scene, replace(axes, logarithms=logarithms))


def rename_axis(scene: Scene, axis: int, name: str) -> Scene:
    """Rename an axis. Its column is renamed, so the name follows it to any axis."""
    if not (name := " ".join(name.split())):
        raise InputError("An axis needs a name.")
    if projection := scene.axes.projection:
        names = (projection.names[0], name) if axis else (name, projection.names[1])
        return scene.with_study(
            axes=replace(scene.axes, projection=replace(projection, names=names))
        )
    old = scene.dataset.variable_names[(scene.axes.x, scene.axes.y)[axis]]
    if name != old and name in scene.dataset.names_in_file_order:
        raise InputError(f"There is already a column named {name}.")
    renamed = scene.with_study(dataset=scene.dataset.renamed(old, name))
    if has_truth(scene.study):
        x, y = truth_axes(scene.study)
        old, new = scene.plane.names[axis], renamed.plane.names[axis]
        return renamed.with_study(truth_axes=(new if x == old else x, new if y == old else y))
    return renamed
