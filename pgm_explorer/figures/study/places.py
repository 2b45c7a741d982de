"""Where the probe and the slice are: as the user placed them, or else by the first two means."""

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.study.numbers import snapped
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.study_edits import drawn_slice, pin_probe, pinned_probe

_INSET = 0.88  # of the view, so that the handles are clear of its edges


def probe_position(analysis: Analysis) -> Floats:
    """Unpinned it is a little off midway, where the numbers are neither equal nor extreme."""
    if (pinned := pinned_probe(analysis.scene)) is not None:
        return pinned
    first, second = _two_means(analysis)
    return snapped(first + 0.45 * (second - first), analysis.scene.view)


def pin_near(scene: Scene, position: Floats) -> Scene:
    """For a place that a pointer gave."""
    return pin_probe(scene, snapped(position, scene.view))


def slice_ends(analysis: Analysis) -> Floats:
    """(2, 2). Until the user moves it, the line runs through the two means and across the view."""
    if (drawn := drawn_slice(analysis.scene)) is not None:
        return drawn
    view = analysis.scene.view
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
    return (means if len(means) else analysis.scene.view.centre[None])[[0, -1]]
