"""Splitting text into rows and cells."""

import importlib.util
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.tables.options import MAX_BYTES, SPACES, WIDE_SPACES

if TYPE_CHECKING:
    from _csv import Reader

Row = list[str]

# A quote that is still open after this many characters was never meant as one.
_LONGEST_CELL = 2**20
_INNER_QUOTE = re.compile(r'["\\]"')  # doubled, or escaped as R does
_QUOTED = re.compile(r'"[^"]*(?:(?:""|(?<=\\)")[^"]*)*"')


def _private_csv() -> ModuleType:
    """Load a second csv parser, so that raising its limit on cells affects no other code."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_BYTES)
    return module


_csv = _private_csv()


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None


@dataclass(frozen=True)
class PlainLines:
    """Lines in which every separator ends a cell."""

    text: str
    separator: str

    def cells(self) -> list[str]:
        return self.text.replace("\n", self.separator).split(self.separator)


@dataclass(frozen=True, eq=False)
class Batch:
    """Consecutive rows, with their cells in one list so that a column is a slice of it."""

    content: list[str] | PlainLines
    widths: Integers  # the number of cells in each row
    lines: Integers  # where each row begins, counted from 1

    @classmethod
    def of(cls, rows: list[Row], lines: Iterable[int]) -> "Batch":
        widths = np.fromiter(map(len, rows), int, len(rows))
        return cls(list(chain.from_iterable(rows)), widths, np.fromiter(lines, int, len(rows)))

    @cached_property
    def cells(self) -> list[str]:
        return self.content.cells() if isinstance(self.content, PlainLines) else self.content

    def rows(self, most: int | None = None) -> list[Row]:
        edges = accumulate(self.widths[:most].tolist(), initial=0)
        return [self.cells[start:stop] for start, stop in pairwise(edges)]


def batches(pieces: Iterable[str], dialect: Dialect, line: int = 1) -> Iterator[Batch]:
    """Split runs of whole lines into rows. The first line has the number `line`."""
    held = ""  # the start of a row whose quoted cell goes on in the next piece
    for piece, following in pairwise(chain(pieces, [None])):
        assert piece is not None
        text = (held + piece).removesuffix("\n")
        more = following is not None and len(held) < _LONGEST_CELL
        batch, unfinished = _split(text, dialect, line, more)
        line += text.count("\n") + 1 - len(unfinished)
        held = "".join(unfinished)
        yield batch


def split_documents(text: str, separator: str) -> Batch:
    """Split prose, in which quotes are plain characters unless all are used consistently."""
    lines = text.split("\n")
    if separator != "\t" or not _every_line_is_a_row(lines):
        reader = _reader((line + "\n" for line in lines), Dialect(separator))
        with suppress(_csv.Error):  # the quotes do not follow RFC 4180
            ends = [(row, reader.line_num) for row in reader]
            return Batch.of([row for row, _ in ends], [1, *(end + 1 for _, end in ends)])
    if separator != "\t":
        return next(batches([text], Dialect(separator)))
    rows = [line.split("\t") for line in lines]
    if all(_QUOTED.fullmatch(cell) for row in rows for cell in row if '"' in cell):
        rows = [[_INNER_QUOTE.sub('"', c[1:-1]) if '"' in c else c for c in row] for row in rows]
    return Batch.of(rows, range(1, len(rows) + 1))


def _every_line_is_a_row(lines: list[str]) -> bool:
    """Return whether no cell spans several lines, which would have fewer tabs than a row."""
    tabs = [line.count("\t") for line in lines if line.strip()]
    fewest = min(tabs, default=0)
    return fewest > 0 and (fewest == tabs[0] or tabs.count(fewest) > 0.9 * len(tabs))


def _split(text: str, dialect: Dialect, line: int, more: bool) -> tuple[Batch, list[str]]:
    if dialect.separator in (SPACES, WIDE_SPACES):
        rows = _spaced_rows(text, dialect)
        return Batch.of(rows, range(line, line + len(rows))), []
    if dialect.separator.isascii() and (bare := _without_quotes(text, dialect)) is not None:
        return _plain_batch(bare, dialect.separator, line), []
    return _quoted_batch(text, dialect, line, more)


def _without_quotes(text: str, dialect: Dialect) -> str | None:
    """Return the text without its quotes, or None if any of them is needed."""
    separator, quote = dialect.separator, dialect.quote
    if quote not in text:
        return text
    if dialect.escape and dialect.escape in text:
        return None
    codes = np.frombuffer(f"\n{text}\n".encode(errors="replace"), np.uint8)
    breaks = (codes == ord(separator)) | (codes == ord("\n"))
    quotes = np.flatnonzero(codes == ord(quote))
    opening, closing = quotes[::2], quotes[1::2]
    if len(quotes) % 2 or not (breaks[opening - 1].all() and breaks[closing + 1].all()):
        return None
    if np.logical_or.reduceat(breaks, quotes)[::2].any():
        return None
    return text.replace(quote, "")


def _plain_batch(text: str, separator: str, line: int) -> Batch:
    codes = np.frombuffer(f"{text}\n".encode(errors="replace"), np.uint8)
    breaks = codes[np.flatnonzero((codes == ord(separator)) | (codes == ord("\n")))]
    widths = np.diff(np.flatnonzero(breaks == ord("\n")), prepend=-1)
    return Batch(PlainLines(text, separator), widths, np.arange(line, line + len(widths)))


def _spaced_rows(text: str, dialect: Dialect) -> list[Row]:
    lines, quote = text.split("\n"), dialect.quote
    if dialect.separator == SPACES and quote not in text and text.isascii():
        return [line.split() for line in lines]
    bare = r"[^ \t]+" if dialect.separator == SPACES else r"[^ \t]+(?: [^ \t]+)*"
    cell = re.compile(rf"{quote}((?:\\.|{quote}{quote}|[^{quote}\\])*){quote}(?![^ \t])|({bare})")
    return [
        [
            plain or quoted.replace(quote * 2, quote).replace("\\" + quote, quote)
            for quoted, plain in cell.findall(line)
        ]
        for line in lines
    ]


def _quoted_batch(text: str, dialect: Dialect, line: int, more: bool) -> tuple[Batch, list[str]]:
    """Split quoted cells so that a stray quote spoils only its own line."""
    lines = [content + "\n" for content in text.split("\n")]
    rows: list[Row] = []
    starts: list[int] = []
    done = 0
    while done < len(lines):
        first = done
        reader = _reader(map(lines.__getitem__, range(first, len(lines))), dialect)
        try:
            for row in reader:
                stop = first + reader.line_num
                if stop - done > 1 and _are_rows(lines[done:stop], len(row), dialect.separator):
                    break
                rows.append(row)
                starts.append(done)
                done = stop
        except _csv.Error:
            stop = first + reader.line_num
            if more and stop == len(lines):
                break
            stop = max(stop - 1, done + 1)  # the line where it failed may begin a valid row
        rows += [_split_line(content, dialect) for content in lines[done:stop]]
        starts += range(done, stop)
        done = stop
    return Batch.of(rows, (line + start for start in starts)), lines[done:]


def _reader(lines: Iterable[str], dialect: Dialect, strict: bool = True) -> "Reader":
    return _csv.reader(
        lines,
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
        strict=strict,
    )


def _are_rows(lines: list[str], width: int, separator: str) -> bool:
    """Return whether the lines between two quotes are whole rows, and not one cell."""
    conclusive = width > 2 or (width == 2 and separator == "\t")  # prose has commas of its own
    return conclusive and all(line.count(separator) == width - 1 for line in lines)


def _split_line(line: str, dialect: Dialect) -> Row:
    line = line.removesuffix("\n")
    if "\\" + dialect.quote in line:  # as R's write.table escapes a quote
        dialect = Dialect(dialect.separator, dialect.quote, "\\")
    if line.replace("\\" + dialect.quote, "").count(dialect.quote) % 2:
        return [cell.strip(dialect.quote) for cell in line.split(dialect.separator)]
    return next(_reader([line], dialect, strict=False))
