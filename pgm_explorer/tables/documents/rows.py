"""Splitting a table of documents into rows.

Prose is full of separators, stray quotes and lines that look like comments or titles, which the
reader of numbers would set aside. Here every line that is not blank ends up in a row.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.tables.documents.folders import refuse_packed_folder
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.raw.archives import unpacked
from pgm_explorer.tables.raw.decoding import (
    encoding_notes,
    read_bytes,
    text_encoding,
    text_pieces,
)
from pgm_explorer.tables.raw.formats.arff import is_arff
from pgm_explorer.tables.raw.grid import grid_of_bytes, refuse_other_formats
from pgm_explorer.tables.raw.signatures import is_binary_table
from pgm_explorer.tables.raw.sniffing import declared_separator, guess_dialect
from pgm_explorer.tables.raw.splitting import Row, split_documents

_SAMPLE = 300  # rows
_FASTTEXT = "__label__"


@dataclass(frozen=True, eq=False)
class DocumentRows:
    """The rows of a table, including any header. A row is short if its line lacks separators."""

    cells: list[Row]
    lines: list[int]  # where each row begins, counted from 1
    width: int
    notes: tuple[str, ...] = ()
    headed: bool = False  # the format itself says that the first row names the columns
    separator: str = ""  # of a text file


def read_rows(
    path: Path, options: ReadOptions, progress: Progress, *, one_column: bool = False
) -> DocumentRows:
    """Split a file into rows. A file with a single column is refused unless `one_column` is set."""
    data = read_bytes(path, part(progress, 0, 0.2))
    data, members, member, _ = unpacked(data, path.name, options.sheet, part(progress, 0.2, 0.2))
    notes: tuple[str, ...] = ()
    if len(members) > 1 and not options.sheet:
        refuse_packed_folder(members, path.name)
        notes = (f"Read {member}, one of {len(members)} files in the archive.",)
    options = replace(options, sheet=None) if members else options
    if is_binary_table(data) or options.sheet or is_arff(data[: 2**16].decode("latin-1")):
        table = _of_grid(data, path.name, options, part(progress, 0.2, 1), one_column)
        return replace(table, notes=notes + table.notes)
    encoding = options.encoding or text_encoding(data, path.name)
    text = "".join(text_pieces(data, encoding, path.name, part(progress, 0.2, 0.6)))
    refuse_other_formats(text, path.name)
    if not text.strip():
        raise InputError(f"{path.name} is empty.")
    notes += encoding_notes(encoding, options.encoding, texts=[text])
    if text.lstrip().startswith(_FASTTEXT):
        return _of_fasttext(text, notes)
    declared, text = declared_separator(text)
    separator = guess_dialect(text, declared, prose=True).separator
    progress(0.7)
    batch = split_documents(text, separator)
    del data, text
    pairs = zip(batch.lines.tolist(), batch.rows(), strict=True)
    numbered = [(n, row) for n, row in pairs if any(map(str.strip, row))]
    rows = [row for _, row in numbered]
    lines = [n for n, _ in numbered]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # Plain prose has commas too, but in fewer lines, and unevenly.
    if not widths or (2 * widths.total() + max(widths.values()) < 1.5 * len(rows) and not declared):
        if not one_column:
            raise _one_column(path.name)
        return DocumentRows([[rejoined(row, separator)] for row in rows], lines, 1, notes)
    if _has_row_numbers(rows):
        rows[0] = ["", *rows[0]]
    width = _width(rows)
    return DocumentRows(
        _rejoin_long_rows(rows, width, separator), lines, width, notes, separator=separator
    )


def rejoined(cells: Sequence[str], separator: str) -> str:
    """Put together a text that was cut at its separators."""
    glue = ", " if separator == "," else separator  # splitting dropped the space after a comma
    return glue.join(cells).rstrip(glue)


def _of_fasttext(text: str, notes: tuple[str, ...]) -> DocumentRows:
    """Read fastText's format, in which each line begins with its labels."""
    rows, lines, several = [["class", "text"]], [0], 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            start = re.match(rf"\s*(?:{_FASTTEXT}\S+[\s,]*)*", line)
            assert start
            labels = re.findall(rf"{_FASTTEXT}([^\s,]+)", start[0])
            several += len(labels) > 1
            rows.append([labels[0] if labels else "", line[start.end() :]])
            lines.append(number)
    if several:
        notes += (f"Took the first label of {counted(several, 'line')} with more than one.",)
    return DocumentRows(rows, lines, 2, notes, headed=True)


def _has_row_numbers(rows: Sequence[Row]) -> bool:
    """Tell whether the rows begin with numbers that have no name above them, as R writes them."""
    numbered = all(len(row) == len(rows[0]) + 1 and row[0].isdecimal() for row in rows[1:])
    return numbered and 1 < len(rows) - 1 == len({row[0] for row in rows[1:]}) and len(rows[0]) > 1


def _of_grid(
    data: bytes, name: str, options: ReadOptions, progress: Progress, one_column: bool
) -> DocumentRows:
    grid = grid_of_bytes(
        data, name, ReadOptions(None, options.encoding, options.sheet, header=False), progress
    )
    rows, lines = [list(row) for row in grid.rows()], grid.lines.tolist()
    if len(grid.columns) < 2 and not one_column:
        raise _one_column(name)
    if headed := any(heading.given for heading in grid.headings):
        rows, lines = [grid.names, *rows], [0, *lines]
    return DocumentRows(rows, lines, len(grid.columns), grid.notes, headed)


def _one_column(name: str) -> InputError:
    return InputError(
        f"{name} needs two columns, a text and a class, separated by a tab or a comma."
    )


def _width(rows: Sequence[Row]) -> int:
    """Count the columns from the narrow rows, since separators in a text only ever add cells."""
    widths = [len(row) for row in rows if len(row) > 1]
    usual, count = Counter(widths).most_common(1)[0]
    if widths[0] == usual and count > 0.9 * len(widths):
        return usual
    return min(widths[0], sorted(widths)[len(widths) // 10])


def _rejoin_long_rows(rows: list[Row], width: int, separator: str) -> list[Row]:
    """Put a long row's extra cells back into the column whose text they were cut from."""

    def fitted(row: Row, at: int) -> Row:
        stop = at + len(row) - width + 1
        return [*row[:at], rejoined(row[at:stop], separator), *row[stop:]]

    long = [row for row in rows if len(row) > width][:_SAMPLE]
    if not long:
        return rows
    even = [row for row in rows if len(row) == width][:_SAMPLE]

    def variety(at: int) -> int:
        """Measure the other columns, which have few and short values if `at` is the text."""
        columns = zip(*even, *(fitted(row, at) for row in long), strict=True)
        return sum(sum(map(len, set(cells))) for j, cells in enumerate(columns) if j != at)

    at = min(reversed(range(min(width, 50))), key=variety)
    return [fitted(row, at) if len(row) > width else row for row in rows]
