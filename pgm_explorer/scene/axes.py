"""Which two coordinates the panes show."""

from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from pgm_explorer.base.arrays import Floats

Pair = tuple[float, float]
ProjectionKind = Literal["pca", "fisher"]
NEEDS_TWO = "This needs two features, and the panes show one."
NEEDS_NUMBERS = "This needs numbers on both axes, and one of them shows a category."


def as_pair(position: Floats) -> Pair:
    x, y = position.tolist()
    return x, y


@dataclass(frozen=True)
class Projection:
    """Two linear combinations of columns, such as principal components."""

    names: tuple[str, str]
    columns: tuple[int, ...]
    centre: tuple[float, ...]
    directions: tuple[tuple[float, ...], tuple[float, ...]]
    kind: ProjectionKind = "pca"


@dataclass(frozen=True)
class Axes:
    """One or two columns, or a projection. A projection cannot be undone, so it is read-only."""

    x: int = 0
    y: int = 1
    projection: Projection | None = None
    best: bool = False  # the two columns were found by a search for the best pair
    logarithms: tuple[bool, bool] = (False, False)  # of the two columns
    alone: bool = False  # x is the only feature, and the plane's y is 0 throughout

    @property
    def columns(self) -> list[int]:
        """Those that show, unless a projection does."""
        return [self.x] if self.alone else [self.x, self.y]

    @property
    def kind(self) -> ProjectionKind | Literal["best"] | None:
        """How the data chose these axes, or None if the user did."""
        if self.projection:
            return self.projection.kind
        return "best" if self.best and not self.derived else None

    @property
    def derived(self) -> bool:
        """Whether the coordinates are computed from the columns."""
        return self.projection is not None or any(self.logarithms)

    def coordinates(self, values: Floats) -> Floats:
        """(N, 2) from (N, columns). Where a needed value is missing the result holds NaN."""
        if (projection := self.projection) is None:
            plane = values.take((self.x, self.y), axis=1)
            if self.alone:
                plane[:, 1] = 0
            for j in compress(range(len(self.columns)), self.logarithms):
                plane[:, j] = np.log(np.where(plane[:, j] > 0, plane[:, j], np.nan))
            return plane
        centred = values.take(projection.columns, axis=1) - projection.centre
        return centred @ np.transpose(projection.directions)

    def displacements(self, shifts: Floats) -> Floats:
        """How far these changes to the columns move a point in the plane."""
        return self.coordinates(shifts) - self.coordinates(np.zeros_like(shifts[:1]))
