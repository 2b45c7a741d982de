"""The results of a scene: its fits, predictions and points to draw, each computed once."""

from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.training import Training
from pgm_explorer.scene.data.axes import FeatureColumns
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.pipeline.cache import Memo, ResultCache
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.thinning import MOST_DRAWN, rough_sample, sample_for_view
from pgm_explorer.scene.view import Bounds


class Analysis(ResultCache):
    """The source of every number in the window, the exports and the commands.

    `plotted`, `chosen` and `assessed` hold the results on each choice of features. The other
    members describe the panes.
    """

    def __init__(
        self,
        scene: Scene,
        memo: Memo | None = None,
        *,
        blocking: bool = True,
        progress: Progress = unwatched,
    ) -> None:
        super().__init__(memo, blocking=blocking, progress=progress)
        self.scene = scene
        self._fields: dict[tuple[Fit, Bounds], Field] = {}

    @cached_property
    def plotted(self) -> Results:
        """The results on the panes' axes."""
        return Results(self.scene.study, self.scene.axes, self.shared())

    @cached_property
    def chosen(self) -> Results:
        """The results on the study's chosen columns."""
        return Results(
            self.scene.study, FeatureColumns(self.scene.study.chosen_columns), self.shared()
        )

    @property
    def assessed(self) -> Results:
        """The results that the Data and Errors tabs, exported tables and `fit` report."""
        return self.plotted if self.scene.study.features is self.scene.axes else self.chosen

    @property
    def basis(self) -> object:
        """Everything that the panes' fits depend on, for use as the `inputs` of a cached result."""
        return self.plotted.design, self.scene.options, self.plotted.drafts

    @cached_property
    def training(self) -> Training:
        training = self.plotted.training
        assert training is not None
        return training

    @property
    def given(self) -> bool:
        """Whether given parameters stand in for points."""
        return self.plotted.design.given is not None

    @property
    def counts(self) -> Integers:
        """The number of training points in each class."""
        counts = self.training.statistics.counts
        return np.zeros_like(counts) if self.given else counts

    @cached_property
    def present(self) -> Integers:
        """The classes that have training points, or given parameters."""
        return np.flatnonzero(self.training.statistics.counts)

    @property
    def sides(self) -> list[int]:
        """The classes that are `present`. Of exactly two, the positive one comes first."""
        return list(self.rule.sides)

    @cached_property
    def pair(self) -> tuple[int, ...]:
        """The two classes to compare. If a chosen class has no points, another replaces it."""
        present = self.present.tolist()
        if len(present) == 2:
            return tuple(self.sides)
        wanted = [k for k in self.scene.view.tabs.pair if k in present]
        if len(set(wanted)) == 2:
            return tuple(wanted)
        return tuple(sorted(list(dict.fromkeys(wanted + present))[:2]))

    def fit(self, key: str) -> Fit | None:
        """Return the pane's fit, or None if there is nothing to fit or the fit is pending."""
        return self.plotted.fit(key)

    def why_no_fit(self, key: str) -> str:
        """Explain why a model has no fit although some class is `present`."""
        if not self.given:
            return "pending…"
        noun = capitalised(MODELS[key].noun)
        return f"{noun} needs points, not μ and Σ. Draw a sample to fit it."

    @property
    def notes(self) -> list[str]:
        """The distinct notes of the shown models on what they ignored or repaired."""
        fits = filter(None, map(self.fit, self.scene.panes))
        return list(dict.fromkeys(note for fit in fits for note in fit.notes))

    def field(self, key: str, bounds: Bounds) -> Field:
        """Return a model's field over a view, under the decision rule. Its fit must be ready."""
        fit = self._ready(key)
        if (fit, bounds) not in self._fields:
            self._fields[fit, bounds] = fit.field(Patch.over(bounds), self.rule.nudged)
        return self._fields[fit, bounds]

    def regions(self, key: str) -> Regions:
        """Return a model's regions along one feature. Its fit must be ready."""
        return self.plotted.regions(key)

    def predicted(self, key: str) -> Integers | None:
        """Return the model's decision for each point of the `cloud`, or None while pending."""
        cloud = self.cloud
        return self.deferred(
            ("predicted", key),
            (self.basis, self.rule, cloud),
            lambda analysis: self.rule.decide(analysis._ready(key), cloud.values),
            slow=self.scene.points.large or self.fit(key) is None,
        )

    @cached_property
    def rule(self) -> DecisionRule:
        return self.plotted.rule

    @property
    def bias(self) -> Floats:
        return self.rule.bias

    def confusion(self, key: str) -> Integers | None:
        """Return the training confusion matrix, or None if it is pending or there are no points."""
        if self.given or not len(self.present):
            return None
        inputs = (self.basis, self.rule)
        return self.deferred(
            ("confusion", key),
            inputs,
            lambda analysis: analysis._confusion(key),
            slow=self.scene.points.large or self.fit(key) is None,
        )

    def caption_confusion(self, key: str) -> tuple[str, Integers | None]:
        """Return the name of the test that a pane's caption reports, and its confusion matrix."""
        if MODELS[key].memorises and self.counts.any():
            return "leave-one-out", self.plotted.left_out_confusion(key)
        return "training", self.confusion(key)

    @property
    def cloud(self) -> Rows:
        """The points to draw, in the plane: all of them, or a sample when there are many."""
        points, axes, view = self.scene.study.points, self.scene.axes, self.scene.view.bounds
        if not self.sampled:
            return self.cached("cloud", (points, axes), lambda: points.plane(axes))
        sample = self.deferred(
            "sample",
            (points, axes, view),
            lambda analysis: sample_for_view(points, axes, view, analysis.progress),
            slow=True,
        )
        if sample is None:
            # Reuse the last sample while waiting, unless the axes or many points have changed.
            sample = self.previous("sample")
            if not sample or sample.axes != axes or not 0 <= points.next_id - sample.next_id < 5000:
                inputs = (points.next_id, axes)
                sample = self.cached("rough sample", inputs, lambda: rough_sample(points, axes))
        return self.cached("cloud", (points, sample), lambda: sample.take(points))

    @property
    def sampled(self) -> bool:
        return self.scene.points.kept_count > MOST_DRAWN

    def _ready(self, key: str) -> Fit:
        fit = self.fit(key)
        assert fit is not None
        return fit

    def _confusion(self, key: str) -> Integers:
        if self.sampled or (predicted := self.predicted(key)) is None:
            return self.plotted.count_errors(key)
        # The rings need these decisions anyway, so a drag does not make them twice.
        trained = self.cloud.trained_on
        return self.rule.confusion(self.cloud.labels[trained], predicted[trained])

    def _for_worker(self, memo: Memo, progress: Progress) -> "Analysis":
        return Analysis(self.scene, memo, progress=progress)
