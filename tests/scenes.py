"""Scenes and data that many tests share."""

import numpy as np

from pgm_explorer.scene.classes import named_classes
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.points import Points
from pgm_explorer.scene.state import Scene

AWKWARD_NAME = "_<b>$5 & $6"


def blobs(seed=0, n=90, n_classes=3, d=2, spread=2.0):
    """Gaussian classes with different shapes. Every class gets an equal share of the rows."""
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % n_classes
    means = rng.normal(0, spread, (n_classes, d))
    factors = rng.normal(0, 0.35, (n_classes, d, d)) + np.eye(d)
    return means[labels] + np.einsum(
        "ni,nij->nj", rng.standard_normal((n, d)), factors[labels]
    ), labels


def scene_of(values, labels, names=None, **fields):
    labels = np.asarray(labels, int)
    names = names or [f"c{k}" for k in range(max(labels.max(initial=0) + 1, 2))]
    points = Points.of(np.asarray(values, float).reshape(-1, 2), labels)
    return framed(Scene(points, named_classes(names), **fields))


def hard_scenes():
    """The first clicks, and other inputs that strain the maths."""
    values, labels = blobs(n=30)
    return {
        "no points": Scene(),
        "one point": scene_of([[1, 2]], [0]),
        "one class": scene_of(values, labels * 0),
        "an empty class": scene_of(values, labels * 2),
        "two points": scene_of([[0, 0], [1, 2]], [0, 1]),
        "collinear": scene_of([[t, 2 * t] for t in range(8)], [0] * 4 + [1] * 4),
        "identical": scene_of([[3, 3]] * 6, [0, 1] * 3),
        "constant feature": scene_of([[t, 7] for t in range(8)], [0] * 4 + [1] * 4, drawn=False),
        "far": scene_of(values + 1e9, labels % 2, drawn=False),
        "tiny": scene_of(values * 1e-8, labels),
        "huge": scene_of(values * 1e140, labels),
        "32 classes": scene_of(*blobs(n=160, n_classes=32, spread=6)),
    }


def run_next_job(analysis):
    """What the window does on a worker."""
    analysis.adopt(analysis.detached(next(iter(analysis.jobs.values())))(lambda share: None))
