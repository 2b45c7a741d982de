"""A pane of one feature: weighted densities above the points, and posteriors below them."""

import math
from itertools import pairwise

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.geometry.boundaries import worth_keeping
from pgm_explorer.figures.marks import Curves, Image, Mark, Shapes
from pgm_explorer.figures.panes.points import STRIP
from pgm_explorer.figures.panes.raster import centres
from pgm_explorer.figures.panes.shading import chosen_shading, highest_joint, rounded_up
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.fit import Fit, effective_priors, log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.truth import true_model

_PEAK = 1.2  # the height of the top of the density scale
_NEVER, _SURE = -0.95, -0.4  # the heights of the posteriors 0 and 1
_EVEN = 241
_ABOUT_MEAN = np.linspace(-4, 4, 41)  # in deviations; a narrow class would slip between the others
_MOST_BINS = 200


def height_axis(analysis: Analysis) -> Axis:
    ticks = [(_NEVER, "0"), ((_NEVER + _SURE) / 2, "½"), (_SURE, "1"), (0.0, "0")]
    if len(analysis.present):
        ticks.append((_PEAK, from_log(_log_top(analysis), 2)))
    parts = (
        (_PEAK / 2, f"{analysis.scene.prior_symbol} p(x | Cₖ)"),
        ((_NEVER + _SURE) / 2, "P(Cₖ | x)"),
    )
    return Axis("", tuple(ticks), parts)


def beneath_points(analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
    scene, layers, theme = analysis.scene, analysis.scene.layers, canvas.theme
    fit, (left, right, _, _) = analysis.fit(key), view.bounds
    rules = [np.array([[left, y], [right, y]]) for y in (_NEVER, (_NEVER + _SURE) / 2, _SURE, 0)]
    marks: list[Mark] = [Curves(rules, theme.faint, 1)]
    if layers.histogram and layers.points and (bins := _bins(analysis)):
        edges, densities = bins
        heights = _PEAK * densities * math.exp(-_log_top(analysis))
        marks += histogram_marks(edges, heights, analysis, canvas)
    if fit is None:
        return marks
    strong, width = theme.strong(scene.classes), 2 * canvas.stroke
    places = _places(fit, view, analysis.regions(key).thresholds)
    if layers.heatmap:
        shade = chosen_shading(analysis).shader(analysis, key, view.bounds, theme)
        pixels = shade(centres(max(round(view.width), 2)), centres(2))
        marks.insert(0, Image(pixels, np.array([[left, 0], [right, sum(STRIP)]]), "heatmap"))
        heights = _NEVER + (_SURE - _NEVER) * fit.posterior(places)
        marks += [
            Curves(
                [_path(places, heights[:, k], view)],
                strong[k],
                width,
                theme.dashes(k),
                role="posterior",
            )
            for k in np.flatnonzero(fit.possible).tolist()
        ]
    if fit.densities and layers.error_areas and layers.boundary:
        marks += _error_areas(analysis, key, places, joint_heights(analysis, fit, places), canvas)
    if fit.densities and layers.ellipses:
        repaired = fit.gaussians.repaired if fit.gaussians else np.zeros(len(strong), bool)
        for k, path in density_paths(analysis, fit, view).items():
            if not (layers.histogram or layers.error_areas):
                under = np.vstack([path, (path[-1, 0], 0), (path[0, 0], 0)])
                marks.append(Shapes([under], theme.colours(scene.classes)[k], 0.13, "density"))
            dashes = DASHED if repaired[k] else theme.dashes(k)
            marks.append(Curves([path], strong[k], width, dashes, role="density"))
    return marks


def threshold_paths(analysis: Analysis, key: str, view: Viewport) -> list[Floats]:
    left, right, bottom, top = view.bounds
    places = analysis.regions(key).thresholds.tolist()
    return [np.array([[x, bottom], [x, top]]) for x in places if left <= x <= right]


def density_paths(analysis: Analysis, fit: Fit, view: Viewport) -> dict[int, Floats]:
    """Of each class that can occur, without the tails that lie on the axis."""
    places = _places(fit, view)
    paths = {}
    for k, heights in enumerate(joint_heights(analysis, fit, places).T):
        if len(raised := np.flatnonzero(heights > 0.001)):
            span = slice(max(raised[0] - 1, 0), raised[-1] + 2)
            paths[k] = _path(places[span], heights[span], view)
    return paths


def joint_heights(analysis: Analysis, fit: Fit, places: Floats) -> Floats:
    """(n, K), in the pane's coordinates."""
    assert fit.densities
    logs = fit.densities.log_likelihood(places) + log_of(fit.priors)
    return _PEAK * np.exp(np.minimum(logs - _log_top(analysis), 5))


def histogram_marks(
    edges: Floats, heights: Floats, analysis: Analysis, canvas: Canvas
) -> list[Mark]:
    """`heights` are (K, bins). The classes overlap, and each shows through the others."""
    colours, marks = canvas.theme.colours(analysis.scene.classes), list[Mark]()
    for k in analysis.present.tolist():
        outline = np.column_stack([edges.repeat(2), np.pad(heights[k].repeat(2), 1)])
        marks.append(Shapes([outline], colours[k], 0.32, "histogram"))
    return marks


def bin_edges(low: float, high: float, spread: float, count: int) -> Floats:
    """On round numbers, about as wide as Scott's rule asks for a class of `count` points."""
    wanted = max(2.5 * spread / max(count, 30) ** (1 / 3), (high - low) / _MOST_BINS)
    unit = 10.0 ** math.floor(math.log10(wanted))
    width = unit * next(step for step in (1, 2, 5, 10) if step * unit >= wanted * 0.75)
    return width * (math.floor(low / width) + np.arange(int((high - low) / width) + 3, dtype=float))


def _bins(analysis: Analysis) -> tuple[Floats, Floats] | None:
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

    return analysis.deferred("histogram", analysis.basis, compute, slow=analysis.scene.large)


def _log_top(analysis: Analysis) -> float:
    """ln of the top of the density scale, which all panes share."""
    scene = analysis.scene
    truth = true_model(scene) if scene.view.experiment == "truth" else None
    bins = _bins(analysis) if scene.layers.histogram else None

    def compute() -> float:
        fits = [*map(analysis.fit, scene.models), truth]
        peaks = [highest_joint(fit) for fit in fits if fit and fit.densities]
        return rounded_up(max([*peaks, *([math.log(bins[1].max())] if bins else [])], default=0))

    inputs = analysis.basis, scene.models, truth, bins is None
    return analysis.cached("density top", inputs, compute)


def _places(fit: Fit, view: Viewport, more: Floats | None = None) -> Floats:
    """(n, 2), ascending: even ones, and others where the curves change quickly."""
    left, right = view.bounds[:2]
    parts = [np.linspace(left, right, _EVEN), *([] if more is None else [more])]
    if gaussians := fit.gaussians:
        deviations = np.sqrt(gaussians.covariances[:, 0, 0])
        narrow = deviations < (right - left) / 40
        parts += list(gaussians.means[narrow, :1] + np.outer(deviations[narrow], _ABOUT_MEAN))
    return np.outer(np.unique(np.concatenate(parts).clip(left, right)), (1, 0))


def _path(places: Floats, heights: Floats, view: Viewport) -> Floats:
    path = np.column_stack([places[:, 0], heights])
    x, y = view.to_pixels(path).T
    return path[worth_keeping(x, y, np.empty(0, int))]


def _error_areas(
    analysis: Analysis, key: str, places: Floats, heights: Floats, canvas: Canvas
) -> list[Mark]:
    """Under each class's curve, wherever another class is chosen. They add up to the error."""
    regions, x, marks = analysis.regions(key), places[:, 0], list[Mark]()
    edges = pairwise([-np.inf, *regions.thresholds, np.inf])
    spans = [(x >= low) & (x <= high) for low, high in edges]
    for k in analysis.present.tolist():
        polygons = [
            np.column_stack([np.pad(x[span], 1, "edge"), np.pad(heights[span, k], 1)])
            for span, winner in zip(spans, regions.winners, strict=True)
            if winner != k and span.any()
        ]
        colour = canvas.theme.colours(analysis.scene.classes)[k]
        marks.append(Shapes(polygons, colour, 0.6, "error area"))
    return marks
