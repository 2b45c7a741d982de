"""Guessing the two columns that make the best first picture."""

from enum import IntEnum
from itertools import islice, pairwise

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.columns.guessing import category_columns, feature_columns, same_grouping
from pgm_explorer.tables.header_words import names_time_or_place
from pgm_explorer.tables.table import Column, Table

_SAMPLE = 5000  # rows


class _Merit(IntEnum):
    """The kinds of column, from the worst to the best for an axis."""

    CONSTANT = 0
    FLAG = 1  # two or three values
    RECORD = 2  # when or where a row was taken, or a value that the study's design set
    CODE = 3  # under eight values
    CATEGORY = 4
    RESTATED = 5  # the classes are this column, cut at a threshold
    COARSE = 6  # few values, or mostly one, or mostly missing
    ALIKE = 7  # a measurement that is spread much the same in every class
    MEASUREMENT = 8


def picture_columns(table: Table, label: int | None) -> tuple[int, ...]:
    """Return the first two measurements, or the next best columns if there are too few.

    Categories have no order of their own, so those that tell most about the class go first.
    """
    if table.exported and label not in (0, 1):
        return 0, 1
    rows = slice(None, None, len(table.lines) // _SAMPLE + 1)
    classes = None if label is None else table.columns[label]
    labels = (
        classes.levels.codes[rows]
        if classes and classes.levels
        else np.zeros_like(table.lines[rows])
    )
    ranks: dict[int, tuple[_Merit, float]] = {}
    separations: dict[int, float] = {}
    for j in (*feature_columns(table, label), *category_columns(table, label)):
        column = table.columns[j]
        if classes and len(labels) > 20 and same_grouping(column, classes):
            ranks[j] = _Merit.CONSTANT, 0.0
        elif column.numbers is not None:
            merit = (
                _Merit.FLAG
                if _is_mixed(column)
                else _merit(column.name, column.numbers[rows], labels)
            )
            if merit is _Merit.MEASUREMENT:
                separations[j] = _separation(column.numbers[rows], labels)
            finest = 0 if merit is _Merit.MEASUREMENT else len(np.unique(column.numbers[rows]))
            flag = merit is _Merit.FLAG and column.levels
            ranks[j] = merit, _information(column.numbers[rows], labels) if flag else finest
        elif column.levels:
            ranks[j] = _Merit.CATEGORY, _information(column.levels.codes[rows], labels)
    # Compare with the second best, since the best column may only restate the class.
    second = sorted([0, 0, *separations.values()])[-2]
    for j, separation in separations.items():
        if second > 0.05 and separation < second / 4:
            ranks[j] = _Merit.ALIKE, separation
    return tuple(sorted(sorted(ranks, key=ranks.__getitem__, reverse=True)[:2]))


def telling_columns(table: Table, label: int, rows: Integers, most: int) -> list[int]:
    """Return up to `most` columns that suit an axis, first those whose class means differ most."""
    levels = table.columns[label].levels
    assert levels is not None
    labels, samples = levels.codes[rows], {}
    for j in feature_columns(table, label):
        if (numbers := table.columns[j].numbers) is not None and not table.columns[j].doubt:
            values = numbers[rows]
            if np.isnan(values).mean() < 0.2 and np.nanmax(values) > np.nanmin(values):
                samples[j] = values

    def suits(j: int) -> bool:
        column, values = table.columns[j], samples[j]
        commonest = np.unique(values, return_counts=True)[1].max()
        return (
            commonest <= max(0.4 * len(values), 5)
            and _merit(column.name, values, labels) >= _Merit.COARSE
            and not (_is_mixed(column) or same_grouping(column, table.columns[label]))
        )

    ranked = sorted(samples, key=lambda j: -_separation(samples[j], labels))
    return list(islice(filter(suits, ranked), most))


def _merit(name: str, values: Floats, labels: Integers) -> _Merit:
    finite = ~np.isnan(values)
    distinct, codes, counts = np.unique(values[finite], return_inverse=True, return_counts=True)
    whole, repeating = not (distinct % 1).any(), 4 * len(distinct) <= finite.sum()
    if len(distinct) <= 1:
        return _Merit.CONSTANT
    if len(distinct) <= 3 and (repeating or len(distinct) == 2 < len(values) / 2):
        return _Merit.FLAG
    years = whole and repeating and 1900 <= distinct[0] <= distinct[-1] <= 2100
    if (
        years
        or (whole and names_time_or_place(name))
        or (repeating and _is_designed(codes, labels[finite]))
    ):
        return _Merit.RECORD
    if (
        whole
        and repeating
        and len(distinct) >= 8
        and np.count_nonzero(np.diff(codes)) < len(distinct)
        and (np.diff(distinct) == 1).all()
    ):
        return _Merit.RECORD  # it numbers the subjects, each of which has a run of rows
    if repeating and len(distinct) < 8:
        return _Merit.CODE
    if _restates(values[finite], labels[finite]):
        return _Merit.RESTATED
    coarse = (repeating and len(distinct) <= 20) or (counts.max() > max(0.4 * finite.sum(), 5))
    return _Merit.COARSE if coarse or finite.mean() < 0.5 else _Merit.MEASUREMENT


def _restates(values: Floats, labels: Integers) -> bool:
    """Tell whether the classes are ranges of these values, cut where the values are dense.

    Classes that are truly apart thin out toward each other, and so have a wide gap between them.
    """
    classes = np.flatnonzero(np.bincount(labels[labels >= 0]) >= 10)
    if len(classes) < 2 or _separation(values, labels) < 0.05:
        return False
    groups = sorted((np.sort(values[labels == k]) for k in classes), key=lambda v: v[len(v) // 2])
    for lower, upper in pairwise(groups):
        overlaps = lower[-1 - len(lower) // 100] > upper[len(upper) // 100]
        gap = upper[len(upper) // 20] - lower[-1 - len(lower) // 20]
        spans = (group[-1 - len(group) // 20] - group[len(group) // 20] for group in (lower, upper))
        if overlaps or gap > 0.11 * sum(spans):
            return False
    return True


def _is_mixed(column: Column) -> bool:
    """Tell whether so many cells are text that a picture would lack many of the rows."""
    cells = column.cells.sample(100) if column.cells else []
    return [*map(kind_of, cells)].count(Kind.TEXT) > max(0.05 * len(cells), 2)


def _separation(values: Floats, labels: Integers) -> float:
    """Return the share of the variance that lies between the classes' means."""
    finite = ~np.isnan(values)
    offsets, classes = values[finite] - values[finite].mean(), labels[finite].astype(int) + 1
    offsets /= np.abs(offsets).max()
    between = np.bincount(classes, offsets) ** 2 / np.maximum(np.bincount(classes), 1)
    return float(between.sum() / (offsets**2).sum())


def _is_designed(codes: Integers, labels: Integers) -> bool:
    """Tell whether the classes share its values far more evenly than chance would have them."""
    observed, expected = _contingency(codes, labels)
    freedom = (len(observed) - 1) * (observed.shape[1] - 1)
    return bool(((observed - expected) ** 2 / expected).sum() < 0.1 * freedom and freedom >= 3)


def _information(codes: Integers | Floats, labels: Integers) -> float:
    """Return the G statistic, less what chance alone gives a table of this size."""
    observed, expected = _contingency(codes, labels)
    statistic = 2 * (observed * np.log(np.maximum(observed, 1) / expected)).sum()
    return float(statistic - (len(observed) - 1) * (observed.shape[1] - 1))


def _contingency(codes: Integers | Floats, labels: Integers) -> tuple[Floats, Floats]:
    """Return the counts of each value in each class, and those expected under independence."""
    rows, columns = (np.unique(array, return_inverse=True)[1] for array in (codes, labels))
    observed = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(observed, (rows, columns), 1)
    return observed, np.outer(observed.sum(axis=1), observed.sum(axis=0)) / len(codes)
