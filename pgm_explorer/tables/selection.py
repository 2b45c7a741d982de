"""Choosing the feature and class columns, and taking the rows that have them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.wording import counted, listed
from pgm_explorer.tables.table import Column, Table

_LABEL_NAMES = {"class", "label", "target", "species"}


@dataclass(frozen=True)
class Selection:
    """Column indices."""

    features: tuple[int, ...]
    label: int


@dataclass(frozen=True, eq=False)
class LabelledRows:
    points: Floats  # (N, d)
    labels: Integers  # (N,)
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...]
    label_name: str
    skipped: int
    notes: tuple[str, ...]


def select(table: Table, features: Sequence[str] = (), label: str | None = None) -> Selection:
    """The columns named, with guesses for those that are not. `features` may be ["all"]."""
    everything = list(features) == ["all"]
    chosen = () if everything else tuple(map(table.find, features))
    label_index = _guess_label(table, chosen) if label is None else table.find(label)
    if table.columns[label_index].levels is None:
        name = table.columns[label_index].name
        raise InputError(f"Column {name} has over {MAX_CLASSES} values, too many to be classes.")
    for j in chosen:
        if table.columns[j].numbers is None:
            raise InputError(f"Column {table.columns[j].name} holds text, not numbers.")
    usable = tuple(
        j
        for j, column in enumerate(table.columns)
        if column.numbers is not None and not column.identifier and j != label_index
    )
    if not chosen and not usable:
        raise InputError(f"{table.name} has no column of numbers to use as a feature.")
    return Selection(chosen or (usable if everything else usable[:2]), label_index)


def labelled_rows(table: Table, selection: Selection) -> LabelledRows:
    """The rows that have a class and every chosen feature."""
    features = [table.columns[j] for j in selection.features]
    label = table.columns[selection.label]
    assert label.levels is not None
    points = np.column_stack([column.numbers for column in features if column.numbers is not None])
    used = np.isfinite(points).all(axis=1) & (label.levels.codes >= 0)
    if not used.any():
        raise InputError(f"No row of {table.name} has a class and a number in each chosen column.")
    present, labels = np.unique(label.levels.codes[used], return_inverse=True)
    notes = list(table.notes)
    if skipped := int((~used).sum()):
        lines = listed([str(line) for line in table.lines[~used]])
        notes.append(f"Skipped {counted(skipped, 'row')} with a missing value, at line {lines}.")
    return LabelledRows(
        points[used],
        labels,
        tuple(label.levels.names[k] for k in present),
        tuple(column.name for column in features),
        label.name,
        skipped,
        tuple(notes),
    )


def could_be_classes(column: Column) -> bool:
    if column.levels is None or column.identifier:
        return False
    return column.numbers is None or not (column.numbers % 1 > 0).any()


def _guess_label(table: Table, features: Sequence[int]) -> int:
    able = [j for j, c in enumerate(table.columns) if could_be_classes(c) and j not in features]
    if not able:
        raise InputError(f"{table.name} has no column that looks like classes.")
    last = len(table.columns) - 1
    return min(able, key=lambda j: (table.columns[j].name.lower() not in _LABEL_NAMES, j != last))
