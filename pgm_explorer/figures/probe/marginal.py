"""The classes' densities along one axis, with the other integrated out."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import capitalised, isolated
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Panel
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_PLACES = 161


def why_no_marginal(key: str, blank_name: str) -> str:
    refusal = f"{capitalised(MODELS[key].noun)} cannot do without {isolated(blank_name)}"
    if MODELS[key].generative:
        return f"{refusal} here, because its features are computed from the two axes."
    return f"{refusal}: it has no density p(x | Cₖ) to marginalise, as LDA and QDA have."


def marginal_panel(analysis: Analysis, fit: Fit, axis: int, value: float, canvas: Canvas) -> Panel:
    """Plot each class's prior times its marginal density along `axis`, and mark `value`."""
    scene, view = analysis.scene, analysis.scene.view.bounds
    low, high = float(view.lows[axis]), float(view.highs[axis])
    return Panel(
        "probe-marginal",
        partial(_curves, analysis, fit, axis, value, canvas),
        Bounds(low, high, 0, 1.12),
        Axis(scene.plane.names[axis]),
        Axis("", ()),
        title="Marginals",
        subtitle="× priors",
        weight=1.3,
    )


def _curves(
    analysis: Analysis, fit: Fit, axis: int, value: float, canvas: Canvas, view: Viewport
) -> list[Mark]:
    components, classes, (left, right, _, top) = fit.components, analysis.scene.classes, view.bounds
    assert components
    # The peaks are among the places, since a narrow density could fall between the others.
    places = np.union1d(
        np.linspace(left, right, _PLACES), components.means[:, axis].clip(left, right)
    )
    logs = components.marginal_log_densities(axis, np.append(places, value), len(classes))
    logs += log_of(fit.priors)
    heights: Floats = np.exp((logs - logs[:-1].max()).clip(max=1))
    colours, labels = canvas.theme.colours(classes), np.flatnonzero(fit.possible)
    marks: list[Mark] = []
    for k in labels.tolist():
        curve = np.column_stack([places, heights[:-1, k]])
        marks.append(Shapes([np.vstack([[left, 0], curve, [right, 0]])], colours[k], 0.12))
        marks.append(Curves([curve], colours[k], 2 * canvas.stroke, role="marginal"))
    crossings = np.column_stack([np.full(len(labels), value), heights[-1, labels]])
    return [
        *marks,
        Curves([np.array([[value, 0], [value, top]])], canvas.theme.accent, 1.6 * canvas.stroke),
        Dots(crossings, labels, class_symbols(classes, 9 * canvas.stroke, canvas), "probe"),
    ]
