"""Recognising the columns that name, number, date or split the rows, and so are not features."""

import re
from collections.abc import Sequence

import numpy as np

from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.header_words import (
    SPLIT_NAMES,
    ClassHint,
    class_hint,
    may_name_identifier,
    names_identifier,
    names_phone,
    names_split,
)
from pgm_explorer.tables.table import Column

_SAMPLE = 10_000  # rows
_DATE = re.compile(
    r"\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{1,4}([ T]\d\d?:\d\d.*)?|\d{4}-\d\d"
    r"|\d\d?(-|\. ?)[A-Z][a-zä]{2}|[A-Z][a-zä]{2}[- ]\d\d"
)
_DATE_NAME = re.compile(r"(^|(?<!to)[ _.])(date|datum)$", re.IGNORECASE)  # not "sales to date"
_MONTH = re.compile(
    r"^[^A-Za-z]*$|\dT\d|jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]",
    re.IGNORECASE,
)
# A capital letter or a leading letter tells PC 17599 and a123 from 72 kg and about 70.
_CODE = re.compile(r"(?=.*\d)([^a-z]*[A-Z][^a-z]*|[A-Za-z]+[-_/]?\d+)")
_EMAIL = re.compile(r"[^\s@]@[\w-]+\.\w")
_PHONE_NUMBER = re.compile(r"^[+(]*(\d[ ()/-]*){7}|^(\d+\.){2}\d+$")
_R_ROW_NAMES = re.compile(r"X(\.\d)?")


def is_identifier(column: Column, position: int, header: bool, names: Sequence[str] = ()) -> bool:
    """Tell whether a column names, dates or splits the rows, and so is not a feature.

    `names` holds the names of all the table's columns.
    """
    named = names_identifier(column.name) and class_hint(column.name) is ClassHint.NOT
    if is_split(column) or holds_dates(column) or _holds_codes(column) or _holds_contacts(column):
        return True
    if column.numbers is None:
        repeating = column.levels is not None and values_repeat(column)
        return named or (header and not column.named and position == 0 and not repeating)
    values = column.numbers[:_SAMPLE]
    values = values[~np.isnan(values)]
    if len(values) < 2 or (values % 1).any():
        return named and not len(values)
    if named or (header and not column.named and position == 0):
        return True
    if _DATE_NAME.search(column.name) and values.min() > 10_000:
        return True  # a spreadsheet's count of days, or a date such as 20240131
    distinct = len(np.unique(values))
    if distinct == len(values) and may_name_identifier(column.name):
        return True
    if _R_ROW_NAMES.fullmatch(column.name) and distinct == len(values) >= 10 and values.min() >= 1:
        if holds_r_row_names(names, position):
            return True
        if position == 0:
            return bool(values.max() <= 2 * distinct)
    if values[0] in (0, 1) and (np.diff(values) == 1).all() and column.name != "x":
        numbered_feature = re.fullmatch(r"(x|feature)[ _]?\d", column.name)
        return len(values) >= (4 if position == 0 and not numbered_feature else 20)
    if not header and position == 0 and 20 <= distinct == len(values) == np.ptp(values) + 1:
        return values.min() in (0, 1)  # the row numbers of a table that was shuffled
    # With no name to go by: long codes in the first column, which hardly ever repeat.
    long_codes = not header and position == 0 and np.median(values) >= 100_000
    return bool(long_codes and distinct >= 0.9 * len(values) and (values % 10).any())


def holds_r_row_names(names: Sequence[str], position: int) -> bool:
    """Tell R's old row names, which it reads back as X and then as X.1, from an X beside a Y."""
    leading, following = names[: position + 1], names[position + 1 : position + 2]
    if not leading or not all(
        name in ("", "column 1") or _R_ROW_NAMES.fullmatch(name) for name in leading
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


def holds_dates(column: Column) -> bool:
    """Tell whether a column holds dates, and too many of them to be a few named sessions."""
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


def _holds_contacts(column: Column) -> bool:
    """Tell whether a column holds e-mail addresses or phone numbers."""
    is_phone = names_phone(column.name)
    if not column.cells or not (is_phone or column.numbers is None):
        return False
    cells = [cell.strip() for cell in column.cells.sample(50)]
    matches = sum(bool((_PHONE_NUMBER if is_phone else _EMAIL).search(cell)) for cell in cells)
    return 2 * matches > len(cells)


def values_repeat(column: Column) -> bool:
    """Tell whether a column has at least two rows for each of its values, on average."""
    assert column.levels is not None
    return 2 * len(column.levels.names) <= len(column.levels.codes)
