"""The columns of a wide table that a fit of a few named or guessed ones need not parse."""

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
    """Numbers too varied to be classes. The last stays, since the guess asks what ends a table."""
    varied = [j for j, own in enumerate(evidence) if own and own.varied]
    unused = set(varied[_LEADING:-1])
    for reference in named:
        with suppress(InputError):  # whoever uses the column says so
            unused.discard(find_column(names, reference, ""))
    return unused


@dataclass(frozen=True)
class MissingWords:
    """What a file writes for a missing number, also in the columns that were not parsed."""

    found: set[str]
    unparsed: Sequence[Cells]

    def __contains__(self, word: object) -> bool:
        if word in self.found or not (isinstance(word, str) and word and is_missing(word)):
            return word in self.found
        cell = re.compile(rf"{NUL}\s*{re.escape(word)}\s*{NUL}")
        runs = (run for cells in self.unparsed for run in cells.runs)
        return any(word in run and cell.search(NUL + run + NUL) for run in runs)
