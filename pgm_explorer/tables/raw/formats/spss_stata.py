"""SPSS's .sav and Stata's .dta files. Only the child process imports this module."""

from dataclasses import replace
from io import BytesIO
from typing import Any

import pyreadstat

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.options import (
    MAX_ROWS,
    MAX_SHEET_CELLS,
    ReadOptions,
    check_cells,
    check_shape,
)
from pgm_explorer.tables.raw.assembly import CellGrid, grid_of_columns
from pgm_explorer.tables.raw.formats.value_labels import ColumnCollector
from pgm_explorer.tables.raw.signatures import is_spss


def read_spss_or_stata(data: bytes, name: str, options: ReadOptions) -> CellGrid:
    """Read the table with its value labels. The values that it declares missing are blank."""
    _, header = _parse(data, name, options.encoding, metadataonly=True)
    row_count, width = header.number_rows or 0, header.number_columns or 1
    check_shape(row_count, width, name)
    check_cells(row_count * width, name)
    # Some programs leave the number of rows out of the header.
    row_limit = 0 if row_count > 0 else min(MAX_ROWS, MAX_SHEET_CELLS // width) + 1
    columns, metadata = _parse(data, name, options.encoding, row_limit=row_limit)
    check_cells(sum(map(len, columns.values())), name)

    collector = ColumnCollector(name)
    for title in list(columns):
        collector.add(title, list(columns.pop(title)), metadata.variable_value_labels.get(title))
    grid = grid_of_columns(collector.columns, name, collector.notes)
    encoding = options.encoding or (metadata.file_encoding or "utf-8").lower()
    return replace(grid, options=replace(grid.options, encoding=encoding))


def _parse(data: bytes, name: str, encoding: str | None, **settings: Any) -> tuple[Any, Any]:
    read: Any = pyreadstat.read_sav if is_spss(data) else pyreadstat.read_dta
    try:
        return read(BytesIO(data), output_format="dict", encoding=encoding, **settings)
    except (pyreadstat.ReadstatError, UnicodeError) as error:
        if not any(word in str(error) for word in ("encoding", "character set", "decode")):
            raise
        raise InputError(
            f"The text in {name} is not valid in {encoding or 'the encoding that it declares'}. "
            "The file is damaged, or needs another encoding."
        ) from error
