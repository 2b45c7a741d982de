"""The size and the hidden rows of an xls file's sheets, from its records ([MS-XLS])."""

from collections.abc import Iterator
from io import BytesIO
from struct import unpack_from

from olefile import OleFileIO
from python_calamine import PasswordError

from pgm_explorer.base.progress import Progress

_PASSWORD, _ROW = 0x2F, 0x208
_HIDDEN = 0x20  # among the flags of a row
_BOF, _EOF, _SHEET, _DIMENSIONS, _MUL_RK = 0x809, 0x0A, 0x85, 0x200, 0xBD
_CELLS = {0x06, _MUL_RK, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # each begins with row and column


def xls_cells(data: bytes, progress: Progress) -> int:
    """Count the cells of all sheets, which are read together, or the most that one claims."""
    stream = _workbook_stream(data)
    workbook = list(_records(stream, 0))
    if any(kind == _PASSWORD for kind, _, _ in workbook):
        raise PasswordError  # the records that follow are encrypted
    starts = [unpack_from("<I", body)[0] for kind, body, _ in workbook if kind == _SHEET]
    total = claimed = end = 0
    for start in sorted(starts):
        progress(start / max(len(stream), start))
        if start < end:
            raise ValueError("Two sheets overlap.")
        height = width = 0
        for kind, body, end in _records(stream, start):  # noqa: B007 - the last `end` is used
            if kind in _CELLS:
                row, column = unpack_from("<HH", body)
                more = len(body) // 6 - 2 if kind == _MUL_RK else 0
                height, width = max(height, row + 1), max(width, column + more + 1)
            elif kind == _DIMENSIONS:
                top, bottom, _, right = unpack_from("<IIHH" if len(body) > 12 else "<4H", body)
                claimed = max(claimed, (bottom - top) % 2**32 * right)
        total += height * width
    return max(total, claimed)


def xls_hidden_rows(data: bytes, sheet_index: int) -> list[int]:
    """Return the numbers of a sheet's hidden rows, counted from 1."""
    stream = _workbook_stream(data)
    sheets = [body for kind, body, _ in _records(stream, 0) if kind == _SHEET]
    start = unpack_from("<I", sheets[sheet_index])[0]
    rows = (
        unpack_from("<H10xB", body) for kind, body, _ in _records(stream, start) if kind == _ROW
    )
    return [row + 1 for row, flags in rows if flags & _HIDDEN]


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes, int]]:
    """Yield the type, body and end of each record of a substream and of the charts in it."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        at += 4 + size
        yield kind, stream[at - size : at], at
        depth += (kind == _BOF) - (kind == _EOF)
        if kind == _EOF and depth <= 0:
            return


def _workbook_stream(data: bytes) -> bytes:
    """Return the records, or nothing for an encrypted xlsx file, which is a compound file too."""
    with OleFileIO(BytesIO(data)) as file:
        name = next(filter(file.exists, ("Workbook", "Book")), None)
        if name and file.get_size(name) > len(data):
            raise ValueError("The stream is longer than the file.")
        return bytes(file.openstream(name).read()) if name else b""
