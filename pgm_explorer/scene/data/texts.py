"""Columns of text, such as names, which are shown and exported but never fitted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from pgm_explorer.base.arrays import Integers

_RUN = 2048  # cells


@dataclass(frozen=True)
class TextColumn:
    """Cells of text, indexed by point id and joined in runs so that an edit copies only one run."""

    name: str
    runs: tuple[str, ...] = field(default=(), repr=False)

    def cells(self, ids: Integers) -> list[str]:
        """Return the cells of these points. A point beyond the last cell has a blank."""
        return [self._run(point // _RUN)[point % _RUN] for point in ids.tolist()]

    def with_cells(self, first: int, cells: Iterable[str]) -> "TextColumn":
        """Return the column with these cells from the id `first` on."""
        runs, remaining = list(self.runs), iter(cells)
        while batch := list(islice(remaining, _RUN - first % _RUN)):
            index, start = divmod(first, _RUN)
            run = list(self._run(index))
            run[start : start + len(batch)] = (cell.strip().replace("\0", "") for cell in batch)
            runs += [""] * (index + 1 - len(runs))
            runs[index], first = _joined(run), first + len(batch)
        return replace(self, runs=tuple(runs))

    def only(self, ids: Integers) -> "TextColumn":
        """Return the column with every cell blank but those of these points."""
        kept = np.zeros((len(self.runs), _RUN), bool)
        kept.flat[ids[ids < kept.size]] = True
        runs = list(self.runs)
        for index in np.flatnonzero(~kept.all(axis=1)).tolist():
            cells = zip(_split(runs[index]), kept[index], strict=False)
            runs[index] = _joined(cell if keep else "" for cell, keep in cells)
        return replace(self, runs=tuple(runs))

    def _run(self, index: int) -> tuple[str, ...]:
        return _split(self.runs[index] if index < len(self.runs) else "")


def _joined(cells: Iterable[str]) -> str:
    return "\0".join(cells).rstrip("\0")


@lru_cache(maxsize=64)
def _split(run: str) -> tuple[str, ...]:
    cells = run.split("\0")
    return (*cells, *[""] * (_RUN - len(cells)))
