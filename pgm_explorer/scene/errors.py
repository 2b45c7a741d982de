"""How a scene's models do: on its training points, on others, and with all its columns."""

from collections.abc import Mapping

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import Assessment, Tally, cross_validate, results
from pgm_explorer.models.evaluation.dataset import Dataset
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.datasets import plotted_dataset, whole_dataset, whole_inputs
from pgm_explorer.scene.points import UNLABELLED
from pgm_explorer.scene.settings import Test

# By model. It is empty when there is nothing to test on; a pending one is None.
Assessments = Mapping[str, Assessment]
# With the panes to draw as well, no more fit in a frame.
_MOST_LIVE_PREDICTIONS = 3000


def evaluate(analysis: Analysis, test: Test) -> Assessments | None:
    """The shown models, on the two plotted coordinates."""
    scene = analysis.scene
    inputs = (analysis.basis, scene.models)
    if test == "folds":
        inputs_and_folds = (inputs, scene.errors.folds, scene.errors.seed)
        return analysis.deferred(
            ("assessed", test),
            inputs_and_folds,
            lambda a: _folded(a, plotted_dataset(scene)),
            slow=True,
        )
    slow = scene.large or scene.points.count * len(scene.models) > _MOST_LIVE_PREDICTIONS
    return analysis.deferred(
        ("assessed", test), inputs, lambda a: _tested(a, test == "held_out"), slow=slow
    )


def evaluate_all_columns(analysis: Analysis) -> Assessments | None:
    """By cross-validation, on the training points that have a value in every column."""
    scene = analysis.scene
    return analysis.deferred(
        "assessed on all columns",
        (whole_inputs(scene), scene.options, scene.models, scene.errors.folds, scene.errors.seed),
        lambda worker: _folded(worker, whole_dataset(worker)),
        slow=True,
    )


def _tested(analysis: Analysis, held_out: bool) -> Assessments:
    scene, counts = analysis.scene, analysis.training.statistics.counts
    fits = {key: fit for key in scene.models if (fit := analysis.fit(key))}
    tallies = {key: Tally(counts) for key in fits}
    for chunk in scene.points.chunks(analysis.progress):
        rows = chunk[(chunk.held_out == held_out) & (chunk.labels != UNLABELLED)]
        rows = rows.in_plane(scene.axes)
        for key, fit in fits.items():
            tallies[key].add(fit, rows.values, rows.labels)
    return results(tallies)


def _folded(analysis: Analysis, data: Dataset) -> Assessments:
    scene, settings = analysis.scene, analysis.scene.errors
    models = [MODELS[key] for key in scene.models]
    return cross_validate(
        models, data, scene.options, settings.usable_folds, settings.seed, analysis.progress
    )
