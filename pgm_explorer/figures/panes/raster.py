"""Evaluating quadratic scores over a plot, and turning the result into pixels."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, Pixels
from pgm_explorer.figures.theme import channels

_HUGE = 1e30  # within float32, with room to add six terms
# Far below anything visible, and far above where exp gives subnormal numbers, which are slow.
_LEAST_LOG = -30.0


@lru_cache(maxsize=16)
def centres(count: int) -> Floats:
    """The middles of `count` pixels that span -1 to 1."""
    return (np.arange(count) * 2 + 1) / count - 1


def score_grid(coefficients: Floats, u: Floats, v: Floats) -> Floats:
    """(rows, K, columns) float32 scores, less those of the class that wins at the centre.

    The subtraction is done in float64, so that what classes share costs float32 no digits.
    """
    return quadratic_grid(coefficients - coefficients[coefficients[:, 5].argmax()], u, v)


def quadratic_grid(coefficients: Floats, u: Floats, v: Floats) -> Floats:
    """(rows, K, columns) float32 values of K quadratics."""
    uu, uv, vv, u1, v1, one = np.fmin(np.fmax(coefficients, -_HUGE), _HUGE).T
    rows = np.empty((len(v), len(uu), 3), np.float32)
    v = v[:, None]
    rows[..., 0], rows[..., 1], rows[..., 2] = uu, uv * v + u1, (vv * v + v1) * v + one
    # One small product to a row keeps BLAS from waking its threads, which then spin.
    return rows @ np.array([u * u, u, np.ones_like(u)], np.float32)


def posterior_grid(scores: Floats) -> Floats:
    """The softmax of `score_grid`, in its place."""
    scores -= scores.max(axis=1, keepdims=True)
    np.exp(np.maximum(scores, _LEAST_LOG, out=scores), out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def log_sum_grid(scores: Floats) -> Floats:
    """(rows, columns) logarithms of the sum of exp(scores) over the classes."""
    best = scores.max(axis=1)
    return best + np.log(np.exp(np.maximum(scores - best[:, None], _LEAST_LOG)).sum(axis=1))


def looked_up(indices: Integers, colours: Sequence[str]) -> Pixels:
    """Each pixel takes the colour of its index."""
    return _palette(tuple(colours)).take(indices, axis=0)


def ramped(shares: Floats, ramp: Sequence[str]) -> Pixels:
    """Shares from 0 to 1 take the colours from the first to the last."""
    return looked_up((shares * (len(ramp) - 1) + 0.5).astype(np.intp), ramp)


def blend(weights: Floats, colours: Sequence[str]) -> Pixels:
    """Mix the colours by (rows, K, columns) weights that sum to 1."""
    palette = _palette(tuple(colours)).astype(np.float32) + 0.5
    return (weights.swapaxes(1, 2) @ palette).astype(np.uint8)


@lru_cache(maxsize=16)
def _palette(colours: tuple[str, ...]) -> Pixels:
    return np.array([[*channels(colour), 255] for colour in colours], np.uint8)


def substituted(coefficients: Floats, matrix: Floats, offset: Floats) -> Floats:
    """The same (K, 6) quadratics in z, where (u, v) = matrix @ z + offset."""
    change = np.vstack([np.column_stack([matrix, offset]), [0, 0, 1]])
    halves = np.array([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]])
    finite = coefficients.clip(-_HUGE, _HUGE)
    forms = change.T @ (finite[:, [[0, 1, 3], [1, 2, 4], [3, 4, 5]]] * halves) @ change / halves
    return np.asarray(forms[:, [0, 0, 1, 0, 1, 2], [0, 1, 1, 2, 2, 2]])
