"""Edits of the experiments' settings and of the truth, and samples that become points."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo, Truth
from pgm_explorer.scene.edits.classes import change_class
from pgm_explorer.scene.edits.points import add_points, clear_points
from pgm_explorer.scene.experiments.samples import seeded_sample, why_no_sample
from pgm_explorer.scene.pipeline.plane import NEEDS_NUMBERS
from pgm_explorer.scene.pipeline.truth import true_model, why_truth_inactive
from pgm_explorer.scene.settings import LIMITS
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

# Neither axis of an ellipse can be dragged shorter than this share of the other.
_THINNEST = 0.01
_REACH = 2.6  # in standard deviations: a little beyond the 95% ellipse


def configure(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, experiment=replace(scene.experiment, **settings))


def next_seed(scene: Scene, name: str = "seed") -> Scene:
    return configure(scene, **{name: (scene.experiment.limited(name) + 1) % (LIMITS[name][1] + 1)})


def start_truth(scene: Scene) -> Scene:
    """Make each class's QDA fit its truth. A class with too few points gets a round Gaussian."""
    if scene.plane.has_categories:
        raise InputError(NEEDS_NUMBERS)
    if scene.plane.derived:
        raise InputError(
            "True distributions cannot be set on computed axes. "
            "Show plain columns, or copy these axes to the canvas."
        )
    analysis = Analysis(scene)
    n_points = int(analysis.counts.sum())
    classes = tuple(
        replace(info, truth=_first_truth(analysis, k)) for k, info in enumerate(scene.classes)
    )
    started = remove_truth(scene).with_data(classes=classes)
    started = configure(started.with_study(truth_axes=scene.plane.names), bayes_boundary=True)
    if n_points >= 10:
        started = configure(started, sample_size=min(n_points, 1000))
    return showing_truth(started)


def start_given(scene: Scene) -> Scene:
    """Replace the points by given parameters: the truth if there is one, or else their fit."""
    if not true_model(scene.study):
        scene = configure(start_truth(scene), bayes_boundary=False)
    return replace(clear_points(scene), credit="").with_view(experiment="none")


def extend_truth(scene: Scene, label: int) -> Scene:
    """Bring a class that was added later into the truth, with an equal share of the prior."""
    truth = _first_truth(Analysis(scene), label)
    extended = change_class(scene, label, truth=truth)
    n_true = sum(info.truth is not None for info in extended.classes)
    return showing_truth(set_true_prior(extended, label, 1 / n_true))


def remove_truth(scene: Scene) -> Scene:
    """Remove every truth, including those of former class columns, which share its axes."""

    def cleared(classes: tuple[ClassInfo, ...]) -> tuple[ClassInfo, ...]:
        return tuple(replace(info, truth=None) for info in classes)

    variables = tuple(replace(v, classes=cleared(v.classes)) for v in scene.dataset.variables)
    scene = scene.with_data(classes=cleared(scene.classes), variables=variables)
    return configure(scene.with_study(truth_axes=None), bayes_boundary=False)


def change_truth(scene: Scene, label: int, **changes: Any) -> Scene:
    """Change the true `mean`, `covariance` or `weight` of one class."""
    truth = replace(_truth_of(scene, label), **changes)
    if truth.fault:
        raise InputError(truth.fault)
    return change_class(scene, label, truth=truth)


def set_true_prior(scene: Scene, label: int, prior: float) -> Scene:
    """Set one class's true prior. The others share the rest in their current proportions."""
    if not 0 <= prior <= 1:
        raise InputError("π is a probability, so it must be from 0 to 1.")
    others = {k: info.truth for k, info in enumerate(scene.classes) if info.truth and k != label}
    if not others and prior != 1:
        raise InputError("Only this class has a true Gaussian, so its π is 1.")
    total = sum(truth.weight for truth in others.values())
    for k, truth in others.items():
        share = truth.weight / total if total > 0 else 1 / len(others)
        scene = change_class(scene, k, truth=replace(truth, weight=share * (1 - prior)))
    return change_truth(scene, label, weight=float(prior))


def principal_axes(scene: Scene, label: int) -> Floats:
    """Return two rows, each one standard deviation along an axis of the true ellipse as drawn."""
    units = _units(scene)
    matrix = np.array(_truth_of(scene, label).matrix) / units / units[:, None]
    variances, directions = np.linalg.eigh(matrix)
    return directions.T * np.sqrt(np.maximum(variances, 0))[:, None] * units


def turn_axis(scene: Scene, label: int, axis: int, deviation: Floats) -> Scene:
    """Set one of the `principal_axes` to `deviation`. The other turns too, but keeps its length."""
    units = _units(scene)
    other = float(np.hypot(*(principal_axes(scene, label)[1 - axis] / units)))
    length = float(np.hypot(*(deviation / units)))
    if not length > 0:
        return scene
    x, y = deviation / units / length
    length = max(length, _THINNEST * other)
    factor = np.array([[x * length, y * length], [-y * other, x * other]]) * units
    (xx, xy), (_, yy) = (factor.T @ factor).tolist()
    return change_truth(scene, label, covariance=(xx, xy, yy))


def showing_truth(scene: Scene) -> Scene:
    """Grow the view, if necessary, to hold the true ellipses and their handles."""
    if (truth := true_model(scene.study)) is None:
        return scene
    reach = _REACH * np.sqrt(np.diagonal(truth.covariances, axis1=1, axis2=2))
    lows = np.minimum((truth.means - reach).min(axis=0), scene.view.bounds.lows)
    highs = np.maximum((truth.means + reach).max(axis=0), scene.view.bounds.highs)
    if scene.view.bounds.holds(np.array([lows, highs])).all():
        return scene
    return scene.with_view(bounds=Bounds.around(lows, highs, margin=0))


def _truth_of(scene: Scene, label: int) -> Truth:
    if (truth := scene.classes[label].truth) is None:
        raise InputError(f"Class {scene.classes[label].name} has no true Gaussian.")
    return truth


def _units(scene: Scene) -> Floats:
    """Return lengths along x and y that look about equal in a pane."""
    return np.ones(2) if scene.equal else scene.view.bounds.radius


def _first_truth(analysis: Analysis, label: int) -> Truth:
    """Return a class's QDA fit, or a default Gaussian if it has none."""
    scene, fit = analysis.scene, analysis.fit("qda")
    default = _default_truth(scene, label)
    if not (fit and (gaussians := fit.gaussians) and label in analysis.present):
        return default
    x, y = gaussians.means[label].tolist()
    (xx, xy), (_, yy) = gaussians.covariances[label].tolist()
    fitted = Truth((x, y), (xx, xy, xx if scene.axes.one_feature else yy), float(fit.priors[label]))
    if gaussians.repaired[label] or fitted.fault:
        return replace(fitted, covariance=default.covariance)
    return fitted


def _default_truth(scene: Scene, label: int) -> Truth:
    """Place the classes in a ring or a row within the view, overlapping a little."""
    n_classes, view = len(scene.classes), scene.view.bounds
    if scene.axes.one_feature:
        radius = np.full(2, view.radius[0])
        offset = np.array([(2 * label + 1) / n_classes - 1, 0]) * 0.6
    else:
        radius = np.full(2, view.radius.min()) if scene.dataset.is_canvas else view.radius
        angle = 2 * np.pi * label / n_classes
        offset = np.array([-np.cos(angle), np.sin(angle)]).round(2)
        offset *= 0.3 if n_classes < 4 else 0.5
    centre, deviations = view.centre + radius * offset, radius * min(0.2, 1.5 / n_classes)
    # Round the numbers, since students may work with them by hand.
    x, y = (
        round(c, 1 - math.ceil(math.log10(r * 1.01))) if n_classes < 5 else c
        for c, r in zip(centre.tolist(), radius.tolist(), strict=True)
    )
    xx, yy = (float(f"{deviation**2:.1g}") for deviation in deviations.tolist())
    return Truth((x, y), (xx, 0.0, yy), 1 / n_classes)


def keep_sample(scene: Scene) -> Scene:
    """Add the selected model's whole sample to the points, and close the Sample experiment."""
    analysis, settings = Analysis(scene), scene.experiment
    if reason := why_no_sample(analysis, scene.view.selected):
        raise InputError(reason)
    fit = analysis.fit(scene.view.selected)
    assert fit and fit.sampler
    kept = add_points(
        scene, *seeded_sample(fit.sampler, settings, settings.limited("model_samples"))
    )
    return kept.with_view(experiment="none")


def draw_from_truth(scene: Scene, size: int | None = None, seed: int | None = None) -> Scene:
    """Replace the points by a sample from the truth, keeping the view.

    `size` and `seed` default to the scene's settings, and are recorded there.
    """
    if (truth := true_model(scene.study)) is None:
        raise InputError(str(why_truth_inactive(scene.study)))
    settings = scene.experiment
    size = settings.limited("sample_size") if size is None else size
    seed = settings.limited("sample_seed") if seed is None else seed
    # The credit names the source of the old points, so it goes with them.
    emptied = replace(clear_points(scene), credit="") if scene.points.count else scene
    sampled = add_points(emptied, *truth.sample(size, np.random.default_rng(seed)))
    shown = settings.bayes_boundary or not scene.points.count  # the fit beside the truth
    return configure(sampled, sample_size=size, sample_seed=seed, bayes_boundary=shown)
