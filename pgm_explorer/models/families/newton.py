"""Newton's method for a softmax of linear scores (Bishop, PRML, section 4.3.4)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part

_MAX_STEPS = 80
_MAX_HALVINGS = 60
_VALUES_PER_SLICE = 200_000
_MIN_LOG_POSTERIOR = -150.0  # products of smaller posteriors are subnormal, which is slow
# With more weights than this, only products with the Hessian are computed, never the matrix.
_MAX_DENSE_WEIGHTS = 1200

# A step's decrement is twice the fall in loss that it promises. Divided by the step's summed
# squared change of the scores, it is a mean curvature. On separable data every step changes some
# score by about 1 while the curvature dies away, so _FLAT is always met before _CONVERGED.
_CONVERGED = 1e-15
_FLAT = 1e-13
_DAMPING = 1e-14  # a curvature above rounding and below _FLAT, so that every step can be solved


@dataclass(frozen=True, eq=False)
class WhitenedData:
    """Whitened points and their labels. Each of the K classes has at least one point."""

    features: Floats  # (m, N): a row of ones, then uncorrelated rows of variance 1
    labels: Integers  # (N,)
    n_classes: int

    @cached_property
    def slices(self) -> list[tuple[Floats, Floats]]:
        """The features and one-hot labels, in slices so small that no temporary grows with N."""
        step = max(_VALUES_PER_SLICE // (self.n_classes * len(self.features)), 512)
        classes = np.arange(self.n_classes)[:, None]
        return [
            (self.features[:, start : start + step], self.labels[start : start + step] == classes)
            for start in range(0, len(self.labels), step)
        ]

    def thinned(self, count: int) -> "WhitenedData":
        """Return a fixed sample of about `count` points that includes every class."""
        if len(self.labels) <= 2 * count:
            return self
        firsts = [(self.labels == k).argmax() for k in range(self.n_classes)]
        rows = np.union1d(firsts, np.random.default_rng(0).integers(len(self.labels), size=count))
        return WhitenedData(self.features.take(rows, axis=1), self.labels[rows], self.n_classes)


def minimise(
    design: WhitenedData, start: Floats, ridge: Floats, progress: Progress
) -> tuple[Floats, bool]:
    """Return the (K, m) weights that minimise the loss, and whether that minimum exists.

    The loss is -ln likelihood + ½ ∑ ridge · weights². The weights sum to 0 over the classes.
    """

    def stage(index: int) -> Progress:
        return part(progress, index / (index + 4), (index + 1) / (index + 5))

    current = _Expansion(design, start, ridge, stage(0))
    for index in range(1, _MAX_STEPS):
        if not ridge.any() and current.loss < np.log(2):
            break  # every point is on its own side, so longer weights would always be better
        step = current.newton_step()
        decrement = -float(np.vdot(step, current.gradient))
        if decrement < min(_FLAT * len(design.labels) * float(np.vdot(step, step)), 1e-4):
            break
        if decrement < _CONVERGED:
            return current.weights + step, True
        for _ in range(_MAX_HALVINGS):
            candidate = _Expansion(design, current.weights + step, ridge, stage(index))
            # Near the minimum, the fall in loss is smaller than its rounding.
            if candidate.loss <= current.loss + 1e-9 * (1 + current.loss):
                current = candidate
                break
            step /= 2
    return current.weights, False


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
        dense = self.weights.size <= _MAX_DENSE_WEIGHTS
        step = self._direct_step() if dense else self._iterative_step()
        return step - step.mean(axis=0)

    def _direct_step(self) -> Floats:
        n_classes, m = self.weights.shape
        hessian = np.zeros((n_classes * m, n_classes * m))
        for features, _, posteriors, _ in self._posteriors():
            _add_curvature(hessian, features, posteriors)
        # Shifting all scores equally leaves the loss unchanged. Adding curvature in that direction
        # makes the step unique.
        blocks = hessian.reshape(n_classes, m, n_classes, m)
        np.einsum("kili->kli", blocks)[...] += len(self._design.labels) / n_classes
        np.einsum("kiki->ki", blocks)[...] += self._diagonal
        return np.linalg.solve(hessian, -self.gradient.ravel()).reshape(n_classes, m)

    def _iterative_step(self) -> Floats:
        """Solve by conjugate gradients, preconditioned by the Hessian's block for each class."""
        slices = [(features, posteriors) for features, _, posteriors, _ in self._posteriors()]
        blocks = np.tile(np.diag(self._diagonal), (len(self.weights), 1, 1))
        for features, posteriors in slices:
            self._progress(1)
            for block, posterior in zip(blocks, posteriors, strict=True):
                weighted = features * np.sqrt(posterior * (1 - posterior))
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
        """Yield the features, targets, (K, n) posteriors and loss of each slice."""
        slices = self._design.slices
        for index, (features, targets) in enumerate(slices):
            self._progress(index / len(slices))
            scores = self.weights @ features
            scores -= scores.max(axis=0)
            odds = np.exp(np.maximum(scores, _MIN_LOG_POSTERIOR))
            totals = odds.sum(axis=0)
            yield features, targets, odds / totals, np.log(totals).sum() - np.vdot(scores, targets)


def _add_curvature(hessian: Floats, features: Floats, posteriors: Floats) -> None:
    """Add ∑ (diag(p) - p pᵀ) ⊗ x xᵀ."""
    n_classes, m = len(posteriors), len(features)
    weighted = (posteriors[:, None] * features).reshape(n_classes * m, -1)
    hessian -= weighted @ weighted.T
    diagonal_blocks = np.einsum("kikj->kij", hessian.reshape(n_classes, m, n_classes, m))
    diagonal_blocks += (weighted @ features.T).reshape(n_classes, m, m)


def _conjugate_gradients(
    times: Callable[[Floats], Floats], inverses: Floats, target: Floats
) -> Floats:
    """Solve times(x) = target, with a tolerance that tightens near the minimum."""
    from scipy.sparse.linalg import LinearOperator, cg

    def operator(apply: Callable[[Floats], Floats]) -> LinearOperator:
        sizes = target.size, target.size
        return LinearOperator(sizes, lambda x: apply(x.reshape(target.shape)).ravel(), dtype=float)

    def preconditioned(residual: Floats) -> Floats:
        """Apply the block inverses, keeping the sum over the classes at 0."""
        step = (inverses @ (residual - residual.mean(axis=0))[..., None])[..., 0]
        return step - step.mean(axis=0)

    tolerance = float(np.clip(np.linalg.norm(target), 1e-4, 0.05))
    solution, _ = cg(
        operator(times), target.ravel(), rtol=tolerance, maxiter=500, M=operator(preconditioned)
    )
    return solution.reshape(target.shape)
