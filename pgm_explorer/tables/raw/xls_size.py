"""The number of cells that an xls file unpacks to, from its records ([MS-CFB] and [MS-XLS])."""

from collections.abc import Iterator
from struct import unpack_from

import numpy as np
from python_calamine import PasswordError

from pgm_explorer.base.progress import Progress

_PASSWORD = 0x2F
_BOF, _EOF, _SHEET, _DIMENSIONS, _MUL_RK = 0x809, 0x0A, 0x85, 0x200, 0xBD
_CELLS = {0x06, _MUL_RK, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # each begins with row and column
_FIRST_RESERVED_SECTOR = 0xFFFFFFFA


def xls_cells(data: bytes, progress: Progress) -> int:
    """Of all sheets, which are read together, or of the largest that one claims to be."""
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


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes, int]]:
    """The type, body and end of each record of one substream, with any charts nested in it."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        at += 4 + size
        yield kind, stream[at - size : at], at
        depth += (kind == _BOF) - (kind == _EOF)
        if kind == _EOF and depth <= 0:
            return


def _workbook_stream(data: bytes) -> bytes:
    """A compound file stores each stream as a linked list of sectors."""
    shift, directory, cutoff, mini_table, extra = unpack_from("<30xH16xI4xII4xI", data)
    size = 2 ** min(shift, 12)
    sectors, index = data[size:], data[76:512]
    while extra < _FIRST_RESERVED_SECTOR and len(index) < len(data) // 64:
        index += sectors[extra * size : (extra + 1) * size - 4]
        (extra,) = unpack_from("<I", sectors, (extra + 1) * size - 4)
    places = np.frombuffer(index, "<u4").tolist()[: len(data) // size]
    table = b"".join(sectors[place * size : (place + 1) * size] for place in places)
    entries = _chain(sectors, table, size, directory)
    for name in ("Workbook", "Book"):
        for at in range(0, len(entries), 128):
            if entries[at : at + 64].lower().startswith(f"{name}\0".lower().encode("utf-16-le")):
                first, length = unpack_from("<II", entries, at + 116)
                if length >= cutoff:
                    return _chain(sectors, table, size, first)[:length]
                small = _chain(sectors, table, size, unpack_from("<I", entries, 116)[0])
                return _chain(small, _chain(sectors, table, size, mini_table), 64, first)[:length]
    return b""  # such as an encrypted xlsx file, which the library recognises


def _chain(sectors: bytes, table: bytes, size: int, at: int) -> bytes:
    parts: dict[int, bytes] = {}
    while at < _FIRST_RESERVED_SECTOR:
        if at in parts:
            raise ValueError("The sectors run in a circle.")
        parts[at] = sectors[at * size : (at + 1) * size]
        (at,) = unpack_from("<I", table, 4 * at)
    return b"".join(parts.values())
