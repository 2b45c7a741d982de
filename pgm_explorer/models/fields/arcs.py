"""Cutting conics into arcs that can be solved along one coordinate.

A conic is six coefficients on u², uv, v², u, v and 1, and the view is the square from -1 to 1.
"""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers

# A conic is solved along columns where its slope is below this, and along rows elsewhere. The
# value is not 1, which symmetric data would hit exactly.
_SLOPE = 1.0137
# Smaller coefficients are the rounding left by two equal scores.
_NEGLIGIBLE = 1e-13
_TRANSPOSED = [2, 1, 0, 4, 3, 5]
_BRANCHES = np.array([[1.0], [-1.0]])
_TILTS, _EDGES = np.array([1.0, -1.0, 0, 0]), np.array([0, 0, 1.0, -1.0])
_ON_SLOPE, _ON_EDGE = np.abs(_TILTS), np.abs(_EDGES)


class Arcs:
    """The pieces of (n, 6) conics that lie in a view of this many pixels.

    Each conic is taken twice, the second time transposed, so that every arc is the graph of
    `across` as a function of `along`. Arcs are in the order of their conics.
    """

    def __init__(self, conics: Floats, width: float, height: float) -> None:
        sizes = np.abs(conics).max(axis=1)
        (real,) = (sizes > _NEGLIGIBLE).nonzero()
        conics = conics[real] / sizes[real, None]
        conics = np.concatenate([conics, conics[:, _TRANSPOSED]], axis=1).reshape(-1, 6)
        slopes = np.empty((len(conics), 1))
        slopes[0::2], slopes[1::2] = _SLOPE * width / height, height / width / _SLOPE
        with np.errstate(all="ignore"):
            breaks = _breakpoints(conics, slopes)
            starts, stops = breaks[:, None, :-1], breaks[:, None, 1:]
            middles, terms = (starts + stops) / 2, conics.T[:, :, None, None]
            across, steepness = _solve(terms, middles, _BRANCHES)
            derivative = 2 * terms[0] * middles + terms[1] * across + terms[3]
            gentle = np.abs(derivative) < slopes[:, None] * steepness
        conic, branch, piece = (gentle & (np.abs(across) < 1) & (stops > starts)).nonzero()

        self.conic: Integers = real[conic // 2]  # which conic each arc belongs to
        self._terms, self._branches = conics[conic].T.copy(), _BRANCHES[branch, 0]
        self._starts, self._stops = breaks[conic, piece], breaks[conic, piece + 1]
        self._transposed = conic % 2 == 1
        self._pixels = np.where(self._transposed, height / 2, width / 2)

    def samples(self, step: float) -> tuple[Integers, Floats]:
        """Return the arc and `along` of samples at most `step` pixels apart, ends included."""
        spans = self._stops - self._starts
        counts = (spans * self._pixels / step).astype(int) + 3
        arc = np.arange(len(counts)).repeat(counts)
        position = np.arange(len(arc)) - (counts.cumsum() - counts)[arc]
        return arc, self._starts[arc] + position * (spans / (counts - 1))[arc]

    def points(self, arc: Integers, along: Floats) -> Floats:
        """Return the (2, n) values of u and v at these samples."""
        with np.errstate(all="ignore"):
            across = _solve(self._terms.take(arc, axis=1), along, self._branches[arc])[0]
        # Where a line crosses an upright one the root is 0/0, and the next sample stands in.
        (undefined,) = np.isnan(across).nonzero()
        if len(undefined):
            inward = (self._starts + self._stops)[arc[undefined]] / 2 - along[undefined]
            nudged = along[undefined] + 1e-6 * inward
            with np.errstate(all="ignore"):
                again = _solve(
                    self._terms[:, arc[undefined]], nudged, self._branches[arc[undefined]]
                )[0]
            across[undefined] = np.nan_to_num(again)
        both = np.array([along, np.minimum(np.maximum(across, -1), 1)])
        return np.where(self._transposed[arc], both[::-1], both)


def _solve(terms: Floats, along: Floats, branch: Floats) -> tuple[Floats, Floats]:
    """Return one root for `across`, and the size of the derivative there (0 without a root)."""
    a, b, c, d, e, f = terms
    linear, constant = b * along + e, (a * along + d) * along + f
    root = np.sqrt(np.maximum(linear * linear - 4 * c * constant, 0))
    # Of the two forms of the formula, take the one that subtracts no close numbers.
    signed = branch * root
    direct = (signed * linear < 0) | (root == 0)
    return np.where(direct, (signed - linear) / (2 * c), -2 * constant / (linear + signed)), root


def _breakpoints(conics: Floats, slopes: Floats) -> Floats:
    """Return sorted values of `along` between which each branch is kept or dropped whole.

    They are where the conic meets four lines: the two edges of the view, and the two lines on which
    its slope is at the limit. A spare one does no harm, so complex roots are not removed.
    """
    a, b, c, d, e, f = conics.T[:, :, None]
    tilt, a2, c2 = slopes * _TILTS, 2 * a, 2 * c
    # Each line is p·along + q·across + r = 0.
    p, q = _ON_SLOPE * a2 + tilt * b, _ON_SLOPE * b + tilt * c2 + _EDGES
    r = _ON_SLOPE * d + tilt * e - _ON_EDGE
    length = np.hypot(p, q)
    p, q, r = p / length, q / length, r / -length
    u, v = p * r, q * r  # the line's points are (u, v) + t (q, -p)
    square = (a * q - b * p) * q + c * p * p
    mixed = b * v + d
    linear = (a2 * u + mixed) * q - (b * u + c2 * v + e) * p
    constant = (a * u + mixed) * u + (c * v + e) * v + f
    root = np.sqrt(np.maximum(linear * linear - 4 * square * constant, 0))
    half = (linear + np.copysign(root, linear)) / -2
    breaks = np.empty((len(conics), 10))
    breaks[:, :4] = u + q * half / square
    breaks[:, 4:8] = u + q * constant / half
    breaks[:, 8:] = (-1, 1)
    return np.sort(np.fmax(np.fmin(breaks, 1), -1), axis=1)
