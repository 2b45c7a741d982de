"""Newton's method for a softmax of linear scores (Bishop, PRML, section 4.3.4)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part

_MOST_STEPS = 80
_MOST_HALVINGS = 60
_SLICE_NUMBERS = 200_000
_LEAST_LOG = -150.0  # of a posterior; products of smaller ones are subnormal, which is slow
# With more weights than this, the Hessian is only ever multiplied by, and never formed.
_MOST_DENSE_WEIGHTS = 1200

# A step's decrement is twice the fall in loss that it promises. Divided by the step's summed
# squared change of the scores, it is a mean curvature. On separable data every step changes some
# score by about 1 while the curvature dies away, so _FLAT is always met before _CONVERGED.
_CONVERGED = 1e-15
_FLAT = 1e-13
_DAMPING = 1e-14  # a curvature above rounding and below _FLAT, so that every step can be solved


@dataclass(frozen=True, eq=False)
class WhitenedData:
    """Whitened points. Each of the K classes has at least one."""

    features: Floats  # (m, N): a row of ones, then uncorrelated rows of variance 1
    labels: Integers  # (N,)
    n_classes: int

    @cached_property
    def slices(self) -> list[tuple[Floats, Floats]]:
        """Features and one-hot labels, in parts small enough that no temporary grows with N."""
        step = max(_SLICE_NUMBERS // (self.n_classes * len(self.features)), 512)
        classes = np.arange(self.n_classes)[:, None]
        return [
            (self.features[:, start : start + step], self.labels[start : start + step] == classes)
            for start in range(0, len(self.labels), step)
        ]

    def thinned(self, count: int) -> "WhitenedData":
        """About `count` of the points, always the same ones, with no class lost."""
        if len(self.labels) <= 2 * count:
            return self
        firsts = [(self.labels == k).argmax() for k in range(self.n_classes)]
        rows = np.union1d(firsts, np.random.default_rng(0).integers(len(self.labels), size=count))
        return WhitenedData(self.features.take(rows, axis=1), self.labels[rows], self.n_classes)


def minimise(
    design: WhitenedData, start: Floats, ridge: Floats, progress: Progress
) -> tuple[Floats, bool]:
    """The (K, m) weights of least loss, and whether that minimum exists.

    The loss is -ln likelihood + ½ ∑ ridge · weights². The weights sum to 0 over the classes.
    """

    def stage(index: int) -> Progress:
        return part(progress, index / (index + 4), (index + 1) / (index + 5))

    here = _Expansion(design, start, ridge, stage(0))
    for index in range(1, _MOST_STEPS):
        if not ridge.any() and here.loss < np.log(2):
            break  # every point is on its own side, so longer weights would always be better
        step = here.newton_step()
        decrement = -float(np.vdot(step, here.gradient))
        if decrement < min(_FLAT * len(design.labels) * float(np.vdot(step, step)), 1e-4):
            break
        if decrement < _CONVERGED:
            return here.weights + step, True
        for _ in range(_MOST_HALVINGS):
            there = _Expansion(design, here.weights + step, ridge, stage(index))
            # Near the minimum, the fall in loss is smaller than its rounding.
            if there.loss <= here.loss + 1e-9 * (1 + here.loss):
                here = there
                break
            step /= 2
    return here.weights, False


class _Expansion:
    """The loss, with its slope and curvature, at one choice of weights."""

    def __init__(
        self, design: WhitenedData, weights: Floats, ridge: Floats, progress: Progress
    ) -> None:
        self.weights = weights
        self._design, self._progress = design, progress
        self._diagonal = ridge + _DAMPING * len(design.labels)
        self.gradient = ridge * weights
        self.loss = 0.5 * float(np.vdot(self.gradient, weights))
        for features, targets, posteriors, loss in self._posteriors():
            self.loss += loss
            self.gradient += (posteriors - targets) @ features.T

    def newton_step(self) -> Floats:
        dense = self.weights.size <= _MOST_DENSE_WEIGHTS
        step = self._solved() if dense else self._iterated()
        return step - step.mean(axis=0)

    def _solved(self) -> Floats:
        n_classes, m = self.weights.shape
        hessian = np.zeros((n_classes * m, n_classes * m))
        for features, _, posteriors, _ in self._posteriors():
            _add_curvature(hessian, features, posteriors)
        # A shift of all scores alike changes nothing. Curvature that way makes the step unique.
        blocks = hessian.reshape(n_classes, m, n_classes, m)
        np.einsum("kili->kli", blocks)[...] += len(self._design.labels) / n_classes
        np.einsum("kiki->ki", blocks)[...] += self._diagonal
        return np.linalg.solve(hessian, -self.gradient.ravel()).reshape(n_classes, m)

    def _iterated(self) -> Floats:
        """By conjugate gradients, with each class's own block of the Hessian as preconditioner."""
        slices = [(features, posteriors) for features, _, posteriors, _ in self._posteriors()]
        blocks = np.tile(np.diag(self._diagonal), (len(self.weights), 1, 1))
        for features, posteriors in slices:
            self._progress(1)
            for block, own in zip(blocks, posteriors, strict=True):
                weighted = features * np.sqrt(own * (1 - own))
                block += weighted @ weighted.T

        def times_hessian(direction: Floats) -> Floats:
            product = self._diagonal * direction
            for features, posteriors in slices:
                self._progress(1)
                changes = direction @ features
                changes -= np.einsum("kn,kn->n", changes, posteriors)
                product += (changes * posteriors) @ features.T
            return product

        target = self.gradient.mean(axis=0) - self.gradient
        return _conjugate_gradients(times_hessian, np.linalg.inv(blocks), target)

    def _posteriors(self) -> Iterator[tuple[Floats, Floats, Floats, float]]:
        """For each slice: its features, its targets, its (K, n) posteriors and its loss."""
        slices = self._design.slices
        for index, (features, targets) in enumerate(slices):
            self._progress(index / len(slices))
            scores = self.weights @ features
            scores -= scores.max(axis=0)
            odds = np.exp(np.maximum(scores, _LEAST_LOG))
            totals = odds.sum(axis=0)
            yield features, targets, odds / totals, np.log(totals).sum() - np.vdot(scores, targets)


def _add_curvature(hessian: Floats, features: Floats, posteriors: Floats) -> None:
    """Add ∑ (diag(p) - p pᵀ) ⊗ x xᵀ."""
    n_classes, m = len(posteriors), len(features)
    weighted = (posteriors[:, None] * features).reshape(n_classes * m, -1)
    hessian -= weighted @ weighted.T
    own = np.einsum("kikj->kij", hessian.reshape(n_classes, m, n_classes, m))
    own += (weighted @ features.T).reshape(n_classes, m, m)


def _conjugate_gradients(
    times: Callable[[Floats], Floats], inverses: Floats, target: Floats
) -> Floats:
    """Solve times(x) = target, the more exactly the nearer the minimum is."""
    from scipy.sparse.linalg import LinearOperator, cg

    def operator(apply: Callable[[Floats], Floats]) -> LinearOperator:
        sizes = target.size, target.size
        return LinearOperator(sizes, lambda x: apply(x.reshape(target.shape)).ravel(), dtype=float)

    def preconditioned(residual: Floats) -> Floats:
        """Among the weights that sum to 0 over the classes."""
        step = (inverses @ (residual - residual.mean(axis=0))[..., None])[..., 0]
        return step - step.mean(axis=0)

    tolerance = float(np.clip(np.linalg.norm(target), 1e-4, 0.05))
    solution, _ = cg(
        operator(times), target.ravel(), rtol=tolerance, maxiter=500, M=operator(preconditioned)
    )
    return solution.reshape(target.shape)
