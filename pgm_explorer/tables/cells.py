"""A column of text, stored compactly."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from pgm_explorer.base.arrays import Floats, Integers

# Text with this character in it is refused as binary, so it can separate the cells.
NUL = "\0"
_RUN_CELLS = 8192


@dataclass(eq=False)
class DeferredRun:
    """Cells that are cut from their lines only if needed, and what a parser has found in them."""

    text: Callable[[], str]
    numbers: Floats | None = None  # if every cell is a plain number or a gap
    spellings: list[str] | None = None  # the different cells, if they are few
    codes: Integers | None = None  # each cell's index in `spellings`
    absent: str = ""  # characters that no cell has, so that `texts_with` can skip the run


Run = str | DeferredRun


def text_of(run: Run) -> str:
    return run if isinstance(run, str) else run.text()


@dataclass(eq=False)
class Cells:
    """A column whose cells are joined into long strings, to use a tenth of a list's memory."""

    runs: list[Run] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Cells":
        column, remaining = cls(), iter(cells)
        while run := list(islice(remaining, _RUN_CELLS)):
            column.extend(run)
        return column

    def extend(self, cells: list[str]) -> None:
        if cells:
            self.add_run(NUL.join(cells), len(cells))

    def add_run(self, run: Run, count: int) -> None:
        self.runs.append(run)
        self.counts.append(count)

    def texts(self) -> Iterator[str]:
        """Yield the text of each run."""
        return map(text_of, self.runs)

    def texts_with(self, characters: str) -> Iterator[str]:
        """Yield the text of each run that has any of these characters."""
        for run in self.runs:
            if isinstance(run, str) or not set(characters) <= set(run.absent):
                text = text_of(run)
                if any(character in text for character in characters):
                    yield text

    def __len__(self) -> int:
        return sum(self.counts)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(text.split(NUL) for text in self.texts())

    def __getitem__(self, row: int) -> str:
        for run, count in zip(self.runs, self.counts, strict=True):
            if row < count:
                return text_of(run).split(NUL, row + 1)[row]
            row -= count
        raise IndexError(row)

    def __contains__(self, cell: str) -> bool:
        return any(NUL + cell + NUL in NUL + text + NUL for text in self.texts())

    @property
    def blank(self) -> bool:
        return not any(text.replace(NUL, "").strip() for text in self.texts())

    def sample(self, size: int) -> list[str]:
        """Return about `size` filled cells from all over the column."""
        runs = self.runs[:: len(self.runs) // 6 + 1]
        cells = list(filter(None, NUL.join(map(text_of, runs)).split(NUL)))
        return cells[:: len(cells) // size + 1]
