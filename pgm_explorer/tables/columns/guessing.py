"""Guessing which column holds the classes, and which columns are features."""

from collections.abc import Collection
from itertools import takewhile

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.tables.columns.identifiers import (
    holds_dates,
    holds_r_row_names,
    is_split,
    values_repeat,
)
from pgm_explorer.tables.columns.labels import all_numbers
from pgm_explorer.tables.columns.roles import predictions
from pgm_explorer.tables.header_words import (
    ClassHint,
    class_hint,
    may_name_identifier,
    names_count,
    names_frequency,
    names_grade,
    names_identifier,
    names_outcome,
    names_split,
    names_time_or_place,
    names_truth,
    words,
)
from pgm_explorer.tables.table import Column, Table

_SAMPLE = 10_000  # rows
_FEW_CLASSES = 12  # more whole numbers than this are more likely a measurement
_SMALL_TABLE = 20  # rows, so few that two columns may group them alike by chance


def could_be_classes(column: Column) -> bool:
    """Tell whether a column holds text or whole numbers, with few enough different values."""
    if column.levels is None or not column.levels.names:
        return False
    return column.numbers is None or not (np.floor(column.numbers) < column.numbers).any()


def class_columns(table: Table) -> list[int]:
    """Return the columns that qualify to give the classes."""
    texts = [j for j, column in enumerate(table.columns) if _is_text(column)]
    return [
        j
        for j, column in enumerate(table.columns)
        if could_be_classes(column)
        and not holds_dates(column)
        and (
            values_repeat(column)
            or j == table.declared_label
            or class_hint(column.name) is not ClassHint.NOT
            or texts == [j]
        )
    ]


def guess_label(table: Table, features: Collection[int]) -> int | None:
    return next(iter(ranked_labels(table, features)), None)


def ranked_labels(table: Table, features: Collection[int] = ()) -> list[int]:
    """Return the columns that qualify as the class, the likeliest first."""
    columns = table.columns
    numeric = {j for j, c in enumerate(columns) if c.numbers is not None and not c.identifier}
    # Remarks, names and train/test flags at the end do not count as the last column.
    last = max((j for j, c in enumerate(columns) if _is_data(c)), default=0)
    names = {column.name.lower() for column in columns}
    candidates = [
        j for j in class_columns(table) if j not in features and not names_split(columns[j].name)
    ]
    predicted = predictions(columns)
    worded = [j for j in candidates if _holds_words(columns[j])]
    counts = {j for j in candidates if _is_count(columns[j], len(worded))}
    before_counts = next((j for j in range(last, -1, -1) if j not in counts), last)

    def rank(j: int) -> tuple[object, ...]:
        """Return the tests that a class column should pass, the most important first."""
        column = columns[j]
        assert column.levels is not None
        hint, count = class_hint(column.name), len(column.levels.names)
        response = column.name.lower() == "y" and "x" not in names and count <= _FEW_CLASSES
        # Anywhere but at the end, "class" may be a ticket's or a school's.
        vague = column.name.lower() == "class" and j != last
        return (
            # What the file declares, or a heading states, outweighs everything else.
            j == table.declared_label,
            not is_split(column),
            j not in predicted,
            (hint is ClassHint.SURELY and not vague) or (response and j == last and count > 1),
            count > 1,
            j in predicted.values(),
            hint >= ClassHint.LIKELY,
            hint is ClassHint.LIKELY
            and (j == last or "class" not in names or names_outcome(column.name)),
            vague,
            # With no such heading, the values must suit a class.
            not column.identifier,
            column.numbers is None or not names_time_or_place(column.name),
            values_repeat(column) or j == last,
            len(numeric - {j}) >= min(2, len(numeric)),  # it leaves enough features
            not _is_mostly_blank(column),
            j not in counts,
            # Weaker hints and the column's position decide among those that remain.
            names_truth(column.name) and count <= _FEW_CLASSES,
            j == last and hint > ClassHint.NOT,
            j == 0 and hint is ClassHint.PERHAPS and len(words(column.name)) == 1,
            j == last and column.numbers is None,
            response,
            last in counts and j in worded,
            j == before_counts and j in worded,
            j == last,
            hint is ClassHint.PERHAPS,
            count <= _FEW_CLASSES or column.numbers is None,
            -j,
        )

    ranked = sorted(candidates, key=rank, reverse=True)
    if ranked and ranked[0] != table.declared_label and columns[ranked[0]].numbers is not None:
        # Of two columns that give the same classes, the one with names reads better than codes.
        twins = [j for j in ranked if j in worded and same_grouping(columns[j], columns[ranked[0]])]
        ranked.sort(key=lambda j: j not in twins[:1])
    return ranked


def _holds_words(column: Column) -> bool:
    """Tell whether a column is filled with a few words that repeat."""
    if column.numbers is not None or column.identifier or not column.levels:
        return False
    if all_numbers(column.levels.names):  # the user has asked for numbers to be a category
        return False
    return len(column.levels.names) > 1 and values_repeat(column) and not _is_mostly_blank(column)


def _is_count(column: Column, worded_rivals: int) -> bool:
    """Tell whether whole numbers count something, and so are unlikely to be classes.

    Few values are enough where a single column of words could be the class instead.
    """
    if column.numbers is None or not column.levels or len(column.levels.names) <= 2:
        return False
    name, values = column.name, len(column.levels.names)
    if class_hint(name) or names_grade(name) or name.lower() == "y":
        return False
    if names_count(name):
        return True
    sizes = _class_sizes(column)
    if sizes.min() >= 0.8 * sizes.max():
        return False  # classes are often balanced by design, and counts hardly ever
    if values > _FEW_CLASSES:
        return column.named or worded_rivals > 0
    return (worded_rivals == 1 and values > 3) or (worded_rivals > 1 and values > 5)


def runner_up(table: Table, label: int) -> int | None:
    """Return the likeliest of `rival_labels`, if there is any."""
    return next(iter(rival_labels(table, label)), None)


def rival_labels(table: Table, label: int) -> list[int]:
    """Return the other columns that could as well be the class, if `label` is the best guess."""
    ranked, columns = ranked_labels(table), table.columns
    if ranked[:1] != [label] or label == table.declared_label:
        return []
    chosen = columns[label]
    if label in predictions(columns).values() or names_truth(chosen.name):
        return []
    # Names that were preferred to their codes are as sure as the heading of those codes.
    twins = (columns[j] for j in ranked if same_grouping(columns[j], chosen))
    hint = min(max(class_hint(twin.name) for twin in twins), ClassHint.LIKELY)
    # By convention the last column is the class, so it has few rivals.
    conventional = label == len(columns) - 1 and _class_sizes(chosen).min() > 2

    def is_plausible(column: Column) -> bool:
        assert column.levels is not None
        if column.identifier or names_time_or_place(column.name) or same_grouping(column, chosen):
            return False
        return 1 < len(column.levels.names) <= _FEW_CLASSES

    def is_rival(column: Column) -> bool:
        assert column.levels is not None and chosen.levels is not None
        if class_hint(column.name) or not conventional:
            return True
        if chosen.numbers is None or not chosen.named or chosen.name.lower() == "y":
            return False
        # A last 0/1 column may be one flag of several, and other whole numbers may be a count.
        if len(chosen.levels.names) == 2:
            return column.levels.names == chosen.levels.names
        return _holds_words(column)

    plausible = (j for j in ranked[1:] if is_plausible(columns[j]))
    as_well_named = takewhile(lambda j: class_hint(columns[j].name) >= hint, plausible)
    return [j for j in as_well_named if is_rival(columns[j])]


def same_grouping(first: Column, second: Column) -> bool:
    """Tell whether two columns divide the rows into the same groups."""
    if not (first.levels and second.levels) or len(first.levels.names) != len(second.levels.names):
        return False
    pairs = first.levels.codes[:_SAMPLE].astype(int) * 256 + second.levels.codes[:_SAMPLE]
    return len(np.unique(pairs)) == len(np.unique(first.levels.codes[:_SAMPLE]))


def _is_data(column: Column) -> bool:
    """Tell a column of data from one of remarks, names or train/test flags."""
    free_text = column.numbers is None and column.levels is None
    return (column.named or not _is_mostly_blank(column)) and not free_text and not is_split(column)


def _is_class(table: Table, j: int, label: int | None) -> bool:
    return label is not None and label in (j, table.columns[j].part_of)


def _class_sizes(column: Column) -> Integers:
    """Count the rows of each class. A column with no classes gives a single 0."""
    assert column.levels is not None
    codes = column.levels.codes
    return np.bincount(codes[codes >= 0], minlength=1)


def feature_columns(table: Table, label: int | None) -> list[int]:
    """Return the numeric columns that are neither identifiers nor codes of the class."""
    numeric = [
        j
        for j, c in enumerate(table.columns)
        if c.numbers is not None and not _is_class(table, j, label)
    ]
    usable = [j for j in numeric if not table.columns[j].identifier]
    if label is not None and table.columns[label].numbers is None and not table.exported:
        others = [j for j in usable if not _encodes(table.columns[j], table.columns[label])]
        if len(others) >= (2 if len(table.lines) <= _SMALL_TABLE else 1):
            usable = others
    if len(usable) == 1:
        # In a small typed table, x may well run 1, 2, 3.
        return [j for j in numeric if j in usable or _only_counts_rows(table, j)]
    return usable


def _encodes(column: Column, classes: Column) -> bool:
    """Tell whether a column numbers the classes from 0, 1 or -1, and so would give them away."""
    if not (column.levels and could_be_classes(column) and same_grouping(column, classes)):
        return False
    return column.levels.names[0] in ("-1", "0", "1") or bool(class_hint(column.name))


def category_columns(table: Table, label: int | None) -> list[int]:
    """Return the columns of text whose values repeat and vary."""
    return [
        j
        for j, c in enumerate(table.columns)
        if c.numbers is None and c.levels and not c.identifier and not _is_class(table, j, label)
        if 1 < len(c.levels.names) < len(c.levels.codes) and not _is_mostly_blank(c)
    ]


def _only_counts_rows(table: Table, j: int) -> bool:
    """Tell whether a column was taken for an identifier by its values alone."""
    column = table.columns[j]
    if not column.identifier or column.mixed or j in predictions(table.columns):
        return False
    if names_identifier(column.name) or may_name_identifier(column.name):
        return False
    if names_frequency(column.name) or holds_r_row_names([c.name for c in table.columns], j):
        return False
    after_label = table.declared_label is not None and j > table.declared_label
    return not (after_label or (table.options.header and not column.named))


def _is_text(column: Column) -> bool:
    filled = column.levels is None or bool(column.levels.names)
    return column.numbers is None and filled and not column.identifier


def _is_mostly_blank(column: Column) -> bool:
    if column.levels is None:
        return False
    return bool(2 * np.count_nonzero(column.levels.codes >= 0) < len(column.levels.codes))
