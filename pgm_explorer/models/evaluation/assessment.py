"""Testing fitted models: on given points, or by cross-validation."""

import mmap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.gaps import for_gaps
from pgm_explorer.models.evaluation.metrics import log_losses, roc_area, roc_curve
from pgm_explorer.models.evaluation.resampling import LabelledPoints, stratified_folds
from pgm_explorer.models.fit import Fit, log_softmax
from pgm_explorer.models.model import Model
from pgm_explorer.models.training import FitOptions

_BATCH_ROWS = 32_768
_ROC_STEPS = 300  # corners closer together than 1 / this look the same in a plot


@dataclass(frozen=True, eq=False)
class Roc:
    """The ROC curve of two classes, of which the first is the positive one."""

    curve: Floats  # (n, 2) false and true positive rates, with only the corners that can be seen
    area: float  # under the whole curve


@dataclass(frozen=True, eq=False)
class Assessment:
    """How a model did on some points, in a form that serves any threshold or reject level."""

    confusion: Integers  # when the most probable class is always chosen
    log_loss: float
    repaired: bool  # some covariance was singular
    pair: tuple[int, int] | None  # the classes, when the model chooses between two
    odds: tuple[Floats, ...]  # with a pair: the ascending log-odds of each true class's points
    roc: Roc | None  # None unless points of both were tested
    cells: Integers  # without a pair: each point's place in the flattened `confusion`
    confidences: Floats  # without a pair: each point's largest posterior

    def confusion_at(self, rule: DecisionRule) -> Integers:
        """Return the confusion matrix under a rule, without the points that it rejects."""
        if self.pair is None:
            if not rule.reject:
                return self.confusion
            cells = self.cells[self.confidences >= rule.least_kept]
            return np.bincount(cells, minlength=self.confusion.size).reshape(self.confusion.shape)
        first, second = self.pair
        matrix = np.zeros_like(self.confusion)
        cut = rule.nudged[second] - rule.nudged[first]
        for row, odds in zip(matrix, self.odds, strict=True):
            below = odds.searchsorted(cut)
            start = stop = 0  # the range of the rejected points
            if rule.reject > 0.5:
                sure = np.log(rule.least_kept / (1 - rule.least_kept))
                start, stop = int(odds.searchsorted(-sure, "right")), int(odds.searchsorted(sure))
            row[second] = min(below, start) + max(below - stop, 0)
            row[first] = len(odds) - max(below, stop) + max(start - below, 0)
        return matrix


class _Buffer:
    """An array that is filled in parts. Joining a list of parts would need twice the memory."""

    def __init__(self, expected_size: int, dtype: type) -> None:
        self.values: NDArray[Any] = np.empty(0, dtype)
        self._reserve(expected_size)

    def extend(self, values: NDArray[Any]) -> None:
        start, stop = len(self.values), len(self.values) + len(values)
        if stop > len(self._array):
            self._reserve(2 * stop)
        self._array[start:stop] = values
        self.values = self._array[:stop]

    def _reserve(self, size: int) -> None:
        # Mapped memory returns to the system when it is freed. The heap of a worker keeps it.
        memory = mmap.mmap(-1, max(size, 1) * self.values.itemsize)
        self._array: NDArray[Any] = np.frombuffer(memory, self.values.dtype)
        self._array[: len(self.values)] = self.values


class Tally:
    """The predictions of one or more fits on labelled points, gathered for an `Assessment`."""

    def __init__(self, counts: Integers) -> None:
        """Start a tally for classes with these numbers of training points."""
        present = np.flatnonzero(counts).tolist()
        self._pair = (present[0], present[1]) if len(present) == 2 else None
        self._n_classes = len(counts)
        self._confusion = np.zeros(self._n_classes**2, int)
        self._loss, self._repaired = 0.0, False
        size = 0 if self._pair else int(counts.sum())
        self._cells, self._confidences = _Buffer(size, np.int16), _Buffer(size, float)
        self._odds = [_Buffer(count, float) for count in counts if self._pair]  # by true class

    def add(
        self, fit: Fit, points: Floats, labels: Integers, progress: Progress = unwatched
    ) -> None:
        components = fit.numeric.components if fit.numeric else None
        if components and components.repaired[fit.possible[components.labels]].any():
            self._repaired = True
        fit, usable = for_gaps(fit, points)
        points, labels = points[usable], labels[usable]
        for start in range(0, len(points), _BATCH_ROWS):
            progress(start / len(points))
            rows = slice(start, start + _BATCH_ROWS)
            self.add_posteriors(fit.log_posterior(points[rows]), labels[rows])

    def add_posteriors(self, log_posteriors: Floats, truth: Integers) -> None:
        cells = truth.astype(np.int16) * self._n_classes + log_posteriors.argmax(axis=1).astype(
            np.int16
        )
        self._confusion += np.bincount(cells, minlength=self._n_classes**2)
        self._loss += float(log_losses(truth, log_posteriors).sum())
        if self._pair:
            odds = log_posteriors[:, self._pair[0]] - log_posteriors[:, self._pair[1]]
            for k, class_odds in enumerate(self._odds):
                class_odds.extend(odds[truth == k])
        else:
            self._cells.extend(cells)
            self._confidences.extend(np.exp(log_posteriors.max(axis=1)))

    def result(self) -> Assessment | None:
        """Return the assessment, or None if no point was tested."""
        if not (count := int(self._confusion.sum())):
            return None
        cells, confidences = self._cells.values, self._confidences.values
        confusion = self._confusion.reshape(self._n_classes, -1)
        by_class, roc = tuple[Floats, ...](), None
        if self._pair:
            by_class = tuple(odds.values for odds in self._odds)
            for odds in by_class:
                odds.sort()
            if all(len(by_class[k]) for k in self._pair):
                sides = [by_class[k] for k in self._pair]
                roc = Roc(_visible_corners(roc_curve(*sides)), roc_area(*sides))
        loss = self._loss / count
        return Assessment(
            confusion, loss, self._repaired, self._pair, by_class, roc, cells, confidences
        )


def cross_validate(
    models: Iterable[Model],
    data: LabelledPoints,
    options: FitOptions,
    n_folds: int,
    seed: int,
    progress: Progress = unwatched,
) -> Mapping[str, Assessment]:
    """Test each point once, on fits that did not see its fold. It needs two or more points."""
    if n_folds >= len(data.labels):
        return leave_one_out(models, data, options, progress)
    models = list(models)
    folds = stratified_folds(data.labels, n_folds, seed)
    counts = np.bincount(data.labels, minlength=len(data.class_names))
    tallies = {model.key: Tally(counts) for model in models}
    stages = np.linspace(0, 1, 2 * n_folds * len(models) + 1).tolist()
    reports = (part(progress, *stages[i : i + 2]) for i in range(len(stages) - 1))
    for fold in range(n_folds):
        rest, points, labels = data.hold_out(folds == fold)
        for model in models:
            fit = model.fit(rest, options, next(reports))
            tallies[model.key].add(fit, points, labels, next(reports))
    return take_results(tallies)


def leave_one_out(
    models: Iterable[Model],
    data: LabelledPoints,
    options: FitOptions,
    progress: Progress = unwatched,
) -> Mapping[str, Assessment]:
    """Test each point on a fit to the others, refitting only where there is no closed form."""
    count, models, tallies = len(data.labels), list(models), {}
    if count < 2:
        return {}
    training = None if data.reduction or data.has_gaps else data.training(data.points, data.labels)
    training = training.expanded if training else None
    class_counts = np.bincount(data.labels, minlength=len(data.class_names))
    for index, model in enumerate(models):
        stage = part(progress, index / len(models), (index + 1) / len(models))
        tally = tallies[model.key] = Tally(class_counts)
        scored = np.zeros(count, bool)
        scores = model.left_out_scores(training, options, part(stage, 0, 0.1)) if training else None
        if scores is not None:
            scored[:] = ~np.isnan(scores).any(axis=1)
            tally.add_posteriors(log_softmax(scores[scored]), data.labels[scored])
        for done, row in enumerate(rest := np.flatnonzero(~scored)):
            stage(0.1 + 0.9 * done / len(rest))
            others, point, label = data.split(np.delete(np.arange(count), row), np.array([row]))
            tally.add(model.fit(others, options), point, label)
    return take_results(tallies)


def take_results(tallies: dict[str, Tally]) -> Mapping[str, Assessment]:
    """Return the assessments that tested any point, emptying `tallies` to free memory."""
    return {key: result for key in list(tallies) if (result := tallies.pop(key).result())}


def _visible_corners(curve: Floats) -> Floats:
    cells = (curve * _ROC_STEPS).astype(int)
    moved = (cells[1:] != cells[:-1]).any(axis=1)
    curve = curve[np.append(True, moved) | np.append(moved & (len(curve) < _ROC_STEPS), True)]
    straight = (curve[2:] == curve[:-2]).any(axis=1)
    return curve[np.concatenate([[True], ~straight, [True]])]
