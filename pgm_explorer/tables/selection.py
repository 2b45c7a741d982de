"""Choosing the feature and class columns, and taking the rows that have them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pgm_explorer.base.arrays import Flags, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated, listed, shortened
from pgm_explorer.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from pgm_explorer.tables.columns.categories import feature_values
from pgm_explorer.tables.columns.guessing import (
    category_columns,
    feature_columns,
    guess_label,
    rival_labels,
)
from pgm_explorer.tables.columns.picture import picture_columns
from pgm_explorer.tables.table import Column, Table, at_lines, titled, too_many_classes


@dataclass(frozen=True)
class Selection:
    """The indices of the feature columns and of the class column."""

    features: tuple[int, ...]
    label: int
    also: tuple[int, ...] = ()  # other columns that must be kept, such as one that marks test rows


def choose(
    table: Table, features: Sequence[str] = (), label: str | None = None, *, picture: bool = False
) -> tuple[tuple[int, ...], int | None]:
    """Return the feature columns and the class column, guessing those that are not named.

    `features` may be ["all"], or ["best"], for which the caller searches after the usual guess. For
    a `picture`, the guess skips columns that would plot poorly.
    """
    everything = list(features) == ["all"]
    is_keyword = everything or asks_for_best(table, features)
    chosen = () if is_keyword else tuple(map(table.find, features))
    class_column = guess_label(table, chosen) if label is None else table.find(label)
    if class_column is not None and table.columns[class_column].levels is None:
        raise too_many_classes(table.columns[class_column].name)
    for j in chosen:
        feature_values(table.columns[j])
        if j == class_column:
            raise InputError(
                f"{titled(table.columns[j].name)} cannot be both a feature and the class."
            )
    if chosen or (picture and not everything):
        return chosen or picture_columns(table, class_column), class_column
    if not (numeric := feature_columns(table, class_column)):
        return tuple(category_columns(table, class_column)), class_column
    if everything:
        return tuple(numeric), class_column
    varying = list(islice((j for j in numeric if _varies(table.columns[j])), 2))
    return tuple(varying if len(varying) == 2 else numeric[:2]), class_column


def select(table: Table, features: Sequence[str] = (), label: str | None = None) -> Selection:
    """Return the same columns as `choose`, but raise an `InputError` if a guess fails."""
    chosen, class_column = choose(table, features, label)
    if not chosen:
        raise no_features(table)
    if class_column is None:
        raise InputError(f"{no_classes(table)} Name one with --label.")
    return Selection(chosen, class_column)


def asks_for_best(table: Table, features: Sequence[str]) -> bool:
    """Return whether the features are the keyword "best", and no column has that name."""
    return list(features) == ["best"] and all(c.name.lower() != "best" for c in table.columns)


def no_features(table: Table) -> InputError:
    return InputError(
        f"{table.name} has no column of numbers or categories to use as a feature. "
        "If it holds documents, use pgm-explorer words."
    )


def guess_notes(
    table: Table, selection: Selection, features: Sequence[str], label: str | None
) -> list[str]:
    """Return notes on the columns that the guesses skipped, given those that the user named."""
    names, notes = [isolated(column.name) for column in table.columns], []
    if label is None and (rivals := rival_labels(table, selection.label)):
        others = " or ".join(names[j] for j in rivals[:4])
        notes.append(f"The class is {names[selection.label]}, but it could also be {others}.")
    if list(features) == ["all"]:
        categories = category_columns(table, selection.label)
        notes += unused_category_notes(
            [names[j] for j in categories if j not in selection.features]
        )
    return notes


def unused_category_notes(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [
        "--features all takes only the columns of numbers. "
        f"To use a category too, list it by name: {listed(names, 30)}."
    ]


def _varies(column: Column) -> bool:
    return not column.levels or len(column.levels.names) > 1


def no_classes(table: Table) -> str:
    """Explain why no class column could be guessed."""
    message = f"{table.name} has no column that looks like classes"
    too_varied = [c.name for c in table.columns if c.numbers is None and c.levels is None]
    if too_varied:
        return f"{message}: {shortened(too_varied[-1])} has over {MAX_CLASSES} different values."
    return f"{message}: text or whole numbers, with at most {MAX_CLASSES} different values."


def fit_notes(table: Table, selection: Selection, counts_gaps: bool = True) -> list[str]:
    """Say which rows a fit skips and how the columns were read. Refuse if no row is left."""
    label = table.columns[selection.label]
    assert label.levels is not None
    placed = placed_rows(table, selection.features if counts_gaps else ())
    used = placed & (label.levels.codes >= 0)
    if not used.any():
        raise InputError(f"No row of {table.name} has a class and a number in each chosen column.")
    notes = reading_notes(table, selection, placed)
    if counts_gaps and len(blank := table.lines[placed & ~used]):
        notes.append(f"Skipped {counted(len(blank), 'row')} with no class ({at_lines(blank)}).")
    return notes + doubt_notes(table, selection)


def placed_rows(table: Table, features: Sequence[int]) -> Flags:
    """Flag the rows that have a value in each of these columns that is numeric."""
    placed = np.ones(len(table.lines), bool)
    for j in features:
        if (numbers := table.columns[j].numbers) is not None:
            placed &= np.isfinite(numbers)
    return placed


def reading_notes(table: Table, selection: Selection, placed: Flags) -> list[str]:
    """Return notes on the skipped rows, and on the guesses that affect these columns."""
    features = [table.columns[j] for j in selection.features]
    levels = table.columns[selection.label].levels
    assert levels is not None
    notes = []
    lacking = np.flatnonzero(~placed)
    ragged = np.isin(table.lines[lacking], table.ragged)
    if len(rows := lacking[~ragged]):
        notes.append(_skipped(table, features, rows))
    if len(lines := table.lines[lacking[ragged]]):
        notes.append(
            f"Skipped {counted(len(lines), 'row')} whose cells do not match the "
            f"{len(table.columns)} columns ({at_lines(lines)})."
        )
    if lost := [
        levels.names[k]
        for k in np.unique(levels.codes[lacking])
        if k >= 0 and k not in levels.codes[placed]
    ]:
        notes.append(f"No row of {listed(lost)} is left, so the fit has fewer classes.")
    categories = [column.levels for column in features if column.numbers is None and column.levels]
    notes += [
        note.replace("a class", "a level") for category in categories for note in category.notes
    ]
    numeric = [note for column in features for note in column.notes]
    return [*notes, *numeric[:3], *levels.notes, *table.notes]


def doubt_notes(table: Table, selection: Selection) -> list[str]:
    """Return notes on an uncertain decimal mark, for the commands, which cannot ask the user."""
    doubts = [table.columns[j].doubt for j in selection.features if table.columns[j].doubt]
    return [f"{doubt} Choose with --decimal point or --decimal comma." for doubt in doubts[:2]]


def _skipped(table: Table, features: Sequence[Column], rows: Integers) -> str:
    gaps = [
        (column, rows[np.isnan(column.numbers[rows])])
        for column in features
        if column.numbers is not None
    ]
    names = listed([column.name for column, gap_rows in gaps if len(gap_rows)], 3)
    cells = [
        _described(column.cells[row])
        for column, gap_rows in gaps[:20]
        if column.cells
        for row in gap_rows[:5].tolist()
    ]
    examples = f": {', '.join(list(dict.fromkeys(cells))[:4])}" if cells else ""
    return (
        f"Skipped {counted(len(rows), 'row')} with a number missing in {names} "
        f"({at_lines(table.lines[rows])}{examples})."
    )


def _described(cell: str) -> str:
    try:
        huge = MAX_MAGNITUDE < abs(float(cell)) < np.inf
    except ValueError:
        huge = False
    return f"{shortened(cell, 20)} is too large" if huge else shortened(cell, 20) or "blank"
