"""From a file to text, whatever its encoding and line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.options import MAX_BYTES

# Small enough that no step on one piece keeps the interface thread waiting.
_PIECE = 2**17
_LONGEST_LINE = 2**24
_WESTERN = "cp1252"
WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")  # how they begin

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # begins with UTF-16's mark, so it comes first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAVE = "Save it as CSV"
_FORMATS = {
    (b"%PDF-",): "a PDF document, not a table",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture, not a table",
    (b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"): "compressed. Unpack it first",
    (b"$FL2", b"$FL3"): f"a binary SPSS file. {_SAVE}",
    (b"<stata_dta>",): f"a binary Stata file. {_SAVE}",
    (b"MATLAB 5", b"MATLAB 7"): f"a binary MATLAB file. {_SAVE}",
    (b"PAR1\x15",): f"a binary Parquet file. {_SAVE}",
    (b"\x93NUMPY",): f"a binary NumPy file. {_SAVE}",
}
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


def read_text(path: Path, encoding: str | None = None) -> str:
    """The whole file, with every line end as a line feed."""
    data = read_bytes(path)
    return "".join(_pieces(data, encoding, path.name))


def read_bytes(path: Path, progress: Progress = unwatched) -> bytes:
    data = io.BytesIO()
    with _opened(path) as (file, size):
        while block := file.read(2**22):
            data.write(block)
            _check_size(data.tell(), path)  # a pipe has no size beforehand
            progress(data.tell() / max(size, data.tell()))
    return data.getvalue()


def check_start(path: Path, encoding: str | None = None) -> str | None:
    """The first lines, or None for a workbook. Refuses what is missing, too large or binary."""
    with _opened(path) as (file, _):
        head = file.read(_PIECE + 1)
    return None if head.startswith(WORKBOOKS) else next(_pieces(head, encoding, path.name), "")


def encoding_notes(encoding: str, given: str | None) -> tuple[str, ...]:
    guessed = encoding == _WESTERN and not given
    return ("The file is not UTF-8, so it was read as Windows-1252.",) * guessed


def guess_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    # One stray byte, or a file cut short, must not spoil every other accent.
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    valid = invalid = 0
    for start in range(0, len(data), _PIECE):
        text = decoder.decode(data[start : start + _PIECE], start + _PIECE >= len(data))
        if not text.isascii():
            faults = text.count("\ufffd")
            invalid += faults
            valid += len(text) - len(text.encode("ascii", "ignore")) - faults
        if valid + invalid > 1000:
            break
    return "utf-8" if valid >= invalid else _WESTERN


def text_pieces(
    data: bytes, encoding: str, name: str, progress: Progress = unwatched, *, strict: bool = False
) -> Iterator[str]:
    """The text in runs of whole lines. Unless `strict`, a stray byte in UTF-8 is forgiven."""
    for signatures, what in _FORMATS.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {what}.")
    decoder = io.IncrementalNewlineDecoder(_decoder(encoding, strict), translate=True)
    rest = ""
    for start in range(0, len(data), _PIECE):
        progress(start / len(data))
        last = start + _PIECE >= len(data)
        try:
            text = decoder.decode(data[start : start + _PIECE], last)
        except UnicodeError as error:
            raise InputError(f"{name} is not valid {encoding} text.") from error
        if last:
            text = text.rstrip("\x1a\0") or text  # padding, and the end mark of DOS
        if not start and len(_CONTROLS.findall(text)) > 2 + len(text) / 100:
            raise InputError(f"{name} is a binary file, not text.")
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


def _pieces(data: bytes, encoding: str | None, name: str) -> Iterator[str]:
    return text_pieces(data, encoding or guess_encoding(data), name, strict=bool(encoding))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    try:
        size = path.stat().st_size
        _check_size(size, path)
        with path.open("rb") as file:
            yield file, size
    except OSError as error:
        reason = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise InputError(f"Cannot read {path.name or path}: {reason}.") from error


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**9} GB.")


def _decoder(encoding: str, strict: bool) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs such as zip, which do not give text
        codec = codecs.lookup(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding named {encoding}.") from error
    return codec.incrementaldecoder(
        "western" if not strict and encoding in ("utf-8", _WESTERN) else "strict"
    )


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(_WESTERN, "replace"), error.end


codecs.register_error("western", _as_western)
