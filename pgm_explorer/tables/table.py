"""A table after reading: columns that offer numbers, classes, or both."""

from dataclasses import dataclass

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.wording import listed


@dataclass(frozen=True, eq=False)
class Levels:
    """A column read as classes."""

    names: tuple[str, ...]  # sorted, numerically when every one is a number
    codes: Integers  # (N,): an index into `names`, or -1 where the cell is blank


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats | None  # NaN where a cell is not a finite number; None for a column of text
    levels: Levels | None  # None when there are too many different values
    identifier: bool = False  # it numbers the rows


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: Integers  # (N,): where each row is in the file, counted from 1
    notes: tuple[str, ...] = ()

    def find(self, reference: str) -> int:
        return find_column([column.name for column in self.columns], reference, self.name)


def find_column(names: list[str], reference: str, source: str) -> int:
    """The index of the column with this name, or else with this 1-based number."""
    if reference in names:
        return names.index(reference)
    if reference.isdecimal() and len(reference) < 9 and 1 <= int(reference) <= len(names):
        return int(reference) - 1
    raise InputError(f"{source} has no column {reference}. Its columns are {listed(names, 12)}.")
