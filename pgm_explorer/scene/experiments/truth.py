"""The Bayes error of a scene's truth, and the true errors of the fits."""

from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.scene.analysis import Analysis

# The work grows with the cube of the number of classes. Up to here it fits in a frame.
_MOST_LIVE_CLASSES = 3
_TOLERANCE = 1e-6  # of the fits' errors, which are integrated in every frame of a drag


def bayes_error(analysis: Analysis, truth: GaussianFit) -> float | None:
    """Return the lowest error of any classifier, whatever the threshold, or None if pending."""
    return analysis.deferred(
        "Bayes error",
        truth,
        lambda _: float(true_errors([truth], truth)[0]),
        slow=len(truth.priors) > _MOST_LIVE_CLASSES,
    )


def model_errors(analysis: Analysis, truth: GaussianFit) -> dict[str, float]:
    """Return the true error of each pane's model by its key, leaving out any that is pending."""
    fits = {key: fit for key in analysis.scene.panes if (fit := analysis.fit(key))}

    def integrate(worker: Analysis) -> dict[str, float]:
        errors = true_errors(list(fits.values()), truth, analysis.bias, _TOLERANCE, worker.progress)
        return dict(zip(fits, errors.tolist(), strict=True))

    inputs = (truth, fits, analysis.bias.tolist())
    slow = len(truth.priors) > _MOST_LIVE_CLASSES or analysis.scene.points.large
    slow = slow or any(analysis.field(key, analysis.scene.view.bounds).slow for key in fits)
    return analysis.deferred("true errors", inputs, integrate, slow=slow) or {}
