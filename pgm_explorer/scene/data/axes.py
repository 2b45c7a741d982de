"""The features that models see: the two coordinates of the panes, or any number of columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.scene.data.renumbering import ColumnIndex

Pair = tuple[float, float]
ProjectionKind = Literal["pca", "fisher"]


def as_pair(position: Floats) -> Pair:
    x, y = position.tolist()
    return x, y


@dataclass(frozen=True)
class Projection:
    """Two linear combinations of columns, such as principal components."""

    names: tuple[str, str]
    columns: tuple[ColumnIndex, ...]
    centre: tuple[float, ...]
    directions: tuple[tuple[float, ...], tuple[float, ...]]
    kind: ProjectionKind = "pca"


@dataclass(frozen=True)
class FeatureColumns:
    """Any number of columns as features."""

    inputs: tuple[int, ...]

    @property
    def kind(self) -> None:
        """None, because the user chose these columns and no fold has to find them again."""
        return None

    def coordinates(self, values: Floats) -> Floats:
        return values.take(self.inputs, axis=1)

    def names(self, column_names: Sequence[str]) -> tuple[str, ...]:
        return tuple(column_names[column] for column in self.inputs)


@dataclass(frozen=True)
class Axes:
    """The features of the panes: one or two columns, or a projection of many."""

    x: ColumnIndex = 0
    y: ColumnIndex = 1
    projection: Projection | None = None
    best: bool = False  # a search for the best pair found the two columns
    one_feature: bool = False  # x is the only feature, and every point's y is 0

    @property
    def columns(self) -> list[int]:
        """Indices of the plotted columns; ignored under a projection."""
        return [self.x] if self.one_feature else [self.x, self.y]

    @property
    def inputs(self) -> tuple[int, ...]:
        """Indices of the columns from which the coordinates are computed."""
        return self.projection.columns if self.projection else tuple(self.columns)

    @property
    def kind(self) -> ProjectionKind | Literal["best"] | None:
        """How the data chose these axes, or None if the user chose them."""
        if self.projection:
            return self.projection.kind
        return "best" if self.best else None

    def coordinates(self, values: Floats) -> Floats:
        """Return (N, 2) positions from (N, columns) values, with NaN where a value is missing."""
        if projection := self.projection:
            centred = values.take(projection.columns, axis=1) - projection.centre
            return centred @ np.transpose(projection.directions)
        positions = values.take((self.x, self.y), axis=1)
        if self.one_feature:
            positions[:, 1] = 0
        return positions

    def names(self, column_names: Sequence[str]) -> tuple[str, ...]:
        if self.projection:
            return self.projection.names
        return tuple(column_names[column] for column in self.columns)

    def displacements(self, shifts: Floats) -> Floats:
        """Return how far these changes to the columns move a point in the plane."""
        return self.coordinates(shifts) - self.coordinates(np.zeros_like(shifts[:1]))


Features = Axes | FeatureColumns
