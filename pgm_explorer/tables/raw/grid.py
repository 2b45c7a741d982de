"""Reading a file of any supported format as named columns of text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.options import GUESS, ReadOptions, find_sheet
from pgm_explorer.tables.raw import signatures
from pgm_explorer.tables.raw.archives import TABLE_ENDING, Unpacked, unpacked
from pgm_explorer.tables.raw.assembly import CellGrid, grid_of_layout, grid_of_rows
from pgm_explorer.tables.raw.decoding import encoding_notes, read_bytes, text_encoding, text_pieces
from pgm_explorer.tables.raw.formats.arff import is_arff, read_arff
from pgm_explorer.tables.raw.formats.array_files import read_array_file
from pgm_explorer.tables.raw.formats.libsvm import is_libsvm, read_libsvm
from pgm_explorer.tables.raw.sniffing import (
    declared_separator,
    guess_dialect,
    is_wrapped,
    unwrapped,
)
from pgm_explorer.tables.raw.splitting import Batch, batches

_MOST_MEMBERS_TRIED = 5
_OTHER_FORMATS = {
    r"<(!doctype html|html|table)": "a web page",
    r"<\?xml": "an XML document",
    r"\{\\rtf": "a rich text document",
    r'(\[\s*)?\{\s*"[^"\n]*"\s*:': "a JSON document",
}


def read_grid(path: Path, options: ReadOptions = GUESS, progress: Progress = unwatched) -> CellGrid:
    data = read_bytes(path, part(progress, 0, 0.05))
    return grid_of_bytes(data, path.name, options, part(progress, 0.05, 1))


def grid_of_bytes(
    data: bytes, name: str, options: ReadOptions = GUESS, progress: Progress = unwatched
) -> CellGrid:
    contents = unpacked(data, name, options.sheet, part(progress, 0, 0))
    if not contents.members:
        return _unpacked_grid(contents.data, name, options, progress)
    grid = _archive_grid(data, contents, name, options, progress)
    if not options.sheet:
        count = len(contents.members)
        grid = grid.with_notes(f"Read {grid.options.sheet}, one of {count} files in the archive.")
    return replace(grid, name=name, sheets=contents.members)


def refuse_other_formats(start: str, name: str) -> None:
    for pattern, description in _OTHER_FORMATS.items():
        if re.match(rf"\s*(?:{pattern})", start, re.IGNORECASE):
            raise InputError(f"{name} is {description}, not a table.")


def _archive_grid(
    data: bytes, contents: Unpacked, name: str, options: ReadOptions, progress: Progress
) -> CellGrid:
    """Read the first of the likeliest files that has features and classes, or else any table."""
    first_table: CellGrid | None = None
    refusals = []
    for member in (contents.member or "", *contents.alternatives)[:_MOST_MEMBERS_TRIED]:
        try:
            if member != contents.member:
                contents = unpacked(data, name, member, part(progress, 0, 0))
            title = f"{member} in {name}"
            grid = _unpacked_grid(contents.data, title, replace(options, sheet=None), progress)
        except InputError as error:
            # A fault in the table that was meant must not be hidden by reading another one.
            if first_table is None and TABLE_ENDING.search(member):
                raise
            refusals.append(error)
            continue
        grid = replace(grid, options=replace(grid.options, sheet=member))
        # A later file with only two columns is more likely a list of answers than the table.
        if len(grid.columns) > (2 if first_table else 1) and _may_have_classes(grid):
            return grid
        first_table = first_table or grid
    if first_table is None:
        raise refusals[0]
    return first_table


def _may_have_classes(grid: CellGrid) -> bool:
    """Return whether some column has a few values that repeat."""
    samples = (column.sample(400) for column in grid.columns)
    return any(1 < len(set(cells)) <= min(MAX_CLASSES, len(cells) / 2) for cells in samples)


def _unpacked_grid(data: bytes, name: str, options: ReadOptions, progress: Progress) -> CellGrid:
    if signatures.is_numpy(data):
        return read_array_file(data, name, progress)
    if signatures.is_workbook(data):
        return _workbook_grid(data, name, options, progress)
    if options.sheet and not signatures.is_r(data):
        raise InputError(f"{name} is not a workbook, so it has no sheet {options.sheet}.")
    if signatures.is_binary_table(data):
        from pgm_explorer.tables.raw.formats.child_process import read_in_child

        return read_in_child(data, name, options, progress)
    encoding = options.encoding or text_encoding(data, name)
    pieces = text_pieces(data, encoding, name, progress)
    grid = _text_grid(pieces, name, replace(options, encoding=encoding))
    texts = chain(grid.names, *(column.texts() for column in grid.columns))
    return grid.with_notes(*encoding_notes(encoding, options.encoding, texts=texts))


def _text_grid(pieces: Iterator[str], name: str, options: ReadOptions) -> CellGrid:
    start = ""
    for piece in pieces:
        start += piece
        if start.count("\n") > 20 or len(start) > 2**19:
            break
    refuse_other_formats(start, name)
    if is_arff(start):
        layout, rows = read_arff(chain([start], pieces), name)
        return grid_of_layout(layout, rows, name, ReadOptions(options.decimal, options.encoding))
    if is_libsvm(start):
        layout, rows = read_libsvm("".join([start, *pieces]), name)
        return grid_of_layout(layout, rows, name, ReadOptions("point", options.encoding))
    declared, start = declared_separator(start)
    if is_wrapped(start):
        start, pieces = unwrapped(start), map(unwrapped, pieces)
    dialect = guess_dialect(start, options.separator or declared)
    rows = batches(chain([start], pieces), dialect)
    return grid_of_rows(rows, name, replace(options, separator=dialect.separator))


def _workbook_grid(data: bytes, name: str, options: ReadOptions, progress: Progress) -> CellGrid:
    """Read the sheet that is asked for, or else the first that looks like data and not a cover."""
    from pgm_explorer.tables.raw.workbooks.book import Workbook

    book = Workbook(data, name, part(progress, 0, 0.3))
    candidates = book.visible or book.sheets
    if options.sheet:
        candidates = (find_sheet(book.sheets, options.sheet, name),)
    if not candidates:
        raise InputError(f"{name} has no sheets.")
    grids, refusals = [], []
    for sheet in candidates:
        sheet_options = replace(options, sheet=sheet, encoding=None, separator=None)
        rows = book.batches(sheet, part(progress, 0.3, 1))
        try:
            grids.append(_sheet_grid(rows, name, sheet_options))
        except InputError as error:
            refusals.append(error)
        if grids and all(_data_likeness(grids[-1])):
            break
    if not grids:
        book.check_sheet(candidates[0], None, part(progress, 1, 1))  # may refuse with the cause
        raise refusals[0]
    grid = replace(max(grids, key=_data_likeness), sheets=book.sheets)
    sheet = grid.options.sheet or candidates[0]
    grid = grid.with_notes(*book.check_sheet(sheet, grid.lines, part(progress, 1, 1)))
    if len(book.sheets) > 1 and not options.sheet:
        return grid.with_notes(f"Read the sheet {sheet}, one of {len(book.sheets)}.")
    return grid


def _sheet_grid(rows: Iterator[Batch], name: str, options: ReadOptions) -> CellGrid:
    first = next(rows, Batch.of([], []))
    rows = chain([first], rows)
    if len(first.widths) and first.widths.max() == 1:
        # A CSV file that a spreadsheet opened with the wrong separator is all in one column.
        grid = _text_grid(("\n".join(batch.cells) + "\n" for batch in rows), name, options)
        return replace(grid, options=replace(grid.options, separator=None))
    return grid_of_rows(rows, name, options)


def _data_likeness(grid: CellGrid) -> tuple[bool, bool, bool]:
    """Return whether there are several columns, several of numbers, and more than a few rows."""
    numeric = sum(
        2 * [*map(kind_of, cells)].count(Kind.NUMBER) > len(cells)
        for cells in (column.sample(20) for column in grid.columns)
    )
    return len(grid.columns) > 1, numeric > 1 and len(grid.columns) > 2, len(grid.lines) > 3
