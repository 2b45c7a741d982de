"""Replacing the guessed axes of a table's first picture when another pair is much better."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import unwatched
from pgm_explorer.models.projections import best_pair, pair_score
from pgm_explorer.tables.columns.picture import telling_columns
from pgm_explorer.tables.table import Table

_ROWS, _COLUMNS = 2000, 8  # the most that are searched
# A pair is much better if it gains this much accuracy, or removes this share of the errors.
_CLEAR_GAIN, _CLEAR_SHARE = 0.08, 0.3


def better_pair(
    table: Table, guess: tuple[int, ...], label: int
) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Return the columns to plot, and a note if they are not those of the `guess`."""
    levels = table.columns[label].levels
    if levels is None or any(table.columns[j].numbers is None for j in guess):
        return guess, ()
    rows = np.flatnonzero(levels.codes >= 0)
    if len(rows) > _ROWS:
        rows = np.random.default_rng(0).choice(rows, _ROWS, replace=False)
    labels = levels.codes[rows].astype(int)
    if len(np.unique(labels)) < 2:
        return guess, ()
    columns = sorted(telling_columns(table, label, rows, _COLUMNS))
    if len(columns) < 2 or {*columns} == {*guess}:
        return guess, ()
    try:
        x, y = best_pair(_values(table, columns, rows), labels, unwatched)
    except InputError:
        return guess, ()
    pair = columns[x], columns[y]
    before, after = (_accuracy(_values(table, [*axes], rows), labels) for axes in (guess, pair))
    # Among many columns and few rows, some pair looks good by chance.
    n_pairs = math.comb(len(table.columns) - 1, 2)
    chance = math.sqrt(2 * math.log(n_pairs) * before * (1 - before) / len(rows))
    if after - before <= max(min(_CLEAR_GAIN, _CLEAR_SHARE * (1 - before)), chance, 0.02):
        return guess, ()
    new, old = (listed([table.columns[j].name for j in axes]) for axes in (pair, guess))
    return pair, (
        f"The axes are {new}, which separate the classes much better than {old}: "
        f"QDA gets about {after:.0%} of the rows right, against {before:.0%}.",
    )


def _values(table: Table, columns: list[int], rows: Integers) -> Floats:
    return np.column_stack([np.asarray(table.columns[j].numbers)[rows] for j in columns])


def _accuracy(plane: Floats, labels: Integers) -> float:
    correct, _ = pair_score(plane, labels) or (np.bincount(labels).max(), 0)
    return float(correct / len(labels))
