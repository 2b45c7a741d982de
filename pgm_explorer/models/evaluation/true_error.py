"""How often a classifier errs on points from known Gaussians. docs/experiments.md has the method.

Whitening turns a true class into the standard normal. Along any line through its centre, the
class loses to a rival between the roots of a quadratic, and the mass there has a closed form.
That leaves one integral, over the angle of the line.
"""

from collections.abc import Sequence

import numpy as np
from numpy.polynomial import legendre

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.models.one_feature import Regions

_NODES, _WEIGHTS = legendre.leggauss(20)
# From values at the nodes to the last coefficients of their Legendre series, which show how much
# of the integrand the nodes have failed to resolve.
_TAIL = np.linalg.inv(legendre.legvander(_NODES, len(_NODES) - 1))[-4:].T
_PARTS = 4  # into which an unresolved stretch is split
_DEEPEST = 14
_NEGLIGIBLE = 1e-13  # smaller coefficients are the rounding left by two equal scores
_FAR = 7.0  # in standard deviations: the mass beyond is below 1e-10
_BATCH_NUMBERS = 200_000


def true_errors(
    fits: Sequence[Fit],
    truth: GaussianFit,
    bias: Floats | float = 0.0,
    tolerance: float = 1e-7,
    progress: Progress = unwatched,
) -> Floats:
    """Each fit's probability of misclassifying a point from `truth`, in one or two dimensions.

    `bias` is added to the scores, as in `Fit.predict`. The truth's own error is the Bayes error.
    """
    if truth.shapes.factors.shape[1] == 1:
        centre, scale = truth.priors @ truth.means, float(truth.shapes.factors.max())
        regions = (Regions.of(fit, centre, scale, bias) for fit in fits)
        return np.array([own.error(truth.priors, truth) for own in regions])
    classes = np.flatnonzero(truth.possible)
    errors = np.zeros((len(fits), len(classes)))
    n_classes = len(truth.priors)
    step = max(_BATCH_NUMBERS // (5 * len(_NODES) * n_classes**3), 1)
    for start in range(0, len(fits) if n_classes > 1 else 0, step):
        progress(start / len(fits))
        batch = fits[start : start + step]
        leads = np.stack([_leads(batch, truth, k, bias) for k in classes.tolist()], axis=1)
        lost = _lost_mass(_serious(leads.reshape(-1, n_classes - 1, 6)), tolerance)
        errors[start : start + step] = lost.reshape(len(batch), -1)
    return np.clip(errors @ truth.priors[classes], 0, 1)


def _leads(fits: Sequence[Fit], truth: GaussianFit, k: int, bias: Floats | float) -> Floats:
    """(fits, K - 1, 6): the conics by which class k beats each rival, in its whitened plane."""
    factor = truth.shapes.factors[k]
    radius = np.hypot(*factor)
    (p, q), (r, s) = (factor / radius).tolist()
    # u = p·z₁ + r·z₂ and v = q·z₁ + s·z₂, put into u², uv, v², u, v and 1.
    change = np.eye(6)
    change[:3, :3] = [
        [p * p, 2 * p * r, r * r],
        [p * q, p * s + q * r, r * s],
        [q * q, 2 * q * s, s * s],
    ]
    change[3:5, 3:5] = [[p, r], [q, s]]
    rivals = np.delete(np.arange(len(truth.priors)), k)
    with np.errstate(all="ignore"):
        scores = np.array([fit.quadratics(truth.means[k], radius) for fit in fits])
        scores[..., 5] += bias
        leads = (scores[:, [k]] - scores[:, rivals]) @ change
        sizes = np.abs(leads).max(axis=2)
        leads /= sizes[..., None]
    # A class that cannot occur never wins, and of two that tie everywhere the first does.
    possible = np.isfinite(scores).all(axis=2)
    settled = ~np.isfinite(sizes) | (sizes < _NEGLIGIBLE)
    wins = possible[:, [k]] & (~possible[:, rivals] | (k < rivals))
    leads[settled] = 0
    leads[settled, 5] = np.where(wins[settled], 1, -1)
    return leads


def _serious(leads: Floats) -> Floats:
    """With as few rivals as will do: those that cannot win anywhere near go last, and are cut."""
    a, b, c, d, e, f = np.moveaxis(leads, 2, 0)
    bend = (a + c - np.hypot(a - c, b)) / 2
    harmless = f - np.hypot(d, e) * _FAR + np.minimum(bend, 0) * _FAR**2 > 0
    order = harmless.argsort(axis=1, kind="stable")[:, : max((~harmless).sum(axis=1).max(), 1)]
    return np.take_along_axis(leads, order[..., None], axis=1)


def _lost_mass(leads: Floats, tolerance: float) -> Floats:
    """For each of (n, rivals, 6), the standard normal mass where any of its conics is negative."""
    breaks = _breaks(leads)
    spans = np.diff(breaks, axis=1)
    problem, piece = (spans > 1e-12).nonzero()
    first, span = breaks[problem, piece], spans[problem, piece]
    # A piece is crossed as angle = first + span·sin²(t), for t from 0 to π/2. That smooths the
    # square root with which an interval opens at a tangent.
    piece, left, width = np.arange(len(problem)), np.zeros(len(problem)), np.pi / 2
    mass = np.zeros(len(leads))
    for depth in range(_DEEPEST + 1):
        t = left[:, None] + (_NODES + 1) * (width / 2)
        angles = first[piece, None] + span[piece, None] * np.sin(t) ** 2
        values = _lost_along(leads, problem[piece], angles) * np.sin(2 * t)
        values *= span[piece, None] * (width / (4 * np.pi))
        rough = (np.abs(values @ _TAIL).max(axis=1) > tolerance) & (depth < _DEEPEST)
        mass += np.bincount(problem[piece], (values @ _WEIGHTS) * ~rough, len(leads))
        if not rough.any():
            break
        width /= _PARTS
        piece = piece[rough].repeat(_PARTS)
        left = (left[rough, None] + width * np.arange(_PARTS)).ravel()
    return mass


def _breaks(leads: Floats) -> Floats:
    """Sorted angles from 0 to π, among them all at which a line touches a conic or follows one out.

    No region, however thin, can then lie unseen between two nodes.
    """
    a, b, c, d, e, f = np.moveaxis(leads, 2, 0)
    tangents = _zeros(d * d - 4 * f * a, 2 * d * e - 4 * f * b, e * e - 4 * f * c)
    ends = np.broadcast_to([0, np.pi], (len(leads), 2))
    return np.sort(np.concatenate([tangents, _zeros(a, b, c), ends], axis=1), axis=1)


def _zeros(a: Floats, b: Floats, c: Floats) -> Floats:
    """The two angles at which a·cos² + b·cos·sin + c·sin² is 0, or else is nearest to it."""
    phase, swing = np.arctan2(b, a - c), np.hypot(b, a - c)
    turn = np.arctan2(np.sqrt(np.maximum(swing**2 - (a + c) ** 2, 0)), -(a + c))
    return np.concatenate([phase - turn, phase + turn], axis=1) / 2 % np.pi


def _lost_along(leads: Floats, problem: Integers, angles: Floats) -> Floats:
    """The mass lost on the line at each angle, out of a total of 2."""
    step = max(_BATCH_NUMBERS // (leads.shape[1] * len(_NODES)), 1)
    parts = range(0, len(problem), step)
    return np.concatenate(
        [_lost(leads[problem[i : i + step]], angles[i : i + step]) for i in parts]
    )


def _lost(leads: Floats, angles: Floats) -> Floats:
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
    # Lost are the stretches between the roots, or those beyond them. The latter leave one window.
    floor = np.where(outside, low, -1).max(axis=0)
    ceiling = np.maximum(np.where(outside, high, 1).min(axis=0), floor)
    starts, stops = np.sort(np.where(outside, -1, [low, high]).clip(floor, ceiling), axis=1)
    # With starts and stops each in order, an interval overlaps only the one before it.
    starts[1:] = np.maximum(starts[1:], stops[:-1])
    return 2 - (ceiling - floor) + (stops - starts).sum(axis=0)
