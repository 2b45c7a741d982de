"""Labelled points from which folds and splits take their training sets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.coding import Levels
from pgm_explorer.models.fit import Training

Plane = Callable[[Floats], Floats]  # from all of a dataset's columns to those that models see
Reduction = Callable[[Floats, Integers], Plane]  # learns a plane from labelled points


@dataclass(frozen=True, eq=False)
class Dataset:
    """A `reduction` has seen its points, so every training set learns its own."""

    points: Floats
    labels: Integers
    class_names: Sequence[str]
    feature_names: Sequence[str]  # of what the models see
    same_units: bool = False
    levels: Sequence[Levels] = ()
    reduction: Reduction | None = None

    def split(self, trained: Integers, tested: Integers) -> tuple[Training, Floats, Integers]:
        """These rows to train on, and the points and labels of those, on the same axes."""
        points, others = self.points.take(trained, axis=0), self.points.take(tested, axis=0)
        labels = self.labels[trained]
        if self.reduction:
            plane = self.reduction(points, labels)
            points, others = plane(points), plane(others)
        return self.training(points, labels), others, self.labels[tested]

    def training(self, points: Floats, labels: Integers) -> Training:
        names = self.class_names, self.feature_names
        return Training.of(points, labels, *names, self.same_units, self.levels)
