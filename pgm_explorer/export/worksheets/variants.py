"""New numbers for a worksheet: a seeded scene like this one, small enough to work by hand."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.export.worksheets.gaussians import keeps_covariances
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.coding import MISSING
from pgm_explorer.models.exact import determinant, inverse
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import Truth
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.probe import pin_probe
from pgm_explorer.scene.edits.view import framed, set_models
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.readouts.by_hand import exact_fit
from pgm_explorer.scene.settings import ProbeSettings
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View
from pgm_explorer.scene.words.model import word_model

_TRIALS = 400
_TIDY = 4  # the largest denominator that a variant may settle for
_MOST_CLASSES, _MOST_WORDS = 4, 6
# Variances and covariances whose determinants are 1, 2 or 4.
_SHAPES = (
    (1, 0, 1),
    (2, 0, 1),
    (1, 0, 4),
    (2, 1, 1),
    (2, 0, 2),
    (2, -1, 1),
    (1, 1, 2),
    (2, 2, 4),
    (4, -2, 2),
    (3, 1, 1),
)


def variant(scene: Scene, seed: int) -> Scene:
    rng = np.random.default_rng(abs(seed))
    if scene.view.workspace == "words":
        return _of_documents(scene, rng)
    analysis = Analysis(scene)
    if len(analysis.present) < 2:
        raise InputError("New numbers need two classes to follow.")
    return (
        _of_categories(analysis, rng)
        if scene.plane.has_categories
        else _of_gaussians(analysis, rng)
    )


def _of_gaussians(analysis: Analysis, rng: Generator) -> Scene:
    """Return the first random scene whose answers are tidy, or else the tidiest."""
    old, present = analysis.scene, analysis.present[:_MOST_CLASSES]
    key, d = old.view.selected, len(old.plane.feature_names)
    dataset = Dataset(
        classes=tuple(replace(old.classes[k], prior=None, truth=None) for k in present),
        variables=(Variable("x"), Variable("x₂")) if d == 1 else Dataset.variables,
    )
    study = Study(dataset, Axes(one_feature=d == 1), models=(key,))
    empty = Scene(study, grid=1.0, slide=old.slide, view=View(selected=key)).with_options(
        unbiased=old.options.unbiased,
        pooling=round(2 * old.options.pooling) / 2,
        shrinkage=round(2 * old.options.shrinkage) / 2,
    )
    sizes = [n if 3 <= n <= 6 else 4 for n in analysis.counts[present].tolist()]
    best: tuple[float, Scene] = math.inf, empty
    for _ in range(_TRIALS):
        means = _means(len(present), d, rng)
        trial = _given(empty, means, rng) if analysis.given else _counted(empty, means, sizes, rng)
        probe = (means[0] + means[1] + rng.integers(-1, 2, 2) * (1, d - 1)) // 2
        trial = pin_probe(trial, probe.astype(float))
        best = min(best, (_untidiness(trial), trial), key=lambda each: each[0])
        if best[0] <= _TIDY:
            break
    return framed(best[1])


def _means(count: int, d: int, rng: Generator) -> Integers:
    """Draw means two to four steps apart, so that the classes overlap a little."""
    means = np.zeros((count, 2), int)
    means[:, 0] = 2 + np.append(0, rng.integers(2, 5, count - 1).cumsum())
    means[:, 1] = rng.integers(2, 7, count) * (d - 1)
    return rng.permutation(means)


def _counted(empty: Scene, means: Integers, sizes: Sequence[int], rng: Generator) -> Scene:
    """Draw points whose offsets sum to 0 in each class, so that its mean is whole."""
    d, parts = len(empty.plane.feature_names), []
    for mean, size in zip(means, sizes, strict=True):
        offsets = rng.integers(-2, 3, (200, size, 2)) * (1, d - 1)
        offsets[:, -1] = -offsets[:, :-1].sum(axis=1)
        scatters = offsets.swapaxes(1, 2) @ offsets
        divisor = size - empty.options.unbiased
        faults = (2 * scatters % divisor != 0).sum(axis=(1, 2)) + 4 * (np.abs(offsets) > 2).any(
            axis=(1, 2)
        )
        faults += 4 * (np.linalg.det(scatters[:, :d, :d]) < 0.5)
        parts.append(mean + offsets[faults.argmin()])
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return empty.with_data(points=Points.of(np.vstack(parts).astype(float), labels))


def _given(empty: Scene, means: Integers, rng: Generator) -> Scene:
    weights = rng.integers(1, 4, len(means))
    shapes = np.array(_SHAPES, float)[rng.integers(len(_SHAPES), size=len(means))].tolist()
    truths = (
        Truth((x, y), (xx, xy, yy), weight)
        for (x, y), (xx, xy, yy), weight in zip(
            means.astype(float).tolist(), shapes, (weights / weights.sum()).tolist(), strict=True
        )
    )
    classes = tuple(
        replace(info, truth=own) for info, own in zip(empty.classes, truths, strict=True)
    )
    return empty.with_data(classes=classes).with_study(truth_axes=empty.plane.names)


def _untidiness(scene: Scene) -> float:
    """Return the largest denominator in the covariances, their inverses and the weights."""
    exact = exact_fit(Analysis(scene), scene.view.selected)
    classes = list(range(len(scene.classes)))
    if not all(map(determinant, exact.covariances)):
        return math.inf
    # Such a sheet would have to leave out a question that the other variants ask.
    if not exact.classes.points and _simplifies(scene) and keeps_covariances(exact, classes):
        return math.inf
    inverses = np.array([inverse(matrix) for matrix in exact.covariances])
    weights = inverses @ exact.classes.means[..., None]
    numbers = np.concatenate([exact.covariances, inverses, weights], axis=None).tolist()
    return int(max(each.denominator for each in numbers))


def _simplifies(scene: Scene) -> bool:
    """Tell whether the selected model changes the classes' covariances, in general."""
    blend = MODELS[scene.view.selected].blend(scene.options)
    return blend is None or bool(blend[0] or (blend[1] and not scene.axes.one_feature))


def _of_categories(analysis: Analysis, rng: Generator) -> Scene:
    """Draw each class's cells from its own frequencies, smoothed."""
    old, present = analysis.scene, analysis.present[:_MOST_CLASSES]
    columns = [
        j
        for j in dict.fromkeys([*old.axes.columns, *old.study.chosen_columns])
        if old.dataset.variables[j].levels
    ][:4]
    if len(columns) < 2:
        raise InputError("New numbers for a table of categories need two category columns.")
    rows, sizes = old.points.rows(), analysis.counts[present].clip(3, 6)
    rows, values, variables = rows[rows.kept], [], []
    for j in columns:
        levels = [level for level in old.dataset.variables[j].levels if level != MISSING][:4]
        counts = 1 + np.array(
            [
                (rows.values[rows.labels == k, j, None] == range(len(levels))).sum(axis=0)
                for k in present
            ]
        )
        drawn = np.concatenate(
            [
                rng.choice(len(levels), n, p=own / own.sum())
                for n, own in zip(sizes, counts, strict=True)
            ]
        )
        drawn[rng.permutation(len(drawn))[: len(levels)]] = range(len(levels))  # each level occurs
        values.append(drawn)
        variables.append(Variable(old.dataset.variables[j].name, levels=tuple(levels)))
    picked = tuple((j, float(rng.integers(len(own.levels)))) for j, own in enumerate(variables))
    dataset = Dataset(
        Points.of(np.column_stack(values).astype(float), np.repeat(np.arange(len(sizes)), sizes)),
        tuple(replace(old.classes[k], prior=None, truth=None) for k in present),
        tuple(variables),
        class_column=old.dataset.class_column,
        is_canvas=False,
    )
    scene = Scene.of(dataset, probe=ProbeSettings(values=picked), slide=old.slide)
    return framed(set_models(scene.with_options(smoothing=old.options.smoothing), ["nb"]))


def _of_documents(scene: Scene, rng: Generator) -> Scene:
    """Draw documents from the commonest words, at each class's smoothed frequencies."""
    if isinstance(model := word_model(Analysis(scene)), str):
        raise InputError(model)
    columns = np.argsort(-model.fit.totals.sum(axis=0), kind="stable")[:_MOST_WORDS]
    words, classes = [model.corpus.bags.vocabulary[j] for j in columns], []
    for k in model.present[:_MOST_CLASSES]:
        weights = model.fit.totals[k, columns] + 1
        lengths = rng.integers(2, 5, min(max(len(scene.classes[k].documents), 2), 3))
        documents = (" ".join(rng.choice(words, n, p=weights / weights.sum())) for n in lengths)
        classes.append(
            replace(scene.classes[k], documents=tuple(documents), test_documents=(), prior=None)
        )
    used = sorted({word for info in classes for text in info.documents for word in text.split()})
    settings = replace(scene.words, message=" ".join(rng.choice(used, 3)), pair=(0, 1))
    return Scene.of(
        Dataset(classes=tuple(classes)),
        words=settings,
        slide=scene.slide,
        view=View(workspace="words"),
    )
