"""Columns as features: numbers as they are, and categories as the indices of their levels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.base.limits import MAX_LEVELS
from pgm_explorer.tables.columns.labels import class_key, read_levels
from pgm_explorer.tables.table import Column, Table, shortened, titled


def feature_values(column: Column) -> tuple[Floats, tuple[str, ...]]:
    """Return a column's values, and its levels if it is a category.

    Blank cells make up the last level, which has no name.
    """
    if column.numbers is not None:
        return column.numbers, ()
    levels = column.levels or read_levels(column.cells or (), most=MAX_LEVELS)
    if levels is None:
        (cell, *_) = column.cells.sample(1) if column.cells else [""]
        raise InputError(
            f"{titled(column.name)} has over {MAX_LEVELS} values, such as {shortened(cell)}, "
            "which is too many for a category."
        )
    if not levels.names:
        raise InputError(f"{titled(column.name)} holds nothing, so it cannot be a feature.")
    blank = levels.codes < 0
    codes = np.where(blank, len(levels.names), levels.codes).astype(float)
    return codes, (*levels.names, "") if blank.any() else levels.names


def with_categories(table: Table, references: Sequence[str]) -> Table:
    """Return the table with these columns as categories, even if they hold numbers."""
    columns = list(table.columns)
    for j in map(table.find, references):
        columns[j] = replace(columns[j], numbers=None, identifier=False, notes=(), doubt="")
        feature_values(columns[j])  # refuses a column with too many values
    return replace(table, columns=tuple(columns))


def level_places(levels: Sequence[str], given: Sequence[str]) -> list[int]:
    """Return the index in `levels` of each given name, however it is spelled, or else -1."""
    places: dict[object, int] = {class_key(name): k for k, name in enumerate(levels)}
    places |= {name: k for k, name in enumerate(levels)}
    # C4.5's files end each row with a full stop.
    return [
        places.get(n, places.get(class_key(n), places.get(class_key(n.removesuffix(".")), -1)))
        for n in given
    ]


def unseen_level_notes(column: str, levels: Sequence[str]) -> list[str]:
    if not (named := [level for level in levels if level]):
        return []
    return [
        f"Training never saw {listed(named)} in {isolated(column)}. Naive Bayes leaves that "
        "feature out for such a row, and the other models use the first level in its place."
    ]


def no_such_value(column: str, value: str, values: Sequence[str]) -> InputError:
    return InputError(f"No row has {value} in {column}. Its values are {listed(values, 12)}.")
