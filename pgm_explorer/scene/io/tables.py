"""Turning a table into a scene, and a scene back into a table."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset, Origin, Variable
from pgm_explorer.scene.data.points import UNLABELLED, Points
from pgm_explorer.scene.data.texts import TextColumn
from pgm_explorer.scene.edits.columns import with_level_order
from pgm_explorer.scene.edits.errors import hold_out
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.columns.categories import feature_values, in_level_order
from pgm_explorer.tables.columns.guessing import (
    category_columns,
    class_columns,
    runner_up,
)
from pgm_explorer.tables.columns.identifiers import is_split
from pgm_explorer.tables.header_words import HELD_OUT
from pgm_explorer.tables.selection import Selection, placed_rows, reading_notes
from pgm_explorer.tables.table import Column, Levels, Table, at_lines

_MOST_CHARACTERS = 60_000_000  # in the columns of text, which a scene file must be able to hold


def scene_of_table(
    table: Table, selection: Selection, only: Collection[int] | None = None
) -> Scene:
    """Return a scene of every row, with the selected features.

    If `only` is given, the scene has just those columns and the selected ones, which saves time and
    memory.
    """
    columns, label = table.columns, table.columns[selection.label]
    candidates = _class_candidates(table) if only is None else set()
    usable = set(category_columns(table, None))
    stale = _stale_columns(table)
    if only is None:
        numbers = (j for j, column in enumerate(columns) if column.numbers is not None)
        splits = (j for j, column in enumerate(columns) if is_split(column))
        wanted = {*numbers, *splits, *usable, *candidates} - stale | {*selection.also}
    else:
        wanted = {*only, *selection.also}
    kept = sorted(
        {*wanted, *selection.features} - {selection.label},
        key=lambda j: (columns[j].numbers is None, j),
    )
    values, levels = zip(*(_ordered(columns[j]) for j in kept), strict=True)

    def is_identifier(j: int) -> bool:
        column = columns[j]
        unusable = column.identifier if column.numbers is not None else j not in usable
        return (unusable or column.part_of == selection.label) and j not in selection.features

    texts = _text_columns(table, [*kept, *stale, selection.label]) if only is None else []
    second = runner_up(table, selection.label)
    assert label.levels is not None
    dataset = Dataset(
        points=Points.of(np.column_stack(values), label.levels.codes),
        classes=with_level_order(named_classes(label.levels.names), label.declared_levels)
        or Dataset.classes,
        variables=tuple(
            Variable(columns[j].name, is_identifier(j), names, can_be_class=j in candidates)
            for j, names in zip(kept, levels, strict=True)
        ),
        texts=tuple(TextColumn(columns[j].name).with_cells(0, _spelt(columns[j])) for j in texts),
        class_column=label.name,
        numeric_classes=label.numbers is not None,
        suggested_column=columns[second].name if second in candidates else "",
        is_canvas=False,
        origin=Origin(tuple(column.name for column in columns), table.options.decimal),
    )
    study = Study(dataset).with_features([kept.index(j) for j in selection.features])
    scene = Scene(study, title=PurePath(table.name).stem)
    if (held_out := _held_out_rows(table)) is None:
        return scene
    return hold_out(scene, lambda rows: held_out[rows.ids], "marked rows")


def _stale_columns(table: Table) -> set[int]:
    """Return the columns that an export added, which would go out of date at the first change."""
    if not table.exported:
        return set()
    excluded = {j: column.name for j, column in enumerate(table.columns) if column.identifier}
    stale = {j for j, name in excluded.items() if name.endswith(" predicted") or " P(" in name}
    return stale if _held_out_rows(table) is None else {*stale, len(table.columns) - 1}


def _held_out_rows(table: Table) -> Flags | None:
    """Return the test rows that a table of exported points marks, if it has other rows too."""
    column = table.columns[-1]
    if not (table.exported and column.name == HELD_OUT and column.levels):
        return None
    return column.levels.codes == 1 if column.levels.names == ("no", "yes") else None


def _class_candidates(table: Table) -> set[int]:
    """Return the columns that could give the classes and have a value that repeats."""
    return {
        j
        for j in class_columns(table)
        if (levels := table.columns[j].levels) and 1 < len(levels.names) < len(levels.codes)
    }


def _ordered(column: Column) -> tuple[Floats, tuple[str, ...]]:
    """Return a column's values, and its levels in their declared or obvious order."""
    values, levels = feature_values(column)
    named = in_level_order([name for name in levels if name != MISSING], column.declared_levels)
    ordered = (*named, *levels[len(named) :])
    if ordered == levels:
        return values, levels
    return np.array([*map(ordered.index, levels)], float)[values.astype(int)], ordered


def _text_columns(table: Table, others: Sequence[int]) -> list[int]:
    if _text_size(table) > _MOST_CHARACTERS:
        return []
    return [j for j, c in enumerate(table.columns) if c.inexact or (c.cells and j not in others)]


def _spelt(column: Column) -> Iterable[str]:
    """Return the cells to keep as text. Of a numeric column, keep those that are not numbers."""
    if column.numbers is None or column.identifier:
        return column.cells or ()
    not_numbers = np.isnan(column.numbers).tolist()
    return (
        cell if is_text else ""
        for cell, is_text in zip(column.cells or (), not_numbers, strict=True)
    )


def _text_size(table: Table) -> int:
    kept = (c for c in table.columns if c.numbers is None or (c.identifier and c.inexact))
    free = (c.cells for c in kept if c.levels is None and c.cells)
    return sum(len(run) for cells in free for run in cells.texts())


def scene_notes(table: Table, selection: Selection, counts_gaps: bool = True) -> tuple[str, ...]:
    """Return notes on how the table was read. Refuse a table that would leave the panes empty."""
    placed = placed_rows(table, selection.features if counts_gaps else ())
    if not placed.any():
        raise InputError(f"No row of {table.name} has a number in each chosen column.")
    notes = reading_notes(table, selection, placed)
    levels = table.columns[selection.label].levels
    assert levels is not None
    if not levels.names:
        notes.insert(0, "No column gives classes, so the points are grey until they are given one.")
    elif len(blank := table.lines[placed & (levels.codes < 0)]):
        rows = counted(len(blank), "row has no class and is", "rows have no class and are")
        notes.insert(0, f"{rows} shown in grey ({at_lines(blank)}).")
    if (held_out := _held_out_rows(table)) is not None:
        notes.append(f"The table marks {counted(int(held_out.sum()), 'row')} as the test set.")
    if _text_size(table) > _MOST_CHARACTERS:
        notes.append(
            f"Columns of text are left out, since they hold over {_MOST_CHARACTERS:,} characters."
        )
    # The user may yet put any column on an axis.
    others = (c.doubt for j, c in enumerate(table.columns) if j not in selection.features)
    return (*notes, *[doubt for doubt in others if doubt][:1])


def with_blank_classes(table: Table) -> Table:
    """Add an empty class column, for opening a table whose rows have no class yet."""
    names = {column.name for column in table.columns}
    name = next(name for n in count() if (name := "class" + "_" * n) not in names)
    blank = Column(name, None, Levels((), np.full(len(table.lines), UNLABELLED, np.int8)))
    return replace(table, columns=(*table.columns, blank))


def table_of_dataset(dataset: Dataset, name: str) -> Table:
    """Return the dataset as a table, so that a scene file can serve as a test file."""
    rows, columns = dataset.points.rows(), {}
    rows = rows[rows.kept]
    for variable, values in zip(dataset.variables, rows.values.T, strict=True):
        if variable.levels:
            names = tuple(level for level in variable.levels if level != MISSING)
            codes = np.where(values < len(names), values, -1).astype(np.int8)
            columns[variable.name] = Column(variable.name, None, Levels(names, codes))
        else:
            columns[variable.name] = Column(variable.name, values, None)
    classes = Levels(dataset.class_names, rows.labels)
    columns[dataset.class_column] = Column(dataset.class_column, None, classes)
    for text in dataset.free_texts.values():
        cells = Cells()
        cells.extend(text.cells(rows.ids))
        columns[text.name] = Column(text.name, None, None, cells=cells)
    ordered = tuple(columns[name] for name in dataset.names_in_file_order)
    return Table(name, ordered, np.arange(1, len(rows) + 1))
