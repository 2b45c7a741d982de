"""The maths of the projection and of the whitened plane.

Both work in the picture's units: those of the data if both axes have one scale, and otherwise each
feature's standard deviation.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

_SNAP_DEGREES = 2.5


class PooledGaussians:
    """The classes' means and their shared covariance, about the middle of the data."""

    def __init__(self, analysis: Analysis) -> None:
        training = replace(analysis.training, expansion=None)  # these Gaussians lie in the plane
        fit = MODELS["lda"].fit(training, analysis.scene.options)
        assert fit.gaussians
        self.priors, self.centre = fit.priors, training.statistics.total.means[0]
        scales = np.where(training.scales > 0, training.scales, 1.0)
        self.units = np.ones(2) if analysis.scene.equal else scales
        self.means = self.local(fit.gaussians.means)
        factor = fit.gaussians.shapes.factors[0] / self.units
        variances, self._axes = np.linalg.eigh(factor.T @ factor)
        # A feature that the fit ignores has no variance, and is left as long as the other.
        largest = variances[1] or 1.0
        self._variances = np.where(variances > 1e-15 * largest, variances, largest)
        self.covariance = self.power(1)

    def local(self, points: Floats) -> Floats:
        return (points - self.centre) / self.units

    def power(self, exponent: float) -> Floats:
        """Return the shared covariance raised to a power."""
        return self._axes * self._variances**exponent @ self._axes.T

    def directions(self, pair: Sequence[int]) -> dict[str, Floats]:
        """Return unit vectors along Fisher's direction and along the line through the two means."""
        gap = self.means[pair[0]] - self.means[pair[1]]
        gap = gap if gap.any() else np.array([1.0, 0])
        vectors = {"best": self.power(-1) @ gap, "means": gap}
        # Point them rightward, so that the histograms run the same way as the plane.
        return {key: v / np.hypot(*v) * (1 if v[0] >= 0 else -1) for key, v in vectors.items()}

    def direction(self, scene: Scene, pair: Sequence[int]) -> Floats:
        if isinstance(chosen := scene.perspective.direction, str):
            return self.directions(pair)[chosen]
        return np.array([math.cos(math.radians(chosen)), math.sin(math.radians(chosen))])

    def criterion(self, direction: Floats, pair: Sequence[int]) -> float:
        """Return Fisher's J: the squared gap between the projected means, over their variance."""
        gap = direction @ (self.means[pair[0]] - self.means[pair[1]])
        return float(gap**2 / (direction @ self.covariance @ direction))

    def toward(self, position: Floats, pair: Sequence[int]) -> float | str:
        """Return the `Perspective.direction` through a position, snapping to a named one nearby."""
        x, y = self.local(position).tolist()
        angle = math.degrees(math.atan2(y, x))
        for name, (u, v) in self.directions(pair).items():
            if abs((angle - math.degrees(math.atan2(v, u)) + 90) % 180 - 90) < _SNAP_DEGREES:
                return name
        return (angle + 90) % 180 - 90
