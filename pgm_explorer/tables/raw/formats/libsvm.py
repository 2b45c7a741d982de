"""LIBSVM's sparse format: a class, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.options import check_cells, check_shape
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.splitting import Batch, Row

_CLASS = r"[+-]?[\d.]+(?:[eE][+-]?\d+)?"
_LINE = re.compile(
    rf"\s*(?P<classes>{_CLASS}(?:,{_CLASS})*)(?:\s+qid:\d+)?"
    r"(?:\s+\d{1,9}:(?:[-+\d.eE]+|(?i:[-+]?(?:nan|inf))))*\s*(?:#.*)?"
)
_ENTRY = re.compile(r"\s(\d{1,9}):(\S+)")
_CLOCK_TIME = re.compile(r"\d\d?:[0-5]\d(?:\.\d+)?")


def is_libsvm(start: str) -> bool:
    lines = [line for line in start.split("\n", 200)[:200] if line.strip() and line[0] != "#"]
    if not all(map(_LINE.fullmatch, lines[:20])):
        return False
    # A table of clock times, such as "1 12:30", or of scores, such as "1 3:2", looks much the same.
    rows = [_ENTRY.findall(line.partition("#")[0]) for line in lines if _LINE.fullmatch(line)]
    entries = [entry for row in rows for entry in row]
    if any(index in ("0", "1") for index, _ in entries) or any(len(row) > 2 for row in rows):
        return True
    indices = [[int(index) for index, _ in row] for row in rows]
    if any(row != sorted(set(row)) for row in indices):
        return False
    return any(
        not _CLOCK_TIME.fullmatch(f"{index}:{value}") and (len(row) > 1 or not value.isdecimal())
        for row in rows
        for index, value in row
    )


def read_libsvm(text: str, name: str) -> tuple[TableLayout, Iterator[Batch]]:
    lines = [line.partition("#")[0] for line in text.split("\n")]
    indices = {int(entry[1]) for line in lines for entry in _ENTRY.finditer(line)}
    first = min(*indices, 1)
    width = max(indices) - first + 1
    check_shape(len(lines) - 1, width + 1, name)
    check_cells(len(lines) * width, name)
    names = (*(f"x{first + j}" for j in range(width)), "class")
    layout = TableLayout(names, (True,) * len(names), 1, roles={width: "class"})
    return layout, _batches(lines, first, width, name)


def _batches(lines: list[str], first: int, width: int, name: str) -> Iterator[Batch]:
    def row(number: int) -> Row:
        line, cells = lines[number - 1], ["0"] * width
        if (match := _LINE.fullmatch(line)) is None:
            raise InputError(
                f"Line {number} of {name} is not a class followed by index:value pairs, "
                "as the other lines are."
            )
        if "," in match["classes"]:
            raise InputError(
                f"Line {number} of {name} has several classes ({match['classes'][:40]}). "
                "These models need exactly one class for each point."
            )
        entries = _ENTRY.findall(line)
        if len(dict(entries)) < len(entries):
            raise InputError(f"Line {number} of {name} gives the same feature twice.")
        for index, value in entries:
            cells[int(index) - first] = value
        return [*cells, match["classes"]]

    filled, step = [n for n, line in enumerate(lines, 1) if line.strip()], 50_000 // width + 1
    for start in range(0, len(filled), step):
        yield Batch.of([row(n) for n in filled[start : start + step]], filled[start : start + step])
