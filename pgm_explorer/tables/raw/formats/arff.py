"""Weka's ARFF format, which declares its columns above the data."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.sniffing import guess_dialect
from pgm_explorer.tables.raw.splitting import Batch, Dialect, Row, batches

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I | re.M)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.I | re.M)
_WEIGHT = re.compile(r"[,\s]\s*\{\s*[\d.eE+-]+\s*\}[ \t]*$", re.M)
_ESCAPES = {"n": "\n", "r": "\n", "t": "\t"}


def is_arff(text: str) -> bool:
    lines = (line.strip().lower() for line in text.split("\n"))
    first = next((line for line in lines if line and line[0] not in "%#"), "")
    return first.startswith(("@relation", "@attribute"))


def read_arff(pieces: Iterator[str], name: str) -> tuple[TableLayout, Iterator[Batch]]:
    header = ""
    for piece in pieces:
        if match := _DATA.search(piece):
            header += piece[: match.end()]
            start = piece[match.end() :] or next(pieces, "")
            break
        header += piece
    else:
        raise InputError(f"{name} has no @data line.")
    attributes = _ATTRIBUTE.findall(header)
    if not attributes:
        raise InputError(f"{name} has no @attribute lines.")
    names = tuple(_unquoted(name) for name, _ in attributes)
    kinds = [kind.lower() for _, kind in attributes]
    if any(kind.startswith("relational") for kind in kinds):
        raise InputError(f"{name} has a relational attribute, so it is not a flat table.")
    numeric = tuple(kind.startswith(("numeric", "real", "integer")) for kind in kinds)
    line = header.count("\n") + 1
    layout = TableLayout(
        names,
        numeric,
        line,
        header_line=1,
        nominal=tuple(j for j, kind in enumerate(kinds) if kind.startswith("{")),
        notes=("The weights in braces are ignored, so every row counts once.",)
        * bool(_WEIGHT.search(start)),
    )
    data = chain([start], pieces)
    if re.search(r"""['"{]|^[^%\n]+%""", start, re.MULTILINE):
        return layout, _parsed(data, [_zero(kind) for _, kind in attributes], line)
    dialect = guess_dialect(start)
    return layout, batches(data, Dialect(dialect.separator, "'", "\\"), line)


def _zero(kind: str) -> str:
    """What a sparse row leaves out is zero, or the first of the values listed."""
    return _cells(kind[1:].rstrip("} \t"))[0] if kind.startswith("{") else "0"


def _parsed(pieces: Iterable[str], zeros: Row, line: int) -> Iterator[Batch]:
    for piece in pieces:
        texts = piece.removesuffix("\n").split("\n")
        # A short sparse line stands for a whole row, so a piece may be many cells.
        step = max(100_000 // len(zeros), 1)
        for start in range(0, len(texts), step):
            rows = [
                _row(_WEIGHT.sub("", text).strip(), zeros) for text in texts[start : start + step]
            ]
            yield Batch.of(rows, range(line, line + len(rows)))
            line += len(rows)


def _row(text: str, zeros: Row) -> Row:
    if not text.startswith("{"):
        cells = _cells(text)
        if len(cells) < len(zeros) and text[:1] != "%":  # Weka parts cells at spaces too
            spaced = [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|[^\s,]+", text)]
            return spaced if len(spaced) == len(zeros) else cells
        return cells
    row = list(zeros)
    for index, value in re.findall(rf"[{{,]\s*(\d{{1,9}})\s+({_QUOTED}|[^,}}]+)", text):
        if int(index) < len(row):
            row[int(index)] = _unquoted(value.strip())
    return row


def _cells(text: str) -> Row:
    cells = []
    for cell, end in re.findall(rf"\s*({_QUOTED}|[^,\t%]*) *([,\t%]|$)", text):
        cells.append(_unquoted(cell.strip()))
        if end in ("%", ""):
            break
    return cells


def _unquoted(cell: str) -> str:
    if not re.fullmatch(_QUOTED, cell):
        return cell
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), cell[1:-1])
