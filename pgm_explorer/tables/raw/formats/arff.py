"""Weka's ARFF format and KEEL's variant of it, which declare their columns above the data."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import shortened
from pgm_explorer.tables.raw.headings import Role
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.sniffing import guess_dialect
from pgm_explorer.tables.raw.splitting import Batch, Dialect, Row, batches

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I | re.M)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.I | re.M)
_WEIGHT = re.compile(r"[,\s]\s*\{\s*([\d.eE+-]+)\s*\}\s*(?:%.*)?$")
_KEEL_LIST = re.compile(r"^[ \t]*@(input|output)s?[ \t]+(.*)", re.I | re.M)
# Quotes, braces and comments at the end of a line need the slower parser.
_NOT_PLAIN = re.compile(r"""['"{]|^[^%\n]+%""", re.M)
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
    levels = {
        j: tuple(_cells(kind[1:].rstrip("} \t")))
        for j, (_, kind) in enumerate(attributes)
        if kind.startswith("{")
    }
    line = header.count("\n") + 1
    layout = TableLayout(
        names,
        numeric,
        line,
        header_line=1,
        roles=_keel_roles(header, names),
        levels=levels,
    )
    # A sparse row leaves out zeros, and the first of the values listed.
    defaults = [levels[j][0] if j in levels else "0" for j in range(len(names))]
    return layout, _batches(chain([start], pieces), defaults, line, name)


def _keel_roles(header: str, names: tuple[str, ...]) -> dict[int, Role]:
    """Make the last of KEEL's @outputs the class, and exclude what its @inputs do not list."""
    lists = {keyword.lower(): _cells(rest.strip()) for keyword, rest in _KEEL_LIST.findall(header)}
    inputs = [j for j, name in enumerate(names) if name in lists.get("input", ())]
    outputs = [j for j, name in enumerate(names) if name in lists.get("output", ())]
    roles: dict[int, Role] = dict.fromkeys(outputs, "excluded")
    if inputs and outputs:
        roles = {j: "excluded" for j in range(len(names)) if j not in inputs}
    if outputs:
        roles[outputs[-1]] = "class"
    return roles


def _batches(pieces: Iterable[str], defaults: Row, line: int, name: str) -> Iterator[Batch]:
    dialect: Dialect | None = None
    for piece in filter(None, pieces):
        texts = piece.removesuffix("\n").split("\n")
        if not _NOT_PLAIN.search(piece):
            dialect = dialect or guess_dialect(piece)
            yield from batches([piece], dialect, line)
            line += len(texts)
            continue
        # A short sparse line stands for a whole row, so a piece may be many cells.
        step = max(100_000 // len(defaults), 1)
        for start in range(0, len(texts), step):
            rows = [
                _row(_without_weight(text.strip(), name), defaults, name)
                for text in texts[start : start + step]
            ]
            yield Batch.of(rows, range(line, line + len(rows)))
            line += len(rows)


def _without_weight(text: str, name: str) -> str:
    if text.startswith("%") or not (match := _WEIGHT.search(text)):
        return text
    if not re.fullmatch(r"1(\.0*)?", match[1]):
        raise InputError(
            f"{name} gives its rows weights, such as {{{shortened(match[1])}}}, and the models "
            "cannot use weights. Remove them to count each row once, or repeat the rows instead."
        )
    return text[: match.start()].rstrip()


def _row(text: str, defaults: Row, name: str) -> Row:
    if not text.startswith("{"):
        cells = _cells(text)
        if len(cells) < len(defaults) and text[:1] != "%":  # Weka also separates cells by spaces
            spaced = [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|[^\s,]+", text)]
            return spaced if len(spaced) == len(defaults) else cells
        return cells
    row = list(defaults)
    for index, value in re.findall(rf"[{{,]\s*(\d{{1,9}})\s+({_QUOTED}|[^,}}]+)", text):
        if int(index) >= len(row):
            raise InputError(
                f"{name} has a value for attribute {index}, but declares only {len(row)} "
                "attributes. Sparse rows count them from 0."
            )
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
