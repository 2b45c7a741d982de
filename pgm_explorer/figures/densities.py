"""Weighted densities of one feature as curves and histograms, on a scale that all panes share."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.models.fields.polylines import worth_keeping
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.truth import true_model

PEAK = 1.2  # the height of the top of the density scale
_EVEN_PLACES = 241
# Extra places, in standard deviations, for a class too narrow for the evenly spaced ones.
_ABOUT_MEAN = np.linspace(-4, 4, 41)
_MAX_BINS = 200
_ROUND_PEAKS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


def density_paths(analysis: Analysis, fit: Fit, view: Viewport) -> dict[int, Floats]:
    """Return each possible class's curve, without the tails that lie on the axis."""
    places = curve_places(fit, view)
    paths = {}
    for k, heights in enumerate(joint_heights(analysis, fit, places).T):
        if len(raised := np.flatnonzero(heights > 0.001)):
            span = slice(max(raised[0] - 1, 0), raised[-1] + 2)
            paths[k] = curve(places[span], heights[span], view)
    return paths


def joint_heights(analysis: Analysis, fit: Fit, places: Floats) -> Floats:
    """Return the (n, K) weighted densities, as heights in the pane."""
    assert fit.densities
    logs = fit.densities.log_likelihood(places) + log_of(fit.priors)
    return PEAK * np.exp(np.minimum(logs - log_top(analysis), 5))


def bin_edges(low: float, high: float, spread: float, count: int) -> Floats:
    """Return round edges, spaced roughly by Scott's rule for a class of `count` points."""
    wanted = max(2.5 * spread / max(count, 30) ** (1 / 3), (high - low) / _MAX_BINS)
    unit = 10.0 ** math.floor(math.log10(wanted))
    width = unit * next(step for step in (1, 2, 5, 10) if step * unit >= wanted * 0.75)
    return width * (math.floor(low / width) + np.arange(int((high - low) / width) + 3, dtype=float))


def histogram(analysis: Analysis) -> tuple[Floats, Floats] | None:
    """Return bin edges and the classes' weighted densities, or None if empty or pending."""
    training, counts = analysis.training, analysis.counts
    if not (counts.any() and training.scales[0]):
        return None

    def compute(_: Analysis) -> tuple[Floats, Floats]:
        (points, labels), statistics = training.rows(), training.statistics
        within = np.hypot.reduce(statistics.roots[:, :, 0], axis=None) / math.sqrt(counts.sum())
        low, high = statistics.lows[:, 0].min(), statistics.highs[:, 0].max()
        edges = bin_edges(low, high, within or training.scales[0], int(counts.max()))
        priors = effective_priors(counts, analysis.scene.priors)
        return edges, weighted_histograms(points[:, 0], labels, edges, priors)

    return analysis.deferred("histogram", analysis.basis, compute, slow=analysis.scene.points.large)


def weighted_histograms(values: Floats, labels: Integers, edges: Floats, priors: Floats) -> Floats:
    """Return a (K, bins) array of histograms, each scaled so that its area is the class's prior."""
    counts = np.array([np.histogram(values[labels == k], edges)[0] for k in range(len(priors))])
    weights = priors / np.maximum(np.bincount(labels, minlength=len(priors)), 1)
    return counts * weights[:, None] / (edges[1] - edges[0])


def log_top(analysis: Analysis) -> float:
    """Return the logarithm of the top of the density scale, which all panes share."""
    scene = analysis.scene
    truth = true_model(scene.study) if scene.view.experiment == "truth" else None
    bins = histogram(analysis) if scene.layers.histogram else None

    def compute() -> float:
        fits = [*map(analysis.fit, scene.models), truth]
        peaks = [highest_joint(fit) for fit in fits if fit and fit.densities]
        if bins:
            peaks.append(math.log(bins[1].max()))
        return rounded_up(max(peaks, default=0))

    inputs = analysis.basis, scene.models, truth, bins is None
    return analysis.cached("density top", inputs, compute)


def curve_places(fit: Fit, view: Viewport, extra: Floats | None = None) -> Floats:
    """Return ascending (n, 2) points at which to draw curves, closer around narrow peaks."""
    left, right = view.bounds[:2]
    parts = [np.linspace(left, right, _EVEN_PLACES), *([] if extra is None else [extra])]
    if components := fit.components:
        deviations = np.hypot.reduce(components.factors[:, :, 0], axis=1, initial=0)
        narrow = deviations < (right - left) / 40
        parts += list(components.means[narrow, :1] + np.outer(deviations[narrow], _ABOUT_MEAN))
    return np.outer(np.unique(np.concatenate(parts).clip(left, right)), (1, 0))


def curve(places: Floats, heights: Floats, view: Viewport) -> Floats:
    path = np.column_stack([places[:, 0], heights])
    x, y = view.to_pixels(path).T
    return path[worth_keeping(x, y, np.empty(0, int))]


def highest_joint(fit: Fit) -> float:
    """Return the logarithm of the largest πₖ p(x | Cₖ). The fit must have densities."""
    assert fit.densities
    return float(
        (fit.densities.log_likelihood(fit.densities.modes).diagonal() + log_of(fit.priors)).max()
    )


def rounded_up(log: float) -> float:
    """Round a number up to a round one. It is both given and returned as a logarithm."""
    exponent, fraction = divmod(log / math.log(10), 1)
    return exponent * math.log(10) + math.log(
        next(mantissa for mantissa in _ROUND_PEAKS if mantissa >= 10**fraction)
    )
