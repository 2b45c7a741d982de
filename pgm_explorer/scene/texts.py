"""Columns of text, such as names, which are shown and exported but never fitted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from pgm_explorer.base.arrays import Integers

_RUN = 2048  # cells


@dataclass(frozen=True)
class TextColumn:
    """Its cells go by point id. They are joined in runs, so that an edit copies only one."""

    name: str
    runs: tuple[str, ...] = field(default=(), repr=False)

    def cells(self, ids: Integers) -> list[str]:
        """A point beyond the last has a blank."""
        return [self._run(point // _RUN)[point % _RUN] for point in ids.tolist()]

    def with_cells(self, first: int, cells: Iterable[str]) -> "TextColumn":
        """With these from the id `first` on."""
        runs, remaining = list(self.runs), iter(cells)
        while part := list(islice(remaining, _RUN - first % _RUN)):
            index, start = divmod(first, _RUN)
            own = list(self._run(index))
            own[start : start + len(part)] = (cell.strip().replace("\0", "") for cell in part)
            runs += [""] * (index + 1 - len(runs))
            runs[index], first = "\0".join(own).rstrip("\0"), first + len(part)
        return replace(self, runs=tuple(runs))

    def _run(self, index: int) -> tuple[str, ...]:
        return _split(self.runs[index] if index < len(self.runs) else "")


@lru_cache(maxsize=64)
def _split(run: str) -> tuple[str, ...]:
    cells = run.split("\0")
    return (*cells, *[""] * (_RUN - len(cells)))
