"""Categories as columns of 0 and 1, for the models that know only numbers.

A category's value is its place among the column's levels. Any other number is a level that the
column does not have.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import isolated, listed

Levels = tuple[str, ...]  # of a column; none for a number
MISSING = ""  # the name of the level that stands for no value; it comes last
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def level_name(level: str) -> str:
    return level or "missing"


def sorted_by_name(codes: Iterable[int], levels: Levels) -> list[int]:
    """Sort codes by their levels' names, numerically if all are numbers, with missing last.

    The order of `levels` is only for display, so no result may depend on it.
    """
    names = {code: levels[code] for code in codes}
    named = sorted((code for code in names if names[code] != MISSING), key=names.__getitem__)
    if all(_NUMBER.fullmatch(names[code]) for code in named):
        named.sort(key=lambda code: Decimal(names[code]))
    return named + [code for code in names if names[code] == MISSING]


@dataclass(frozen=True, eq=False)
class Coding:
    """A column for each level seen in training but the first by name, as in R."""

    sources: Integers  # (m,): the feature behind each coded column
    codes: Floats  # (m,): the level that makes it 1, or NaN if it is a number, taken as it is
    names: tuple[str, ...]
    notes: tuple[str, ...]

    @classmethod
    def of(
        cls, names: Sequence[str], levels: Sequence[Levels], counts: Mapping[int, Integers]
    ) -> "Coding":
        """`counts` holds, for each category, how many rows of each class have each level."""
        columns: list[tuple[int, float, str]] = []
        codings = []
        for j, name in enumerate(names):
            if j not in counts:
                columns.append((j, np.nan, name))
                continue
            seen = np.flatnonzero(counts[j].sum(axis=0)).tolist()
            first, *rest = sorted_by_name(seen, levels[j]) or [0]
            own = {code: isolated(level_name(levels[j][code])) for code in (first, *rest)}
            # A constant category keeps its one column, which is then ignored like any constant.
            columns += [(j, code, f"{name} = {own[code]}") for code in rest or [first]]
            if len(rest) == 1:
                codings.append(f"{isolated(name)} is 1 for {own[rest[0]]} and 0 for {own[first]}")
            elif rest:
                codings.append(f"{isolated(name)} has a 0/1 column for each level but {own[first]}")
        sources, codes, headings = zip(*columns, strict=True)
        notes = (f"As numbers, {listed(codings, 4)}.",) if codings else ()
        return cls(np.array(sources), np.array(codes, float), headings, notes)

    def __call__(self, points: Floats) -> Floats:
        values = points.take(self.sources, axis=1).astype(float, copy=False)
        np.equal(values, self.codes, out=values, where=~np.isnan(self.codes))
        return values
