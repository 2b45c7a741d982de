"""Columns that describe the other columns: the counts of rows, and a model's predictions."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.tables.header_words import names_frequency, names_prediction, names_truth
from pgm_explorer.tables.options import check_cells, check_shape
from pgm_explorer.tables.table import Column, Table

_SPARSEST = 4  # combinations of numbered levels for each one that a table of counts lists
_LEAST_KAPPA = 0.3  # Cohen's measure of agreement, which is 0 by chance and 1 at best


def with_counted_rows(table: Table) -> Table:
    """Repeat each row of a contingency table as often as its column of counts says."""
    if table.exported or (at := _frequency_column(table.columns)) is None:
        return table
    column = table.columns[at]
    assert column.numbers is not None
    total = int(column.numbers.sum())
    source = f"{table.name}, with each row repeated as often as {column.name} says,"
    check_shape(total, len(table.columns), source)
    check_cells(total * len(table.columns), source)
    note = (
        f"{isolated(column.name)} counts how often each row occurs, so the "
        f"{len(table.lines):,} rows are read as {counted(total, 'case')}. "
        "If it is a measurement, give the column another name."
    )
    columns = (*table.columns[:at], replace(column, identifier=True), *table.columns[at + 1 :])
    table = replace(table, columns=columns, notes=(*table.notes, note))
    return table.take(np.repeat(np.arange(len(table.lines)), column.numbers.astype(int)))


def _frequency_column(columns: Sequence[Column]) -> int | None:
    """Find the counts in a table that lists each combination of some categories once."""
    for j, column in enumerate(columns):
        if names_frequency(column.name) and _are_counts(column.numbers):
            others = [other for other in columns if other is not column and not other.identifier]
            if _list_combinations(others):
                return j
    return None


def _are_counts(numbers: Floats | None) -> bool:
    if numbers is None:
        return False
    return bool((numbers >= 0).all() and not (numbers % 1).any() and numbers.max() > 1)


def _list_combinations(columns: Sequence[Column]) -> bool:
    levels = [column.levels for column in columns if column.levels]
    if len(levels) < max(len(columns), 2):
        return False
    rows, sizes = len(levels[0].codes), [len(column_levels.names) for column_levels in levels]
    # Measurements make every row different too, but they leave most combinations out.
    numeric = any(column.numbers is not None for column in columns)
    if max(sizes) >= rows or (numeric and prod(sizes) > _SPARSEST * rows):
        return False
    codes = np.column_stack([column_levels.codes for column_levels in levels])
    return len(np.unique(codes, axis=0)) == rows


def predictions(columns: Sequence[Column]) -> dict[int, int]:
    """Map each column of a model's predictions to the column that it predicts.

    A column named `prediction` with no such partner is the table's own class.
    """
    named = [j for j, column in enumerate(columns) if names_prediction(column.name)]
    others = [j for j in range(len(columns)) if j not in named]
    targets = {}
    for j in named:
        likelihoods = {k: _target_likelihood(columns[j], columns[k]) for k in others}
        if likelihoods and max(likelihoods.values()) > _LEAST_KAPPA:
            targets[j] = max(likelihoods, key=likelihoods.__getitem__)
    return targets


def _target_likelihood(predicted: Column, target: Column) -> float:
    """Score `target` by its agreement with the predictions, and by its name and values."""
    if not (predicted.levels and target.levels and len(target.levels.names) > 1):
        return 0
    guesses, names = predicted.levels.names, target.levels.names
    if not guesses or not set(guesses) <= set(names):
        return 0
    recoded = np.array([*map(names.index, guesses), -1])[predicted.levels.codes] + 1
    actual = target.levels.codes.astype(int) + 1
    first, second = (np.bincount(c, minlength=len(names) + 1) / len(c) for c in (recoded, actual))
    chance = first @ second
    kappa = ((recoded == actual).mean() - chance) / (1 - chance)
    # Unrelated columns often share 0 and 1, or yes and no, but seldom other names.
    shares_words = target.numbers is None and names[0].lower() not in ("no", "n", "false")
    return float(kappa + shares_words + 2 * names_truth(target.name))


def without_predictions(table: Table) -> Table:
    """Keep a model's predictions out of the features, where they would give the class away."""
    predicted = predictions(table.columns)
    columns = (
        replace(column, identifier=True) if j in predicted else column
        for j, column in enumerate(table.columns)
    )
    return replace(table, columns=tuple(columns))
