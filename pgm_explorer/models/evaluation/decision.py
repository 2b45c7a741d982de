"""From posteriors to decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.evaluation.metrics import confusion_matrix
from pgm_explorer.models.fit import Fit

REJECTED = -1  # the decision where no class is chosen
_POSITIVE_NAMES = ("yes", "true", "positive", "1")


@dataclass(frozen=True)
class DecisionRule:
    """How posteriors become decisions. It moves counts and boundaries, never a posterior."""

    n_classes: int
    sides: tuple[int, ...]  # the classes that have points; of two, the positive one first
    threshold: float = 0.5  # the positive class is chosen from this posterior up
    reject: float = 0.0  # no class is chosen where the largest posterior is below this

    @cached_property
    def bias(self) -> Floats:
        """What is added to each class's score before the best is chosen."""
        bias = np.zeros(self.n_classes)
        if len(self.sides) == 2 and self.threshold != 0.5:
            bias[self.sides[0]] = np.log((1 - self.threshold) / self.threshold)
        return bias

    @cached_property
    def nudged(self) -> Floats:
        """The bias plus a tiny amount, so that a posterior at the threshold is positive."""
        bias = self.bias.copy()
        if len(self.sides) == 2:
            bias[self.sides[0]] += 1e-13
        return bias

    @property
    def least_kept(self) -> float:
        """The reject level less a tiny amount, so that a posterior at that level is kept."""
        return self.reject * (1 - 1e-12)

    def decide(self, fit: Fit, points: Floats) -> Integers:
        if not self.reject:
            return fit.predict(points, self.nudged)
        logs = fit.log_posterior(points)
        sure = logs.max(axis=1) >= np.log(self.least_kept)
        return np.where(sure, (logs + self.nudged).argmax(axis=1), REJECTED)

    def confusion(self, labels: Integers, decisions: Integers) -> Integers:
        """Return the confusion matrix of the points that were not rejected."""
        if self.reject:
            labels, decisions = labels[decisions != REJECTED], decisions[decisions != REJECTED]
        return confusion_matrix(labels, decisions, self.n_classes)


def checked_threshold(threshold: float) -> float:
    if not 0 < threshold < 1:
        raise InputError("A threshold is a probability above 0 and below 1.")
    return threshold


def positive_first(
    names: Sequence[str], present: Sequence[int], chosen: int | None = None
) -> list[int]:
    """Return the `present` classes, with the positive one first if there are exactly two.

    The positive class is `chosen`, or else one with a name such as Yes, or else the first.
    """
    if len(present) != 2:
        return list(present)
    if chosen is None:
        chosen = next((k for k in present if names[k].lower() in _POSITIVE_NAMES), None)
    return sorted(present, key=lambda k: k != chosen)


def reference_class(fit: Fit, sides: Sequence[int]) -> int | None:
    """Return the class whose score is fixed at 0 in a two-class regression, as in textbooks.

    A regression estimates only the difference of the two scores; a generative model estimates both.
    """
    return sides[1] if len(sides) == 2 and fit.weights and not fit.densities else None


def shown_weights(fit: Fit, sides: Sequence[int]) -> tuple[Floats, Floats] | None:
    """Return `Fit.weights`, relative to those of the `reference_class` if there is one."""
    reference = reference_class(fit, sides)
    if not fit.weights or reference is None or not fit.possible[reference]:
        return fit.weights
    w, w0 = fit.weights
    return w - w[reference], w0 - w0[reference]
