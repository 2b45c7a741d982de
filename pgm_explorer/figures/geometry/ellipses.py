"""Covariance ellipses, labelled by the probability that they hold."""

import math
from functools import cache

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Viewport

_TOLERANCE = 0.15  # in pixels
_MAX_SEGMENTS = 400


def ellipse_paths(means: Floats, factors: Floats, mass: float, viewport: Viewport) -> list[Floats]:
    """Return the curve that holds `mass` of each Gaussian, whose Σ is `factor.T @ factor`.

    A factor with one row, where a feature is ignored, gives a line segment.
    """
    axes = np.zeros((len(means), 2, 2))
    axes[:, : factors.shape[1]] = factors * math.sqrt(-2 * math.log1p(-mass))
    with np.errstate(over="ignore"):
        radius = min(1.5 * float((np.abs(axes) / viewport.pixel).max()), 1e30)
    segments = math.ceil(2 * math.pi / _widest_angle(radius) / 8) * 8
    if segments <= _MAX_SEGMENTS:
        return list(_unit_circle(segments) @ axes + means[:, None])
    return [
        _close_up(mean, half_axes, radius, viewport)
        for mean, half_axes in zip(means, axes, strict=True)
    ]


def _widest_angle(radius: float) -> float:
    """Return the widest angle whose chord is within the tolerance of its arc."""
    return math.sqrt(8 * _TOLERANCE / max(radius, 8))


@cache
def _unit_circle(segments: int) -> Floats:
    return _directions(np.linspace(0, 2 * np.pi, segments + 1))


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _close_up(mean: Floats, axes: Floats, radius: float, viewport: Viewport) -> Floats:
    """Trace an ellipse far larger than the view, refining only the segments near the view."""
    angles = np.linspace(0, 2 * np.pi, _MAX_SEGMENTS)
    path = mean + _directions(angles) @ axes
    step = angles[1]
    size = (viewport.width, viewport.height)
    while step > _widest_angle(radius):
        with np.errstate(all="ignore"):
            pixels, slack = viewport.to_pixels(path), radius * step**2 / 8
            lows, highs = np.minimum(pixels[1:], pixels[:-1]), np.maximum(pixels[1:], pixels[:-1])
            near = ((highs > -slack) & (lows - slack < size)).all(axis=1)
        near &= np.diff(angles) < 1.5 * step
        if not 0 < near.sum() < 4 * _MAX_SEGMENTS:
            break
        step /= 8
        angles = np.sort(np.append(angles, angles[:-1][near, None] + step * np.arange(1, 8)))
        path = mean + _directions(angles) @ axes
    return path
