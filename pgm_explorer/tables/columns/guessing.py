"""Guessing which column holds the classes, and which only number the rows."""

import re
from collections.abc import Collection

import numpy as np

from pgm_explorer.tables.header_words import (
    ClassHint,
    class_hint,
    may_name_identifier,
    names_identifier,
    names_outcome,
    names_split,
    names_time_or_place,
    words,
)
from pgm_explorer.tables.table import Column, Table

_SAMPLE = 10_000  # rows
_FEW_CLASSES = 12  # more whole numbers than this are more likely a measurement
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev", "holdout"}
_DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{1,4}([ T]\d\d?:\d\d.*)?|\d{4}-\d\d")


def is_identifier(column: Column, position: int, header: bool) -> bool:
    named = names_identifier(column.name) and class_hint(column.name) is ClassHint.NOT
    if is_split(column) or _holds_dates(column):
        return True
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
    if position == 0 and re.fullmatch(r"X(\.\d)?", column.name) and distinct == len(values) >= 10:
        # R reads old row names back in as X. A sample of the rows leaves gaps among them.
        return bool(values.min() >= 1 and values.max() <= 2 * distinct)
    if values[0] in (0, 1) and (np.diff(values) == 1).all() and column.name != "x":
        numbered_feature = re.fullmatch(r"(x|feature)[ _]?\d", column.name)
        return len(values) >= (4 if position == 0 and not numbered_feature else 20)
    if not header and position == 0 and 20 <= distinct == len(values) == np.ptp(values) + 1:
        return values.min() in (0, 1)  # the row numbers of a table that was shuffled
    # With no name to go by: long codes in the first column, which hardly ever repeat.
    codes = not header and position == 0 and np.median(values) >= 100_000
    return bool(codes and distinct >= 0.9 * len(values) and (values % 10).any())


def is_split(column: Column) -> bool:
    """Whether it says which rows are for training and which for testing."""
    if column.levels is None or not 1 <= len(column.levels.names) <= 3:
        return False
    return names_split(column.name) or {name.lower() for name in column.levels.names} <= _SPLITS


def _holds_dates(column: Column) -> bool:
    names = column.levels.names if column.levels and column.numbers is None else ()
    return len(names) > 4 and all(map(_DATE.fullmatch, names))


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
        and not _holds_dates(column)
        and (
            _repeats(column)
            or j == table.declared_label
            or class_hint(column.name) is not ClassHint.NOT
            or texts == [j]
        )
    ]


def guess_label(table: Table, features: Collection[int]) -> int | None:
    return next(iter(ranked_labels(table, features)), None)


def ranked_labels(table: Table, features: Collection[int] = ()) -> list[int]:
    """The likeliest class column first: by name, then the last, then the first that qualifies."""
    columns = table.columns
    numeric = {j for j, c in enumerate(columns) if c.numbers is not None and not c.identifier}
    # Remarks, names and flags after a table do not make its last column.
    last = max((j for j, c in enumerate(columns) if _belongs(c)), default=0)
    names = {column.name.lower() for column in columns}

    def rank(j: int) -> tuple[object, ...]:
        column = columns[j]
        assert column.levels is not None
        hint, count = class_hint(column.name), len(column.levels.names)
        response = column.name.lower() == "y" and "x" not in names and count <= _FEW_CLASSES
        # Anywhere but at the end, "class" may be a ticket's or a school's.
        vague = column.name.lower() == "class" and j != last
        return (
            j == table.declared_label,
            not is_split(column),
            (hint is ClassHint.SURELY and not vague) or (response and j == last and count > 1),
            count > 1,
            hint >= ClassHint.LIKELY,
            hint is ClassHint.LIKELY
            and (j == last or "class" not in names or names_outcome(column.name)),
            vague,
            not column.identifier,
            column.numbers is None or not names_time_or_place(column.name),
            _repeats(column) or j == last,
            len(numeric - {j}) >= min(2, len(numeric)),  # it leaves enough features
            not _sparse(column),
            j == last and hint > ClassHint.NOT,
            j == 0 and hint is ClassHint.PERHAPS and len(words(column.name)) == 1,
            j == last and column.numbers is None,
            response,
            j == last,
            hint is ClassHint.PERHAPS,
            count <= _FEW_CLASSES or column.numbers is None,
            -j,
        )

    candidates = [
        j for j in class_columns(table) if j not in features and not names_split(columns[j].name)
    ]
    return sorted(candidates, key=rank, reverse=True)


def runner_up(table: Table, label: int) -> int | None:
    """A column that could as well have been guessed to be the class, if `label` was."""
    ranked, columns = ranked_labels(table), table.columns
    if ranked[:1] != [label] or label == table.declared_label:
        return None
    hint = min(class_hint(columns[label].name), ClassHint.LIKELY)
    for j in ranked[1:]:
        own = columns[j]
        if own.identifier or names_time_or_place(own.name) or same_grouping(own, columns[label]):
            continue
        if not own.levels or len(own.levels.names) > _FEW_CLASSES:
            continue
        # The last column is the class by a convention too strong for an unnamed rival.
        conventional = (
            label == len(columns) - 1 and not class_hint(own.name) and _smallest(columns[label]) > 2
        )
        return j if class_hint(own.name) >= hint and not conventional else None
    return None


def same_grouping(first: Column, second: Column) -> bool:
    """Whether they part the rows in the same way, under other names."""
    if not (first.levels and second.levels) or len(first.levels.names) != len(second.levels.names):
        return False
    pairs = first.levels.codes[:_SAMPLE].astype(int) * 256 + second.levels.codes[:_SAMPLE]
    return len(np.unique(pairs)) == len(np.unique(first.levels.codes[:_SAMPLE]))


def _belongs(column: Column) -> bool:
    free_text = column.numbers is None and column.levels is None
    return (column.named or not _sparse(column)) and not free_text and not is_split(column)


def _is_class(table: Table, j: int, label: int | None) -> bool:
    return label is not None and label in (j, table.columns[j].part_of)


def _smallest(column: Column) -> int:
    """The number of rows in its smallest class."""
    assert column.levels is not None
    return int(np.bincount(column.levels.codes + 1)[1:].min(initial=len(column.levels.codes)))


def feature_columns(table: Table, label: int | None) -> list[int]:
    """The numeric columns that are not identifiers."""
    numeric = [
        j
        for j, c in enumerate(table.columns)
        if c.numbers is not None and not _is_class(table, j, label)
    ]
    usable = [j for j in numeric if not table.columns[j].identifier]
    if len(usable) == 1:
        # In a small typed table, x may well run 1, 2, 3.
        return [j for j in numeric if j in usable or not _called_identifier(table, j)]
    return usable


def category_columns(table: Table, label: int | None) -> list[int]:
    """The columns of text whose values repeat and vary."""
    return [
        j
        for j, c in enumerate(table.columns)
        if c.numbers is None and c.levels and not c.identifier and not _is_class(table, j, label)
        if 1 < len(c.levels.names) < len(c.levels.codes) and not _sparse(c)
    ]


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
