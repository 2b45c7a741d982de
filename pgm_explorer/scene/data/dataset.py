"""A table of typed columns, one of which gives the classes. Each column is stored once."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import typed_number
from pgm_explorer.base.limits import MAX_LEVELS
from pgm_explorer.formulas import parse
from pgm_explorer.models.coding import MISSING, Levels
from pgm_explorer.scene.data.classes import ClassInfo, named_classes
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.data.texts import TextColumn


@dataclass(frozen=True)
class Variable:
    """A column of numbers, or a category, whose values are indices into its `levels`."""

    name: str
    identifier: bool = False  # it is not offered as a feature, as when it numbers the rows
    levels: Levels = ()
    can_be_class: bool = False  # it has few enough different values
    # The colours, priors and so on that its values had when it was last the class column.
    classes: tuple[ClassInfo, ...] = ()
    formula: str = ""  # if it has one, its values follow from other columns


@dataclass(frozen=True)
class Origin:
    """The layout of the file that a dataset came from, against which a test file is matched."""

    columns: tuple[str, ...] = ()  # in the file's order; a column that was not kept has no name
    decimal: Literal["point", "comma"] | None = None


@dataclass(frozen=True)
class Dataset:
    """The rows and columns of a scene.

    Numbers and categories are the `variables`, whose values are in `points`. The class column is
    the points' labels, with `classes` as its levels. Columns of text are shown but never fitted.
    """

    points: Points = field(default_factory=Points.none)
    classes: tuple[ClassInfo, ...] = named_classes("AB")
    variables: tuple[Variable, ...] = (Variable("x₁"), Variable("x₂"))
    texts: tuple[TextColumn, ...] = ()
    class_column: str = "class"
    numeric_classes: bool = False  # the class column holds numbers when another gives the classes
    suggested_column: str = ""  # a close second in the guess of the class column
    is_canvas: bool = True  # the points were drawn, so both axes have the same unit
    origin: Origin = field(default_factory=Origin)
    class_formula: str = ""  # of the class column, if that follows from other columns
    row_filter: str = ""  # a formula; only the rows where it is true are fitted, tested and drawn

    @cached_property
    def formulas(self) -> dict[str, str]:
        """The formula of each column that has one, by the column's name."""
        formulas = {v.name: v.formula for v in self.variables} | {
            self.class_column: self.class_formula
        }
        return {name: formula for name, formula in formulas.items() if formula}

    def sources(self, names: Iterable[str]) -> set[str]:
        """Return these columns, and all that their formulas read, directly or through others."""
        sources, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) not in sources:
                sources.add(name)
                waiting += names_read(self.formulas.get(name, ""))
        return sources

    @cached_property
    def giveaways(self) -> set[str]:
        """The columns from which the class was made, or which were made from those or from it."""
        if not self.formulas:
            return set()
        roots = self.sources([self.class_column])
        return roots | {name for name in self.formulas if self.sources([name]) & roots}

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return tuple(info.name for info in self.classes)

    @cached_property
    def variable_names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def names_in_file_order(self) -> list[str]:
        """The names of all the columns. Any that the file did not have come last."""
        names = [*self.variable_names, self.class_column, *(text.name for text in self.texts)]
        places = {name: place for place, name in enumerate(self.origin.columns)}
        return sorted(dict.fromkeys(names), key=lambda name: places.get(name, len(places)))

    @property
    def column_names(self) -> list[str]:
        """The names in the order that commands number them: numbers, then categories."""
        groups = {
            variable.name: (bool(variable.levels), bool(variable.levels) and variable.identifier)
            for variable in self.variables
        }
        groups[self.class_column] = (not self.numeric_classes, False)
        return sorted(filter(groups.__contains__, self.names_in_file_order), key=groups.__getitem__)

    @property
    def usable_columns(self) -> tuple[int, ...]:
        """Indices of the variables that are offered as features."""
        return tuple(
            j
            for j, variable in enumerate(self.variables)
            if not variable.identifier and variable.name not in self.giveaways
        )

    @property
    def numeric_columns(self) -> tuple[int, ...]:
        return tuple(j for j in self.usable_columns if not self.variables[j].levels)

    @property
    def category_columns(self) -> tuple[int, ...]:
        return tuple(j for j in self.usable_columns if self.variables[j].levels)

    @property
    def other_class_columns(self) -> list[str]:
        return [variable.name for variable in self.variables if variable.can_be_class]

    @property
    def free_texts(self) -> dict[int, TextColumn]:
        """The text columns by index, apart from those that hold `spellings`."""
        others = {self.class_column, *self.variable_names}
        return {j: text for j, text in enumerate(self.texts) if text.name not in others}

    def spellings(self, column: int, rows: Rows) -> list[str] | None:
        """Return the cells of a numeric column that no number shows, such as 02130 or "A/5 21".

        They are kept in a text column of the same name. A cell is blank where its number is enough.
        """
        name = self.variables[column].name
        if (text := next((text for text in self.texts if text.name == name), None)) is None:
            return None
        pairs = zip(text.cells(rows.ids), rows.values[:, column].tolist(), strict=True)
        return [
            cell if math.isnan(value) or typed_number(cell) == value else ""
            for cell, value in pairs
        ]

    def with_variable(self, column: int, **changes: Any) -> "Dataset":
        variables = list(self.variables)
        variables[column] = replace(variables[column], **changes)
        return replace(self, variables=tuple(variables))

    def with_new_variable(
        self, variable: Variable, values_of: Callable[[Rows], Floats]
    ) -> "Dataset":
        points = self.points.with_column(values_of)
        return replace(self, points=points, variables=(*self.variables, variable))

    def with_levels(self, column: int, levels: Sequence[str]) -> "Dataset":
        """Return the dataset with other levels in a category. Each row keeps its level's name."""
        codes = [
            levels.index(level) if level in levels else np.nan
            for level in self.variables[column].levels
        ]
        unchanged = codes == [*range(len(codes))]
        points = self.points if unchanged else self.points.recoded(column, codes)
        return replace(self.with_variable(column, levels=tuple(levels)), points=points)

    def with_more_levels(self, column: int, added: Sequence[str]) -> "Dataset":
        """Return the dataset with more levels in a category. The missing level stays last."""
        levels = dict.fromkeys([*self.variables[column].levels, *added])
        if len(levels) > MAX_LEVELS + 1:
            raise InputError(f"A category can have at most {MAX_LEVELS} levels.")
        return self.with_levels(column, sorted(levels, key=lambda level: level == MISSING))

    def renamed(self, old: str, new: str) -> "Dataset":
        def name_of(name: str) -> str:
            return new if name == old else name

        return replace(
            self,
            variables=tuple(
                replace(v, name=name_of(v.name), formula=renamed_in(v.formula, old, new))
                for v in self.variables
            ),
            class_formula=renamed_in(self.class_formula, old, new),
            row_filter=renamed_in(self.row_filter, old, new),
            texts=tuple(replace(text, name=name_of(text.name)) for text in self.texts),
            class_column=name_of(self.class_column),
            suggested_column=name_of(self.suggested_column),
            origin=replace(self.origin, columns=tuple(map(name_of, self.origin.columns))),
        )

    def without_variable(self, column: int) -> "Dataset":
        variables = self.variables[:column] + self.variables[column + 1 :]
        return replace(self, points=self.points.without_column(column), variables=variables)

    def without_texts(self, names: Collection[str]) -> "Dataset":
        return replace(self, texts=tuple(text for text in self.texts if text.name not in names))

    def without_deleted(self, read: Collection[str] = ()) -> "Dataset":
        """Return the dataset with no trace of the rows and columns that have been deleted.

        The columns that formulas `read` as text stay text, even if only numbers are left in them.
        """
        dataset, names = self, {*self.names_in_file_order}
        for j, variable in enumerate(self.variables):
            if variable.levels:
                codes = self.points.distinct_values(j).astype(int)
                used = [variable.levels[c] for c in codes] or [MISSING]
                if variable.name in read and are_numbers(used) and not are_numbers(variable.levels):
                    used.insert(0, "(deleted)")
                dataset = dataset.with_levels(j, used)
                levels = dataset.variables[j].levels
                remembered = tuple(info for info in variable.classes if info.key in levels)
                dataset = dataset.with_variable(j, classes=remembered)
        ids = self.points.ids()
        columns = tuple(name if name in names else "" for name in self.origin.columns)
        return replace(
            dataset,
            texts=tuple(text.only(ids) for text in self.texts),
            suggested_column=self.suggested_column if self.suggested_column in names else "",
            origin=replace(self.origin, columns=columns),
        )


def are_numbers(levels: Sequence[str]) -> bool:
    """Return whether formulas take a category with these levels as a column of numbers."""
    return any(levels) and all(typed_number(level) is not None for level in levels if level)


def renamed_in(formula: str, old: str, new: str) -> str:
    return formula and parse(formula).renamed(old, new)


def names_read(formula: str) -> tuple[str, ...]:
    return parse(formula).names if formula else ()
