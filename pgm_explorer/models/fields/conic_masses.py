"""The standard normal mass that a class loses, where the scores are quadratic.

Along any line through the centre, the class loses to a rival between the roots of a quadratic,
and the mass there has a closed form. That leaves one integral, over the angle of the line.
"""

import numpy as np
from numpy.polynomial import legendre

from pgm_explorer.base.arrays import Floats, Integers

_NODES, _WEIGHTS = legendre.leggauss(20)
# From values at the nodes to the last coefficients of their Legendre series, which show how much
# of the integrand the nodes have failed to resolve.
_TAIL = np.linalg.inv(legendre.legvander(_NODES, len(_NODES) - 1))[-4:].T
_PARTS = 4  # into which an unresolved stretch is split
_MAX_DEPTH = 14
_NEGLIGIBLE = 1e-13  # smaller coefficients are the rounding left by two equal scores
_FAR = 7.0  # in standard deviations: the mass beyond is below 1e-10
_BATCH_NUMBERS = 200_000


def conic_masses(scores: Floats, labels: Integers, tolerance: float) -> Floats:
    """Return the mass on which each label loses, given its (K, 6) coefficients in `scores`."""
    return _lost_mass(_without_harmless_rivals(_leads(scores, labels)), tolerance)


def _leads(scores: Floats, labels: Integers) -> Floats:
    """Return the (n, K - 1, 6) conics by which each label beats its rivals."""
    rows, labels = np.arange(len(scores))[:, None], labels[:, None]
    rivals = np.arange(scores.shape[1] - 1)
    rivals = rivals + (rivals >= labels)
    with np.errstate(all="ignore"):
        leads = scores[rows, labels] - scores[rows, rivals]
        sizes = np.abs(leads).max(axis=2)
        leads /= sizes[..., None]
    # A class that cannot occur never wins, and of two that tie everywhere the first does.
    possible = np.asarray(np.isfinite(scores).all(axis=2))
    settled = ~np.isfinite(sizes) | (sizes < _NEGLIGIBLE)
    wins = possible[rows, labels] & (~possible[rows, rivals] | (labels < rivals))
    leads[settled] = 0
    leads[settled, 5] = np.where(wins[settled], 1, -1)
    return leads


def _without_harmless_rivals(leads: Floats) -> Floats:
    """Sort last the rivals that win nowhere near the centre, and drop as many as possible."""
    a, b, c, d, e, f = np.moveaxis(leads, 2, 0)
    bend = (a + c - np.hypot(a - c, b)) / 2
    harmless = f - np.hypot(d, e) * _FAR + np.minimum(bend, 0) * _FAR**2 > 0
    order = harmless.argsort(axis=1, kind="stable")[:, : max((~harmless).sum(axis=1).max(), 1)]
    return np.take_along_axis(leads, order[..., None], axis=1)


def _lost_mass(leads: Floats, tolerance: float) -> Floats:
    """Return the standard normal mass where any conic is negative, for (n, rivals, 6) leads."""
    breaks = _breaks(leads)
    spans = np.diff(breaks, axis=1)
    problem, piece = (spans > 1e-12).nonzero()
    first, span = breaks[problem, piece], spans[problem, piece]
    # A piece is crossed as angle = first + span·sin²(t), for t from 0 to π/2. That smooths the
    # square root with which an interval opens at a tangent.
    piece, left, width = np.arange(len(problem)), np.zeros(len(problem)), np.pi / 2
    mass = np.zeros(len(leads))
    for depth in range(_MAX_DEPTH + 1):
        t = left[:, None] + (_NODES + 1) * (width / 2)
        angles = first[piece, None] + span[piece, None] * np.sin(t) ** 2
        values = _lost_in_batches(leads, problem[piece], angles) * np.sin(2 * t)
        values *= span[piece, None] * (width / (4 * np.pi))
        rough = (np.abs(values @ _TAIL).max(axis=1) > tolerance) & (depth < _MAX_DEPTH)
        mass += np.bincount(problem[piece], (values @ _WEIGHTS) * ~rough, len(leads))
        if not rough.any():
            break
        width /= _PARTS
        piece = piece[rough].repeat(_PARTS)
        left = (left[rough, None] + width * np.arange(_PARTS)).ravel()
    return mass


def _breaks(leads: Floats) -> Floats:
    """Return sorted angles from 0 to π, including every tangent and asymptote of a conic.

    No region, however thin, can then lie unseen between two nodes.
    """
    a, b, c, d, e, f = np.moveaxis(leads, 2, 0)
    tangents = _zeros(d * d - 4 * f * a, 2 * d * e - 4 * f * b, e * e - 4 * f * c)
    ends = np.broadcast_to([0, np.pi], (len(leads), 2))
    return np.sort(np.concatenate([tangents, _zeros(a, b, c), ends], axis=1), axis=1)


def _zeros(a: Floats, b: Floats, c: Floats) -> Floats:
    """Return the two angles at which a·cos² + b·cos·sin + c·sin² is 0, or nearest to 0."""
    phase, swing = np.arctan2(b, a - c), np.hypot(b, a - c)
    turn = np.arctan2(np.sqrt(np.maximum(swing**2 - (a + c) ** 2, 0)), -(a + c))
    return np.concatenate([phase - turn, phase + turn], axis=1) / 2 % np.pi


def _lost_in_batches(leads: Floats, problem: Integers, angles: Floats) -> Floats:
    step = max(_BATCH_NUMBERS // (leads.shape[1] * len(_NODES)), 1)
    parts = range(0, len(problem), step)
    return np.concatenate(
        [_lost_on_lines(leads[problem[i : i + step]], angles[i : i + step]) for i in parts]
    )


def _lost_on_lines(leads: Floats, angles: Floats) -> Floats:
    """Return the mass that is lost on the line at each angle, out of a total of 2."""
    cos, sin = np.cos(angles), np.sin(angles)
    a, b, c, d, e, constant = leads.T[..., None]
    square, linear = (a * cos + b * sin) * cos + c * sin * sin, d * cos + e * sin
    # A straight boundary is taken as the limit of one that bends, with its second root far away.
    square[square == 0] = 1e-200
    discriminant = linear * linear - 4 * square * constant
    half = (linear + np.copysign(np.sqrt(np.maximum(discriminant, 0)), linear)) / -2
    with np.errstate(all="ignore"):
        roots = np.where(discriminant > 0, [half / square, constant / half], 0).clip(-_FAR, _FAR)
    # Each root as the signed mass between it and the centre, from -1 to 1.
    masses = np.copysign(-np.expm1(roots * roots / -2), roots)
    low, high, outside = masses.min(axis=0), masses.max(axis=0), square < 0
    # A rival wins either between its roots or outside them. Those that win outside leave a single
    # interval, from `floor` to `ceiling`.
    floor = np.where(outside, low, -1).max(axis=0)
    ceiling = np.maximum(np.where(outside, high, 1).min(axis=0), floor)
    starts, stops = np.sort(np.where(outside, -1, [low, high]).clip(floor, ceiling), axis=1)
    # With starts and stops each in order, an interval overlaps only the one before it.
    starts[1:] = np.maximum(starts[1:], stops[:-1])
    return 2 - (ceiling - floor) + (stops - starts).sum(axis=0)
