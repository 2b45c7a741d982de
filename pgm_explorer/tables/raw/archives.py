"""Taking a table out of a compressed file or an archive."""

import bz2
import gzip
import lzma
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.options import MAX_BYTES, find_sheet
from pgm_explorer.tables.raw.formats.set_names import training_ranks
from pgm_explorer.tables.raw.signatures import is_compressed, is_tar, is_zip

_DECOMPRESSORS: dict[bytes, Callable[[BytesIO], BufferedIOBase]] = {
    b"\x1f\x8b": lambda stream: gzip.GzipFile(fileobj=stream),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
_MOST_LAYERS = 4  # as in a compressed file in a zip in a compressed tar
WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_NOT_DATA = re.compile(
    r"__MACOSX/.*|(.*/)?(\.[^/]*|index|readme[^/]*|licen[cs]e[^/]*|[^/]*\.("
    r"names|info|md|pdf|html?|docx?|odt|rtf|pptx?|tex|bib|log|json|xml|ya?ml"
    r"|png|jpe?g|gif|bmp|tiff?|svg|eps|fig|mp[34]|wav|py|ipynb|r|rmd|m|do|sps|sas|exe|dll|jar|db"
    r"))",
    re.IGNORECASE,
)
_DOCUMENTATION = re.compile(r"code_?book|dictionary|description|metadata|notes", re.IGNORECASE)
TABLE_ENDING = re.compile(
    r"\.(csv|tsv|tab|data?|arff|xls[xm]?|ods|mat|np[yz]|(lib)?svm|rda|rdata|rds|z?sav|dta)"
    r"(\.(gz|bz2|xz|zip))?$",
    re.IGNORECASE,
)

ARCHIVE_ERRORS = (
    BadZipFile,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zlib.error,
)


class Unpacked(NamedTuple):
    data: bytes
    members: tuple[str, ...] = ()  # the files of an archive, which are chosen as sheets are
    member: str | None = None  # the one that `data` came from
    alternatives: tuple[str, ...] = ()  # the next likeliest, if it was guessed


def unpacked(data: bytes, name: str, wanted: str | None, progress: Progress) -> Unpacked:
    """Remove every layer of packing. Workbooks and NumPy's zip files are returned as they are.

    From an archive of several files, take the one that `wanted` names or numbers, or else the
    likeliest by its name and size. An archive of one file is like a compressed file, so that
    `wanted` may name a sheet of the workbook in it.
    """
    result = Unpacked(data)
    with _translating_errors(name):
        for _ in range(_MOST_LAYERS):
            if is_compressed(result.data):
                result = result._replace(data=_decompressed(result.data, name, progress))
            elif inner := _member(result.data, name, None if result.member else wanted, progress):
                is_choice = len(inner.members) > 1 or inner.member == wanted
                result = (
                    inner if is_choice and not result.member else result._replace(data=inner.data)
                )
            else:
                return result
    raise InputError(f"{name} is packed too many times over. Unpack it first.")


def _decompressed(data: bytes, name: str, progress: Progress) -> bytes:
    for signature, decompressor in _DECOMPRESSORS.items():
        if data.startswith(signature):
            return _read_within_limit(decompressor(BytesIO(data)), name, progress)
    raise OSError("The header is not valid.")


def _member(data: bytes, name: str, wanted: str | None, progress: Progress) -> Unpacked | None:
    """Read one file of an archive. Return None if the bytes are not an archive of files."""
    if is_tar(data):
        with tarfile.open(fileobj=BytesIO(data), mode="r:", errors="replace") as tar:
            sizes = {entry.name: entry.size for entry in tar if entry.isfile()}
            members, (member, *others) = _choose_member(sizes, name, wanted)
            stream = tar.extractfile(member) or BytesIO()
            return Unpacked(
                _read_within_limit(stream, name, progress), members, member, tuple(others)
            )
    if not is_zip(data):
        return None
    with ZipFile(BytesIO(data)) as archive:
        paths = archive.namelist()
        if WORKBOOK_PARTS & {*paths} or all(path.endswith(".npy") for path in paths):
            return None
        files = [entry for entry in archive.infolist() if entry.filename[-1:] not in ("", "/")]
        sizes = {entry.filename: entry.file_size for entry in files}
        members, (member, *others) = _choose_member(sizes, name, wanted)
        with archive.open(member) as stream:
            return Unpacked(
                _read_within_limit(stream, name, progress), members, member, tuple(others)
            )


def _choose_member(
    sizes: Mapping[str, int], name: str, wanted: str | None
) -> tuple[tuple[str, ...], list[str]]:
    """Return the files that could be tables, and those to try, with the likeliest first."""
    members = [path for path in sizes if not _NOT_DATA.fullmatch(path.removeprefix("./"))]
    if not members:
        raise InputError(f"{name} holds no table.")
    ranks = training_ranks(members)
    ranked = sorted(
        members,
        key=lambda path: (
            not _DOCUMENTATION.search(path),
            ranks[path],
            bool(TABLE_ENDING.search(path)),
            sizes[path],
        ),
        reverse=True,
    )
    if wanted and len(members) > 1:
        return tuple(members), [find_sheet(members, wanted, name)]
    return tuple(members), ranked


def _read_within_limit(stream: BufferedIOBase | IO[bytes], name: str, progress: Progress) -> bytes:
    data = BytesIO()
    while block := stream.read(2**22):
        progress(data.tell() / MAX_BYTES)
        data.write(block)
        if data.tell() > MAX_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of {MAX_BYTES // 10**9} GB.")
    return data.getvalue()


@contextmanager
def _translating_errors(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UnicodeError as error:
        raise InputError(
            f"{name} holds a file whose name is not valid text. Unpack it, and open the table."
        ) from error
    except NotImplementedError as error:
        raise InputError(
            f"{name} is packed by a method that cannot be read here. Unpack it first."
        ) from error
    except ARCHIVE_ERRORS as error:
        raise InputError(
            f"{name} is damaged or has a password, so it cannot be unpacked."
        ) from error
