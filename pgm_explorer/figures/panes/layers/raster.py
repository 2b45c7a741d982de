"""Conversion of a grid of scores into pixels."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, Pixels
from pgm_explorer.figures.theme import channels

# Far below anything visible, and far above where exp gives subnormal numbers, which are slow.
_MIN_LOG = -30.0


@lru_cache(maxsize=16)
def centres(count: int) -> Floats:
    """Return the centres of `count` pixels that span -1 to 1."""
    return (np.arange(count) * 2 + 1) / count - 1


def posterior_grid(scores: Floats) -> Floats:
    """Overwrite (rows, K, columns) scores with their softmax, and return it."""
    scores -= scores.max(axis=1, keepdims=True)
    np.exp(np.maximum(scores, _MIN_LOG, out=scores), out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def log_sum_grid(scores: Floats) -> Floats:
    """Return the log-sum-exp over the classes of (rows, K, columns) scores."""
    best = scores.max(axis=1)
    return best + np.log(np.exp(np.maximum(scores - best[:, None], _MIN_LOG)).sum(axis=1))


def looked_up(indices: Integers, colours: Sequence[str]) -> Pixels:
    """Give each pixel the colour of its index."""
    return _palette(tuple(colours)).take(indices, axis=0)


def ramped(shares: Floats, ramp: Sequence[str]) -> Pixels:
    """Map shares from 0 to 1 onto a ramp of colours."""
    return looked_up((shares * (len(ramp) - 1) + 0.5).astype(np.intp), ramp)


def blend(weights: Floats, colours: Sequence[str]) -> Pixels:
    """Mix the colours by (rows, K, columns) weights that sum to 1."""
    palette = _palette(tuple(colours)).astype(np.float32) + 0.5
    return (weights.swapaxes(1, 2) @ palette).astype(np.uint8)


@lru_cache(maxsize=16)
def _palette(colours: tuple[str, ...]) -> Pixels:
    return np.array([[*channels(colour), 255] for colour in colours], np.uint8)
