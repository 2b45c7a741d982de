"""Turning a table into a scene, and a scene back into a table."""

from dataclasses import replace
from itertools import count
from pathlib import PurePath

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.scene.axes import Axes
from pgm_explorer.scene.classes import named_classes
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.points import UNLABELLED, Points
from pgm_explorer.scene.state import Grouping, Scene, Variable
from pgm_explorer.tables.columns.guessing import class_columns
from pgm_explorer.tables.selection import Selection, placed_rows, reading_notes
from pgm_explorer.tables.table import Column, Levels, Table, at_lines


def scene_of_table(table: Table, selection: Selection) -> Scene:
    """Every row and every numeric column, showing the two selected ones."""
    if len(selection.features) != 2:
        raise InputError(f"A picture needs two columns of numbers, not {len(selection.features)}.")
    numeric = {j: c.numbers for j, c in enumerate(table.columns) if c.numbers is not None}
    label = table.columns[selection.label]
    assert label.levels is not None
    x, y = (list(numeric).index(j) for j in selection.features)
    scene = Scene(
        points=Points.of(np.column_stack(list(numeric.values())), label.levels.codes),
        classes=named_classes(label.levels.names) or Scene.classes,
        variables=tuple(
            Variable(
                table.columns[j].name, table.columns[j].identifier and j not in selection.features
            )
            for j in numeric
        ),
        label_name=label.name,
        groupings=tuple(
            Grouping(c.name, named_classes(c.levels.names), c.levels.codes.astype(np.int8))
            for c in map(table.columns.__getitem__, class_columns(table))
            if c is not label and c.levels and len(c.levels.names) > 1
        ),
        drawn=False,
        axes=Axes(x, y),
        title=PurePath(table.name).stem,
    )
    return framed(scene)


def scene_notes(table: Table, selection: Selection) -> tuple[str, ...]:
    """How the table was read. It is refused if it would leave the panes empty."""
    placed = placed_rows(table, selection.features)
    if not placed.any():
        raise InputError(f"No row of {table.name} has a number in both chosen columns.")
    notes = reading_notes(table, selection, placed)
    levels = table.columns[selection.label].levels
    assert levels is not None
    if len(blank := table.lines[placed & (levels.codes < 0)]):
        rows = counted(len(blank), "row has no class and is", "rows have no class and are")
        notes.insert(0, f"{rows} shown in grey ({at_lines(blank)}).")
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
    """The numeric columns, the classes unless they are one of those, and any derived axes."""
    rows = scene.points.rows()
    named = {
        variable.name: Column(variable.name, rows.values[:, j], None, variable.identifier)
        for j, variable in enumerate(scene.variables)
    }
    named[scene.label_name] = Column(scene.label_name, None, Levels(scene.class_names, rows.labels))
    columns = list(named.values())
    if scene.axes.projection:
        # Marked as identifiers so that a fit on all features does not count them twice.
        derived = zip(scene.axis_names, scene.axes.coordinates(rows.values).T, strict=True)
        columns += [Column(name, values, None, identifier=True) for name, values in derived]
    return Table(scene.title or "The scene", tuple(columns), np.arange(1, len(rows) + 1))
