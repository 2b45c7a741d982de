"""Reading the regular part of a large table with pandas' compiled parser.

Lines are regular when each has one cell for each column, and none needs quotes or could be a
comment or a header. The parser only saves time: a column that it cannot read as plain numbers or
as a few names is later read from its text, as in any other table.
"""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.tables.cell_values import is_missing
from pgm_explorer.tables.cells import NUL, Cells, DeferredRun
from pgm_explorer.tables.raw.splitting import PlainLines

# With fewer characters than this, importing pandas would take more time than it saves.
LARGE_TABLE = 24_000_000
_BLOCK_PIECES = 16
_FEW_NAMES = 64
_SIGNS = ".,%"  # the characters that the readers of numbers search a column for
_PLAIN_NUMBER = re.compile(r" *[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)? *")

_Parts = list[tuple[DeferredRun, slice]]  # each run of a column, and its rows in the block


@dataclass(frozen=True)
class _Names:
    """A column with a few different cells, which may also be numbers."""

    def store(self, series: Any, parts: _Parts) -> bool:
        """Give each run its spellings and codes, or return False if there are too many."""
        codes, distinct = series.factorize()
        if len(distinct) > _FEW_NAMES:
            return False
        spellings, numbers = list(distinct), None
        if all(map(_PLAIN_NUMBER.fullmatch, filter(None, spellings))):
            numbers = np.array([float(spelling or "nan") for spelling in spellings])[codes]
        absent = "".join(set(_SIGNS) - set("".join(spellings)))
        for run, span in parts:
            run.spellings, run.codes, run.absent = spellings, codes[span].astype(np.int8), absent
            run.numbers = None if numbers is None else numbers[span]
        return True


@dataclass(frozen=True)
class _Numbers:
    """A column of plain numbers."""

    gaps: list[str]  # its words for a missing number

    def store(self, series: Any, parts: _Parts) -> bool:
        """Give each run its numbers, or return False if some cell is neither a number nor a gap."""
        if series.dtype.kind not in "if":
            return False
        numbers: Floats = series.to_numpy(float)
        absent = _SIGNS if series.dtype.kind == "i" else _SIGNS.replace(".", "")
        for run, span in parts:
            run.numbers, run.absent = numbers[span], absent
        return True


class _Piece:
    """Regular lines, which are cut into columns when the text of a column is first needed."""

    def __init__(self, lines: PlainLines, width: int) -> None:
        self._content: PlainLines | list[str] = lines
        self._width = width

    def column(self, j: int) -> str:
        return self.cut()[j]

    def cut(self) -> list[str]:
        content, width = self._content, self._width
        if isinstance(content, PlainLines):
            cells = content.cells()
            self._content = content = [NUL.join(cells[i::width]) for i in range(width)]
        return content


class _Waiting(NamedTuple):
    lines: PlainLines
    rows: int
    piece: _Piece
    runs: list[DeferredRun]  # one for each column


class RegularLines:
    """Adds regular lines to the columns, and parses them in blocks once the table is large."""

    def __init__(self, columns: Sequence[Cells]) -> None:
        self._columns = columns
        self._waiting: list[_Waiting] = []
        self._size = 0
        self._kinds: dict[int, _Names | _Numbers] = {}  # of the columns that are being parsed

    def add(self, lines: PlainLines, count: int) -> None:
        piece = _Piece(lines, len(self._columns))
        runs = [DeferredRun(partial(piece.column, j)) for j in range(len(self._columns))]
        for column, run in zip(self._columns, runs, strict=True):
            column.add_run(run, count)
        before, self._size = self._size, self._size + len(lines.text)
        if before < LARGE_TABLE <= self._size:
            # This piece never waits for the parser. Its words for a gap are recorded from its text.
            self._kinds = _kinds_of(piece.cut())
        else:
            self._waiting.append(_Waiting(lines, count, piece, runs))
        if self._size >= LARGE_TABLE and len(self._waiting) >= _BLOCK_PIECES:
            self.flush()

    def flush(self) -> None:
        """Parse the waiting lines, and cut them into cells if some column will need its text."""
        if self._waiting and self._kinds:
            self._parse()
        if len(self._kinds) < len(self._columns):
            for waiting in self._waiting:
                waiting.piece.cut()
        self._waiting = []

    def _parse(self) -> None:
        lines, counts, _, runs = zip(*self._waiting, strict=True)
        frame = _frame(lines, self._kinds)
        spans = [slice(*ends) for ends in pairwise(accumulate(counts, initial=0))]
        for j, kind in list(self._kinds.items()):
            parts = [(of_piece[j], span) for of_piece, span in zip(runs, spans, strict=True)]
            if not kind.store(frame[j], parts):
                del self._kinds[j]


def _kinds_of(runs: list[str]) -> dict[int, _Names | _Numbers]:
    """Choose the columns to parse. The parser saves no time unless it can take most of them."""
    kinds = {j: kind for j, run in enumerate(runs) if (kind := _kind_of(run))}
    return kinds if 2 * len(kinds) > len(runs) else {}


def _kind_of(run: str) -> _Names | _Numbers | None:
    cells = set(run.split(NUL))
    if len(cells) <= _FEW_NAMES:
        return _Names()
    others = {cell for cell in cells if not _PLAIN_NUMBER.fullmatch(cell)}
    return _Numbers([*others, ""]) if all(is_missing(cell.strip()) for cell in others) else None


def _frame(pieces: Sequence[PlainLines], kinds: dict[int, _Names | _Numbers]) -> Any:
    import pandas as pd

    return pd.read_csv(
        io.BytesIO(b"\n".join(piece.text.encode(errors="replace") for piece in pieces)),
        sep=pieces[0].separator,
        lineterminator="\n",
        quoting=csv.QUOTE_NONE,
        header=None,
        usecols=list(kinds),
        # The type `category` would read the names 01 and 1 as the same number.
        dtype={j: object for j, kind in kinds.items() if isinstance(kind, _Names)},
        keep_default_na=False,
        na_values={j: kind.gaps for j, kind in kinds.items() if isinstance(kind, _Numbers)},
        skip_blank_lines=False,
        low_memory=False,
    )
