"""Finding the columns of a wide table that need not be parsed when a fit uses only a few."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.cell_values import is_missing
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.columns.decimal_marks import MarkEvidence
from pgm_explorer.tables.table import find_column

_LEADING = 16  # the guess takes the first two, but identifiers may come before them


def unused_columns(
    names: Sequence[str], evidence: Sequence[MarkEvidence | None], named: Iterable[str]
) -> set[int]:
    """Return the numeric columns that are not named and are too varied to be classes.

    The first few are left for the guess of the features, and the last for that of the class.
    """
    varied = [j for j, column in enumerate(evidence) if column and column.varied]
    unused = set(varied[_LEADING:-1])
    for reference in named:
        with suppress(InputError):  # an unknown name is reported where the column is used
            unused.discard(find_column(names, reference, ""))
    return unused


@dataclass(frozen=True)
class MissingWords:
    """The words that a file has for a missing number, including those in unparsed columns."""

    parsed: set[str]
    unparsed: Sequence[Cells]

    def __contains__(self, word: object) -> bool:
        if word in self.parsed or not (isinstance(word, str) and word and is_missing(word)):
            return word in self.parsed
        cell = re.compile(rf"{NUL}\s*{re.escape(word)}\s*{NUL}")
        runs = (run for cells in self.unparsed for run in cells.texts())
        return any(word in run and cell.search(NUL + run + NUL) for run in runs)
