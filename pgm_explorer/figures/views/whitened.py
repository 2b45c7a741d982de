"""The plane under x → Σ^(−t/2) x. At t = 1 the pooled ellipse is a circle."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import compress

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark
from pgm_explorer.figures.panes.captions import class_keys, footer
from pgm_explorer.figures.panes.chart import model_heading
from pgm_explorer.figures.panes.layers import raster
from pgm_explorer.figures.panes.layers.gaussians import ellipse_marks, mean_marks
from pgm_explorer.figures.panes.layers.points import point_size
from pgm_explorer.figures.plotting.text import centred_lines
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.fields.conic_field import ConicField
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_HEATMAP_CELLS = 110  # along each side of the heatmap, which is smooth


def chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, pooled = analysis.scene, PooledGaussians(analysis)
    amount = scene.perspective.whitening
    warp = pooled.power(-amount / 2)
    statistics = analysis.training.statistics
    present = analysis.present
    spreads = statistics.roots[present] / np.sqrt(statistics.counts[present])[:, None, None]
    deviations = np.hypot.reduce(spreads / pooled.units @ warp, axis=1)
    reach = 2.7 * np.maximum(deviations, np.sqrt(np.diag(pooled.power(1 - amount))))
    means = pooled.means[present] @ warp
    bounds = Bounds.around((means - reach).min(axis=0), (means + reach).max(axis=0), 0.03)
    state = "whitened" if amount == 1 else f"{amount:.0%} whitened"
    x, y = (Axis(f"{isolated(name)}, {state}" if amount else name) for name in scene.plane.names)
    plane = cache(partial(_WarpedPlane, analysis, pooled, warp, canvas))
    panels = [
        Panel(
            f"whitened-{key}",
            partial(_marks, plane, key),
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
    legend = class_keys(analysis, canvas)
    if scene.layers.boundary:
        legend.append(nearest)
    return Chart(panels, tuple(legend), footer=footer(analysis), linked=True)


class _WarpedPlane:
    """The fields and marks that all the panes share, because they have one viewport."""

    def __init__(
        self,
        analysis: Analysis,
        pooled: PooledGaussians,
        warp: Floats,
        canvas: Canvas,
        view: Viewport,
    ) -> None:
        self.analysis, self.pooled, self.warp, self.canvas = analysis, pooled, warp, canvas
        self.view, self.means, scene = view, pooled.means @ warp, analysis.scene
        unwarp = np.linalg.inv(warp) * pooled.units
        patch = Patch(
            pooled.centre + view.bounds.centre @ unwarp, view.bounds.radius[:, None] * unwarp
        )
        self.fields = {
            key: fit.field(patch, analysis.rule.nudged)
            for key in scene.panes
            if (fit := analysis.fit(key))
        }
        self.ground = [_warped_grid(scene, pooled, warp, canvas)]
        if scene.layers.points:
            rows = analysis.cloud[analysis.cloud.trained_on]
            symbols = class_symbols(scene.classes, point_size(analysis, canvas), canvas)
            self.ground.append(
                Dots(pooled.local(rows.values) @ warp, rows.labels, symbols, "points")
            )

    @cached_property
    def boundaries(self) -> dict[str, list[Mark]]:
        """Each model's boundary, with the nearest-mean boundary over it."""
        theme, stroke = self.canvas.theme, self.canvas.stroke
        *traced, nearest_paths = boundary_paths(
            [*self.fields.values(), self._nearest_mean()], self.view
        )
        nearest = Curves(nearest_paths, theme.accent, 2 * stroke, DASHED, role="nearest")
        return {
            key: [Curves(paths, theme.ink, 3 * stroke, role="boundary"), nearest]
            for key, paths in zip(self.fields, traced, strict=True)
        }

    def _nearest_mean(self) -> Field:
        variance = np.trace(self.warp @ self.pooled.covariance @ self.warp) / 2
        offsets, scores = self.means - self.view.bounds.centre, np.zeros((len(self.means), 6))
        scores[:, 3:5] = offsets * self.view.bounds.radius / variance
        scores[:, 5] = log_of(self.pooled.priors) - (offsets**2).sum(axis=1) / variance / 2
        return ConicField(scores, self.pooled.priors > 0, self.analysis.bias)


def _marks(plane_in: Callable[[Viewport], _WarpedPlane], key: str, view: Viewport) -> list[Mark]:
    plane = plane_in(view)
    analysis, canvas, means = plane.analysis, plane.canvas, plane.means
    if (fit := analysis.fit(key)) is None:
        return centred_lines(analysis.why_no_fit(key), view, canvas)
    layers, gaussians, marks = analysis.scene.layers, fit.gaussians, list[Mark]()
    if layers.heatmap:
        cells = raster.centres(_HEATMAP_CELLS * (1 if canvas.style.live else 4))
        scores = plane.fields[key].scores(cells, -cells)
        tints = list(compress(canvas.theme.tints(analysis.scene.classes), fit.possible))
        left, right, bottom, top = view.bounds
        corners = np.array([[left, top], [right, bottom]])
        marks.append(Image(raster.blend(raster.posterior_grid(scores), tints), corners, "heatmap"))
    marks += plane.ground
    if (components := fit.components) and layers.ellipses:
        warped = replace(
            components,
            means=plane.pooled.local(components.means) @ plane.warp,
            factors=components.factors / plane.pooled.units @ plane.warp,
        )
        marks += ellipse_marks(analysis, warped, view, canvas)
    if layers.boundary:
        marks += plane.boundaries[key]
    if gaussians and layers.means:
        marks.append(mean_marks(analysis, means, canvas))
    return marks


def _warped_grid(scene: Scene, pooled: PooledGaussians, warp: Floats, canvas: Canvas) -> Mark:
    """Draw a square grid of the original plane, to show how it is deformed."""
    size = float((scene.view.bounds.radius / pooled.units).max())
    steps = np.linspace(-3, 3, 25) * size
    uprights = np.stack(np.meshgrid(steps[[0, -1]], steps), axis=2)
    lines = np.concatenate([uprights, uprights[..., ::-1]]) @ warp
    return Curves(list(lines), canvas.theme.muted, canvas.thin_line(), opacity=0.25, role="grid")
