"""Any text table or workbook as named columns of raw text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.options import GUESS, ReadOptions, check_shape, find_sheet
from pgm_explorer.tables.raw.archives import unpacked
from pgm_explorer.tables.raw.body import Body
from pgm_explorer.tables.raw.decoding import (
    WORKBOOK_SIGNATURES,
    encoding_notes,
    guess_encoding,
    read_bytes,
    text_pieces,
)
from pgm_explorer.tables.raw.formats.arff import is_arff, read_arff
from pgm_explorer.tables.raw.formats.arrays import holds_arrays, read_arrays
from pgm_explorer.tables.raw.formats.libsvm import is_libsvm, read_libsvm
from pgm_explorer.tables.raw.headings import Heading, headings
from pgm_explorer.tables.raw.layout import TableLayout, find_layout
from pgm_explorer.tables.raw.sniffing import (
    declared_separator,
    guess_dialect,
    is_wrapped,
    unwrapped,
)
from pgm_explorer.tables.raw.splitting import Batch, Row, batches
from pgm_explorer.tables.table import at_lines

_SHEET_COLUMNS = 16_384  # a spreadsheet may pad each row with empty cells up to here
_OTHER_FORMATS = {
    r"<(!doctype html|html|table)": "a web page",
    r"<\?xml": "an XML document",
    r"\{\\rtf": "a rich text document",
    r'(\[\s*)?\{\s*"[^"\n]*"\s*:': "a JSON document",
}


@dataclass(frozen=True, eq=False)
class CellGrid:
    """The rows of data only: no header, titles, comments or empty rows."""

    name: str
    headings: tuple[Heading, ...]
    columns: tuple[Cells, ...]  # each iterates over its cells, which are not trimmed
    lines: Integers  # (N,): where each row is in the file, counted from 1
    options: ReadOptions  # as it was read, with every guess filled in that applies
    notes: tuple[str, ...] = ()
    ragged: tuple[int, ...] = ()  # lines left blank because their cells do not match the columns
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """All different. A column without one is `column 3`."""
        return [heading.name for heading in self.headings]

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.columns, strict=True)


def read_grid(path: Path, options: ReadOptions = GUESS, progress: Progress = unwatched) -> CellGrid:
    data = read_bytes(path, part(progress, 0, 0.05))
    return grid_of_bytes(data, path.name, options, part(progress, 0.05, 1))


def grid_of_bytes(
    data: bytes, name: str, options: ReadOptions = GUESS, progress: Progress = unwatched
) -> CellGrid:
    data, members, member = unpacked(data, name, options.sheet, part(progress, 0, 0))
    if not members:
        return _unpacked_grid(data, name, options, progress)
    grid = _unpacked_grid(data, name, replace(options, sheet=None), progress)
    chosen = len(members) > 1 and not options.sheet
    notes = (f"Read {member}, the largest of {len(members)} files.",) * chosen + grid.notes
    return replace(grid, options=replace(grid.options, sheet=member), notes=notes, sheets=members)


def _unpacked_grid(data: bytes, name: str, options: ReadOptions, progress: Progress) -> CellGrid:
    if holds_arrays(data):
        return _build_grid(*read_arrays(data, name, progress), name, ReadOptions("point"))
    if data.startswith(WORKBOOK_SIGNATURES):
        return _workbook_grid(data, name, options, progress)
    if options.sheet:
        raise InputError(f"{name} is not a workbook, so it has no sheet {options.sheet}.")
    encoding = options.encoding or guess_encoding(data)
    pieces = text_pieces(data, encoding, name, progress)
    grid = _text_grid(pieces, name, replace(options, encoding=encoding))
    return replace(grid, notes=(*encoding_notes(encoding, options.encoding), *grid.notes))


def refuse_other_formats(start: str, name: str) -> None:
    for pattern, what in _OTHER_FORMATS.items():
        if re.match(rf"\s*(?:{pattern})", start, re.IGNORECASE):
            raise InputError(f"{name} is {what}, not a table.")


def _text_grid(pieces: Iterator[str], name: str, options: ReadOptions) -> CellGrid:
    start = ""
    for piece in pieces:
        start += piece
        if start.count("\n") > 20 or len(start) > 2**19:
            break
    refuse_other_formats(start, name)
    if is_arff(start):
        layout, rows = read_arff(chain([start], pieces), name)
        return _build_grid(layout, rows, name, ReadOptions(options.decimal, options.encoding))
    if is_libsvm(start):
        layout, rows = read_libsvm("".join([start, *pieces]), name)
        return _build_grid(layout, rows, name, ReadOptions("point", options.encoding))
    declared, start = declared_separator(start)
    if is_wrapped(start):
        start, pieces = unwrapped(start), map(unwrapped, pieces)
    dialect = guess_dialect(start, options.separator or declared)
    rows = batches(chain([start], pieces), dialect)
    return _grid_of_rows(rows, name, replace(options, separator=dialect.separator))


def _workbook_grid(data: bytes, name: str, options: ReadOptions, progress: Progress) -> CellGrid:
    """The sheet asked for, or else the first that looks like data and not like a cover."""
    from pgm_explorer.tables.raw.workbooks.book import Workbook

    book = Workbook(data, name, part(progress, 0, 0.3))
    grids, refusals = [], []
    for sheet in (
        [find_sheet(book.sheets, options.sheet, name)]
        if options.sheet
        else book.visible or book.sheets
    ):
        read = replace(options, sheet=sheet, encoding=None, separator=None)
        try:
            grids.append(_sheet_grid(book.batches(sheet, part(progress, 0.3, 1)), name, read))
        except InputError as error:
            refusals.append(error)
        if grids and _data_likeness(grids[-1]) == (True, True, True):
            break
    if not grids:
        raise refusals[0] if refusals else InputError(f"{name} has no sheets.")
    grid = replace(max(grids, key=_data_likeness), sheets=book.sheets)
    if len(book.sheets) > 1 and not options.sheet:
        note = f"Read the sheet {grid.options.sheet}, one of {len(book.sheets)}."
        return replace(grid, notes=(note, *grid.notes))
    return grid


def _sheet_grid(rows: Iterator[Batch], name: str, options: ReadOptions) -> CellGrid:
    first = next(rows, Batch.of([], []))
    rows = chain([first], rows)
    if len(first.widths) and first.widths.max() == 1:
        # A CSV file that a spreadsheet opened with the wrong separator is all in one column.
        grid = _text_grid(("\n".join(batch.cells) + "\n" for batch in rows), name, options)
        return replace(grid, options=replace(grid.options, separator=None))
    return _grid_of_rows(rows, name, options)


def _data_likeness(grid: CellGrid) -> tuple[bool, bool, bool]:
    numeric = sum(
        2 * [*map(kind_of, cells)].count(Kind.NUMBER) > len(cells)
        for cells in (column.sample(20) for column in grid.columns)
    )
    return len(grid.columns) > 1, numeric > 1 and len(grid.columns) > 2, len(grid.lines) > 3


def _grid_of_rows(rows: Iterator[Batch], name: str, options: ReadOptions) -> CellGrid:
    seen: list[Batch] = []
    sample: list[Row] = []
    lines: list[int] = []
    size = 0
    for batch in rows:
        seen.append(batch)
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
    options = replace(
        options,
        header=layout.header_line is not None,
        first_line=layout.header_line or layout.first_line,
    )
    return _build_grid(layout, chain(seen, rows), name, options)


def _is_sample_full(sample: Sequence[Row], size: int) -> bool:
    return len(sample) >= 20 and size >= 4000


def _build_grid(
    layout: TableLayout, rows: Iterator[Batch], name: str, options: ReadOptions
) -> CellGrid:
    check_shape(0, len(layout.names) - layout.names.count(""), name)
    body = Body(layout, options.separator, name)
    body.gather(rows)
    lines = body.lines
    if not len(lines):
        raise InputError(f"{name} has no rows of data.")
    used = [j for j, cells in enumerate(body.columns) if layout.names[j] or not cells.blank]
    if not used:
        raise InputError(f"The rows of {name} do not line up as columns.")
    span = slice(used[0], used[-1] + 1)
    check_shape(0, span.stop - span.start, name)
    ignored: dict[tuple[str, str], Sequence[int]] = {
        ("line above the table", "lines above the table"): layout.titles,
        ("row of units or types", "rows of units or types"): layout.units,
        **body.ignored,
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
            each,
            role="class" if j == layout.label else each.role,
            nominal=each.nominal or j in layout.nominal,
        )
        for j, each in enumerate(
            headings(layout.names[span], [row[span] for row in layout.unit_rows]), span.start
        )
    )
    return CellGrid(
        name,
        named,
        tuple(body.columns[span]),
        lines,
        options,
        layout.notes + notes,
        tuple(body.ragged),
    )
