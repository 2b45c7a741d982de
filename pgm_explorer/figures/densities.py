"""Weighted densities of one feature as curves and histograms, on a scale that all panes share."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.models.fields.polylines import worth_keeping
from pgm_explorer.models.fit import Fit, effective_priors, log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.truth import true_model

PEAK = 1.2  # the height of the top of the density scale
_EVEN = 241
_ABOUT_MEAN = np.linspace(-4, 4, 41)  # in deviations; a narrow class would slip between the others
_MOST_BINS = 200
_ROUND_PEAKS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


def density_paths(analysis: Analysis, fit: Fit, view: Viewport) -> dict[int, Floats]:
    """Of each class that can occur, without the tails that lie on the axis."""
    places = curve_places(fit, view)
    paths = {}
    for k, heights in enumerate(joint_heights(analysis, fit, places).T):
        if len(raised := np.flatnonzero(heights > 0.001)):
            span = slice(max(raised[0] - 1, 0), raised[-1] + 2)
            paths[k] = curve(places[span], heights[span], view)
    return paths


def joint_heights(analysis: Analysis, fit: Fit, places: Floats) -> Floats:
    """(n, K), in the pane's coordinates."""
    assert fit.densities
    logs = fit.densities.log_likelihood(places) + log_of(fit.priors)
    return PEAK * np.exp(np.minimum(logs - log_top(analysis), 5))


def bin_edges(low: float, high: float, spread: float, count: int) -> Floats:
    """On round numbers, about as wide as Scott's rule asks for a class of `count` points."""
    wanted = max(2.5 * spread / max(count, 30) ** (1 / 3), (high - low) / _MOST_BINS)
    unit = 10.0 ** math.floor(math.log10(wanted))
    width = unit * next(step for step in (1, 2, 5, 10) if step * unit >= wanted * 0.75)
    return width * (math.floor(low / width) + np.arange(int((high - low) / width) + 3, dtype=float))


def histogram(analysis: Analysis) -> tuple[Floats, Floats] | None:
    """Edges, and each class's weighted density between them. None without points, or if pending."""
    training, counts = analysis.training, analysis.counts
    if not (counts.any() and training.scales[0]):
        return None

    def compute(_: Analysis) -> tuple[Floats, Floats]:
        (points, labels), statistics = training.rows(), training.statistics
        within = np.hypot.reduce(statistics.roots[:, :, 0], axis=None) / math.sqrt(counts.sum())
        low, high = statistics.lows[:, 0].min(), statistics.highs[:, 0].max()
        edges = bin_edges(low, high, within or training.scales[0], int(counts.max()))
        found = np.array(
            [np.histogram(points[labels == k, 0], edges)[0] for k in range(len(counts))]
        )
        weights = effective_priors(counts, analysis.scene.priors) / np.maximum(counts, 1)
        return edges, found * weights[:, None] / (edges[1] - edges[0])

    return analysis.deferred("histogram", analysis.basis, compute, slow=analysis.scene.points.large)


def log_top(analysis: Analysis) -> float:
    """ln of the top of the density scale, which all panes share."""
    scene = analysis.scene
    truth = true_model(scene.study) if scene.view.experiment == "truth" else None
    bins = histogram(analysis) if scene.layers.histogram else None

    def compute() -> float:
        fits = [*map(analysis.fit, scene.models), truth]
        peaks = [highest_joint(fit) for fit in fits if fit and fit.densities]
        return rounded_up(max([*peaks, *([math.log(bins[1].max())] if bins else [])], default=0))

    inputs = analysis.basis, scene.models, truth, bins is None
    return analysis.cached("density top", inputs, compute)


def curve_places(fit: Fit, view: Viewport, more: Floats | None = None) -> Floats:
    """(n, 2), ascending: even ones, and others where the curves change quickly."""
    left, right = view.bounds[:2]
    parts = [np.linspace(left, right, _EVEN), *([] if more is None else [more])]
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
    """ln of the largest πₖ p(x | Cₖ), for a fit that has densities."""
    assert fit.densities
    return float(
        (fit.densities.log_likelihood(fit.densities.modes).diagonal() + log_of(fit.priors)).max()
    )


def rounded_up(log: float) -> float:
    """The logarithm of the next round number."""
    exponent, fraction = divmod(log / math.log(10), 1)
    return exponent * math.log(10) + math.log(next(m for m in _ROUND_PEAKS if m >= 10**fraction))
