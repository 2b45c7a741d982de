"""Bounding what a workbook unpacks to, before the library that reads it allocates the memory."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.tables.options import MAX_BYTES, MAX_SHEET_CELLS
from pgm_explorer.tables.raw.workbooks.ods import ods_elements
from pgm_explorer.tables.raw.workbooks.xls import xls_cells

_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]*)(\d+)["']""")


def check_sizes(data: bytes, name: str, progress: Progress) -> None:
    cells = _zip_cells(data, name, progress) if data[:2] == b"PK" else xls_cells(data, progress)
    if cells > MAX_SHEET_CELLS:
        raise InputError(
            f"{name} has a sheet that spans more than the limit of {MAX_SHEET_CELLS:,} cells."
        )


def _zip_cells(data: bytes, name: str, progress: Progress) -> int:
    with ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
        paths = {member.filename for member in members}
        if "xl/workbook.bin" in paths:
            raise InputError(f"{name} is a binary workbook. Save it as xlsx or CSV.")
        if paths.isdisjoint({"xl/workbook.xml", "content.xml"}):
            raise InputError(f"{name} is a zip archive, not a workbook. Unpack it first.")
        total = sum(member.file_size for member in members)
        if total > MAX_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of {MAX_BYTES // 10**9} GB.")
        cells = done = 0
        for member in members:
            stage = part(progress, done / total, (done + member.file_size) / total)
            count = _ods_cells if member.filename == "content.xml" else _xlsx_cells
            cells = max(cells, count(xml_blocks(archive, member, stage)))
            done += member.file_size
        return cells


def xml_blocks(
    archive: ZipFile, member: ZipInfo | str, progress: Progress, end: bytes = b">"
) -> Iterator[bytes]:
    """Yield a member in blocks that stop after `end`, so that no tag is cut in two.

    Reading to the end also proves the member's declared size, by its checksum.
    """
    info = archive.getinfo(member) if isinstance(member, str) else member
    rest = b""
    with archive.open(info) as file:
        while block := file.read(2**17):
            progress(file.tell() / info.file_size)
            whole, separator, rest = (rest[-(2**20) :] + block).rpartition(end)
            yield whole + separator


def _xlsx_cells(blocks: Iterator[bytes]) -> int:
    height = width = 0
    for block in blocks:
        addresses = _ADDRESS.findall(block)
        for letters in {letters for letters, _ in addresses}:
            column = 0
            for letter in letters[:9].upper():
                column = 26 * column + letter - ord("A") + 1
            width = max(width, column)
        height = max([height, *(int(row[:18]) for letters, row in addresses if letters)])
    return height * width


def _ods_cells(blocks: Iterator[bytes]) -> int:
    """Count the cells of all sheets, which are read together, without the empty edges."""
    shapes: dict[int, tuple[int, int]] = {}
    for is_row, attributes, sheet, rows, column in ods_elements(blocks):
        if not is_row and (b"value" in attributes or b"formula" in attributes):
            _, width = shapes.get(sheet, (0, 0))
            shapes[sheet] = rows.stop - 1, max(width, column)
    return sum(height * width for height, width in shapes.values())
