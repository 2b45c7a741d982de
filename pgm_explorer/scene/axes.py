"""Which two coordinates the panes show."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pgm_explorer.base.arrays import Floats

Pair = tuple[float, float]
ProjectionKind = Literal["pca", "fisher"]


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
    """Two columns, or a projection. A projection cannot be undone, so it is read-only."""

    x: int = 0
    y: int = 1
    projection: Projection | None = None
    best: bool = False  # the two columns were found by a search for the best pair

    @property
    def kind(self) -> ProjectionKind | Literal["best"] | None:
        """How the data chose these axes, or None if the user did."""
        return self.projection.kind if self.projection else "best" if self.best else None

    def coordinates(self, values: Floats) -> Floats:
        """(N, 2) from (N, columns). Where a needed value is missing the result holds NaN."""
        if (projection := self.projection) is None:
            return values.take((self.x, self.y), axis=1)
        centred = values.take(projection.columns, axis=1) - projection.centre
        return centred @ np.transpose(projection.directions)

    def displacements(self, shifts: Floats) -> Floats:
        """How far these changes to the columns move a point in the plane."""
        return self.coordinates(shifts) - self.coordinates(np.zeros_like(shifts[:1]))
