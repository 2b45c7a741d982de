"""From a file to text, whatever its encoding and line ends."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.reading import unreadable
from pgm_explorer.tables.options import MAX_BYTES
from pgm_explorer.tables.raw.archives import is_packed

# Small enough that no step on one piece keeps the interface thread waiting.
_PIECE = 2**17
_LONGEST_LINE = 2**24
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")

# With more candidates than these, chardet misreads small Western files.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}
_LEGACY |= {"gb18030": "GB 18030", "cp932": "Shift JIS"}
_IN_R = 'write.csv({}, "table.csv", row.names = FALSE)'
_OLD_STATA = [bytes([release, order, 1, 0]) for release in range(110, 116) for order in (1, 2)]
_FORMATS = {
    (b"%PDF-",): "a PDF document, not a table",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture, not a table",
    (b"7z\xbc\xaf", b"Rar!\x1a"): "compressed. Unpack it first",
    (b"RDX2\n", b"RDX3\n"): "a file of R objects. In R, run " + _IN_R.format('get(load("{}"))'),
    (b"X\n\0\0\0",): "an R object. In R, run " + _IN_R.format('readRDS("{}")'),
    (b"$FL2", b"$FL3"): "an SPSS file. Export it as CSV there, or in R run "
    + _IN_R.format('haven::read_sav("{}")'),
    (b"<stata_dta>", *_OLD_STATA): "a Stata file. Use export delimited there, or in R run "
    + _IN_R.format('haven::read_dta("{}")'),
    (b"PAR1\x15",): "a binary Parquet file. Save it as CSV",
}


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """The whole file, with every line end as a line feed, and its encoding."""
    data = read_bytes(path)
    encoding = encoding or guess_encoding(data)
    return "".join(text_pieces(data, encoding, path.name)), encoding


def read_bytes(path: Path, progress: Progress = unwatched) -> bytes:
    data = io.BytesIO()
    with _opened(path) as (file, size):
        while block := file.read(2**22):
            data.write(block)
            _check_size(data.tell(), path)  # a pipe has no size beforehand
            progress(data.tell() / max(size, data.tell()))
    return data.getvalue()


def check_start(path: Path, encoding: str | None = None) -> str | None:
    """The first lines, or None for a packed file. Refuses what is missing, too large or binary."""
    with _opened(path) as (file, _):
        head = file.read(_PIECE + 1)
    if head.startswith(WORKBOOK_SIGNATURES) or is_packed(head):
        return None
    return next(text_pieces(head, encoding or guess_encoding(head), path.name), "")


def guess_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=[*_UNICODE, *_LEGACY], max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    # chardet names none for what it takes for binary, such as a table that begins with "BMI".
    return "utf-8" if found in (None, "ascii", "utf-8-sig") else found


def encoding_notes(encoding: str, given: str | None, what: str = "The file") -> tuple[str, ...]:
    if given or encoding == "utf-8":
        return ()
    return (f"{what} was read as {_LEGACY.get(encoding, encoding.upper())}, not UTF-8.",)


def text_pieces(
    data: bytes, encoding: str, name: str, progress: Progress = unwatched
) -> Iterator[str]:
    """The text in runs of whole lines."""
    for signatures, what in _FORMATS.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {what.format(name)}.")
    decoder = io.IncrementalNewlineDecoder(_decoder(encoding), translate=True)
    rest = ""
    for start in range(0, len(data), _PIECE):
        progress(start / len(data))
        last = start + _PIECE >= len(data)
        try:
            text = decoder.decode(data[start : start + _PIECE])
        except UnicodeError as error:
            raise InputError(
                f"{name} is not valid {encoding} text. It is binary, or has another encoding."
            ) from error
        if last:
            text = text.rstrip("\x1a\0") or text  # padding, and the end mark of DOS
        if "\0" in text:
            raise InputError(f"{name} holds a zero byte, so it is binary or damaged.")
        # Files that were joined have a byte-order mark at each seam.
        text = rest + text.replace("\ufeff", "")
        end = len(text) if last else text.rfind("\n") + 1
        rest = text[end:]
        if len(rest) > _LONGEST_LINE:
            raise InputError(f"{name} has a line of over {_LONGEST_LINE // 2**20} MB.")
        if end:
            yield text[:end]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    try:
        size = path.stat().st_size
        _check_size(size, path)
        with path.open("rb") as file:
            yield file, size
    except OSError as error:
        raise unreadable(path, error) from error


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**9} GB.")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs such as zip, which do not give text
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding named {encoding}.") from error
