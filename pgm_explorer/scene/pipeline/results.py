"""The fits to one design, and their predictions and errors. Every output reads them from here."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import capitalised, listed
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import (
    Assessment,
    Tally,
    cross_validate,
    leave_one_out,
    take_results,
)
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.gaps import for_gaps
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.model import ModelSpec
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.models.training import Training
from pgm_explorer.scene.data.axes import Axes, Features
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.pipeline.cache import ResultCache
from pgm_explorer.scene.pipeline.design import prepare
from pgm_explorer.scene.pipeline.study import Study, Test

# By model. It is empty when there is nothing to test on.
Assessments = Mapping[str, Assessment]

T = TypeVar("T")
_MOST_LIVE_CLASSES = 8  # with more, a fit that reads every point outlasts a frame
_MOST_LIVE_EFFORT = 20_000  # points, times their fit's effort
_MOST_LIVE_FEATURES = 50
_MOST_LIVE_PREDICTIONS = 3000  # more would delay a frame, which must also draw the panes


class Results:
    """A study's models on one choice of features. A method returns None while it is pending."""

    def __init__(self, study: Study, features: Features, cache: ResultCache) -> None:
        self.study, self.design, self._cache = study, prepare(study, features), cache
        # The panes' results are cached apart from any others, so neither displaces the other.
        self._slot = "plotted" if isinstance(features, Axes) else "chosen"
        self._large = study.dataset.points.large
        self._fits: dict[str, Fit] = {}
        self._drafts: dict[str, Fit] = {}

    @property
    def training(self) -> Training | None:
        """The training rows. Those of the panes are never pending."""
        design = self.design
        wide = len(design.feature_names) > _MOST_LIVE_FEATURES
        if design.why_unfit:
            return Training.given(ClassStatistics.empty(len(design.class_names), 1), (), ())
        slow = self._slot == "chosen" and (self._large or wide)
        return self._deferred("training", design, lambda _: design.training(), slow)

    @property
    def present(self) -> list[int]:
        """The classes that have training points or given parameters."""
        training = self.training
        return np.flatnonzero(training.statistics.counts).tolist() if training else []

    @property
    def rule(self) -> DecisionRule:
        return self.study.decision.rule(self.design.class_names, self.present)

    @property
    def fold_notes(self) -> list[str]:
        """A note on the classes that are too small to appear in every fold."""
        split, training = self.study.split, self.training
        if split.test != "folds" or training is None:
            return []
        counts = zip(self.design.class_names, training.statistics.counts, strict=True)
        if not (small := [name for name, count in counts if 0 < count < split.folds]):
            return []
        return [f"There are fewer rows of {listed(small)} than folds, so some folds test none."]

    def fit(self, key: str) -> Fit | None:
        """Return the model's fit, or None if there is nothing to fit or the fit is pending."""
        if key in self._fits:
            return self._fits[key]
        if key in self._drafts and (self._slot, ("fit", key)) in self._cache.jobs:
            return self._drafts[key]
        spec = self.study.spec(key)
        if fit := self._fit(spec):
            (self._drafts if self._is_draft(spec) else self._fits)[key] = fit
        return fit

    @property
    def drafts(self) -> tuple[Fit | None, ...]:
        """The fits that only stand in until a worker has made the real ones.

        A cached result that is made from the fits must count these among its inputs.
        """
        keys = [key for key in self.study.models if self._may_draft(key)]
        fits = {key: self.fit(key) for key in keys}
        return tuple(fit for key, fit in fits.items() if key not in self._fits)

    def predictions(self, key: str, rows: Rows) -> tuple[Floats, Floats]:
        """Return each row's decision and its (N, K) posteriors, with NaN where it lacks a value."""
        decisions = np.full(len(rows), np.nan)
        posteriors = np.full((len(rows), len(self.design.class_names)), np.nan)
        complete = self.design.to_predict(rows)
        if len(complete) and (fit := self.fit(key)):
            fit, usable = for_gaps(fit, complete.values)
            complete = complete[usable]
            places = np.searchsorted(rows.ids, complete.ids)
            decisions[places] = self.rule.decide(fit, complete.values)
            posteriors[places] = fit.posterior(complete.values)
        return decisions, posteriors

    def regions(self, key: str) -> Regions:
        """Return a model's regions along its only feature. Its fit must be ready."""
        fit, training, rule = self.fit(key), self.training, self.rule
        assert fit and training
        centre, scale = training.statistics.total.means[0], float(training.scales[0] or 1)
        return self._cache.cached(
            (self._slot, "regions", key),
            (fit, rule),
            lambda: Regions.of(fit, centre, scale, rule.nudged),
        )

    def count_errors(self, key: str, held_out: bool = False) -> Integers:
        """Return the confusion matrix of the training or test rows that the rule gives a class.

        It needs the fit at hand, and unlike `assess` it keeps nothing for each row.
        """
        fit, rule = self.fit(key), self.rule
        assert fit is not None
        confusion = np.zeros((rule.n_classes, rule.n_classes), np.int64)
        for rows in self.design.labelled_rows(held_out, self._cache.progress):
            predictor, usable = for_gaps(fit, rows.values)
            decisions = rule.decide(predictor, rows.values[usable])
            confusion += rule.confusion(rows.labels[usable], decisions)
        return confusion

    def count_tested(self, key: str) -> int:
        """Count the test rows that a model predicts, including those that the rule rejects."""
        fit, chunks = self.fit(key), self.design.labelled_rows(held_out=True)
        assert fit is not None
        return sum(len(rows.ids[for_gaps(fit, rows.values)[1]]) for rows in chunks)

    def gap_note(self, key: str) -> str:
        """Say that a model skips the rows that the others predict by marginalising."""
        fit, design = self.fit(key), self.design
        if not (design.tests_gaps and design.points.has_gaps and fit) or fit.marginalises:
            return ""
        noun = capitalised(MODELS[key].noun)
        return f"{noun} has no p(x | C) to marginalise, so it skips rows that lack a number."

    def assess(self, test: Test) -> Assessments | None:
        """Test each of the study's models. The result serves any threshold and reject level."""
        specs = [self.study.spec(key) for key in self.study.models]
        live = (
            self._slot == "plotted"
            and test in ("training", "held_out")
            and not self._large
            and self.design.points.count * len(specs) <= _MOST_LIVE_PREDICTIONS
        )
        name = "assessments", test
        inputs = self._test_inputs(test), specs, self.drafts if live else ()
        self._cache.discard_stale((self._slot, name), inputs)
        return self._deferred(name, inputs, lambda results: results._assess(test), slow=not live)

    def left_out_confusion(self, key: str) -> Integers | None:
        """Return one model's leave-one-out confusion matrix. The axes are not found again."""
        spec, design, fit = self.study.spec(key), self.design, self.fit(key)

        def compute(results: Results) -> Assessments:
            training = results.training
            assert training is not None
            rows = design.labelled(*training.rows())
            return leave_one_out([MODELS[key]], rows, spec.options, results._cache.progress)

        slow = not fit or self._large or design.points.count * fit.effort > _MOST_LIVE_EFFORT
        assessments = self._deferred(("left out", key), (design, spec), compute, slow)
        if assessments is None:
            return None
        nothing = np.zeros((len(design.class_names),) * 2, int)
        return assessments[key].confusion_at(self.rule) if assessments else nothing

    def _deferred(
        self, name: Hashable, inputs: object, compute: Callable[["Results"], T], slow: bool
    ) -> T | None:
        return self._cache.deferred((self._slot, name), inputs, self._in_cache(compute), slow=slow)

    def _in_cache(self, compute: Callable[["Results"], T]) -> Callable[[ResultCache], T]:
        def in_cache(cache: ResultCache) -> T:
            same = cache is self._cache
            return compute(self if same else Results(self.study, self.design.features, cache))

        return in_cache

    def _fit(self, spec: ModelSpec) -> Fit | None:
        model, supplied, training = MODELS[spec.key], self.study.supplied, self.training
        current = spec, self.design.unfilled, "plotted"
        if supplied and (supplied.spec, supplied.points, self._slot) == current:
            return supplied.fit
        if not (training and self.present) or (self.design.given and model.reads_points):
            return None
        name, inputs = ("fit", spec.key), (self.design, spec)

        def compute(results: Results) -> Fit:
            return model.fit(training, spec.options, results._cache.progress)

        if model.iterative and not self._heavy:
            draft = partial(model.draft, training, spec.options)
            return self._cache.drafted((self._slot, name), inputs, self._in_cache(compute), draft)
        wide = len(self.design.feature_names) > _MOST_LIVE_FEATURES
        reads_points = model.reads_points or self.design.expansion is not None
        return self._deferred(name, inputs, compute, wide or (reads_points and self._heavy))

    @cached_property
    def _heavy(self) -> bool:
        """Whether even a quick fit that reads every point would outlast a frame."""
        return self._large or self._slot == "chosen" or len(self.present) > _MOST_LIVE_CLASSES

    def _may_draft(self, key: str) -> bool:
        return MODELS[key].iterative and not (self._cache.blocking or self._heavy)

    def _is_draft(self, spec: ModelSpec) -> bool:
        name = self._slot, ("fit", spec.key)
        return self._may_draft(spec.key) and not self._cache.holds(name, (self.design, spec))

    def _test_inputs(self, test: Test) -> object:
        split = self.study.split
        return self.design, test, (split.folds, split.seed) if test == "folds" else None

    def _assess(self, test: Test) -> Assessments:
        study, training, progress = self.study, self.training, self._cache.progress
        if self.design.given or not (training and self.present):
            return {}
        if test in ("folds", "loo"):
            models, rows = (
                [MODELS[key] for key in study.models],
                self.design.for_resampling(with_gaps=True),
            )
            folds = max(study.split.folds, 2) if test == "folds" else len(rows.labels)
            return cross_validate(models, rows, study.options, folds, study.split.seed, progress)
        fits = {key: fit for key in study.models if (fit := self.fit(key))}
        tallies = {key: Tally(training.statistics.counts) for key in fits}
        for chunk in self.design.labelled_rows(test == "held_out", progress):
            for key, fit in fits.items():
                tallies[key].add(fit, chunk.values, chunk.labels)
        return take_results(tallies)
