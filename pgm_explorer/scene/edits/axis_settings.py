"""Edits of one axis: its range, its name and its scale. `axis` is 0 for x and 1 for y."""

from dataclasses import replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.scene.data.dataset import names_read
from pgm_explorer.scene.edits.columns import rename_column, swap_column
from pgm_explorer.scene.edits.formulas import logarithm_of, with_logarithm
from pgm_explorer.scene.pipeline.plane import NEEDS_TWO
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


def logged_column(scene: Scene, axis: int) -> str | None:
    """Return the name of the column whose logarithm an axis shows, if it shows one."""
    if scene.axes.projection or axis >= len(scene.axes.columns):
        return None
    formula = scene.dataset.variables[scene.axes.columns[axis]].formula
    return next((name for name in names_read(formula) if formula == logarithm_of(name)), None)


def set_logarithm(scene: Scene, axis: int, on: bool) -> Scene:
    """Plot a formula column of the logarithm of an axis's column, or that column again."""
    axes, name = scene.axes, scene.plane.names[axis]
    if axis >= len(axes.columns):
        raise InputError(NEEDS_TWO)
    if axes.projection or scene.plane.levels[axis]:
        raise InputError(f"{isolated(name)} is not a column of numbers, so it has no logarithm.")
    if on:
        scene, name = with_logarithm(scene, name)
    elif (source := logged_column(scene, axis)) in scene.dataset.variable_names:
        name = str(source)
    return swap_column(scene, scene.plane.names[axis], name)


def rename_axis(scene: Scene, axis: int, name: str) -> Scene:
    """Rename an axis. Its column is renamed, so the name follows it to any axis."""
    if not (name := " ".join(name.split())):
        raise InputError("An axis needs a name.")
    if projection := scene.axes.projection:
        names = (projection.names[0], name) if axis else (name, projection.names[1])
        return scene.with_study(
            axes=replace(scene.axes, projection=replace(projection, names=names))
        )
    return rename_column(scene, scene.plane.names[axis], name)
