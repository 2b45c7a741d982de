"""Guessing which column holds the classes, and which only number the rows."""

import re
from collections.abc import Collection

import numpy as np

from pgm_explorer.tables.header_words import (
    ClassHint,
    class_hint,
    may_name_identifier,
    names_identifier,
)
from pgm_explorer.tables.table import Column, Table

_SAMPLE = 10_000  # rows


def is_identifier(column: Column, position: int, header: bool) -> bool:
    named = names_identifier(column.name) and class_hint(column.name) is ClassHint.NOT
    if column.numbers is None:
        repeating = column.levels is not None and _repeats(column)
        return named or (header and not column.named and position == 0 and not repeating)
    values = column.numbers[:_SAMPLE]
    values = values[~np.isnan(values)]
    if len(values) < 2 or (values % 1).any():
        return named and not len(values)
    if named or (header and not column.named and position == 0):
        return True
    distinct = len(np.unique(values))
    if distinct == len(values) and may_name_identifier(column.name):
        return True
    if values[0] in (0, 1) and (np.diff(values) == 1).all() and column.name != "x":
        numbered_feature = re.fullmatch(r"(x|feature)[ _]?\d", column.name)
        return len(values) >= (4 if position == 0 and not numbered_feature else 20)
    if not header and position == 0 and 20 <= distinct == len(values) == np.ptp(values) + 1:
        return values.min() in (0, 1)  # the row numbers of a table that was shuffled
    # With no name to go by: long codes in the first column, which hardly ever repeat.
    codes = not header and position == 0 and np.median(values) >= 100_000
    return bool(codes and distinct >= 0.9 * len(values) and (values % 10).any())


def could_be_classes(column: Column) -> bool:
    """Whether it holds text or whole numbers, with few enough different values."""
    if column.levels is None or not column.levels.names:
        return False
    return column.numbers is None or not (np.floor(column.numbers) < column.numbers).any()


def class_columns(table: Table) -> list[int]:
    """The columns that qualify to give the classes."""
    texts = [j for j, column in enumerate(table.columns) if _is_text(column)]
    return [
        j
        for j, column in enumerate(table.columns)
        if could_be_classes(column)
        and (
            _repeats(column)
            or j == table.declared_label
            or class_hint(column.name) is not ClassHint.NOT
            or texts == [j]
        )
    ]


def guess_label(table: Table, features: Collection[int]) -> int | None:
    """By name, then the last column, then the first that qualifies."""
    columns = table.columns
    candidates = [j for j in class_columns(table) if j not in features]
    if table.declared_label in candidates:
        return table.declared_label
    numeric = {j for j, c in enumerate(columns) if c.numbers is not None and not c.identifier}
    # Remarks beside a table do not make its last column.
    last = max((j for j, c in enumerate(columns) if c.named or not _sparse(c)), default=0)
    names = {column.name.lower() for column in columns}

    def rank(j: int) -> tuple[object, ...]:
        column = columns[j]
        assert column.levels is not None
        hint = class_hint(column.name)
        response = column.name.lower() == "y" and "x" not in names
        return (
            hint is ClassHint.SURELY,
            len(column.levels.names) > 1,
            hint is ClassHint.LIKELY,
            not column.identifier,
            _repeats(column) or j == last,
            len(numeric - {j}) >= min(2, len(numeric)),  # it leaves enough features
            not _sparse(column),
            j == last and (column.numbers is None or hint > ClassHint.NOT),
            response,
            j == last,
            hint is ClassHint.PERHAPS,
            -j,
        )

    return max(candidates, key=rank, default=None)


def feature_columns(table: Table, label: int | None) -> list[int]:
    """The numeric columns that are not identifiers."""
    numeric = [j for j, c in enumerate(table.columns) if c.numbers is not None and j != label]
    usable = [j for j in numeric if not table.columns[j].identifier]
    if len(usable) == 1:
        # In a small typed table, x may well run 1, 2, 3.
        return [j for j in numeric if j in usable or not _called_identifier(table, j)]
    return usable


def _called_identifier(table: Table, j: int) -> bool:
    column = table.columns[j]
    after_label = table.declared_label is not None and j > table.declared_label
    by_name = names_identifier(column.name) or may_name_identifier(column.name)
    return by_name or after_label or bool(table.options.header and not column.named)


def _is_text(column: Column) -> bool:
    filled = column.levels is None or bool(column.levels.names)
    return column.numbers is None and filled and not column.identifier


def _repeats(column: Column) -> bool:
    assert column.levels is not None
    return 2 * len(column.levels.names) <= len(column.levels.codes)


def _sparse(column: Column) -> bool:
    if column.levels is None:
        return False
    return bool(2 * np.count_nonzero(column.levels.codes >= 0) < len(column.levels.codes))
