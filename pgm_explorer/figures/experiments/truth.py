"""Ground truth: the Bayes boundary with the true errors, and the true ellipses with handles."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves, Mark, Shapes
from pgm_explorer.figures.overlay import Handle, Overlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import change_truth, principal_axes, turn_axis
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors, true_model
from pgm_explorer.scene.state import Scene

_MOST_WIDE_PANES = 3  # more leave little room for a caption
_OPACITY = 0.2
_MASS = 0.95
_RADIUS = math.sqrt(-2 * math.log1p(-_MASS))  # of that ellipse, in standard deviations


class BayesBoundary(Overlay):
    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (truth := true_model(analysis.scene)) is None:
            return []
        paths = analysis.cached(
            "Bayes boundary",
            (truth, view),
            lambda: boundary_paths(truth.quadratics(view.bounds.centre, view.bounds.radius), view),
        )
        width = 2.2 * canvas.stroke
        return [Curves(paths, canvas.theme.accent, width, dashes=DASHED, role="bayes-boundary")]

    def phrases(self, analysis: Analysis, key: str) -> Iterable[str]:
        if (truth := true_model(analysis.scene)) is None:
            return ()
        name = "Bayes error" if len(analysis.scene.panes) <= _MOST_WIDE_PANES else "Bayes"
        floor = f"{name} {error_text(bayes_error(analysis, truth))}"
        if not len(analysis.present):
            return (floor,)
        return f"true error {error_text(model_errors(analysis, truth).get(key))}", floor

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if true_model(analysis.scene) is None:
            return ()
        return [Key("Bayes boundary", line=canvas.theme.accent, dashes=DASHED, in_window=True)]


class TrueEllipses(Overlay):
    """They are filled, which tells them from the fitted ones at a glance."""

    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (truth := true_model(analysis.scene)) is None:
            return []
        paths = analysis.cached(
            "true ellipses",
            (truth, view),
            lambda: ellipse_paths(truth.means, truth.shapes.factors, _MASS, view),
        )
        marks: list[Mark] = []
        colours = canvas.theme.strong(analysis.scene.classes)
        for k, (mean, axes) in _frames(analysis).items():
            spokes = [np.array([mean - axis, mean + axis]) for axis in axes]
            marks += [
                Shapes([paths[k]], colours[k], _OPACITY, role="true-ellipse"),
                Curves([paths[k], *spokes], colours[k], canvas.stroke, DASHED, role="true-axes"),
            ]
        return marks

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if true_model(analysis.scene) is None:
            return ()
        theme = canvas.theme
        fill = mix(theme.background, theme.ink, _OPACITY)
        symbol = Symbol("circle", 0.9 * canvas.text, fill, theme.muted)
        return [Key(f"true {_MASS:.0%} ellipse", symbol, in_window=True)]

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        """Both ends of each axis have one, so the pointer keeps its handle as the ellipse turns."""
        for k, (mean, axes) in _frames(analysis).items():
            yield Handle(mean, "Move true mean", partial(_centred, k))
            for axis, reach in enumerate(axes):
                for end in (mean + reach, mean - reach):
                    yield Handle(end, "Shape true ellipse", partial(_shaped, k, axis, mean))


def _frames(analysis: Analysis) -> dict[int, tuple[Floats, Floats]]:
    """For each class with a truth in force, its ellipse's centre and two half-axes."""
    scene = analysis.scene
    if (truth := true_model(scene)) is None:
        return {}
    labels = [k for k, info in enumerate(scene.classes) if info.truth]
    return analysis.cached(
        "true axes",
        (truth, scene.equal or scene.view.bounds),
        lambda: {k: (truth.means[k], _RADIUS * principal_axes(scene, k)) for k in labels},
    )


def _centred(label: int, scene: Scene, position: Floats) -> Scene:
    return change_truth(scene, label, mean=tuple(position.tolist()))


def _shaped(label: int, axis: int, mean: Floats, scene: Scene, position: Floats) -> Scene:
    return turn_axis(scene, label, axis, (position - mean) / _RADIUS)
