"""The classes along one direction, with Fisher's criterion (Bishop, PRML, section 4.1.4)."""

import math
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Panel
from pgm_explorer.figures.densities import bin_edges, weighted_histograms
from pgm_explorer.figures.marks import Curves, Mark, arrow
from pgm_explorer.figures.panes.captions import class_keys, footer
from pgm_explorer.figures.panes.layers.gaussians import ellipse_marks, mean_marks
from pgm_explorer.figures.panes.layers.points import point_marks
from pgm_explorer.figures.panes.one_feature import histogram_marks
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from pgm_explorer.scene.view import Bounds

_MAX_DROP_LINES = 250  # with more points, the lines to their projections are left out
_NAMES = {"best": "the best direction", "means": "between the means"}


def chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, pair = analysis.scene, analysis.pair
    if len(pair) < 2:
        return notice("A projection compares two classes, so it needs a second one.", canvas)
    if scene.study.expansion:
        return notice(
            "A projection explains LDA on the two plotted columns, but the models are fitted to "
            "computed features too.",
            canvas,
        )
    pooled = PooledGaussians(analysis)
    direction, chosen = pooled.direction(scene, pair), scene.perspective.direction
    criterion, best_criterion = (
        pooled.criterion(v, pair) for v in (direction, pooled.directions(pair)["best"])
    )
    v = cleaned(direction / pooled.units / np.hypot(*(direction / pooled.units)))
    names = " against ".join(elided(scene.classes[k].name, 1, 7) for k in pair)
    subtitle = _NAMES.get(str(chosen), "")
    if chosen == "means" and not scene.equal:
        subtitle += ", standardised"
    reach = float(np.abs(scene.view.bounds.radius / pooled.units).max())
    plane = Panel(
        f"pane-{scene.view.selected}",
        partial(_plane, analysis, pooled, direction, canvas),
        scene.view.bounds,
        Axis(scene.plane.names[0]),
        Axis(scene.plane.names[1]),
        equal=float(pooled.units[0] / pooled.units[1]),
        title="Direction",
        subtitle=subtitle,
        captions=((f"v = ({number(v[0])}, {number(v[1])})",),),
    )
    histograms = Panel(
        "projection",
        partial(_histograms, analysis, pooled, direction, canvas),
        Bounds(-reach, reach, 0, 1.08),
        Axis("position along v, from the overall mean" + ("" if scene.equal else ", standardised")),
        Axis(ticks=()),
        title=f"J = {number(criterion)}",
        subtitle=f"at best {number(best_criterion)}",
        captions=((f"Fisher's criterion, {names}",),),
    )
    return Chart(
        [plane, histograms], tuple(class_keys(analysis, canvas)), footer=footer(analysis), columns=2
    )


def _plane(
    analysis: Analysis, pooled: PooledGaussians, direction: Floats, canvas: Canvas, view: Viewport
) -> list[Mark]:
    scene, theme, cloud = analysis.scene, canvas.theme, analysis.cloud
    fit, step = analysis.fit("lda"), direction * pooled.units
    assert fit and fit.gaussians and fit.components

    def projected(points: Floats) -> Floats:
        return pooled.centre + np.outer(pooled.local(points) @ direction, step)

    marks: list[Mark] = []
    if scene.layers.points and len(cloud) <= _MAX_DROP_LINES:
        drops = np.stack([cloud.values, projected(cloud.values)], axis=1)
        for k, colour in enumerate(theme.colours(scene.classes)):
            paths = list(drops[cloud.labels == k])
            marks.append(Curves(paths, colour, canvas.thin_line(), opacity=0.3, role="drops"))
    if scene.layers.points:
        marks += point_marks(analysis, view, canvas, None)
    if scene.layers.ellipses:
        marks += ellipse_marks(analysis, fit.components, view, canvas)
    reach = 0.45 * min(view.width, view.height) / np.hypot(*(step / view.pixel))
    ends = pooled.centre + np.outer([-4, 4, 1], reach * step)
    marks.append(Curves([ends[:2]], theme.accent, 1.5 * canvas.stroke, role="direction"))
    marks += arrow(pooled.centre, ends[2], view, theme.accent, 3 * canvas.stroke, "direction")
    if scene.layers.means:
        means = fit.gaussians.means[analysis.present]
        drops = np.stack([means, projected(means)], axis=1)
        marks.append(Curves(list(drops), theme.ink, 1.2 * canvas.stroke, DASHED))
        marks.append(mean_marks(analysis, fit.gaussians.means, canvas))
    return marks


def _histograms(
    analysis: Analysis, pooled: PooledGaussians, direction: Floats, canvas: Canvas, view: Viewport
) -> list[Mark]:
    """Draw the projected points' histograms, and LDA's projected Gaussians over them."""
    theme, counts = canvas.theme, analysis.counts
    spread, means = math.sqrt(direction @ pooled.covariance @ direction), pooled.means @ direction
    peaks, marks = pooled.priors / (spread * math.sqrt(2 * math.pi)), list[Mark]()
    top = float(peaks.max())

    def binned(_: Analysis) -> tuple[Floats, Floats]:
        points, labels = analysis.training.rows()
        edges = bin_edges(view.bounds.left, view.bounds.right, spread, int(counts.max()))
        places = pooled.local(points) @ direction
        return edges, weighted_histograms(places, labels, edges, pooled.priors)

    inputs = analysis.basis, direction.tolist(), view.bounds, analysis.scene.equal
    if counts.any() and (
        bins := analysis.deferred("projected", inputs, binned, slow=analysis.scene.points.large)
    ):
        top = max(top, float(bins[1].max()))
        marks += histogram_marks(bins[0], bins[1] / top, analysis, canvas)
    offsets, colours = np.linspace(-4, 4, 65), theme.strong(analysis.scene.classes)
    for k in analysis.present.tolist():
        path = np.column_stack(
            [means[k] + spread * offsets, peaks[k] / top * np.exp(-(offsets**2) / 2)]
        )
        marks.append(Curves([path], colours[k], 2 * canvas.stroke, theme.dashes(k), role="density"))
    return marks
