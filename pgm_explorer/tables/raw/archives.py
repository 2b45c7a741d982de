"""Taking a table out of a compressed file."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable
from io import BufferedIOBase, BytesIO
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.options import MAX_BYTES, find_sheet

_STREAMS: dict[bytes, Callable[[BytesIO], BufferedIOBase]] = {
    b"\x1f\x8b": lambda stream: gzip.GzipFile(fileobj=stream),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_NOT_DATA = re.compile(
    r"__MACOSX/.*|(.*/)?(\.[^/]*|index|readme[^/]*|licen[cs]e[^/]*|[^/]*\.(names|md|pdf|html?))",
    re.IGNORECASE,
)


class Unpacked(NamedTuple):
    data: bytes
    members: tuple[str, ...] = ()  # of a zip file, which stand in for a workbook's sheets
    member: str | None = None  # the one that `data` is


def is_packed(data: bytes) -> bool:
    """Whether the bytes begin as a compressed stream or a zip file does."""
    return data.startswith((b"\x1f\x8b", b"\xfd7zXZ", b"PK\x03\x04")) or data[4:10] == b"1AY&SY"


def unpacked(data: bytes, name: str, wanted: str | None, progress: Progress) -> Unpacked:
    """Other files come back as they are, and so do the zip files that are workbooks or arrays.

    Of several files in a zip, it takes the one `wanted` by name or number, or else the largest.
    """
    if not is_packed(data):
        return Unpacked(data)
    try:
        for signature, opened in _STREAMS.items():
            if data.startswith(signature):
                return Unpacked(_bounded(opened(BytesIO(data)), name, progress))
        with ZipFile(BytesIO(data)) as archive:
            names = archive.namelist()
            if _WORKBOOK_PARTS & {*names} or all(each.endswith(".npy") for each in names):
                return Unpacked(data)
            files = [each for each in archive.infolist() if not each.is_dir()]
            files = [each for each in files if not _NOT_DATA.fullmatch(each.filename)]
            members = tuple(each.filename for each in files)
            if not members:
                raise InputError(f"{name} holds no table.")
            largest = max(files, key=lambda each: each.file_size).filename
            member = find_sheet(members, wanted, name) if wanted else largest
            with archive.open(member) as stream:
                return Unpacked(_bounded(stream, name, progress), members, member)
    except (OSError, EOFError, RuntimeError, BadZipFile, lzma.LZMAError, zlib.error) as error:
        raise InputError(
            f"{name} is damaged or has a password, so it cannot be unpacked."
        ) from error


def _bounded(stream: BufferedIOBase | IO[bytes], name: str, progress: Progress) -> bytes:
    data = BytesIO()
    while block := stream.read(2**22):
        progress(data.tell() / MAX_BYTES)
        if data.write(block) and data.tell() > MAX_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of {MAX_BYTES // 10**9} GB.")
    return data.getvalue()
