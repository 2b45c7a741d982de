"""A fit's densities and posteriors along a line. A place on it is s, from -1 to 1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.fit import Fit, log_softmax

_EVEN = np.linspace(-1, 1, 601)
_ABOUT_PEAK = np.linspace(-4, 4, 33)  # in deviations; a narrow class would slip between the others
_HUGE = 1e300


@dataclass(frozen=True, eq=False)
class Section:
    classes: Integers  # (k,): those that can occur
    places: Floats  # (n,), ascending
    posteriors: Floats  # (n, k)
    log_joints: Floats | None  # (n, k); None for a model without densities
    crossings: Floats  # (m, 2): where the most probable class changes, and its posterior there


def section(fit: Fit, ends: Floats) -> Section:
    (classes,) = fit.possible.nonzero()
    scores, joints, places = _along(fit.quadratics, ends)[classes], None, _EVEN
    if fit.densities:
        joints = _along(fit.densities.joint_quadratics, ends)[classes]
        places = np.union1d(_EVEN, _about_peaks(joints))
    values = _values(scores, places)
    crossings = _crossings(places, values)
    heights = np.exp(log_softmax(_values(scores, crossings)).max(axis=1))
    return Section(
        classes,
        places,
        np.exp(log_softmax(values)),
        None if joints is None else _values(joints, places),
        np.column_stack([crossings, heights]),
    )


def _along(quadratics: Callable[[Floats, Floats], Floats], ends: Floats) -> Floats:
    """(K, 3) coefficients of the scores on s², s and 1: the line is u = v = s."""
    with np.errstate(all="ignore"):
        uu, uv, vv, u, v, one = quadratics(ends.mean(axis=0), (ends[1] - ends[0]) / 2).T
        return np.nan_to_num(np.column_stack([uu + uv + vv, u + v, one])).clip(-_HUGE, _HUGE)


def _values(coefficients: Floats, places: Floats) -> Floats:
    return (coefficients @ np.array([places * places, places, np.ones_like(places)])).T


def _about_peaks(joints: Floats) -> Floats:
    """Further places for the Gaussians that the even ones do not resolve."""
    square, linear, _ = joints[joints[:, 0] < -2000].T
    places = (-linear / (2 * square))[:, None] + _ABOUT_PEAK / np.sqrt(-2 * square)[:, None]
    return places[np.abs(places) < 1]


def _crossings(places: Floats, values: Floats) -> Floats:
    best = values.argmax(axis=1)
    (before,) = (best[1:] != best[:-1]).nonzero()
    former, latter = best[before], best[before + 1]
    lead = values[before, former] - values[before, latter]
    lag = values[before + 1, latter] - values[before + 1, former]
    return places[before] + (places[before + 1] - places[before]) * lead / (lead + lag)
