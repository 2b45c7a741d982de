"""Ground truth: the Bayes boundary with the true errors, and the true ellipses with handles."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.densities import density_paths, joint_heights
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves, Mark, Shapes
from pgm_explorer.figures.overlay import Handle, Overlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import change_truth, principal_axes, turn_axis
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene

_MAX_WIDE_PANES = 3  # more leave little room for a caption
_OPACITY = 0.2
_MASS = 0.95
_RADIUS = math.sqrt(-2 * math.log1p(-_MASS))  # of that ellipse, in standard deviations


class BayesBoundary(Overlay):
    """The true errors as captions, and the Bayes boundary if it is switched on."""

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        truth = true_model(analysis.scene.study)
        if not (truth and analysis.scene.experiment.bayes_boundary):
            return []
        paths = analysis.cached(
            "Bayes boundary",
            (truth, view),
            lambda: boundary_paths([truth.field(Patch.over(view.bounds))], view)[0],
        )
        width = 2.2 * canvas.stroke
        return [Curves(paths, canvas.theme.accent, width, dashes=DASHED, role="bayes-boundary")]

    def phrases(self, analysis: Analysis, key: str) -> Iterable[str]:
        if (truth := true_model(analysis.scene.study)) is None:
            return ()
        name = "Bayes error" if len(analysis.scene.panes) <= _MAX_WIDE_PANES else "Bayes"
        bayes_phrase = f"{name} {error_text(bayes_error(analysis, truth))}"
        if not len(analysis.present) or (analysis.given and not analysis.fit(key)):
            return (bayes_phrase,)
        return f"true error {error_text(model_errors(analysis, truth).get(key))}", bayes_phrase

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if not (analysis.scene.experiment.bayes_boundary and true_model(analysis.scene.study)):
            return ()
        return [Key("Bayes boundary", line=canvas.theme.accent, dashes=DASHED, in_window=True)]


class TrueEllipses(Overlay):
    """The true distributions' ellipses, filled to tell them from the fitted ones."""

    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (truth := _shown_truth(analysis, canvas)) is None:
            return []
        paths = analysis.cached(
            "true ellipses",
            (truth, view),
            lambda: ellipse_paths(truth.means, truth.shapes.factors, _MASS, view),
        )
        marks: list[Mark] = []
        colours = canvas.theme.strong(analysis.scene.classes)
        for k, (mean, axes) in _ellipse_axes(analysis).items():
            spokes = [np.array([mean - axis, mean + axis]) for axis in axes]
            marks += [
                Shapes([paths[k]], colours[k], _OPACITY, role="true-ellipse"),
                Curves([paths[k], *spokes], colours[k], canvas.stroke, DASHED, role="true-axes"),
            ]
        return marks

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if _shown_truth(analysis, canvas) is None:
            return ()
        theme = canvas.theme
        fill = mix(theme.background, theme.ink, _OPACITY)
        symbol = Symbol("circle", 0.9 * canvas.text, fill, theme.muted)
        return [Key(f"shaded: true {_MASS:.0%} ellipse", symbol, in_window=True)]

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        """Yield handles at both ends of each axis, so that a drag survives the ellipse turning."""
        for k, (mean, axes) in _ellipse_axes(analysis).items():
            yield Handle(mean, "Move true mean", partial(_move_mean, k))
            for axis, reach in enumerate(axes):
                for end in (mean + reach, mean - reach):
                    yield Handle(end, "Shape true ellipse", partial(_move_axis, k, axis, mean))


class TrueDensities(Overlay):
    """The true densities of one feature, with handles at the mean and at ± one deviation."""

    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (truth := _shown_truth(analysis, canvas)) is None:
            return []
        colours = canvas.theme.strong(analysis.scene.classes)
        return [
            Curves([path], colours[k], 1.2 * canvas.stroke, DASHED, role="true-density")
            for k, path in density_paths(analysis, truth, view).items()
        ]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if _shown_truth(analysis, canvas):
            yield Key("true density", line=canvas.theme.muted, dashes=DASHED, in_window=True)

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        if (truth := true_model(analysis.scene.study)) is None:
            return
        for k in (k for k, info in enumerate(analysis.scene.classes) if info.truth):
            mean, step = truth.means[k], truth.shapes.factors[k, 0]
            yield Handle(mean, "Move true mean", partial(_move_mean, k))
            height = min(joint_heights(analysis, truth, (mean + step)[None])[0, k], 1.25)
            for end in (mean - step, mean + step):
                yield Handle(
                    np.array([end[0], height]), "Shape true density", partial(_set_deviation, k)
                )


def _shown_truth(analysis: Analysis, canvas: Canvas) -> GaussianFit | None:
    """Return the truth to draw. Given parameters show it only in the window, for dragging."""
    wanted = canvas.style.live or analysis.scene.view.experiment == "truth"
    return true_model(analysis.scene.study) if wanted else None


def _set_deviation(label: int, scene: Scene, position: Floats) -> Scene:
    truth = scene.classes[label].truth
    assert truth is not None
    xx, xy, yy = truth.covariance
    deviation = max(abs(float(position[0]) - truth.mean[0]), scene.view.bounds.radius[0] / 100)
    return change_truth(scene, label, covariance=(deviation**2, xy * deviation / xx**0.5, yy))


def _ellipse_axes(analysis: Analysis) -> dict[int, tuple[Floats, Floats]]:
    """Return the centre and the two half-axes of each class's true ellipse."""
    scene = analysis.scene
    if (truth := true_model(scene.study)) is None:
        return {}
    labels = [k for k, info in enumerate(scene.classes) if info.truth]
    return analysis.cached(
        "true axes",
        (truth, scene.equal or scene.view.bounds),
        lambda: {k: (truth.means[k], _RADIUS * principal_axes(scene, k)) for k in labels},
    )


def _move_mean(label: int, scene: Scene, position: Floats) -> Scene:
    x, y = position.tolist()
    truth = scene.classes[label].truth
    if truth and scene.plane.kind == "line":
        y = truth.mean[1]
    return change_truth(scene, label, mean=(x, y))


def _move_axis(label: int, axis: int, mean: Floats, scene: Scene, position: Floats) -> Scene:
    return turn_axis(scene, label, axis, (position - mean) / _RADIUS)
