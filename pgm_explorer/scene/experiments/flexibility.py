"""A model's errors as one option takes it from rigid to flexible."""

from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.model import Dial
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.trials import CHART_TOLERANCE
from pgm_explorer.scene.pipeline.cache import ResultCache
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.pipeline.study import Test
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True, eq=False)
class Sweep:
    """Error rates at each value of a dial. They are NaN if there was nothing to test on."""

    training: Floats
    validation: Floats
    true: Floats | None  # if the truth is known


def swept_model(analysis: Analysis) -> tuple[str, Dial]:
    """Return the first model with a dial: the selected one, one in a pane, or any other."""
    scene, n_rows = analysis.scene, int(analysis.counts.sum())
    keys = scene.view.selected, *scene.models, *MODELS
    return next((key, dial) for key in keys if (dial := MODELS[key].dial(n_rows, scene.options)))


def turned(scene: Scene, key: str, dial: Dial, value: float) -> Scene:
    """Return the scene with only this model, and with its dial at `value`."""
    alone = scene.with_study(models=(key,)).with_view(selected=key, enlarged=False)
    return alone.with_options(**{dial.option: value})


def swept_truth(analysis: Analysis) -> GaussianFit | None:
    """Return the truth, if it is shown and describes the features that are assessed."""
    scene = analysis.scene
    applies = scene.experiment.bayes_boundary and scene.study.features is scene.axes
    return true_model(scene.study) if applies else None


def sweep(analysis: Analysis) -> Sweep | None:
    """Return the errors of `swept_model`, or None while they are pending."""
    study, (key, dial), truth = analysis.scene.study, swept_model(analysis), swept_truth(analysis)
    # The dial's present value changes nothing, so turning it leaves the curves in place.
    spec = turned(analysis.scene, key, dial, dial.values[0]).study.spec(key)
    design, split = analysis.assessed.design, replace(study.split, test=study.split.validation_test)
    inputs = design, split, study.decision, spec, dial, truth
    return analysis.deferred("flexibility", inputs, _measure, slow=True)


def _measure(analysis: Analysis) -> Sweep:
    study, (key, dial), truth = analysis.scene.study, swept_model(analysis), swept_truth(analysis)
    errors = np.full((3, len(dial.values)), np.nan)
    tests: tuple[Test, Test] = "training", study.split.validation_test
    scratch = ResultCache(progress=lambda _: analysis.progress(i / len(dial.values)))
    for i, value in enumerate(dial.values):
        results = Results(turned(analysis.scene, key, dial, value).study, study.features, scratch)
        for j, test in enumerate(tests):
            if assessed := results.assess(test):
                errors[j, i] = 1 - accuracy(assessed[key].confusion_at(results.rule))
        if truth and (fit := results.fit(key)):
            errors[2, i] = true_errors([fit], truth, results.rule.bias, CHART_TOLERANCE)[0]
    return Sweep(errors[0], errors[1], errors[2] if truth else None)
