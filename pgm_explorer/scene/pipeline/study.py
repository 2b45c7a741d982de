"""Everything that decides a scene's numbers: the data, features, split, models and decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule, positive_first
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.model import ModelSpec
from pgm_explorer.models.training import FitOptions
from pgm_explorer.scene.data.axes import Axes, FeatureColumns, Features
from pgm_explorer.scene.data.computed import recomputed
from pgm_explorer.scene.data.dataset import Dataset, names_read
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.data.renumbering import ClassIndex, ColumnIndex
from pgm_explorer.scene.pipeline.expansion import FormulaExpansion
from pgm_explorer.scene.pipeline.plane import Plane

Test = Literal["training", "folds", "loo", "held_out"]
Missing = Literal["skip", "median", "marginal"]
_SUREST = 1 - 1e-9  # the largest threshold or reject level


@dataclass(frozen=True)
class Split:
    """How the models are tested. Each row itself records whether it is held out."""

    test: Test = "training"  # the points that the confusion matrix and the ROC curve count
    folds: int = 5
    held_out_share: float = 0.3
    seed: int = 0  # of the folds and of the random share
    test_set: str = ""  # the name of the held-out rows, unless they are a random share
    test_ids: tuple[int, int] | None = None  # the range of the points that came from a test file
    test_where: str = ""  # the formula that chooses the held-out rows, if one does

    @property
    def validation_test(self) -> Test:
        """The test on unseen points that is shown beside the training errors."""
        if self.test != "training":
            return self.test
        return "held_out" if self.test_set else "folds"


@dataclass(frozen=True)
class Decision:
    """The user's settings for choosing a class from the posteriors."""

    positive: ClassIndex | None = None  # of two classes; if None, their names decide
    threshold: float = 0.5  # the lowest posterior at which the positive class is chosen
    costs: tuple[float, float] | None = None  # of a false positive and of a false negative
    reject: float = 0.0  # no class is chosen where the largest posterior is below this

    def rule(self, class_names: Sequence[str], present: Sequence[int]) -> DecisionRule:
        """Return the rule for the classes that have training points."""
        sides = tuple(positive_first(class_names, present, self.positive))
        threshold = min(max(self.threshold, 1 - _SUREST), _SUREST)
        return DecisionRule(len(class_names), sides, threshold, min(max(self.reject, 0), _SUREST))


@dataclass(frozen=True, eq=False)
class SuppliedFit:
    """A fit that a program made. It is shown until the points or the model's options change."""

    spec: ModelSpec
    points: Points
    fit: Fit


@dataclass(frozen=True)
class Study:
    dataset: Dataset = field(default_factory=Dataset)
    axes: Axes = field(default_factory=Axes)
    columns: tuple[ColumnIndex, ...] = ()  # those that the user chose; see `chosen_columns`
    assess_chosen: bool = False  # errors and predictions use the chosen columns, not the axes
    split: Split = field(default_factory=Split)
    models: tuple[str, ...] = DEFAULT_MODELS
    model_options: FitOptions = field(default_factory=FitOptions)  # the classes hold the priors
    decision: Decision = field(default_factory=Decision)
    # The names of the axes on which the classes' true Gaussians are defined. None is a new canvas.
    truth_axes: tuple[str, str] | None = None
    missing: Missing = "skip"  # what is done about a missing number
    supplied: SuppliedFit | None = None  # it is not saved

    @property
    def points(self) -> Points:
        """The points that are fitted and drawn: the dataset's, with any medians filled in."""
        points, variables = self.dataset.points, self.dataset.variables
        if self.missing != "median":
            return points
        return points.filled(tuple(j for j in points.gapped_columns if not variables[j].levels))

    def recomputed(self, progress: Progress = unwatched) -> "Study":
        """Return the study with its formulas brought up to date."""
        dataset = recomputed(self.dataset, self.split.test_ids, self.split.test_where, progress)
        return self if dataset is self.dataset else replace(self, dataset=dataset)

    @property
    def read_columns(self) -> set[str]:
        """The names of the columns that any formula reads."""
        formulas = *self.dataset.formulas.values(), self.dataset.row_filter, self.split.test_where
        return {name for formula in formulas for name in names_read(formula)}

    @cached_property
    def plane(self) -> Plane:
        return Plane.of(self.dataset, self.axes)

    @cached_property
    def chosen_columns(self) -> tuple[int, ...]:
        """The columns of the fits that look beyond the panes.

        Until the user chooses, they are the numbers. The categories join them if one is plotted,
        or if there are at most two numbers.
        """
        if self.columns:
            return self.columns
        numbers = self.dataset.numeric_columns
        few = len(numbers) <= 2
        return self.dataset.usable_columns if few or self.plane.has_categories else numbers

    @property
    def features(self) -> Features:
        """The features of the models whose errors and predictions are reported."""
        # Without points there may be given parameters, and those describe only the axes.
        if self.assess_chosen and self.dataset.points.count:
            return FeatureColumns(self.chosen_columns)
        return self.axes

    @cached_property
    def expansion(self) -> FormulaExpansion | None:
        """The chosen columns as formulas of the axes, if the panes can show the models of those."""
        dataset, features = self.dataset, self.features
        if isinstance(features, Axes) or self.axes.projection or not dataset.formulas:
            return None
        if any(dataset.variables[j].levels for j in (*features.inputs, *self.axes.inputs)):
            return None
        plotted, chosen = self.plane.feature_names, features.names(dataset.variable_names)
        expansion = FormulaExpansion.of(dataset, plotted, chosen, self.split.test_ids)
        return expansion if expansion and self._gaps_agree(features) else None

    def _gaps_agree(self, chosen: FeatureColumns) -> bool:
        """Return whether the panes and the chosen columns have the same rows, with none filled."""
        for rows in self.dataset.points.chunks() if self.dataset.points.has_gaps else ():
            plotted, fitted = (
                np.isnan(features.coordinates(rows.values)).any(axis=1) & rows.kept
                for features in (self.axes, chosen)
            )
            if (plotted | fitted if self.missing == "median" else plotted != fitted).any():
                return False
        return True

    @property
    def priors(self) -> tuple[float, ...] | None:
        """The priors that the user has set, or None for the class frequencies."""
        classes = self.dataset.classes
        if all(info.prior is None for info in classes):
            return None
        return tuple(info.prior or 0.0 for info in classes)

    @cached_property
    def options(self) -> FitOptions:
        return replace(self.model_options, priors=self.priors)

    def spec(self, key: str) -> ModelSpec:
        return ModelSpec.of(MODELS[key], self.options)

    def with_features(self, columns: Sequence[int]) -> "Study":
        """Return the study of these columns. Of more than two, the panes show the first numbers."""
        variables = self.dataset.variables
        if len(columns) == 2 or (len(columns) == 1 and not variables[columns[0]].levels):
            axes = Axes(columns[0], columns[-1], one_feature=len(columns) == 1)
            return replace(self, axes=axes, assess_chosen=False)
        # One category makes no picture, so another column is plotted beside it.
        shown = sorted(columns, key=lambda j: bool(variables[j].levels))
        x, y, *_ = *dict.fromkeys([*shown, *self.dataset.usable_columns]), shown[0]
        return replace(self, axes=Axes(x, y), columns=tuple(columns), assess_chosen=True)
