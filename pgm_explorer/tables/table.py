"""A table after reading: each column as numbers, as classes, or as both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed, shortened
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.cell_values import clean_name
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.options import GUESS, ReadOptions

_MOST_LINES = 5
_RUN = 8192  # cells
_CODE = re.compile(rf"{NUL}\s*(0\d|\d{{13}})")  # a leading zero, or more digits than are shown


@dataclass(frozen=True, eq=False)
class Levels:
    """A column read as classes."""

    names: tuple[str, ...]  # sorted, numerically when every one is a number
    codes: Integers  # (N,): an index into `names`, or -1 where the cell is blank
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Column:
    """A column of a table, read as numbers, as classes, or as both."""

    name: str
    numbers: Floats | None  # NaN where a cell is not a finite number; None for a column of text
    levels: Levels | None  # None when there are too many different values
    identifier: bool = False  # not a feature unless chosen, as row numbers and dates are not
    cells: Cells | None = None  # the text that the file holds
    named: bool = True  # the file gives its name
    notes: tuple[str, ...] = ()  # on how its numbers were read
    doubt: str = ""  # why its numbers could also be read with the other decimal mark
    part_of: int | None = None  # the column that it is a one-hot code of
    mixed: bool = False  # some cells among its numbers are text
    missing_codes: tuple[float, ...] = ()  # numbers such as 999 that were read as missing
    declared_levels: tuple[str, ...] = ()  # its values in the order that the file lists them

    @property
    def inexact(self) -> bool:
        """Whether the cells hold text, leading zeros or digits that the numbers lose."""
        if self.numbers is None or not self.cells:
            return False
        return self.mixed or (
            self.identifier and any(_CODE.search(NUL + run) for run in self.cells.texts())
        )


@dataclass(frozen=True, eq=False)
class Table:
    """The columns of a file, with the options and notes from reading it."""

    name: str
    columns: tuple[Column, ...]
    lines: Integers  # (N,): where each row is in the file, counted from 1
    notes: tuple[str, ...] = ()
    options: ReadOptions = GUESS  # the options used, including those that were guessed
    declared_label: int | None = None  # the column that the file calls the class
    ragged: tuple[int, ...] = ()  # lines left blank because their cells do not match the columns
    sheets: tuple[str, ...] = ()
    exported: bool = False  # this program wrote it, so it begins with the two columns to show

    def find(self, reference: str) -> int:
        return find_column([column.name for column in self.columns], reference, self.name)

    def take(self, rows: Integers) -> "Table":
        """Return a table of the rows with these indices, which may repeat."""

        def taken(column: Column) -> Column:
            cells = None
            if column.cells:
                cells, written = Cells(), np.array(list(column.cells), object)
                for start in range(0, len(rows), _RUN):
                    cells.extend(written[rows[start : start + _RUN]].tolist())
            return replace(
                column,
                numbers=None if column.numbers is None else column.numbers[rows],
                levels=column.levels and replace(column.levels, codes=column.levels.codes[rows]),
                cells=cells,
            )

        return replace(self, columns=tuple(map(taken, self.columns)), lines=self.lines[rows])


def find_column(names: Sequence[str], reference: str, source: str) -> int:
    """Return the index of the column with this name, or else with this number from 1."""
    for name in (reference, clean_name(reference)):
        if name in names:
            return names.index(name)
    if reference.isdecimal() and len(reference) < 9 and 1 <= int(reference) <= len(names):
        return int(reference) - 1
    alike = [
        j for j, name in enumerate(names) if name.casefold() == clean_name(reference).casefold()
    ]
    if len(alike) == 1:
        return alike[0]
    shown = [shortened(name) for name in names]
    raise InputError(f"{source} has no column {reference}. Its columns are {listed(shown, 12)}.")


def titled(name: str) -> str:
    """Name a column at the start of a sentence: 'Column width', 'Column 3'."""
    return f"Column {shortened(name.removeprefix('column '))}"


def too_many_classes(name: str) -> InputError:
    return InputError(
        f"{titled(name)} has over {MAX_CLASSES} different values, too many to be classes. "
        "Choose another column as the class."
    )


def at_lines(lines: Sequence[int] | Integers) -> str:
    """Format line numbers: 'line 3', 'lines 3 and 8', 'lines 1, 2, 3, 4, 5 and 20 more'."""
    shown = [str(line) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"{len(lines) - _MOST_LINES:,} more")
    return f"{'line' if len(lines) == 1 else 'lines'} {listed(shown)}"
