"""The sheets of xlsx, xls and ods files, as rows of text."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import numpy as np
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Cancelled, Progress, part
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.raw.splitting import Batch
from pgm_explorer.tables.raw.workbooks.ods import CellRange, ods_merges
from pgm_explorer.tables.raw.workbooks.row_flags import find_row_flags
from pgm_explorer.tables.raw.workbooks.sizes import check_sizes, xml_blocks
from pgm_explorer.tables.table import at_lines

_BATCH_CELLS = 20_000


class Workbook:
    def __init__(self, data: bytes, name: str, progress: Progress) -> None:
        self._data, self._name = data, name
        with self._translating_errors():
            check_sizes(data, name, progress)
            self._book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(s.name for s in sheets if s.visible == SheetVisibleEnum.Visible)

    def batches(self, sheet: str, progress: Progress) -> Iterator[Batch]:
        with self._translating_errors():
            cells, merges = self._load(sheet, part(progress, 0, 0))
            if cells.end is None:
                return
            values, line = _fill_merged_cells(cells, merges), 1
            size = max(_BATCH_CELLS // cells.width, 100)
            while rows := [list(map(cell_text, row)) for row in islice(values, size)]:
                progress(min(line / (cells.end[0] + 1), 1))
                yield Batch.of(rows, range(line, line + len(rows)))
                line += len(rows)

    def check_sheet(self, sheet: str, lines: Integers | None, progress: Progress) -> list[str]:
        """Return notes on hidden rows and on formulas with no result, or refuse the sheet.

        `lines` are the rows of data, or None if none were found.
        """
        try:
            flags = find_row_flags(self._data, self._book.sheet_names.index(sheet), progress)
        except (LookupError, StopIteration, SyntaxError, struct.error):
            return []  # the values were read in spite of this fault, so it is no reason to refuse
        rows = np.unique(flags.uncalculated).astype(int)
        if lines is not None:
            rows = np.intersect1d(rows, lines)
        cause = f"formulas with no stored result ({at_lines(rows)})"
        advice = "Open it in a spreadsheet program and save it again, which calculates them."
        if len(rows) and (lines is None or flags.zeroed or 2 * len(rows) > len(lines)):
            raise InputError(f"{self._name} has {cause}. {advice}")
        notes = []
        if len(rows):
            notes.append(f"The workbook has {cause}, and those cells are blank. {advice}")
        if lines is not None and len(hidden := np.intersect1d(lines, flags.hidden).astype(int)):
            notes.append(
                f"Also read {counted(len(hidden), 'row')} that the sheet hides or filters out "
                f"({at_lines(hidden)}). To leave hidden rows out, copy the others to a new sheet."
            )
        return notes

    def _load(self, sheet: str, progress: Progress) -> tuple[CalamineSheet, list[CellRange]]:
        """Return a sheet's cells and the ranges that are merged."""
        try:
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=True)
        except MergedCellsNotSupported:  # in an ods file
            with ZipFile(BytesIO(self._data)) as archive:
                blocks = xml_blocks(archive, "content.xml", progress)
                merges = ods_merges(blocks, self._book.sheet_names.index(sheet))
            return self._book.get_sheet_by_name(sheet, load_merged_cells=False), merges
        return cells, cells.merged_cell_ranges

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (InputError, Cancelled, MemoryError, KeyboardInterrupt, GeneratorExit):
            raise
        except PasswordError as error:
            raise InputError(f"{self._name} is protected by a password.") from error
        except BaseException as error:  # a panic in the library is not an Exception
            raise InputError(f"{self._name} is damaged, or is not a workbook.") from error


def _fill_merged_cells(sheet: CalamineSheet, merges: list[CellRange]) -> Iterator[list[Any]]:
    """Yield the rows, and repeat a cell that is merged down several of them, such as a class."""
    left = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    for (top, column), (bottom, right) in merges:
        if column == right and 0 <= column - left < sheet.width:
            starting[top].append((column - left, bottom))
    running: list[tuple[int, int, object]] = []
    for i, row in enumerate(sheet.iter_rows()):
        cells: list[Any] = row
        running = [merge for merge in running if merge[1] >= i]
        for j, _, value in running:
            cells[j] = value
        running += [(j, bottom, cells[j]) for j, bottom in starting.get(i, ())]
        yield cells
