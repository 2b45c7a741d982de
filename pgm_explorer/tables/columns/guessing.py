"""Guessing which column holds the classes, and which only number the rows."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.columns.roles import predictions
from pgm_explorer.tables.header_words import (
    SPLIT_NAMES,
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
_DATE = re.compile(
    r"\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{1,4}([ T]\d\d?:\d\d.*)?|\d{4}-\d\d"
    r"|\d\d?(-|\. ?)[A-Z][a-zä]{2}|[A-Z][a-zä]{2}[- ]\d\d"
)
_MONTH = re.compile(
    r"^[^A-Za-z]*$|\dT\d|jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]",
    re.IGNORECASE,
)
# A capital letter or a leading letter tells PC 17599 and a123 from 72 kg and about 70.
_CODE = re.compile(r"(?=.*\d)([^a-z]*[A-Z][^a-z]*|[A-Za-z]+[-_/]?\d+)")
_R_ROW_NAMES = re.compile(r"X(\.\d)?")
_SMALL_TABLE = 20  # rows, so few that two columns may group them alike by chance


def is_identifier(column: Column, position: int, header: bool, names: Sequence[str] = ()) -> bool:
    """Tell whether a column names, dates or splits the rows, and so is not a feature.

    `names` holds the names of all the table's columns.
    """
    named = names_identifier(column.name) and class_hint(column.name) is ClassHint.NOT
    if is_split(column) or _holds_dates(column) or _holds_codes(column):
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
    if _R_ROW_NAMES.fullmatch(column.name) and distinct == len(values) >= 10 and values.min() >= 1:
        if _names_r_rows(names, position):
            return True
        if position == 0:
            return bool(values.max() <= 2 * distinct)
    if values[0] in (0, 1) and (np.diff(values) == 1).all() and column.name != "x":
        numbered_feature = re.fullmatch(r"(x|feature)[ _]?\d", column.name)
        return len(values) >= (4 if position == 0 and not numbered_feature else 20)
    if not header and position == 0 and 20 <= distinct == len(values) == np.ptp(values) + 1:
        return values.min() in (0, 1)  # the row numbers of a table that was shuffled
    # With no name to go by: long codes in the first column, which hardly ever repeat.
    codes = not header and position == 0 and np.median(values) >= 100_000
    return bool(codes and distinct >= 0.9 * len(values) and (values % 10).any())


def _names_r_rows(names: Sequence[str], position: int) -> bool:
    """Tell R's old row names, which it reads back as X and then as X.1, from an X beside a Y."""
    leading, following = names[: position + 1], names[position + 1 : position + 2]
    if not leading or not all(
        not n or _R_ROW_NAMES.fullmatch(n) or n == "column 1" for n in leading
    ):
        return False
    if leading[-1] != "X":
        return "X" in names[position : position + 3]
    return not any(name in ("Y", "Z", "X.1") for name in following)


def is_split(column: Column) -> bool:
    """Tell whether a column says which rows are for training and which for testing."""
    if column.levels is None or not 1 <= len(column.levels.names) <= 3:
        return False
    return names_split(column.name) or {name.lower() for name in column.levels.names} <= SPLIT_NAMES


def _is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) and _MONTH.search(cell))


def _holds_dates(column: Column) -> bool:
    if column.numbers is not None or not column.levels or len(column.levels.names) <= 4:
        return False
    return all(map(_is_date, column.levels.names)) or mixes_dates_and_numbers(column)


def mixes_dates_and_numbers(column: Column) -> bool:
    """Tell whether a spreadsheet seems to have turned some of a column's numbers into dates."""
    if not column.cells or (column.numbers is not None and not column.mixed):
        return False
    cells = [cell.strip() for cell in column.cells.sample(200)]
    texts = [cell for cell in cells if kind_of(cell) is Kind.TEXT]
    if not texts or not all(map(_is_date, texts)):
        return False
    # A year among dates is a date that is only partly known.
    return any(kind_of(c) is Kind.NUMBER and not (c.isdecimal() and len(c) > 3) for c in cells)


def _holds_codes(column: Column) -> bool:
    """Tell whether a column holds codes, such as ticket numbers, of which some have letters."""
    if not (column.mixed and column.cells) or column.numbers is None:
        return False
    if (column.numbers[:_SAMPLE] % 1 > 0).any():
        return False
    cells = [cell.strip() for cell in column.cells.sample(400)]
    codes = [cell for cell in cells if kind_of(cell) is Kind.TEXT and _CODE.fullmatch(cell)]
    return len(set(codes)) >= 3 and len(codes) >= 0.02 * len(cells)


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
    """Return the columns that qualify as the class, the likeliest first."""
    columns = table.columns
    numeric = {j for j, c in enumerate(columns) if c.numbers is not None and not c.identifier}
    # Remarks, names and flags after a table do not make its last column.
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
        """Return the tests that a class column should pass, the weightiest first."""
        column = columns[j]
        assert column.levels is not None
        hint, count = class_hint(column.name), len(column.levels.names)
        response = column.name.lower() == "y" and "x" not in names and count <= _FEW_CLASSES
        # Anywhere but at the end, "class" may be a ticket's or a school's.
        vague = column.name.lower() == "class" and j != last
        return (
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
            not column.identifier,
            column.numbers is None or not names_time_or_place(column.name),
            _repeats(column) or j == last,
            len(numeric - {j}) >= min(2, len(numeric)),  # it leaves enough features
            not _sparse(column),
            j not in counts,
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
    return len(column.levels.names) > 1 and _repeats(column) and not _sparse(column)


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
    # The last column is the class by a convention too strong for most rivals.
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
        # Nothing tells a last 0/1 column from the other ones, or several numbers from a count.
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
    return (column.named or not _sparse(column)) and not free_text and not is_split(column)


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
        if 1 < len(c.levels.names) < len(c.levels.codes) and not _sparse(c)
    ]


def _only_counts_rows(table: Table, j: int) -> bool:
    """Tell whether a column was taken for an identifier by its values alone."""
    column = table.columns[j]
    if not column.identifier or column.mixed or j in predictions(table.columns):
        return False
    if names_identifier(column.name) or may_name_identifier(column.name):
        return False
    if names_frequency(column.name) or _names_r_rows([c.name for c in table.columns], j):
        return False
    after_label = table.declared_label is not None and j > table.declared_label
    return not (after_label or (table.options.header and not column.named))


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
