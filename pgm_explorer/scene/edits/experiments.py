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
    """Every class gets its QDA fit as its truth, or a round Gaussian if it has too few points."""
    if scene.plane.has_categories:
        raise InputError(NEEDS_NUMBERS)
    if scene.axes.derived:
        raise InputError("A truth needs two columns as its axes. Or copy these to the canvas.")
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
    """With given parameters in place of its points: the truth if it has one, or else their fit."""
    started = (
        scene if true_model(scene.study) else configure(start_truth(scene), bayes_boundary=False)
    )
    return replace(clear_points(started), credit="").with_view(experiment="none")


def extend_truth(scene: Scene, label: int) -> Scene:
    """Bring a class that was added later into the truth, with an equal share of the prior."""
    truth = _first_truth(Analysis(scene), label)
    extended = change_class(scene, label, truth=truth)
    n_true = sum(info.truth is not None for info in extended.classes)
    return showing_truth(set_true_prior(extended, label, 1 / n_true))


def remove_truth(scene: Scene) -> Scene:
    """Remove it from former class columns too, since one pair of axes serves every truth."""

    def cleared(classes: tuple[ClassInfo, ...]) -> tuple[ClassInfo, ...]:
        return tuple(replace(info, truth=None) for info in classes)

    variables = tuple(replace(v, classes=cleared(v.classes)) for v in scene.dataset.variables)
    scene = scene.with_data(classes=cleared(scene.classes), variables=variables)
    return configure(scene.with_study(truth_axes=None), bayes_boundary=False)


def change_truth(scene: Scene, label: int, **changes: Any) -> Scene:
    """With another `mean` or `covariance` for one class."""
    truth = replace(_truth_of(scene, label), **changes)
    if truth.fault:
        raise InputError(truth.fault)
    return change_class(scene, label, truth=truth)


def set_true_prior(scene: Scene, label: int, prior: float) -> Scene:
    """The other classes share what is left, in their present proportions."""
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
    """Two rows, each one standard deviation along an axis of the true ellipse as it is shown."""
    units = _units(scene)
    matrix = np.array(_truth_of(scene, label).matrix) / units / units[:, None]
    variances, directions = np.linalg.eigh(matrix)
    return directions.T * np.sqrt(np.maximum(variances, 0))[:, None] * units


def turn_axis(scene: Scene, label: int, axis: int, deviation: Floats) -> Scene:
    """Make one of the `principal_axes` this vector. The other turns along, and keeps its length."""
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
    """With the view grown, if need be, until the true ellipses and their handles are in it."""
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
    """Lengths along x and y that look about equal in a pane."""
    return np.ones(2) if scene.equal else scene.view.bounds.radius


def _first_truth(analysis: Analysis, label: int) -> Truth:
    """Failing a fit, the classes stand in a ring in the view, overlapping a little."""
    scene, fit = analysis.scene, analysis.fit("qda")
    n_classes, radius = len(scene.classes), scene.view.bounds.radius
    radius = np.full(2, radius.min()) if scene.dataset.is_canvas else radius
    angle = 2 * np.pi * label / n_classes
    ring = np.array([-np.cos(angle), np.sin(angle)]).round(2) * (0.3 if n_classes < 4 else 0.5)
    if scene.axes.one_feature:
        radius, ring = (
            np.full(2, scene.view.bounds.radius[0]),
            np.array([(2 * label + 1) / n_classes - 1, 0]) * 0.6,
        )
    centre, deviations = (
        scene.view.bounds.centre + radius * ring,
        radius * min(0.2, 1.5 / n_classes),
    )
    # Round numbers, since they may be worked with by hand.
    x, y = (
        round(c, 1 - math.ceil(math.log10(r * 1.01))) if n_classes < 5 else c
        for c, r in zip(centre.tolist(), radius.tolist(), strict=True)
    )
    xx, yy = (float(f"{each**2:.1g}") for each in deviations.tolist())
    truth = Truth((x, y), (xx, 0.0, yy), 1 / n_classes)
    if not (fit and (gaussians := fit.gaussians) and label in analysis.present):
        return truth
    x, y = gaussians.means[label].tolist()
    (xx, xy), (_, yy) = gaussians.covariances[label].tolist()
    fitted = Truth((x, y), (xx, xy, xx if scene.axes.one_feature else yy), float(fit.priors[label]))
    if gaussians.repaired[label] or fitted.fault:
        return replace(fitted, covariance=truth.covariance)
    return fitted


def keep_sample(scene: Scene) -> Scene:
    """With the selected model's whole sample added to the points, and Sample closed."""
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
    """With a sample from the truth in place of its points. The view stays.

    `size` and `seed` default to the scene's settings, and are recorded there.
    """
    if (truth := true_model(scene.study)) is None:
        raise InputError(str(why_truth_inactive(scene.study)))
    settings = scene.experiment
    size = settings.limited("sample_size") if size is None else size
    seed = settings.limited("sample_seed") if seed is None else seed
    # The credit was for the points that go.
    emptied = replace(clear_points(scene), credit="") if scene.points.count else scene
    drawn = add_points(emptied, *truth.sample(size, np.random.default_rng(seed)))
    shown = settings.bayes_boundary or not scene.points.count  # the fit beside the truth
    return configure(drawn, sample_size=size, sample_seed=seed, bayes_boundary=shown)
