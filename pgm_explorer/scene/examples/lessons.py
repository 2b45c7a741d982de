"""Scenes drawn from Gaussians."""

import numpy as np

from pgm_explorer.scene.classes import named_classes
from pgm_explorer.scene.points import Points
from pgm_explorer.scene.state import Scene


def three_classes() -> Scene:
    rng = np.random.default_rng(11)
    means = np.array([[-1.6, 1.3], [1.4, 1.5], [0.2, -1.3]])
    factors = np.array([[[1.1, 0.9], [0, 0.8]], [[1.0, 0], [0, 1.0]], [[1.7, -0.5], [0, 0.75]]])
    values = means[:, None] + rng.standard_normal((3, 30, 2)) @ factors
    points = Points.of(values.reshape(-1, 2), np.repeat(np.arange(3), 30))
    return Scene(points, named_classes("ABC"), title="Three classes")
