"""A column of text, stored compactly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from pgm_explorer.base.progress import Progress, unwatched

# Text with this character in it is refused as binary, so it can separate the cells.
NUL = "\0"
_RUN_CELLS = 8192


@dataclass(eq=False)
class Cells:
    """A column whose cells are joined into long strings, to use a tenth of a list's memory."""

    runs: list[str] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Cells":
        column, remaining = cls(), iter(cells)
        while run := list(islice(remaining, _RUN_CELLS)):
            column.extend(run)
        return column

    def extend(self, cells: list[str]) -> None:
        if cells:
            self.runs.append(NUL.join(cells))
            self.counts.append(len(cells))

    def __len__(self) -> int:
        return sum(self.counts)

    def __iter__(self) -> Iterator[str]:
        return self.watched(unwatched)

    def watched(self, progress: Progress) -> Iterator[str]:
        def split() -> Iterator[list[str]]:
            for i, run in enumerate(self.runs):
                progress(i / len(self.runs))
                yield run.split(NUL)

        return chain.from_iterable(split())

    def __getitem__(self, row: int) -> str:
        for run, count in zip(self.runs, self.counts, strict=True):
            if row < count:
                return run.split(NUL, row + 1)[row]
            row -= count
        raise IndexError(row)

    def __contains__(self, cell: str) -> bool:
        return any(NUL + cell + NUL in NUL + run + NUL for run in self.runs)

    @property
    def blank(self) -> bool:
        return not any(run.replace(NUL, "").strip() for run in self.runs)

    def sample(self, size: int) -> list[str]:
        """Return about `size` filled cells from all over the column."""
        runs = self.runs[:: len(self.runs) // 6 + 1]
        cells = list(filter(None, NUL.join(runs).split(NUL)))
        return cells[:: len(cells) // size + 1]
