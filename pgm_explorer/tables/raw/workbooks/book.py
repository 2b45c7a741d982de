"""The sheets of xlsx, xls and ods files, as rows of text."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled, Progress
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.raw.splitting import Batch
from pgm_explorer.tables.raw.workbooks.sizes import check_sizes

_BATCH_CELLS = 20_000


class Workbook:
    def __init__(self, data: bytes, name: str, progress: Progress) -> None:
        self._name = name
        with self._translating_errors():
            check_sizes(data, name, progress)
            self._book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(s.name for s in sheets if s.visible == SheetVisibleEnum.Visible)

    def batches(self, sheet: str, progress: Progress) -> Iterator[Batch]:
        with self._translating_errors():
            cells = self._book.get_sheet_by_name(sheet)
            if cells.end is None:
                return
            values, line = _fill_merged_cells(cells), 1
            size = max(_BATCH_CELLS // cells.width, 100)
            while rows := [list(map(cell_text, row)) for row in islice(values, size)]:
                progress(min(line / (cells.end[0] + 1), 1))
                yield Batch.of(rows, range(line, line + len(rows)))
                line += len(rows)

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


def _fill_merged_cells(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """The rows, with a cell that is merged down several of them, such as a class, in each."""
    left = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    for (top, column), (bottom, right) in getattr(sheet, "merged_cell_ranges", None) or ():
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
