"""Ruling classes out tile by tile, which spares a picture of many classes most of its conics."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers

_TILES = 20  # along each side of the view
_HALF = 1.001 / _TILES
_U, _V = (axis.ravel() for axis in np.meshgrid(*[(np.arange(_TILES) * 2 + 1) / _TILES - 1] * 2))


class ClassCulling:
    """For (models, K, 6) scores, the classes that may be best somewhere in each tile."""

    def __init__(self, scores: Floats) -> None:
        uu, uv, vv, u, v, one = np.moveaxis(scores, 2, 0)[..., None]
        along_u, along_v = 2 * uu * _U + uv * _V + u, uv * _U + 2 * vv * _V + v
        values = ((along_u + u) * _U + (along_v + v) * _V) / 2 + one
        best = values.argmax(axis=1)[:, None]

        def gap(terms: Floats) -> Floats:
            return terms - np.take_along_axis(np.broadcast_to(terms, values.shape), best, axis=1)

        # The most that a class can gain within the tile on the one that is best at its centre.
        slope = np.abs(gap(along_u)) + np.abs(gap(along_v))
        curvature = np.abs(gap(uu)) + np.abs(gap(uv)) + np.abs(gap(vv))
        self._may_win = gap(values) + slope * _HALF + curvature * _HALF**2 >= 0

    def neighbours(self) -> Flags:
        """(models, K, K): whether two classes share a tile."""
        packed = np.packbits(self._may_win, axis=2)
        return np.asarray((packed[:, :, None] & packed[:, None]).any(axis=3))

    def both(self, points: Floats, model: Integers, first: Integers, second: Integers) -> Flags:
        """Whether each of the (2, n) points lies in a tile that its two classes share."""
        column, row = ((points + 1) * (_TILES / 2 - 1e-9)).astype(np.intp)
        _, n_classes, tiles = self._may_win.shape
        flat, start = self._may_win.ravel(), model * (n_classes * tiles) + row * _TILES + column
        return flat[start + first * tiles] & flat[start + second * tiles]
