"""The rows and features that the models of a study are fitted to and tested on."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.coding import Levels
from pgm_explorer.models.evaluation.gaps import column_medians
from pgm_explorer.models.evaluation.resampling import LabelledPoints, Reducer
from pgm_explorer.models.projections import learn_plane
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.models.training import Training
from pgm_explorer.scene.data.axes import Axes, FeatureColumns, Features
from pgm_explorer.scene.data.points import UNLABELLED, Points, Rows
from pgm_explorer.scene.pipeline.expansion import FormulaExpansion
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.pipeline.truth import given_statistics

MAX_FEATURES = 1000
_MAX_COVARIANCE_ENTRIES = 10_000_000  # K·d², of which a fit holds several arrays


def prepare(study: Study, features: Features) -> "Design":
    dataset = study.dataset
    projected = isinstance(features, Axes) and features.projection
    return Design(
        study.points,
        features,
        dataset.class_names,
        features.names(dataset.variable_names),
        () if projected else tuple(dataset.variables[j].levels for j in features.inputs),
        dataset.is_canvas and not any(dataset.variables[j].formula for j in features.inputs),
        dataset.numeric_columns if features.kind == "best" else features.inputs,
        given_statistics(study) if isinstance(features, Axes) else None,
        dataset.points,
        study.missing == "marginal" and not projected,
        study.expansion if isinstance(features, Axes) else None,
    )


@dataclass(frozen=True)
class Design:
    """X and y, with their names. This is the only place where rows are left out of a fit.

    The arrays are made on demand from the blocks of points, so a design is cheap to build and to
    compare. Equal designs give equal fits.
    """

    points: Points
    features: Features
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...]
    levels: tuple[Levels, ...]  # of each feature; a number has none
    same_units: bool
    candidates: tuple[int, ...]  # the columns from which the data chose the features, if they did
    given: ClassStatistics | None  # of given parameters, which stand in for points
    unfilled: Points  # the same object as `points`, unless medians have filled some gaps
    tests_gaps: bool  # rows that lack a feature are predicted by the models that can marginalise
    expansion: FormulaExpansion | None  # the panes' models are fitted to its features

    def training(self) -> Training:
        names = self.class_names, self.feature_names
        if self.given:
            return Training.given(self.given, *names)
        rows = partial(self.points.training_rows, self.features)
        if isinstance(self.features, FeatureColumns):
            return Training.of(*rows(), *names, self.same_units, self.levels)
        # Each block keeps its statistics in the plane, so a drag summarises only one block.
        statistics = self.points.statistics(self.features, len(self.class_names))
        return Training(statistics, rows, *names, self.same_units, self.levels, self.expansion)

    def labelled_rows(self, held_out: bool, progress: Progress = unwatched) -> Iterator[Rows]:
        """Yield the training rows or the test rows that have a class, a block at a time."""
        for chunk in self.points.chunks(progress):
            wanted = (chunk.held_out == held_out) & (chunk.labels != UNLABELLED)
            rows = chunk if wanted.all() else chunk[wanted]
            yield rows.projected(self.features, self.tests_gaps and held_out)

    def to_predict(self, rows: Rows) -> Rows:
        """Return the features of those of the dataset's rows that can be predicted."""
        filled = rows if self.points is self.unfilled else self.points.take(rows.ids)
        return filled.projected(self.features, self.tests_gaps)

    def for_resampling(self, with_gaps: bool = False) -> LabelledPoints:
        """Return the training rows for folds. Each fold finds its own axes and medians.

        `with_gaps` adds the rows that can be tested but not trained on.
        """
        # An expansion's formulas name the two columns, so a fold cannot choose another pair.
        kind = None if self.expansion else self.features.kind
        fills = self.points is not self.unfilled
        with_gaps = with_gaps and self.tests_gaps and self.points.has_gaps
        if not (kind or fills or with_gaps):
            return self.labelled(*self.points.training_rows(self.features))
        rows = self.resampled_rows(with_gaps)
        if kind:
            values = rows.values.take(self.candidates, axis=1)
            choose_axes = partial(learn_plane, kind)
            reduction = partial(_learn_medians, choose_axes) if fills else choose_axes
            return replace(self.labelled(values, rows.labels), levels=(), reduction=reduction)
        values = self.features.coordinates(rows.values)
        fill = partial(_learn_medians, None) if fills and np.isnan(values).any() else None
        return replace(self.labelled(values, rows.labels), reduction=fill)

    def resampled_rows(self, with_gaps: bool) -> Rows:
        """Return the dataset's rows that `for_resampling` takes, with no gap filled."""
        chunks = (chunk[chunk.trained_on] for chunk in self.points.chunks())
        ids = [chunk.projected(self.features, with_gaps).ids for chunk in chunks]
        return self.unfilled.take(np.concatenate([np.empty(0, np.int64), *ids]))

    def labelled(self, points: Floats, labels: Integers) -> LabelledPoints:
        """Return any points of these features, ready to be fitted as the design's own are."""
        described = self.class_names, self.feature_names, self.same_units
        return LabelledPoints(points, labels, *described, self.levels, expansion=self.expansion)

    def left_out(self, held_out: bool) -> tuple[int, int]:
        """Count the training or test rows that lack a feature, and the others that lack a class."""
        incomplete = unlabelled = 0
        for chunk in self.points.chunks():
            complete = chunk.projected(self.features, self.tests_gaps and held_out)
            wanted = complete.held_out == held_out
            incomplete += int((chunk.kept & (chunk.held_out == held_out)).sum() - wanted.sum())
            unlabelled += int((wanted & (complete.labels == UNLABELLED)).sum())
        return incomplete, unlabelled

    @property
    def why_unfit(self) -> str | None:
        """Why no model can be fitted to so many or so few features, or None if one can."""
        n_classes, count = len(self.class_names), len(self.feature_names)
        most = min(MAX_FEATURES, math.isqrt(_MAX_COVARIANCE_ENTRIES // n_classes))
        if count > most:
            classes = f" with {n_classes} classes" if most < MAX_FEATURES else ""
            return f"A fit{classes} takes at most {most:,} features, not {count:,}."
        coded = sum(max(len(levels) - 1, 1) for levels in self.levels)
        if coded > most:
            return f"These categories need {coded:,} 0/1 columns, and the limit is {most:,}."
        return None if count else "There is no column to use as a feature."


def _learn_medians(
    then: Callable[[Floats, Integers], Reducer] | None, points: Floats, labels: Integers
) -> Reducer:
    """Return a reducer that fills gaps with these points' medians, and `then` reduces further."""
    medians = column_medians(points)

    def fill(values: Floats) -> Floats:
        return np.where(np.isnan(values), medians, values)

    reduce = then(fill(points), labels) if then else None
    return (lambda values: reduce(fill(values))) if reduce else fill
