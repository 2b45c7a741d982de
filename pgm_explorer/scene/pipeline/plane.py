"""What kind of picture the panes' features make, and what can be done in it."""

from dataclasses import dataclass
from typing import Literal

from pgm_explorer.models.coding import Levels
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.dataset import Dataset

# One number makes a line, two a plane, a number and a category bands, and two categories cells.
PlaneKind = Literal["line", "plane", "bands", "cells"]
NEEDS_TWO = "This needs two features, but the panes show only one."
NEEDS_NUMBERS = "This needs numbers on both axes, but one axis shows a category."


@dataclass(frozen=True)
class Plane:
    kind: PlaneKind
    names: tuple[str, str]  # of the axes; a line's y axis has none
    levels: tuple[Levels, Levels]  # of the axes that show a category
    derived: bool  # the coordinates are computed from the columns

    @classmethod
    def of(cls, dataset: Dataset, axes: Axes) -> "Plane":
        x, y, *_ = *axes.names(dataset.variable_names), ""
        derived = bool(axes.projection) or any(dataset.variables[j].formula for j in axes.columns)
        if axes.one_feature or axes.projection:
            return cls("plane" if axes.projection else "line", (x, y), ((), ()), derived)
        levels = dataset.variables[axes.x].levels, dataset.variables[axes.y].levels
        kinds: tuple[PlaneKind, ...] = ("plane", "bands", "cells")  # by the number of categories
        return cls(kinds[sum(map(bool, levels))], (x, y), levels, derived)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.names[:1] if self.kind == "line" else self.names

    @property
    def has_categories(self) -> bool:
        return self.kind in ("bands", "cells")

    @property
    def why_read_only(self) -> str | None:
        """Why points cannot be placed or dragged here, or None if they can."""
        if self.has_categories:
            return "Points can be edited only while both axes are columns of numbers."
        if self.derived:
            return "Computed axes are read-only. Show plain columns, or copy them to the canvas."
        return None

    def why_not(self, *kinds: PlaneKind) -> str | None:
        """Return why something that supports only these kinds cannot be shown, or None."""
        if self.kind in kinds:
            return None
        return NEEDS_NUMBERS if self.has_categories else NEEDS_TWO
