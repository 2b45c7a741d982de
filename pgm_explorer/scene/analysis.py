"""What follows from a scene: fits, predictions and the points to draw, each computed once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.decision import REJECTED, DecisionRule, positive_first
from pgm_explorer.models.evaluation.metrics import confusion_matrix
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import Fit, Training
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.scene.points import Rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.thinning import MOST_DRAWN, rough_sample, sample_for_view
from pgm_explorer.scene.truth import given_statistics, is_given, true_model
from pgm_explorer.scene.view import Bounds

T = TypeVar("T")
_MOST_LIVE_CLASSES = 8  # with more, a fit that reads the points outlasts a frame
# For each name, the latest result and what it was computed from.
Memo = dict[Hashable, tuple[object, Any]]

COMPUTING = "Computing"  # the task of every job that does not name its own


@dataclass(frozen=True)
class Job:
    """A result that was left pending. The jobs of one `task` run one after another."""

    task: str
    name: Hashable
    inputs: object
    compute: Callable[["Analysis"], object] = field(compare=False)


class Analysis:
    """Results pass from scene to scene through a `memo`, for as long as their inputs stay.

    A blocking analysis computes all it is asked for. The window's is not: slow results are None,
    which is shown as pending, until their jobs have run on a worker.
    """

    def __init__(
        self,
        scene: Scene,
        memo: Memo | None = None,
        *,
        blocking: bool = True,
        progress: Progress = unwatched,
    ) -> None:
        self.scene = scene
        self.blocking = blocking
        self.progress = progress
        self._memo: Memo = {} if memo is None else memo
        self._fits: dict[str, Fit] = {}
        self._fields: dict[tuple[str, Bounds], Field] = {}
        self.jobs: dict[Hashable, Job] = {}
        self._waits = 0  # how often a result was pending

    def cached(self, name: Hashable, inputs: object, compute: Callable[[], T]) -> T:
        """The result of `compute`, which runs only if `inputs` differ from the last time."""
        known = self._memo.get(name)
        if known is not None and known[0] == inputs:
            return known[1]
        waits, result = self._waits, compute()
        if waits == self._waits:  # otherwise it lacks something that is pending
            self._memo[name] = (inputs, result)
        return result

    def deferred(
        self,
        name: Hashable,
        inputs: object,
        compute: Callable[["Analysis"], T],
        *,
        slow: bool,
        task: str = COMPUTING,
    ) -> T | None:
        """Like `cached`, but None for now if the work is `slow` and this analysis is not blocking.

        `compute` must get its fits, and report its progress, through the analysis it is given.
        """
        known = self._memo.get(name)
        if slow and not self.blocking and (known is None or known[0] != inputs):
            self.jobs[name] = Job(task, name, inputs, compute)
            self._waits += 1
            return None
        waits, result = self._waits, self.cached(name, inputs, lambda: compute(self))
        return result if waits == self._waits else None  # or it waits for something that it needs

    @property
    def pending(self) -> bool:
        return any(job.task == COMPUTING for job in self.jobs.values())

    def previous(self, name: Hashable) -> Any:
        """The last result of this name, whatever its inputs were, or None."""
        return self._memo.get(name, (None, None))[1]

    def detached(self, job: Job) -> Callable[[Progress], Memo]:
        """The job as work for another thread. It fills a copy of the memo, never the memo."""
        scene, before = self.scene, dict(self._memo)

        def work(progress: Progress) -> Memo:
            memo = dict(before)
            Analysis(scene, memo, progress=progress).deferred(
                job.name, job.inputs, job.compute, slow=True
            )
            return {name: entry for name, entry in memo.items() if entry is not before.get(name)}

        return work

    def adopt(self, results: Memo) -> None:
        """Take over what `detached` work has found."""
        self._memo.update(results)
        self.jobs = {
            name: job
            for name, job in self.jobs.items()
            if name not in results or results[name][0] != job.inputs
        }

    @cached_property
    def basis(self) -> object:
        """All that the fits depend on: the `inputs` of most results."""
        return self._training_inputs, self.scene.options

    @cached_property
    def training(self) -> Training:
        return self.cached("training", self._training_inputs, lambda: _training(self.scene))

    @cached_property
    def given(self) -> bool:
        return is_given(self.scene)

    @property
    def counts(self) -> Integers:
        """Each class's training points."""
        return self.training.statistics.counts * (not self.given)

    @cached_property
    def present(self) -> Integers:
        """The classes that have training points, or given parameters."""
        return np.flatnonzero(self.training.statistics.counts)

    @cached_property
    def sides(self) -> list[int]:
        """The same classes, but of exactly two the positive one first."""
        scene = self.scene
        return positive_first(scene.class_names, self.present.tolist(), scene.errors.positive)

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
        """None when there is nothing to fit, or while the fit is pending."""
        model = MODELS[key]
        if not len(self.present) or (self.given and model.reads_points):
            return None
        if key not in self._fits:
            fit = self.deferred(
                ("fit", key),
                self.basis,
                lambda a: model.fit(a.training, a.scene.options, a.progress),
                slow=model.reads_points
                and (self.scene.large or len(self.present) > _MOST_LIVE_CLASSES),
            )
            if fit is None:
                return None
            self._fits[key] = fit
        return self._fits[key]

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
        fit, centre = self._ready(key), self.training.statistics.total.means[0]
        scale = float(self.training.scales[0] or 1)
        return self.cached(
            ("regions", key),
            (fit, self.rule),
            lambda: Regions.of(fit, centre, scale, self.rule.nudged),
        )

    def predicted(self, key: str) -> Integers | None:
        """The model's decision for each point of the `cloud`. None while it is pending."""
        cloud = self.cloud
        return self.deferred(
            ("predicted", key),
            (self.basis, self.rule, cloud),
            lambda analysis: self.rule.decide(analysis._ready(key), cloud.values),
            slow=self.scene.large or self.fit(key) is None,
        )

    @cached_property
    def rule(self) -> DecisionRule:
        scene, settings = self.scene, self.scene.errors
        return DecisionRule(
            len(scene.classes), tuple(self.sides), settings.usable_threshold, settings.usable_reject
        )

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
            slow=self.scene.large or self.fit(key) is None,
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

    @cached_property
    def _training_inputs(self) -> object:
        scene = self.scene
        return (
            scene.points,
            scene.axes,
            scene.class_names,
            scene.axis_names,
            scene.axis_levels,
            scene.drawn,
            self.given and true_model(scene),
        )

    def _ready(self, key: str) -> Fit:
        fit = self.fit(key)
        assert fit is not None
        return fit

    def _confusion(self, key: str) -> Integers:
        n_classes = len(self.scene.classes)

        def counted(rows: Rows, predicted: Integers) -> Integers:
            used = rows.trained_on & (predicted != REJECTED)
            return confusion_matrix(rows.labels[used], predicted[used], n_classes)

        if not self.sampled and (predicted := self.predicted(key)) is not None:
            return counted(self.cloud, predicted)
        fit, axes = self._ready(key), self.scene.axes
        planes = (chunk.in_plane(axes) for chunk in self.scene.points.chunks(self.progress))
        return np.sum([counted(rows, self.rule.decide(fit, rows.values)) for rows in planes], 0)


def _training(scene: Scene) -> Training:
    if is_given(scene):
        return Training.given(given_statistics(scene), scene.class_names, scene.feature_names)

    rows = partial(scene.points.training_plane, scene.axes)
    statistics = scene.points.statistics(scene.axes, len(scene.classes))
    return Training(
        statistics, rows, scene.class_names, scene.feature_names, scene.drawn, scene.axis_levels
    )
