"""The positions of the probe and the slice. By default they follow the first two means."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import MINUS, number
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Pair
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_INSET = 0.88  # of the view, so that the handles are clear of its edges


def pinned_probe(scene: Scene) -> Floats | None:
    return _on_these_axes(scene, scene.view.pinned)


def blank_axis(scene: Scene) -> int | None:
    """Return the axis, 0 or 1, on which the pinned probe has no value, if there is one."""
    if not scene.view.blank or scene.plane.kind != "plane" or pinned_probe(scene) is None:
        return None
    return "xy".index(scene.view.blank)


def drawn_slice(scene: Scene) -> Floats | None:
    """Return the (2, 2) ends of the slice if the user has placed it, or else None."""
    return _on_these_axes(scene, scene.probe.slice_ends)


def _on_these_axes(scene: Scene, place: Pair | tuple[Pair, Pair] | None) -> Floats | None:
    if place is None or scene.probe.placed_on != scene.axes or scene.plane.has_categories:
        return None
    return np.nan_to_num(place).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE).astype(float)


def probe_position(analysis: Analysis) -> Floats:
    """Return the pinned position, or else one just off midway between the first two means.

    The posteriors there are neither equal nor extreme.
    """
    if (pinned := pinned_probe(analysis.scene)) is not None:
        return pinned
    first, second = _two_means(analysis)
    return snapped(first + 0.45 * (second - first), analysis.scene)


def slice_ends(analysis: Analysis) -> Floats:
    """Return the (2, 2) ends of the slice. By default it crosses the view through two means."""
    if (placed := drawn_slice(analysis.scene)) is not None:
        return placed
    view = analysis.scene.view.bounds
    first, second = (_two_means(analysis) - view.centre) / view.radius
    step = second - first if second[0] >= first[0] else first - second  # rightward, like its chart
    step = step / np.abs(step).max() if step.any() else np.array([1.0, 0])
    with np.errstate(all="ignore"):
        crossings = np.sort((np.array([[-_INSET], [_INSET]]) - first) / step, axis=0)
    enters, leaves = np.nanmax(crossings[0]), np.nanmin(crossings[1])
    if not -np.inf < enters < leaves < np.inf:
        # The line misses the view, so use a parallel one through the centre.
        first, enters, leaves = np.zeros(2), -_INSET, _INSET
    return view.centre + view.radius * (first + np.outer([enters, leaves], step))


def _two_means(analysis: Analysis) -> Floats:
    """Return the first two means, repeating a single one. With none, use the view's centre."""
    means = analysis.training.statistics.means[analysis.present[:2]]
    return (means if len(means) else analysis.scene.view.bounds.centre[None])[[0, -1]]


def snapped(position: Floats, scene: Scene) -> Floats:
    """Round a position so that `position_text` states it exactly, for checking sums by hand."""
    if scene.grid:
        x, y = scene.on_grid(position).tolist()
    else:
        x, y = map(round, position.tolist(), pointer_decimals(scene.view.bounds))
    return np.array([x, 0 if scene.axes.one_feature else y], float)


def pointer_decimals(view: Bounds) -> list[int]:
    return [-math.floor(math.log10(radius / 100)) for radius in view.radius.tolist()]


def position_text(position: Floats, scene: Scene) -> str:
    """Format a position to the pointer's precision, or with a few more digits if that is exact."""

    def coordinate(value: float, least: int) -> str:
        decimals = next((n for n in range(least, least + 5) if round(value, n) == value), least)
        if -4 <= decimals <= 7 and abs(value) < 1e12:
            return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", MINUS)
        digits = math.floor(math.log10(abs(value))) + decimals + 1 if value else 1
        return number(value, min(max(digits, 1), 15))

    values = position.tolist()[: len(scene.plane.feature_names)]
    texts = [*map(coordinate, values, pointer_decimals(scene.view.bounds))]
    if (blank := blank_axis(scene)) is not None:
        texts[blank] = "?"
    return ", ".join(texts)
