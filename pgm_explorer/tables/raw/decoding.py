"""Reading a file as text, whatever its encoding and line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.reading import unreadable
from pgm_explorer.tables.options import ENCODING_ADVICE, MAX_BYTES
from pgm_explorer.tables.raw import signatures

# Small enough that no step on one piece keeps the interface thread waiting.
_PIECE = 2**17
_LONGEST_LINE = 2**24

# With more candidates than these, chardet misreads small Western files.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}
_LEGACY |= {"gb18030": "GB 18030", "cp932": "Shift JIS"}
_WORD = re.compile(r"[^\s\0,;|]{0,20}[^\0-\x7f][^\s\0,;|]{0,20}")  # that is not ASCII
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
_SAMPLE = 10_000  # runs of such bytes


def read_bytes(path: Path, progress: Progress = unwatched) -> bytes:
    data = io.BytesIO()
    with _opened(path) as (file, size):
        while block := file.read(2**22):
            data.write(block)
            _check_size(data.tell(), path)  # a pipe has no size beforehand
            progress(data.tell() / max(size, data.tell()))
    return data.getvalue()


def check_start(path: Path, encoding: str | None = None) -> str | None:
    """Return the first lines of a text file, or None for a binary format that can be read.

    Refuse a file that is missing, too large, or in any other binary format.
    """
    with _opened(path) as (file, _):
        head = file.read(_PIECE + 1)
    if (
        signatures.is_binary_table(head)
        or signatures.is_compressed(head)
        or signatures.is_tar(head)
    ):
        return None
    return next(text_pieces(head, encoding or guess_encoding(head), path.name), "")


def text_encoding(data: bytes, name: str) -> str:
    """Guess a text file's encoding, and refuse UTF-8 that has stray bytes."""
    encoding = guess_encoding(data)
    if encoding not in _LEGACY:
        return encoding
    # In another encoding, every accented word would be misspelt except those with a stray byte.
    runs = [match[0] for match in islice(_NON_ASCII.finditer(data), _SAMPLE)]
    valid = sum(run.decode(errors="ignore").encode() == run for run in runs)
    # Some Chinese and Japanese words are valid UTF-8 by chance, but Western ones hardly ever are.
    if valid > len(runs) * (0.5 if encoding == "cp1252" else 0.9):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            line = len(data[: error.start + 1].splitlines())
            raise InputError(
                f"{name} is mostly UTF-8, but line {line:,} has a character in another encoding. "
                "Type that character again, and save the file as UTF-8."
            ) from error
    return encoding


def guess_encoding(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:  # UTF-16 has zero bytes
        return "utf-8"
    import chardet

    encoding = chardet.detect(
        data, include_encodings=[*_UNICODE, *_LEGACY], max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    # chardet gives None for what it takes for binary.
    return "utf-8" if encoding in (None, "ascii", "utf-8-sig") else encoding


def encoding_notes(
    encoding: str, given: str | None, what: str = "The file", *, texts: Iterable[str] = ()
) -> tuple[str, ...]:
    """Name a guessed encoding, and quote a word of `texts` by which the user can check it."""
    if given or encoding == "utf-8":
        return ()
    note = f"{what} was read as {_LEGACY.get(encoding, encoding.upper())}, not UTF-8"
    if encoding not in _LEGACY:
        return (f"{note}.",)
    matches = (_WORD.search(text) for text in texts if not text.isascii())
    if match := next(matches, None):
        note += f", which gives “{isolated(match[0].strip())}”"
    return (f"{note}. {ENCODING_ADVICE}",)


def text_pieces(
    data: bytes, encoding: str, name: str, progress: Progress = unwatched
) -> Iterator[str]:
    """Yield the text in runs of whole lines."""
    signatures.refuse_unreadable_formats(data, name)
    check_encoding(encoding)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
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


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)  # this also refuses codecs such as zip, which do not give text
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding named {encoding}.") from error
