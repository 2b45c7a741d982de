"""The grid of cells that every reader returns, and how it is put together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.options import ReadOptions, check_shape
from pgm_explorer.tables.raw.collecting import RowCollector
from pgm_explorer.tables.raw.headings import Heading, Role, headings
from pgm_explorer.tables.raw.layout import TableLayout, find_layout
from pgm_explorer.tables.raw.row_sample import is_units, names_classes
from pgm_explorer.tables.raw.splitting import Batch, Row
from pgm_explorer.tables.table import at_lines

_SHEET_COLUMNS = 16_384  # a spreadsheet may pad each row with empty cells up to here
_FEWEST_SIDEWAYS_POINTS = 6


@dataclass(frozen=True, eq=False)
class CellGrid:
    """The rows of data as text, without the header, titles, comments and empty rows."""

    name: str
    headings: tuple[Heading, ...]
    columns: tuple[Cells, ...]  # the cells are not trimmed
    lines: Integers  # (N,): where each row is in the file, counted from 1
    options: ReadOptions  # how it was read, with every guess filled in that applies
    notes: tuple[str, ...] = ()
    ragged: tuple[int, ...] = ()  # lines left blank because their cells do not match the columns
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """The distinct names of the columns. An unnamed one is called, for example, `column 3`."""
        return [heading.name for heading in self.headings]

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.columns, strict=True)

    def with_notes(self, *notes: str) -> "CellGrid":
        """Return a copy that has these notes before the existing ones."""
        return replace(self, notes=(*notes, *self.notes))


@dataclass(frozen=True, eq=False)
class DeclaredColumn:
    """A column of a binary file, which leaves no doubt about where its cells are."""

    name: str
    cells: Cells
    role: Role = None
    levels: tuple[str, ...] = ()  # in their order, if it is a category


def grid_of_columns(
    columns: Sequence[DeclaredColumn], name: str, notes: Sequence[str] = ()
) -> CellGrid:
    row_count = len(columns[0].cells) if columns else 0
    if not row_count:
        raise InputError(f"{name} has no rows of data.")
    if any(len(column.cells) != row_count for column in columns):
        raise InputError(f"{name} is damaged: its columns differ in length.")
    check_shape(row_count, len(columns), name)
    named = tuple(
        replace(
            heading,
            role=column.role or heading.role,
            nominal=bool(column.levels),
            levels=column.levels,
        )
        for heading, column in zip(headings([c.name for c in columns]), columns, strict=True)
    )
    lines = np.arange(1, row_count + 1, dtype=np.int32)
    cells = tuple(column.cells for column in columns)
    return CellGrid(name, named, cells, lines, ReadOptions("point"), tuple(notes))


def grid_of_rows(rows: Iterator[Batch], name: str, options: ReadOptions) -> CellGrid:
    """Guess the layout from the first rows, and then collect all of them."""
    sampled_batches: list[Batch] = []
    sample: list[Row] = []
    lines: list[int] = []
    size = 0
    for batch in rows:
        sampled_batches.append(batch)
        for row, line in zip(batch.rows(), batch.lines.tolist(), strict=True):
            if line >= (options.first_line or 0) and not _is_sample_full(sample, size) and any(row):
                padding = row.count("") if len(row) <= _SHEET_COLUMNS else 0
                check_shape(0, len(row) - padding, name)
                sample.append(row)
                lines.append(line)
                size += len(row)
        if _is_sample_full(sample, size):
            break
    layout = find_layout(sample, lines, options)
    if layout is None:
        after = f" from line {options.first_line} on" if options.first_line else ""
        sheet = f"Sheet {options.sheet} of " if options.sheet else ""
        raise InputError(f"{sheet}{name} is empty{after}.")
    if layout.split_numbers:
        raise InputError(
            f"The rows of {name} have more cells than its header has names, as if its numbers "
            "held commas. Put them in quotes, or save the file with semicolons."
        )
    if layout.mismatch:
        names, cells = layout.mismatch
        raise InputError(
            f"The header of {name}, in line {layout.header_line}, has {counted(names, 'name')}, "
            f"but the rows have {counted(cells, 'cell')}. Give each column one name, "
            "or delete that line."
        )
    used_options = replace(
        options,
        header=layout.header_line is not None,
        first_line=layout.header_line or layout.first_line,
    )
    grid = grid_of_layout(layout, chain(sampled_batches, rows), name, used_options)
    if options.header is None and options.first_line is None:
        _refuse_sideways_table(grid, layout, dict(zip(lines, sample, strict=True)))
    return grid


def grid_of_layout(
    layout: TableLayout, rows: Iterator[Batch], name: str, options: ReadOptions
) -> CellGrid:
    """Collect the rows of data into the columns of `layout`."""
    check_shape(0, len(layout.names) - layout.names.count(""), name)
    collector = RowCollector(layout, options.separator, name)
    collector.collect(rows)
    lines = collector.lines
    if not len(lines):
        raise InputError(f"{name} has no rows of data.")
    used = [j for j, cells in enumerate(collector.columns) if layout.names[j] or not cells.blank]
    if not used:
        raise InputError(f"The rows of {name} do not line up as columns.")
    span = slice(used[0], used[-1] + 1)
    check_shape(0, span.stop - span.start, name)
    ignored: dict[tuple[str, str], Sequence[int]] = {
        ("line above the table", "lines above the table"): layout.titles,
        ("row of units or types", "rows of units or types"): layout.units,
        **collector.ignored,
    }
    notes = tuple(
        f"Ignored {counted(len(where), *nouns)} ({at_lines(where)})."
        for nouns, where in ignored.items()
        if where
    )
    if layout.header and sum(kind_of(cell) is Kind.NUMBER for cell in layout.header) > 1:
        notes += (f"The numbers in line {layout.header_line} are taken as names of columns.",)
    named = tuple(
        replace(
            heading,
            role=layout.roles.get(j, heading.role),
            nominal=heading.nominal or j in layout.levels,
            levels=layout.levels.get(j, heading.levels),
        )
        for j, heading in enumerate(
            headings(layout.names[span], [row[span] for row in layout.unit_rows]), span.start
        )
    )
    columns = tuple(collector.columns[span])
    return CellGrid(name, named, columns, lines, options, notes, tuple(collector.ragged))


def _is_sample_full(sample: Sequence[Row], size: int) -> bool:
    return len(sample) >= 20 and size >= 4000


def _refuse_sideways_table(grid: CellGrid, layout: TableLayout, sample: dict[int, Row]) -> None:
    """Refuse a table that has a row for each feature, a row of classes, and a column per point."""
    width = len(grid.columns)
    if width <= _FEWEST_SIDEWAYS_POINTS or layout.numeric[0] or not all(layout.numeric[1:width]):
        return
    row_names = grid.columns[0].sample(200)
    if len(set(row_names)) < len(row_names):
        return  # the first column may hold the classes
    last_row = [column[len(grid.lines) - 1] for column in grid.columns]
    for line, row in (sample | {int(grid.lines[-1]): last_row}).items():
        title, *cells = (cell.strip() for cell in row[:width])
        values = set(cells)
        if len(cells) < width - 1 or "" in values or not 1 < len(values) <= len(cells) / 3:
            continue
        # Words are evidence enough in a wide table. Numbers need a title that says "class".
        are_words = all(kind_of(value) is Kind.TEXT for value in values) and not is_units(cells)
        titled_class = names_classes([title])
        if (are_words and (titled_class or width > len(grid.lines))) or (
            titled_class and all(map(str.isdecimal, values))
        ):
            raise InputError(
                f"{grid.name} seems to have a column for each point, with the classes in line "
                f"{line}. Transpose it, so that each point is a row."
            )
