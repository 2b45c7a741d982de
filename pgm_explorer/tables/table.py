"""A table after reading: each column as numbers, as classes, or as both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.cell_values import clean_name
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.options import GUESS, ReadOptions

_MOST_LINES = 5
_CODE = re.compile(rf"{NUL}\s*(0\d|\d{{13}})")  # a leading zero, or more digits than are shown


@dataclass(frozen=True, eq=False)
class Levels:
    """A column read as classes."""

    names: tuple[str, ...]  # sorted, numerically when every one is a number
    codes: Integers  # (N,): an index into `names`, or -1 where the cell is blank
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats | None  # NaN where a cell is not a finite number; None for a column of text
    levels: Levels | None  # None when there are too many different values
    identifier: bool = False  # it numbers the rows, or is no feature for another reason
    cells: Cells | None = None  # as the file has them
    named: bool = True  # by the file
    notes: tuple[str, ...] = ()  # on how its numbers were read
    doubt: str = ""  # why they could be read another way
    part_of: int | None = None  # the column that it is a one-hot code of
    mixed: bool = False  # some cells among its numbers are text

    @property
    def inexact(self) -> bool:
        """Whether its numbers leave out something that its cells say."""
        if self.numbers is None or not self.cells:
            return False
        return self.mixed or (
            self.identifier and any(_CODE.search(NUL + run) for run in self.cells.runs)
        )


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: Integers  # (N,): where each row is in the file, counted from 1
    notes: tuple[str, ...] = ()
    options: ReadOptions = GUESS  # as it was read, with every guess filled in that applies
    declared_label: int | None = None  # the column that the file calls the class
    ragged: tuple[int, ...] = ()  # lines left blank because their cells do not match the columns
    sheets: tuple[str, ...] = ()
    exported: bool = False  # by this program, so it begins with the two columns to show

    def find(self, reference: str) -> int:
        return find_column([column.name for column in self.columns], reference, self.name)

    def part(self, rows: Flags) -> "Table":
        """With only these rows."""

        def of(column: Column) -> Column:
            cells = Cells()
            cells.extend(list(compress(column.cells or (), rows.tolist())))
            return replace(
                column,
                numbers=None if column.numbers is None else column.numbers[rows],
                levels=column.levels and replace(column.levels, codes=column.levels.codes[rows]),
                cells=cells if column.cells else None,
            )

        return replace(self, columns=tuple(map(of, self.columns)), lines=self.lines[rows])


def find_column(names: Sequence[str], reference: str, source: str) -> int:
    """The index of the column with this name, or else with this 1-based number."""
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
    """A column as the subject of a sentence: 'Column width', 'Column 3'."""
    return f"Column {shortened(name.removeprefix('column '))}"


def too_many_classes(name: str) -> InputError:
    return InputError(f"{titled(name)} has over {MAX_CLASSES} values, too many to be classes.")


def shortened(text: str, most: int = 40) -> str:
    """A cell as a message quotes it."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def at_lines(lines: Sequence[int] | Integers) -> str:
    """'line 3', 'lines 3 and 8', 'lines 1, 2, 3, 4, 5 and 20 more'."""
    shown = [str(line) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"{len(lines) - _MOST_LINES:,} more")
    return f"{'line' if len(lines) == 1 else 'lines'} {listed(shown)}"
