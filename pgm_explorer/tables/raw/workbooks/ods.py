"""The positions of the rows and cells in the XML of an ods file."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*)?>")
_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,18})""")
_ROWS_SPANNED = re.compile(rb"""number-rows-spanned=["'](\d{1,9})""")
_WIDE = re.compile(rb"""number-columns-spanned=["'](?!1["'])""")

CellRange = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners, from 0


class OdsElement(NamedTuple):
    """A row or a cell. One element may stand for several equal ones."""

    is_row: bool
    attributes: bytes
    sheet: int  # counted from 0
    rows: range  # counted from 1
    last_column: int  # counted from 1, or 0 for a row


def ods_elements(blocks: Iterable[bytes]) -> Iterator[OdsElement]:
    sheet, rows, column = -1, range(1, 1), 0
    for block in blocks:
        for tag, attributes in _TAG.findall(block):
            if tag == b"table":
                sheet, rows = sheet + 1, range(1, 1)
                continue
            repeats = int(match[1]) if (match := _REPEATS.search(attributes)) else 1
            if is_row := tag == b"table-row":
                rows, column = range(rows.stop, rows.stop + repeats), 0
            else:
                column += repeats
            yield OdsElement(is_row, attributes, sheet, rows, column)


def ods_merges(blocks: Iterable[bytes], sheet_index: int) -> list[CellRange]:
    """Return the cells that are merged down one column, which python-calamine does not report."""
    merges = []
    for _, attributes, sheet, rows, column in ods_elements(blocks):
        span = _ROWS_SPANNED.search(attributes) if sheet == sheet_index else None
        if span and not _WIDE.search(attributes):
            top = rows.start - 1
            merges.append(((top, column - 1), (top + int(span[1]) - 1, column - 1)))
    return merges
