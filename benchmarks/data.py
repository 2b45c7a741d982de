"""The points that the product and the baselines are both measured on."""

import numpy as np
from numpy.typing import NDArray


def overlapping_classes(
    count: int, n_classes: int
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Gaussians of different shapes on a circle. The first point lies apart, within reach."""
    rng = np.random.default_rng(0)
    labels = rng.integers(n_classes, size=count)
    angles = np.arange(n_classes) * 2 * np.pi / n_classes
    values = rng.standard_normal((count, 2))
    for k, angle in enumerate(angles):
        mean = (1 + n_classes / 3) * np.array([np.cos(angle), np.sin(angle)])
        values[labels == k] = mean + values[labels == k] @ (np.eye(2) + rng.normal(0, 0.3, (2, 2)))
    values[0] = values.max(axis=0)
    return values, labels
