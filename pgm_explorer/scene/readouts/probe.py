"""Where the probe and the slice are: as the user placed them, or else by the first two means."""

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


def drawn_slice(scene: Scene) -> Floats | None:
    """The (2, 2) ends of the line, if the user has placed it."""
    return _on_these_axes(scene, scene.probe.slice_ends)


def _on_these_axes(scene: Scene, place: Pair | tuple[Pair, Pair] | None) -> Floats | None:
    if place is None or scene.probe.placed_on != scene.axes or scene.plane.has_categories:
        return None
    return np.nan_to_num(place).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE).astype(float)


def probe_position(analysis: Analysis) -> Floats:
    """Unpinned it is a little off midway, where the numbers are neither equal nor extreme."""
    if (pinned := pinned_probe(analysis.scene)) is not None:
        return pinned
    first, second = _two_means(analysis)
    return snapped(first + 0.45 * (second - first), analysis.scene)


def slice_ends(analysis: Analysis) -> Floats:
    """(2, 2). Until the user moves it, the line runs through the two means and across the view."""
    if (drawn := drawn_slice(analysis.scene)) is not None:
        return drawn
    view = analysis.scene.view.bounds
    first, second = (_two_means(analysis) - view.centre) / view.radius
    step = second - first if second[0] >= first[0] else first - second  # rightward, like its chart
    step = step / np.abs(step).max() if step.any() else np.array([1.0, 0])
    with np.errstate(all="ignore"):
        meetings = np.sort((np.array([[-_INSET], [_INSET]]) - first) / step, axis=0)
    enters, leaves = np.nanmax(meetings[0]), np.nanmin(meetings[1])
    if not -np.inf < enters < leaves < np.inf:
        # The line misses the view, so one with its direction stands in.
        first, enters, leaves = np.zeros(2), -_INSET, _INSET
    return view.centre + view.radius * (first + np.outer([enters, leaves], step))


def _two_means(analysis: Analysis) -> Floats:
    """With one class, its mean twice. With none, the middle of the view."""
    means = analysis.training.statistics.means[analysis.present[:2]]
    return (means if len(means) else analysis.scene.view.bounds.centre[None])[[0, -1]]


def snapped(position: Floats, scene: Scene) -> Floats:
    """At the nearest place that `position_text` states exactly, so that its sums can be checked."""
    if scene.grid:
        x, y = scene.on_grid(position).tolist()
    else:
        x, y = map(round, position.tolist(), pointer_decimals(scene.view.bounds))
    return np.array([x, 0 if scene.axes.one_feature else y], float)


def pointer_decimals(view: Bounds) -> list[int]:
    return [-math.floor(math.log10(radius / 100)) for radius in view.radius.tolist()]


def position_text(position: Floats, scene: Scene) -> str:
    """With the digits that a pointer can tell apart in this view, or a few more if that is all."""

    def coordinate(value: float, least: int) -> str:
        decimals = next((n for n in range(least, least + 5) if round(value, n) == value), least)
        if -4 <= decimals <= 7 and abs(value) < 1e12:
            return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", MINUS)
        digits = math.floor(math.log10(abs(value))) + decimals + 1 if value else 1
        return number(value, min(max(digits, 1), 15))

    values = position.tolist()[: len(scene.plane.feature_names)]
    return ", ".join(map(coordinate, values, pointer_decimals(scene.view.bounds)))
