"""A scene's Gaussian model in fractions."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.exact import ExactClasses, Fractions, fractions_of, shares_of
from pgm_explorer.models.training import Training, effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.pipeline.truth import is_given, true_model
from pgm_explorer.scene.readouts.probe import pinned_probe, probe_position


@dataclass(frozen=True, eq=False)
class ExactFit:
    classes: ExactClasses
    covariances: Fractions  # (K, d, d), as the model has them
    probe: Fractions  # (d,)


def exact_fit(analysis: Analysis, key: str) -> ExactFit:
    """Return a model's fit in fractions, or raise an `InputError`. Some class must be present."""
    scene, d = analysis.scene, len(analysis.scene.plane.feature_names)
    if scene.study.expansion:
        raise InputError(
            "Only a model of the plotted columns can be worked by hand. In the Errors tab, "
            "choose the plotted columns."
        )
    classes = analysis.cached(
        "exact classes", analysis.basis, lambda: exact_classes(scene.study, analysis.training)
    )
    covariances = MODELS[key].exact_covariances(classes, scene.options)
    if covariances is None:
        noun = capitalised(MODELS[key].noun)
        raise InputError(f"{noun} has no closed form, so it cannot be worked by hand.")
    probe = probe_position(analysis)
    if pinned_probe(scene) is None and scene.view.bounds.radius[:d].min() > 2:
        probe = probe.round()
    return ExactFit(classes, covariances, fractions_of(probe[:d]))


def exact_classes(study: Study, training: Training) -> ExactClasses:
    """Return the estimates as fractions, or the given parameters if there are no points."""
    if not (is_given(study) and (truth := true_model(study))):
        return ExactClasses.of(training, study.options)
    classes, d = study.dataset.classes, len(training.feature_names)
    stand_in = next(info.truth for info in classes if info.truth)
    matrices = np.array([(info.truth or stand_in).matrix for info in classes], float)
    priors = effective_priors(training.statistics.counts, study.priors or truth.priors.tolist())
    means, covariances = fractions_of(truth.means[:, :d]), fractions_of(matrices[:, :d, :d])
    return ExactClasses(shares_of(priors), means, covariances, shares_of(truth.priors))
