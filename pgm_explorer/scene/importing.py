"""Turning a table into a scene, and a scene back into a table."""

from pathlib import PurePath

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.classes import named_classes
from pgm_explorer.scene.edits import framed
from pgm_explorer.scene.points import Points
from pgm_explorer.scene.state import Grouping, Scene, Variable
from pgm_explorer.scene.view import Axes
from pgm_explorer.tables.selection import Selection, could_be_classes
from pgm_explorer.tables.table import Column, Levels, Table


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
        classes=named_classes(label.levels.names),
        variables=tuple(
            Variable(table.columns[j].name, table.columns[j].identifier) for j in numeric
        ),
        label_name=label.name,
        groupings=tuple(
            Grouping(c.name, named_classes(c.levels.names), c.levels.codes.astype(np.int8))
            for c in table.columns
            if c is not label and c.levels and could_be_classes(c)
        ),
        drawn=False,
        axes=Axes(x, y),
        title=PurePath(table.name).stem,
    )
    return framed(scene)


def table_of_scene(scene: Scene) -> Table:
    """The numeric columns, the two derived axes if there are any, and the classes last."""
    rows = scene.points.rows()
    columns = [
        Column(variable.name, rows.values[:, j], None, variable.identifier)
        for j, variable in enumerate(scene.variables)
        if variable.name != scene.label_name
    ]
    if scene.axes.projection:
        # Marked as identifiers so that a fit on all features does not count them twice.
        derived = zip(scene.axis_names, scene.axes.coordinates(rows.values).T, strict=True)
        columns += [Column(name, values, None, identifier=True) for name, values in derived]
    columns.append(Column(scene.label_name, None, Levels(scene.class_names, rows.labels)))
    return Table(scene.title or "The scene", tuple(columns), np.arange(1, len(rows) + 1))
