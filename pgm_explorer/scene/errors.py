"""How a scene's models do: on its training points and on others, plotted or not."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import cast

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import (
    Assessment,
    Tally,
    cross_validate,
    leave_one_out,
    take_results,
)
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.fit import FitOptions
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.datasets import plotted_dataset, whole_dataset, whole_inputs, whole_training
from pgm_explorer.scene.points import UNLABELLED
from pgm_explorer.scene.settings import Test
from pgm_explorer.scene.state import Scene

# By model. It is empty when there is nothing to test on; a pending one is None.
Assessments = Mapping[str, Assessment]

# With the panes to draw as well, no more fit in a frame.
_MOST_LIVE_PREDICTIONS = 3000
POOLINGS = np.linspace(0, 1, 21)


def evaluate(analysis: Analysis, test: Test, whole: bool | None = None) -> Assessments | None:
    """The shown models, on the plotted axes or, if `whole`, on the scene's `used_columns`."""
    scene = analysis.scene
    whole = scene.errors.on_columns if whole is None else whole
    live = not (whole or scene.large) and test in ("training", "held_out")
    return analysis.deferred(
        ("assessed", test, whole),
        (_inputs(analysis, test, whole), scene.models),
        lambda a: _assessed(a, test, whole, scene.models, scene.options, a.progress),
        slow=not live or scene.points.count * len(scene.models) > _MOST_LIVE_PREDICTIONS,
    )


def honest_test(scene: Scene) -> Test:
    """What stands beside the training errors."""
    if scene.errors.test != "training":
        return scene.errors.test
    return "held_out" if scene.errors.test_set else "folds"


def pooling_errors(analysis: Analysis) -> Floats | None:
    """The blend's error rates at `POOLINGS`, in training and in the `honest_test`, or NaN."""
    scene, test, whole = (
        analysis.scene,
        honest_test(analysis.scene),
        analysis.scene.errors.on_columns,
    )

    def compute(worker: Analysis) -> Floats:
        errors, tests = np.full((len(POOLINGS), 2), np.nan), ("training", test)
        for (i, pooling), (j, own) in product(enumerate(POOLINGS.tolist()), enumerate(tests)):
            stage = part(worker.progress, i / len(POOLINGS), i / len(POOLINGS))
            options = replace(scene.options, pooling=pooling)
            if found := _assessed(worker, cast(Test, own), whole, ["rda"], options, stage):
                errors[i, j] = 1 - accuracy(found["rda"].confusion_at(worker.rule))
        return errors

    inputs = _inputs(analysis, test, whole), analysis.rule
    return analysis.deferred("pooling errors", inputs, compute, slow=True)


def tested_columns(scene: Scene) -> list[str]:
    """The names of the columns that the Errors tab's numbers come from."""
    if scene.errors.on_columns:
        return [scene.variables[j].name for j in scene.used_columns]
    return list(scene.feature_names)


def _inputs(analysis: Analysis, test: Test, whole: bool) -> object:
    scene = analysis.scene
    data = (whole_inputs(scene), scene.options) if whole else (analysis.basis, scene.usable_columns)
    return data, test == "folds" and (scene.errors.folds, scene.errors.seed)


def _assessed(
    analysis: Analysis,
    test: Test,
    whole: bool,
    keys: Sequence[str],
    options: FitOptions,
    progress: Progress,
) -> Assessments:
    scene, models = analysis.scene, [MODELS[key] for key in keys]
    if analysis.given or (whole and not scene.used_columns):
        return {}
    if test in ("folds", "loo"):
        data = whole_dataset(analysis) if whole else plotted_dataset(scene)
        if test == "loo":
            return leave_one_out(models, data, options, progress)
        return cross_validate(
            models, data, options, scene.errors.usable_folds, scene.errors.seed, progress
        )

    training = whole_training(analysis) if whole else analysis.training
    if not (training and training.statistics.counts.any()):
        return {}
    plotted = not whole and options == scene.options
    fits = {
        m.key: analysis.fit(m.key) if plotted else m.fit(training, options, part(progress, 0, 0))
        for m in models
    }
    tallies = {key: Tally(training.statistics.counts) for key in fits}
    for chunk in scene.points.chunks(progress):
        rows = chunk[(chunk.held_out == (test == "held_out")) & (chunk.labels != UNLABELLED)]
        rows = rows.in_columns(scene.used_columns) if whole else rows.in_plane(scene.axes)
        for key, fit in fits.items():
            if fit:
                tallies[key].add(fit, rows.values, rows.labels)
    return take_results(tallies)
