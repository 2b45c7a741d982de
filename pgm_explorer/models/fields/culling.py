"""Ruling classes out tile by tile, which spares a picture of many classes most of its conics."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers

_TILES = 20  # along each side of the view
_HALF = 1.001 / _TILES
_U, _V = (axis.ravel() for axis in np.meshgrid(*[(np.arange(_TILES) * 2 + 1) / _TILES - 1] * 2))
_ONE, _ZERO = np.ones_like(_U), np.zeros_like(_U)
# The matrices that take six coefficients to their value at each tile's centre, and to the
# rise from there to the tile's edge along u and along v.
_AT_CENTRES = np.array(
    [
        [_U * _U, _U * _V, _V * _V, _U, _V, _ONE],
        _HALF * np.array([2 * _U, _V, _ZERO, _ONE, _ZERO, _ZERO]),
        _HALF * np.array([_ZERO, _U, 2 * _V, _ZERO, _ONE, _ZERO]),
    ]
)


class ClassCulling:
    """For (models, K, 6) scores, the classes that may be best somewhere in each tile."""

    def __init__(self, scores: Floats) -> None:
        self._may_win = np.array([_may_win(model_scores) for model_scores in scores])

    def neighbours(self) -> Flags:
        """Return whether each two classes share a tile, with the shape (models, K, K)."""
        packed = np.packbits(self._may_win, axis=2)
        return np.asarray((packed[:, :, None] & packed[:, None]).any(axis=3))

    def both(self, points: Floats, model: Integers, first: Integers, second: Integers) -> Flags:
        """Return whether each of the (2, n) points lies in a tile that its two classes share."""
        column, row = ((points + 1) * (_TILES / 2 - 1e-9)).astype(np.intp)
        _, n_classes, tiles = self._may_win.shape
        flat, start = self._may_win.ravel(), model * (n_classes * tiles) + row * _TILES + column
        return flat[start + first * tiles] & flat[start + second * tiles]


def _may_win(scores: Floats) -> Flags:
    """Return (K, tiles) flags for whether a class can overtake the best at a tile's centre."""
    gaps = scores @ _AT_CENTRES
    best = gaps[0].argmax(axis=0)
    gaps -= gaps[:, best, np.arange(len(best))][:, None]
    bends = np.abs(scores[:, None, :3] - scores[:, :3]).sum(axis=2) * _HALF**2
    return np.asarray(gaps[0] + np.abs(gaps[1]) + np.abs(gaps[2]) + bends.take(best, axis=1) >= 0)
