"""Seeded data for the lessons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.catalogue import DEFAULT_MODELS
from pgm_explorer.scene.data.axes import Pair
from pgm_explorer.scene.data.classes import Truth, named_classes
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.settings import Experiment
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True)
class Cloud:
    """`count` points from a Gaussian."""

    count: int
    mean: Pair
    deviations: Pair
    correlation: float = 0.0

    @property
    def truth(self) -> Truth:
        x, y = self.deviations
        xx, xy, yy = (round(entry, 6) for entry in (x * x, self.correlation * x * y, y * y))
        return Truth(self.mean, (xx, xy, yy), self.count)

    def placed(self, standard: Floats) -> Floats:
        """Transform points of a standard Gaussian into points of this one."""
        return self.mean + standard @ np.linalg.cholesky(self.truth.matrix).T


def staged(*clouds: Cloud, labels: Sequence[int] = (), **fields: Any) -> Scene:
    """Return a scene in which each cloud's points have exactly its mean and covariance.

    Each cloud is a class, unless `labels` says otherwise. `fields` are passed to the scene.
    """
    rng = np.random.default_rng(0)
    parts = [cloud.placed(_even_spread(cloud.count, rng)) for cloud in clouds]
    return _scene(parts, labels or range(len(clouds)), **fields)


def sampled(seed: int, *clouds: Cloud, **fields: Any) -> Scene:
    """Return an ordinary random sample with its Bayes boundary, for lessons about chance."""
    rng = np.random.default_rng(seed)
    parts = [cloud.placed(rng.standard_normal((cloud.count, 2))) for cloud in clouds]
    scene = _scene(parts, range(len(clouds)), **fields)
    pairs = zip(scene.classes, clouds, strict=True)
    count = scene.points.count
    classes = tuple(
        replace(info, truth=replace(cloud.truth, weight=cloud.count / count))
        for info, cloud in pairs
    )
    experiment = Experiment(sample_size=count, bayes_boundary=True)
    return replace(scene, experiment=experiment).with_data(classes=classes)


def _even_spread(count: int, rng: np.random.Generator) -> Floats:
    """Return points with mean 0 and covariance I, on a jittered spiral so that few overlap."""
    ranks = np.arange(count)
    radii = np.sqrt(-2 * np.log1p(-(ranks + 0.7) / (count + 1)))
    angles = ranks * np.pi * (3 - np.sqrt(5)) + rng.uniform(0, 2 * np.pi)
    points = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    points += rng.normal(0, 0.1, points.shape)
    points -= points.mean(axis=0)
    return np.linalg.solve(np.linalg.cholesky(points.T @ points / count), points.T).T


def _scene(
    parts: Sequence[Floats],
    labels: Sequence[int],
    models: tuple[str, ...] = DEFAULT_MODELS,
    **fields: Any,
) -> Scene:
    points = Points.of(np.vstack(parts), np.repeat(labels, [len(part) for part in parts]))
    dataset = Dataset(points, named_classes("ABC"[: max(labels) + 1]))
    return Scene(Study(dataset, models=models), **fields)
