"""Formula columns that are asked for before a table is opened, and so may be its class."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.formulas import Values, parse
from pgm_explorer.scene.data.computed import named_values, text_values, typed_levels
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.labels import in_class_order
from pgm_explorer.tables.table import Column, Levels, Table

Definition = tuple[str, str]  # a column's name and its formula


def with_formula_columns(
    table: Table, definitions: Sequence[Definition], label: str | None
) -> Table:
    """Add the columns to a table. Those that a new class column is made from are not guessed."""
    for name, text in definitions:
        names, column = [column.name for column in table.columns], partial(_values, table)
        if name in names:
            raise InputError(
                f"{table.name} already has a column named {name}. Choose another name."
            )
        formula = parse(text)
        formula.check_levels(column)
        values = formula.evaluate(column, len(table.lines), formula.summaries(column, names), names)
        table = replace(table, columns=(*table.columns, _column(name, values)))
    if label is None:
        return table
    formulas = Dataset(
        variables=tuple(Variable(name, formula=text) for name, text in definitions),
        class_column=(class_column := table.columns[table.find(label)].name),
        class_formula=dict(definitions).get(class_column, ""),
    )
    unfit = formulas.giveaways - {class_column}
    return replace(
        table,
        columns=tuple(replace(c, identifier=True) if c.name in unfit else c for c in table.columns),
    )


def with_live_formulas(scene: Scene, definitions: Sequence[Definition]) -> Scene:
    """Give the columns that `with_formula_columns` added their formulas, in the scene."""
    dataset, formulas = scene.dataset, dict(definitions)
    variables = tuple(replace(v, formula=formulas.get(v.name, "")) for v in dataset.variables)
    class_formula = formulas.get(dataset.class_column, "")
    return scene.with_data(
        variables=variables,
        class_formula=class_formula,
        classes=tuple(
            replace(info, value=info.name if class_formula else "") for info in dataset.classes
        ),
        origin=replace(
            dataset.origin, columns=tuple(n for n in dataset.origin.columns if n not in formulas)
        ),
    )


def _values(table: Table, name: str) -> Values | None:
    column = next((column for column in table.columns if column.name == name), None)
    if column is None:
        return None
    if column.numbers is not None:
        return Values(column.numbers)
    if levels := column.levels:
        return typed_levels(np.where(levels.codes < 0, np.nan, levels.codes), levels.names)
    return text_values(column.cells or ())


def _column(name: str, values: Values) -> Column:
    numbers = None if values.levels else values.numbers
    if (named := named_values(values)) is None:
        return Column(name, numbers, None)
    if len(named[0]) > MAX_CLASSES:
        raise InputError(f"{isolated(name)} would have over {MAX_CLASSES} different texts.")
    names = in_class_order(named[0])
    codes = np.array([*map(names.index, named[0]), -1], np.int8)[named[1]]
    return Column(name, numbers, Levels(tuple(names), codes))
