"""The plane under x → Σ^(−t/2) x. At t = 1 the pooled ellipse is a circle."""

from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.geometry.boundaries import many_boundaries
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark
from pgm_explorer.figures.panes import raster
from pgm_explorer.figures.panes.captions import class_keys, footer
from pgm_explorer.figures.panes.chart import model_heading
from pgm_explorer.figures.panes.gaussians import ellipse_marks, mean_marks
from pgm_explorer.figures.panes.points import point_size
from pgm_explorer.figures.plotting.text import centred_lines
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.fit import log_of
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds
from pgm_explorer.scene.views import Pooled

_MOST_CELLS = 110  # along each side of the heatmap, which is smooth


def chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, pooled = analysis.scene, Pooled(analysis)
    amount = scene.perspective.whitening
    warp = pooled.power(-amount / 2)
    statistics = analysis.training.statistics
    present = analysis.present
    spreads = statistics.roots[present] / np.sqrt(statistics.counts[present])[:, None, None]
    own = np.hypot.reduce(spreads / pooled.units @ warp, axis=1)
    reach = 2.7 * np.maximum(own, np.sqrt(np.diag(pooled.power(1 - amount))))
    means = pooled.means[present] @ warp
    bounds = Bounds.around((means - reach).min(axis=0), (means + reach).max(axis=0), 0.03)
    state = "whitened" if amount == 1 else f"{amount:.0%} whitened"
    x, y = (Axis(f"{isolated(name)}, {state}" if amount else name) for name in scene.axis_names)
    panels = [
        Panel(
            f"whitened-{key}",
            partial(_marks, analysis, key, pooled, warp, canvas),
            bounds,
            x,
            y,
            equal=True,
            **model_heading(analysis, key, canvas),
        )
        for key in scene.panes
    ]
    nearest = Key(
        "nearest mean in this plane", line=canvas.theme.accent, dashes=DASHED, in_window=True
    )
    legend = *class_keys(analysis, canvas), *[nearest] * scene.layers.boundary
    return Chart(panels, legend, footer=footer(analysis), linked=True)


def _marks(
    analysis: Analysis, key: str, pooled: Pooled, warp: Floats, canvas: Canvas, view: Viewport
) -> list[Mark]:
    scene, layers, theme = analysis.scene, analysis.scene.layers, canvas.theme
    if (fit := analysis.fit(key)) is None:
        return centred_lines(analysis.why_no_fit(key), view, canvas)
    centre, radius, back = view.bounds.centre, view.bounds.radius, np.linalg.inv(warp)
    scores = fit.quadratics(pooled.centre, pooled.units)
    scores[fit.possible] = raster.substituted(scores[fit.possible], back * radius, back @ centre)
    marks: list[Mark] = []
    if layers.heatmap:
        cells = raster.centres(_MOST_CELLS * (1 if canvas.style.live else 4))
        weights = raster.posterior_grid(raster.score_grid(scores[fit.possible], cells, -cells))
        tints = list(compress(theme.tints(scene.classes), fit.possible))
        left, right, bottom, top = view.bounds
        corners = np.array([[left, top], [right, bottom]])
        marks.append(Image(raster.blend(weights, tints), corners, "heatmap"))
    marks.append(_old_grid(scene, pooled, warp, canvas))
    if layers.points:
        rows = analysis.cloud[analysis.cloud.trained_on]
        symbols = class_symbols(scene.classes, point_size(analysis, canvas), canvas)
        marks.append(Dots(pooled.local(rows.values) @ warp, rows.labels, symbols, "points"))
    means, gaussians = pooled.means @ warp, fit.gaussians
    if gaussians and layers.ellipses:
        shapes = replace(gaussians.shapes, factors=gaussians.shapes.factors / pooled.units @ warp)
        marks += ellipse_marks(
            analysis, GaussianFit(fit.priors, means, 0 * means, shapes), view, canvas
        )
    if layers.boundary:
        variance = np.trace(warp @ pooled.covariance @ warp) / 2
        nearest = np.zeros_like(scores)
        nearest[:, 3:5] = (means - centre) * radius / variance
        nearest[:, 5] = log_of(pooled.priors) - ((means - centre) ** 2).sum(axis=1) / variance / 2
        both = np.array([scores, nearest])
        both[..., 5] += analysis.bias
        own, other = many_boundaries(both, view)
        marks.append(Curves(own, theme.ink, 3 * canvas.stroke, role="boundary"))
        marks.append(Curves(other, theme.accent, 2 * canvas.stroke, DASHED, role="nearest"))
    if gaussians and layers.means:
        marks.append(mean_marks(analysis, means, canvas))
    return marks


def _old_grid(scene: Scene, pooled: Pooled, warp: Floats, canvas: Canvas) -> Mark:
    """Squares of the plane as it was, which show the deformation."""
    size = float((scene.view.bounds.radius / pooled.units).max())
    steps = np.linspace(-3, 3, 25) * size
    uprights = np.stack(np.meshgrid(steps[[0, -1]], steps), axis=2)
    lines = np.concatenate([uprights, uprights[..., ::-1]]) @ warp
    width = 1 / canvas.density if canvas.style.live else 0.6
    return Curves(list(lines), canvas.theme.muted, width, opacity=0.25, role="grid")
