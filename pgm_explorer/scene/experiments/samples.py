"""New points from a fitted model."""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Sampler
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.plane import NEEDS_NUMBERS
from pgm_explorer.scene.settings import Experiment

MOST_SHOWN = 1000
_MOST_LIVE = 300  # more take too long to paint in every frame of a drag

Sample = tuple[Floats, Integers]


def why_no_sample(analysis: Analysis, key: str) -> str | None:
    if analysis.scene.plane.has_categories:
        return NEEDS_NUMBERS
    if not MODELS[key].generative:
        return (
            f"{capitalised(MODELS[key].noun)} has nothing to sample from. It is discriminative: it "
            "learns P(class | x) and never p(x | class), so it does not know where points lie."
        )
    if analysis.scene.study.expansion:
        return (
            "The models are fitted to computed features. A sample of those would not obey their "
            "formulas, so it would have no place in the panes."
        )
    return None if len(analysis.present) else "Add points first: there is no fit to sample from."


def shown_sample(analysis: Analysis, key: str) -> Sample | None:
    """Return the part of a model's sample to draw, or None if it has none or is pending.

    All models use the same random numbers, so their samples differ only because the models do.
    """
    fit, settings = analysis.fit(key), analysis.scene.experiment
    if not (fit and (sampler := fit.sampler)):
        return None
    count = min(settings.limited("model_samples"), MOST_SHOWN)
    # The view is among the inputs so that a large sample waits for the end of a pan too.
    return analysis.deferred(
        ("model sample", key),
        (fit, count, settings.seed, analysis.scene.view.bounds),
        lambda _: seeded_sample(sampler, settings, count),
        slow=count > _MOST_LIVE,
    )


def seeded_sample(sampler: Sampler, settings: Experiment, count: int) -> Sample:
    """Draw a sample whose first points, the ones that are shown, do not depend on `count`."""
    rng, shown = settings.random("sample"), min(count, MOST_SHOWN)
    points, labels = sampler(shown, rng)
    if count == shown:
        return points, labels
    more_points, more_labels = sampler(count - shown, rng)
    return np.concatenate([points, more_points]), np.concatenate([labels, more_labels])
