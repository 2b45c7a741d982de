"""The scene: the program's only state, as one frozen value."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import typed_number
from pgm_explorer.models.catalogue import DEFAULT_MODELS
from pgm_explorer.models.coding import Levels
from pgm_explorer.models.fit import FitOptions
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.axes import Axes
from pgm_explorer.scene.classes import ClassInfo, named_classes
from pgm_explorer.scene.points import Points, Rows
from pgm_explorer.scene.renumbering import renumbered
from pgm_explorer.scene.settings import (
    EquationSettings,
    ErrorSettings,
    Experiment,
    Layers,
    Perspective,
    PerspectiveKind,
    ProbeSettings,
    Slide,
    Words,
)
from pgm_explorer.scene.texts import TextColumn
from pgm_explorer.scene.view import ONE_FEATURE_HEIGHTS, View

# Up to here, work that reads every point fits in a frame. Beyond it such work waits for a pause.
_MOST_LIVE_POINTS = 2000


@dataclass(frozen=True)
class Variable:
    """A column of numbers, or a category, whose values are places among its `levels`."""

    name: str
    identifier: bool = False  # it numbers the rows, so it is never a feature by default
    levels: Levels = ()


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column that could give the classes instead of the present one."""

    name: str
    classes: tuple[ClassInfo, ...]
    labels: Integers  # by point id; a later point has no class here
    suggested: bool = False  # it was a close second in the guess


@dataclass(frozen=True)
class Scene:
    points: Points = field(default_factory=Points.none)
    classes: tuple[ClassInfo, ...] = named_classes("AB")
    variables: tuple[Variable, ...] = (Variable("x₁"), Variable("x₂"))
    label_name: str = "class"
    groupings: tuple[Grouping, ...] = ()
    texts: tuple[TextColumn, ...] = ()
    drawn: bool = True  # a canvas, whose axes have one unit, and not a table

    models: tuple[str, ...] = DEFAULT_MODELS
    unbiased: bool = False
    pooling: float = 0.5
    shrinkage: float = 0.0
    smoothing: float = 1.0  # λ, for the tables of categories

    axes: Axes = field(default_factory=Axes)
    columns: tuple[int, ...] = ()  # as the user chose them; see `used_columns`
    equal_scales: bool = False  # for a table; a canvas always has them
    grid: float = 0.0  # the step to which the pointer's edits snap, if they do
    layers: Layers = field(default_factory=Layers)
    perspective: Perspective = field(default_factory=Perspective)
    equations: EquationSettings = field(default_factory=EquationSettings)
    probe: ProbeSettings = field(default_factory=ProbeSettings)
    errors: ErrorSettings = field(default_factory=ErrorSettings)
    experiment: Experiment = field(default_factory=Experiment)
    words: Words = field(default_factory=Words)
    slide: Slide = field(default_factory=Slide)

    annotations: tuple[Annotation, ...] = ()
    priors_as_p: bool = False  # they are written P(Cₖ), and not πₖ
    title: str = ""
    story: str = ""  # what to notice
    exercise: str = ""  # one thing to try
    credit: str = ""  # where the data come from

    view: View = field(default_factory=View)

    def with_view(self, **changes: Any) -> "Scene":
        view = replace(self.view, **changes)
        if self.axes.alone:
            view = replace(view, bounds=view.bounds._replace(**ONE_FEATURE_HEIGHTS))
        return self if view == self.view else replace(self, view=view)

    def with_tabs(self, **changes: Any) -> "Scene":
        return self.with_view(tabs=replace(self.view.tabs, **changes))

    def with_tabs_of(self, other: "Scene") -> "Scene":
        """With the pages that `other` has open, each still on its class."""
        if renumbered(self.view.tabs, self.classes, other.classes) == other.view.tabs:
            return self  # no page has been turned, and these may be on a class that `other` lacks
        return self.with_view(tabs=renumbered(other.view.tabs, other.classes, self.classes))

    def on_grid(self, positions: Floats) -> Floats:
        if not self.grid:
            return positions
        steps = np.round(positions / self.grid) + 0.0
        return steps * self.grid if self.grid >= 1 else steps / round(1 / self.grid)

    def spellings(self, column: int, rows: Rows) -> list[str] | None:
        """The cells of a column of numbers that no number shows, such as 02130 or "A/5 21".

        They are in a text column of its name. A cell is blank where the number says all.
        """
        name = self.variables[column].name
        if (own := next((each for each in self.texts if each.name == name), None)) is None:
            return None
        pairs = zip(own.cells(rows.ids), rows.values[:, column].tolist(), strict=True)
        return [
            cell if math.isnan(value) or typed_number(cell) == value else ""
            for cell, value in pairs
        ]

    @property
    def own_texts(self) -> dict[int, TextColumn]:
        """By place, the text columns that do not only spell out another column."""
        others = {self.label_name, *(variable.name for variable in self.variables)}
        return {j: each for j, each in enumerate(self.texts) if each.name not in others}

    def same_work(self, other: "Scene | None") -> bool:
        """Whether they differ at most in what is being looked at."""
        if other is None or self.points is not other.points:
            return False
        return replace(self, view=other.view) == other

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return tuple(info.name for info in self.classes)

    @property
    def column_names(self) -> list[str]:
        """In the order that numbers them: numbers, then class columns, then other categories."""
        numbers = [variable.name for variable in self.variables if not variable.levels]
        classes = [self.label_name, *(grouping.name for grouping in self.groupings)]
        return list(dict.fromkeys([*numbers, *classes, *(each.name for each in self.variables)]))

    @cached_property
    def axis_names(self) -> tuple[str, str]:
        if self.axes.projection:
            return self.axes.projection.names
        x, y = (
            "ln " * logged + self.variables[j].name
            for j, logged in zip((self.axes.x, self.axes.y), self.axes.logarithms, strict=True)
        )
        return x, "" if self.axes.alone else y

    @property
    def feature_names(self) -> tuple[str, ...]:
        """Of what the panes' models see."""
        return self.axis_names[: len(self.axes.columns)]

    @cached_property
    def axis_levels(self) -> tuple[Levels, Levels]:
        if self.axes.projection or self.axes.alone:
            return (), ()
        return self.variables[self.axes.x].levels, self.variables[self.axes.y].levels

    @cached_property
    def categorical(self) -> bool:
        """Whether a category is on an axis."""
        return any(self.axis_levels)

    @property
    def equal(self) -> bool:
        """Whether a unit is as long on one axis as on the other."""
        return (self.drawn or self.equal_scales) and not (self.categorical or self.axes.alone)

    @property
    def features(self) -> tuple[int, ...]:
        """The columns of numbers that a fit on all of them uses."""
        return tuple(j for j in self.usable_columns if not self.variables[j].levels)

    @property
    def categories(self) -> tuple[int, ...]:
        return tuple(j for j in self.usable_columns if self.variables[j].levels)

    @property
    def usable_columns(self) -> tuple[int, ...]:
        return tuple(
            j
            for j, variable in enumerate(self.variables)
            if not variable.identifier and variable.name != self.label_name
        )

    @property
    def used_columns(self) -> tuple[int, ...]:
        """Those of the fits that look beyond the panes.

        Until the user chooses, categories join in where they are plotted or numbers are few.
        """
        usable = self.usable_columns
        if chosen := tuple(j for j in usable if j in self.columns):
            return chosen
        return usable if self.categorical or len(self.features) <= 2 else self.features

    @property
    def priors(self) -> tuple[float, ...] | None:
        """As the user set them, or None for the class frequencies."""
        if all(info.prior is None for info in self.classes):
            return None
        return tuple(info.prior or 0.0 for info in self.classes)

    @property
    def prior_symbol(self) -> str:
        return "P(Cₖ)" if self.priors_as_p else "πₖ"

    @cached_property
    def options(self) -> FitOptions:
        return FitOptions(self.priors, self.unbiased, self.pooling, self.shrinkage, self.smoothing)

    @property
    def panes(self) -> tuple[str, ...]:
        return (self.view.selected,) if self.view.enlarged else self.models

    @property
    def shown_as(self) -> PerspectiveKind:
        """Only two numbers can be seen any way but flat."""
        return "flat" if self.categorical or self.axes.alone else self.perspective.kind

    @property
    def large(self) -> bool:
        return self.points.count > _MOST_LIVE_POINTS
