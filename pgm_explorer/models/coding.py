"""Categories as columns of 0 and 1, for the models that take only numbers.

A category's value is its index among the column's levels. Any other number stands for a level that
the column does not have.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import isolated, listed

Levels = tuple[str, ...]  # of one column; empty for a column of numbers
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
    """A 0/1 column for each level seen in training except the first, as in R's default."""

    sources: Integers  # (m,): the feature behind each coded column
    codes: Floats  # (m,): the level that makes the column 1, or NaN for a numeric feature
    names: tuple[str, ...]
    notes: tuple[str, ...]

    @classmethod
    def of(
        cls, names: Sequence[str], levels: Sequence[Levels], counts: Mapping[int, Integers]
    ) -> "Coding":
        """Build the coding from `counts`, which holds each category's (K, levels) row counts."""
        columns: list[tuple[int, float, str]] = []
        explanations = []
        for j, name in enumerate(names):
            if j not in counts:
                columns.append((j, np.nan, name))
                continue
            seen = np.flatnonzero(counts[j].sum(axis=0)).tolist()
            first, *rest = sorted_by_name(seen, levels[j]) or [0]
            labels = {code: isolated(level_name(levels[j][code])) for code in (first, *rest)}
            # A constant category keeps its one column, which is then ignored like any constant.
            columns += [(j, code, f"{name} = {labels[code]}") for code in rest or [first]]
            if len(rest) == 1:
                explanations.append(
                    f"{isolated(name)} is 1 for {labels[rest[0]]} and 0 for {labels[first]}"
                )
            elif rest:
                explanations.append(
                    f"{isolated(name)} has a 0/1 column for each level but {labels[first]}"
                )
        sources, codes, headings = zip(*columns, strict=True)
        notes = (f"As numbers, {listed(explanations, 4)}.",) if explanations else ()
        return cls(np.array(sources), np.array(codes, float), headings, notes)

    def __call__(self, points: Floats) -> Floats:
        values = points.take(self.sources, axis=1).astype(float, copy=False)
        np.equal(values, self.codes, out=values, where=~(np.isnan(self.codes) | np.isnan(values)))
        return values
