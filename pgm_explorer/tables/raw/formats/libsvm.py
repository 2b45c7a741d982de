"""LIBSVM's sparse format: a class, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.options import check_cells, check_shape
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.splitting import Batch, Row

_LINE = re.compile(r"\s*[+-]?[\d.]+(\s+qid:\d+)?(\s+\d{1,9}:[-+\d.eE]+)*\s*(#.*)?")
_ENTRY = re.compile(r"\s(\d{1,9}):(\S+)")


def is_libsvm(start: str) -> bool:
    lines = [line for line in start.split("\n")[:20] if line.strip() and line[0] != "#"]
    # In a table of clock times, such as "1 12:30", no line would begin at the first feature.
    return all(map(_LINE.fullmatch, lines)) and any(
        re.search(r"\s[01]:", line) or line.count(":") > 2 for line in lines
    )


def read_libsvm(text: str, name: str) -> tuple[TableLayout, Iterator[Batch]]:
    lines = [line.partition("#")[0] for line in text.split("\n")]
    indices = {int(entry[1]) for line in lines for entry in _ENTRY.finditer(line)}
    first = min(*indices, 1)
    width = max(indices) - first + 1
    check_shape(len(lines) - 1, width + 1, name)
    check_cells(len(lines) * width, name)
    names = (*(f"x{first + j}" for j in range(width)), "class")
    return TableLayout(names, (True,) * len(names), 1, label=width), _batches(
        lines, first, width, name
    )


def _batches(lines: list[str], first: int, width: int, name: str) -> Iterator[Batch]:
    def row(number: int) -> Row:
        line, cells = lines[number - 1], ["0"] * width
        if not _LINE.fullmatch(line):
            raise InputError(f"Line {number} of {name} is not in LIBSVM's form, as the others are.")
        for index, value in _ENTRY.findall(line):
            cells[int(index) - first] = value
        return [*cells, line.split(maxsplit=1)[0]]

    filled, step = [n for n, line in enumerate(lines, 1) if line.strip()], 50_000 // width + 1
    for start in range(0, len(filled), step):
        yield Batch.of([row(n) for n in filled[start : start + step]], filled[start : start + step])
