"""Turning a table into a scene, and a scene back into a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.axes import Axes
from pgm_explorer.scene.classes import ClassInfo, named_classes
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.points import UNLABELLED, Points
from pgm_explorer.scene.state import Grouping, Scene, Variable
from pgm_explorer.scene.texts import TextColumn
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.columns.categories import feature_values
from pgm_explorer.tables.columns.guessing import (
    category_columns,
    class_columns,
    runner_up,
)
from pgm_explorer.tables.columns.identifiers import is_split
from pgm_explorer.tables.columns.labels import in_natural_order, in_scale_order
from pgm_explorer.tables.selection import Selection, placed_rows, reading_notes
from pgm_explorer.tables.table import Column, Levels, Table, at_lines

_MOST_CHARACTERS = 60_000_000  # in the columns of text, which a scene file must be able to hold


def scene_of_table(table: Table, selection: Selection) -> Scene:
    """Every row, with every column of numbers and every category, showing those selected."""
    if len(selection.features) > 2:
        raise InputError(f"A picture shows one or two columns, not {len(selection.features)}.")
    columns, label = table.columns, table.columns[selection.label]
    alone = len(selection.features) == 1
    if alone and columns[selection.features[0]].numbers is None:
        raise InputError("A picture of one feature needs a column of numbers.")
    numeric = [j for j, column in enumerate(columns) if column.numbers is not None]
    # The class column is among the categories, for when another one gives the classes.
    splits = (j for j, column in enumerate(columns) if is_split(column))
    categories = sorted({*category_columns(table, None), *selection.features, *splits} - {*numeric})
    kept, second = numeric + categories, runner_up(table, selection.label)
    values, levels = zip(*(_ordered(*feature_values(columns[j])) for j in kept), strict=True)
    classes, labels = _classes(label)
    scene = Scene(
        points=Points.of(np.column_stack(values), labels),
        classes=classes or Scene.classes,
        variables=tuple(
            Variable(
                columns[j].name,
                (columns[j].identifier or columns[j].part_of == selection.label)
                and j not in selection.features,
                own,
            )
            for j, own in zip(kept, levels, strict=True)
        ),
        label_name=label.name,
        groupings=tuple(
            Grouping(c.name, *_classes(c), suggested=j == second)
            for j in class_columns(table)
            if (c := columns[j]) is not label and c.levels and len(c.levels.names) > 1
        ),
        texts=tuple(
            TextColumn(columns[j].name).with_cells(0, _spelt(columns[j]))
            for j in _text_columns(table, [*kept, selection.label])
        ),
        drawn=False,
        axes=Axes(
            kept.index(selection.features[0]), kept.index(selection.features[-1]), alone=alone
        ),
        title=PurePath(table.name).stem,
    )
    return first_look(scene)


def _classes(column: Column) -> tuple[tuple[ClassInfo, ...], Integers]:
    assert column.levels is not None
    names, order = column.levels.names, in_natural_order(column.levels.names)
    places = np.append(np.argsort(order), UNLABELLED).astype(np.int8)
    return named_classes(names[k] for k in order), places[column.levels.codes]


def _ordered(values: Floats, levels: tuple[str, ...]) -> tuple[Floats, tuple[str, ...]]:
    if not levels:
        return values, ()
    named = [name for name in levels if name != MISSING]
    order = [*(in_scale_order(named) or in_natural_order(named)), *range(len(named), len(levels))]
    return np.argsort(order)[values.astype(int)].astype(float), tuple(levels[k] for k in order)


def _text_columns(table: Table, others: Sequence[int]) -> list[int]:
    if _text_size(table) > _MOST_CHARACTERS:
        return []
    # The predictions that this program exported would go out of date at the first change.
    stale = [
        j for j, c in enumerate(table.columns) if table.exported and c.name.endswith(" predicted")
    ]
    return [
        j
        for j, c in enumerate(table.columns)
        if c.inexact or (c.cells and j not in (*others, *stale))
    ]


def _spelt(column: Column) -> Iterable[str]:
    """Beside numbers, only the cells that they do not show."""
    if column.numbers is None or column.identifier:
        return column.cells or ()
    lost = np.isnan(column.numbers).tolist()
    return (cell if own else "" for cell, own in zip(column.cells or (), lost, strict=True))


def _text_size(table: Table) -> int:
    kept = (c for c in table.columns if c.numbers is None or (c.identifier and c.inexact))
    free = (c.cells for c in kept if c.levels is None and c.cells)
    return sum(len(run) for cells in free for run in cells.runs)


def scene_notes(table: Table, selection: Selection) -> tuple[str, ...]:
    """How the table was read. It is refused if it would leave the panes empty."""
    placed = placed_rows(table, selection.features)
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
    if _text_size(table) > _MOST_CHARACTERS:
        notes.append(
            f"Columns of text are left out, since they hold over {_MOST_CHARACTERS:,} letters."
        )
    # The user may yet put any column on an axis.
    others = (c.doubt for j, c in enumerate(table.columns) if j not in selection.features)
    return (*notes, *[doubt for doubt in others if doubt][:1])


def with_blank_classes(table: Table) -> Table:
    """With one more column, for opening a table whose rows have no class yet."""
    names = {column.name for column in table.columns}
    name = next(name for n in count() if (name := "class" + "_" * n) not in names)
    blank = Column(name, None, Levels((), np.full(len(table.lines), UNLABELLED, np.int8)))
    return replace(table, columns=(*table.columns, blank))


def table_of_scene(scene: Scene) -> Table:
    """The columns, the classes unless they are one of those, and any derived axes."""
    rows = scene.points.rows()
    named = {
        variable.name: _column(variable, rows.values[:, j], scene.spellings(j, rows))
        for j, variable in enumerate(scene.variables)
    }
    named[scene.label_name] = Column(scene.label_name, None, Levels(scene.class_names, rows.labels))
    columns = list(named.values())
    if scene.axes.derived:
        # Marked as identifiers so that a fit on all features does not count them twice.
        derived = zip(scene.axis_names, scene.axes.coordinates(rows.values).T, strict=True)
        columns += [
            Column(name, values, None, identifier=True)
            for name, values in derived
            if name not in named
        ]
    for text in scene.own_texts.values():
        (cells := Cells()).extend(text.cells(rows.ids))
        columns.append(Column(text.name, None, None, identifier=True, cells=cells))
    return Table(scene.title or "The scene", tuple(columns), np.arange(1, len(rows) + 1))


def _column(variable: Variable, values: Floats, spelt: list[str] | None) -> Column:
    if spelt and not variable.levels:
        plain = ("" if np.isnan(value) else f"{value:.15g}" for value in values.tolist())
        (cells := Cells()).extend([own or other for own, other in zip(spelt, plain, strict=True)])
        return Column(variable.name, values, None, variable.identifier, cells, mixed=True)
    if not variable.levels:
        return Column(variable.name, values, None, variable.identifier)
    names = tuple(name for name in variable.levels if name != MISSING)
    codes = np.where(values < len(names), values, -1).astype(np.int8)
    return Column(variable.name, None, Levels(names, codes), variable.identifier)
