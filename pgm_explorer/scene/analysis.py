"""What follows from a scene: fits, predictions and the points to draw, each computed once."""

from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import Fit, Training
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.scene.data.axes import FeatureColumns
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.pipeline.cache import Memo, ResultCache
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.thinning import MOST_DRAWN, rough_sample, sample_for_view
from pgm_explorer.scene.view import Bounds


class Analysis(ResultCache):
    """The window, the exports and the commands all read their numbers from one of these.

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
        self._fields: dict[tuple[str, Bounds], Field] = {}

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

    @cached_property
    def basis(self) -> object:
        """All that the panes' fits depend on, which makes it the `inputs` of most results."""
        return self.plotted.design, self.scene.options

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
        """Each class's training points."""
        return self.training.statistics.counts * (not self.given)

    @cached_property
    def present(self) -> Integers:
        """The classes that have training points, or given parameters."""
        return np.flatnonzero(self.training.statistics.counts)

    @property
    def sides(self) -> list[int]:
        """The same classes, but of exactly two the positive one comes first."""
        return list(self.rule.sides)

    @cached_property
    def pair(self) -> tuple[int, ...]:
        """The classes to compare. Where a chosen one has no points, another stands in."""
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
        """For a model whose `fit` is None although some class is `present`."""
        if not self.given:
            return "pending…"
        return f"{capitalised(MODELS[key].noun)} has no μ or Σ to take. Draw a sample to fit it."

    @property
    def notes(self) -> list[str]:
        """What the shown models ignored or repaired, each said once."""
        fits = filter(None, map(self.fit, self.scene.panes))
        return list(dict.fromkeys(note for fit in fits for note in fit.notes))

    def field(self, key: str, bounds: Bounds) -> Field:
        """Return a model's field over a view, under the decision rule. Its fit must be ready."""
        if (key, bounds) not in self._fields:
            self._fields[key, bounds] = self._ready(key).field(Patch.over(bounds), self.rule.nudged)
        return self._fields[key, bounds]

    def regions(self, key: str) -> Regions:
        """Return a model's regions along one feature. Its fit must be ready."""
        return self.plotted.regions(key)

    def predicted(self, key: str) -> Integers | None:
        """The model's decision for each point of the `cloud`. None while it is pending."""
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
        """Of the training points that get a class. None without any, or while it is pending."""
        if self.given or not len(self.present):
            return None
        inputs = (self.basis, self.rule)
        return self.deferred(
            ("confusion", key),
            inputs,
            lambda a: a._confusion(key),
            slow=self.scene.points.large or self.fit(key) is None,
        )

    @property
    def cloud(self) -> Rows:
        """The points to draw, in the plane: all of them, or a sample when there are many."""
        points, axes, view = self.scene.points, self.scene.axes, self.scene.view.bounds
        if points.count <= MOST_DRAWN:
            return self.cached("cloud", (points, axes), lambda: points.plane(axes))
        sample = self.deferred(
            "sample",
            (points, axes, view),
            lambda analysis: sample_for_view(points, axes, view, analysis.progress),
            slow=True,
        )
        if sample is None:
            # The last sample stands in while it still describes much the same points.
            sample = self.previous("sample")
            if not sample or sample.axes != axes or not 0 <= points.next_id - sample.next_id < 5000:
                inputs = (points.next_id, axes)
                sample = self.cached("rough sample", inputs, lambda: rough_sample(points, axes))
        return self.cached("cloud", (points, sample), lambda: sample.take(points))

    @property
    def sampled(self) -> bool:
        return self.scene.points.count > MOST_DRAWN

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
