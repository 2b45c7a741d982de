"""The interface through which pictures read a fit, whatever the form of its scores."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.fields.polylines import Polylines

STEP = 2.0  # in pixels, between the samples along a boundary


class Rectangle(Protocol):
    @property
    def centre(self) -> Floats: ...
    @property
    def radius(self) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Patch:
    """The points centre + u·axes[0] + v·axes[1]. A picture shows u and v from -1 to 1.

    Working in (u, v) keeps the digits that data far from the origin would otherwise lose.
    """

    centre: Floats  # (d,)
    axes: Floats  # (2, d)

    @classmethod
    def over(cls, rectangle: Rectangle) -> Self:
        return cls(rectangle.centre, np.diag(rectangle.radius))

    @classmethod
    def along(cls, centre: Floats, direction: Floats) -> Self:
        """Return the line centre + u·direction, on which v has no effect."""
        return cls(centre, np.array([direction, np.zeros_like(direction)]))

    def points(self, places: Floats) -> Floats:
        """Return the (n, d) points at (n, 2) values of u and v."""
        return self.centre + places[:, :1] * self.axes[0] + places[:, 1:] * self.axes[1]


class Resolution(NamedTuple):
    """The size of a picture in pixels, and how finely its boundaries are traced."""

    width: float
    height: float
    step: float = STEP
    thinned: bool = True  # whether to drop the vertices on straight stretches


class Crossings(NamedTuple):
    places: Floats  # (m,), ascending: the values of u at which the chosen class changes
    winners: Integers  # (m + 1,): the class before, between and after them


class Field(ABC):
    """A fit's scores over a patch. Every place is given in the patch's coordinates u and v.

    The decision rule's bias moves the winners, boundaries and crossings, but not the scores.
    Scores are given only for `classes`. With a `baseline` they are the fit's own, less that
    number. Without one they may lack a term that all classes share, which saves digits.
    """

    # The (K, 6) coefficients of the scores on u², uv, v², u, v and 1, if they have that form.
    # They are for writing equations. A picture never needs them.
    coefficients: Floats | None = None
    slow = False  # whether tracing its boundaries at full resolution outlasts a frame of a drag

    def __init__(self, possible: Flags, bias: Floats | float) -> None:
        self.classes: Integers = possible.nonzero()[0]  # those that can occur
        self._bias = np.zeros(len(possible)) + bias

    @abstractmethod
    def scores(self, u: Floats, v: Floats, baseline: float | None = None) -> Floats:
        """Return float32 scores on a raster, with the shape (len(v), classes, len(u))."""

    @abstractmethod
    def scores_at(self, places: Floats, baseline: float | None = None) -> Floats:
        """Return (classes, n) finite scores at (n, 2) places, with the dtype of the places."""

    @abstractmethod
    def winners(self, u: Floats, v: Floats) -> Integers:
        """Return the chosen class on a raster, with the shape (len(v), len(u))."""

    @abstractmethod
    def crossings(self, reach: float = 1.0) -> Crossings:
        """Find where the chosen class changes on v = 0, for |u| < reach, which may be infinite."""

    def boundaries(self, resolution: Resolution) -> Polylines:
        """Trace the lines between the classes' regions, for u and v from -1 to 1."""
        return self._boundaries([self], resolution)[0]

    @classmethod
    @abstractmethod
    def _boundaries(cls, fields: Sequence[Self], resolution: Resolution) -> list[Polylines]:
        """Do the work of `many_boundaries` for fields of this kind."""

    @classmethod
    @abstractmethod
    def _lost_masses(
        cls, fields: Sequence[Self], labels: Sequence[int], tolerance: float
    ) -> list[float]:
        """Do the work of `lost_masses` for fields of this kind."""


def many_boundaries(fields: Sequence[Field], resolution: Resolution) -> list[Polylines]:
    """Trace several fields of the same classes. Conics cost little more together than alone."""
    paths: dict[int, Polylines] = {}
    for kind, indices in _by_kind(fields).items():
        traced = kind._boundaries([fields[i] for i in indices], resolution)
        paths.update(zip(indices, traced, strict=True))
    return [paths[i] for i in range(len(fields))]


def lost_masses(fields: Sequence[Field], labels: Sequence[int], tolerance: float) -> Floats:
    """Return each field's chance of not choosing its label, when (u, v) is standard normal."""
    masses = np.empty(len(fields))
    for kind, indices in _by_kind(fields).items():
        group, group_labels = [fields[i] for i in indices], [labels[i] for i in indices]
        masses[indices] = kind._lost_masses(group, group_labels, tolerance)
    return masses


def largest_score(dtype: np.dtype) -> float:
    """Return the size to which scores of this dtype are clipped, so that their sums are finite."""
    return 1e30 if dtype == np.float32 else 1e300


def _by_kind(fields: Sequence[Field]) -> dict[type[Field], list[int]]:
    """Group the fields' indices by type, so that each type can be handled in one batch."""
    indices = defaultdict(list)
    for i, field in enumerate(fields):
        indices[type(field)].append(i)
    return indices
