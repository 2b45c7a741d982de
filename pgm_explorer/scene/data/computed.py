"""Bringing formula columns, the filter and the test rows up to date with the other columns.

Their results are stored in the rows like any other value, so nothing downstream knows of formulas.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated, shortened, typed_number
from pgm_explorer.base.limits import MAX_CLASSES, MAX_LEVELS
from pgm_explorer.base.progress import Progress
from pgm_explorer.formulas import Values, parse
from pgm_explorer.formulas.formula import Formula
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.classes import new_class
from pgm_explorer.scene.data.dataset import Dataset, are_numbers
from pgm_explorer.scene.data.points import UNLABELLED, Rows

MOST_FORMULAS = 100
_MOST_WORK = 10**9  # rows, times the size of all the formulas; every edit may have to redo it


class FormulaInputs:
    """A dataset's columns as formulas see them. The rows of a test file join no summary."""

    def __init__(self, dataset: Dataset, test_ids: tuple[int, int] | None) -> None:
        self._dataset, self.ids = dataset, dataset.points.ids()
        self._summarised = (
            (self.ids < test_ids[0]) | (self.ids >= test_ids[1]) if test_ids else None
        )
        self.columns: dict[str, Values | None] = {}  # those that have been read or computed

    def __call__(self, name: str) -> Values | None:
        if name not in self.columns:
            self.columns[name] = self._read(name)
        return self.columns[name]

    def evaluate(self, text: str) -> Values:
        formula, names = parse(text), self._dataset.names_in_file_order
        return formula.evaluate(self, len(self.ids), self.summaries(formula), names)

    def summaries(self, formula: Formula) -> tuple[float, ...]:
        return formula.summaries(self._summarised_rows, self._dataset.names_in_file_order)

    def is_true(self, text: str) -> Flags:
        numbers, levels = self.evaluate(text)
        if levels or not np.isin(numbers[~np.isnan(numbers)], (0, 1)).all():
            raise InputError(
                f"{isolated(shortened(text))} is not true or false for each row. "
                "Compare it with something, as in x > 0."
            )
        return numbers == 1

    def _summarised_rows(self, name: str) -> Values | None:
        values, rows = self(name), self._summarised
        return (
            values
            if values is None or rows is None
            else Values(values.numbers[rows], values.levels)
        )

    def _read(self, name: str) -> Values | None:
        dataset, points = self._dataset, self._dataset.points
        if name == dataset.class_column:
            labels = _gathered(dataset, lambda block: block.labels)
            names = [info.key for info in dataset.classes]
            return typed_levels(np.where(labels == UNLABELLED, np.nan, labels), names)
        if name in dataset.variable_names:
            j = dataset.variable_names.index(name)
            numbers = _gathered(
                dataset, lambda block: block.values[:, j] + points.shifts[block.labels, j]
            )
            return typed_levels(numbers, dataset.variables[j].levels)
        text = next((text for text in dataset.texts if text.name == name), None)
        return text_values(text.cells(self.ids)) if text else None


def typed_levels(codes: Floats, levels: Sequence[str]) -> Values:
    """Return a category as text, or as numbers if every one of its levels is a number."""
    if not are_numbers(levels):
        return Values(codes, tuple(levels))
    numbers = [typed_number(level) if level else np.nan for level in levels]
    return Values(np.array([*numbers, np.nan], float)[np.nan_to_num(codes, nan=-1).astype(int)])


def text_values(cells: Iterable[str]) -> Values:
    levels: dict[str, int] = {MISSING: 0}
    codes = [levels.setdefault(cell.strip(), len(levels)) for cell in cells]
    return Values(np.array(codes, float), tuple(levels))


def named_values(values: Values) -> tuple[list[str], Integers] | None:
    """Return the names of the different values and each row's index among them, or -1.

    Return None for numbers that could not be classes.
    """
    numbers, levels = values
    distinct = np.unique(numbers[~np.isnan(numbers)])
    if levels:
        distinct = distinct[[levels[int(code)] != MISSING for code in distinct]]
    elif len(distinct) > MAX_CLASSES or (distinct % 1).any():
        return None
    names = [levels[int(value)] if levels else f"{value:.15g}" for value in distinct.tolist()]
    return names, np.where(np.isin(numbers, distinct), distinct.searchsorted(numbers), -1)


def recomputed(
    dataset: Dataset, test_ids: tuple[int, int] | None, test_where: str, progress: Progress
) -> Dataset:
    """Return the dataset with all that follows from its formulas. Unchanged blocks are kept."""
    points = dataset.points
    filtered = any(block.hidden is not None for block in points.blocks)
    if not (points.count and (dataset.formulas or dataset.row_filter or test_where or filtered)):
        return dataset
    order, texts = (
        evaluation_order(dataset),
        (*dataset.formulas.values(), dataset.row_filter, test_where),
    )
    if points.count * sum(parse(text).size for text in texts if text) > _MOST_WORK:
        raise InputError(
            f"The formulas are too long for {counted(points.count, 'row')}. Use shorter ones."
        )
    if points.shifts.any():  # a formula does not move with its class as a plain column does
        dataset = replace(dataset, points=points.rewritten(lambda rows: rows))
    inputs, columns, labels = FormulaInputs(dataset, test_ids), {}, None
    for done, name in enumerate(order):
        progress(done / len(order))
        values = inputs.evaluate(dataset.formulas[name])
        inputs.columns[name] = typed_levels(*values) if values.levels else values
        if name == dataset.class_column:
            dataset, labels = _as_classes(dataset, values)
        else:
            column = dataset.variable_names.index(name)
            dataset, columns[column] = _as_variable(dataset, column, values)
    hidden = ~inputs.is_true(dataset.row_filter) if dataset.row_filter else None
    held_out = inputs.is_true(test_where) if test_where else None

    blocks, start = [], 0
    for block in dataset.points.blocks:
        rows, start = slice(start, start + len(block)), start + len(block)
        new = replace(
            block,
            values=_with_columns(block.values, {j: column[rows] for j, column in columns.items()}),
            labels=block.labels if labels is None else labels[rows],
            held_out=block.held_out if held_out is None else held_out[rows],
            hidden=None if hidden is None else hidden[rows],
        )
        blocks.append(block if _are_equal(block, new) else new)
    if tuple(blocks) == dataset.points.blocks:
        return dataset
    return replace(dataset, points=replace(dataset.points, blocks=tuple(blocks)))


def evaluation_order(dataset: Dataset) -> list[str]:
    """Return the formula columns, each after those that it reads."""
    formulas = dataset.formulas
    if len(formulas) > MOST_FORMULAS:
        raise InputError(f"A table can have at most {MOST_FORMULAS} formula columns.")
    sorter = TopologicalSorter({name: parse(text).names for name, text in formulas.items()})
    try:
        return [name for name in sorter.static_order() if name in formulas]
    except CycleError as error:
        circle = " needs ".join(map(isolated, reversed(error.args[1])))
        raise InputError(f"The formula is circular: {circle}.") from None


def _as_variable(dataset: Dataset, column: int, values: Values) -> tuple[Dataset, Floats]:
    named, variable = named_values(values), dataset.variables[column]
    levels: tuple[str, ...] = ()
    numbers = values.numbers
    if values.levels and named:
        names, codes = named
        if len(names) > MAX_LEVELS:
            raise InputError(
                f"{isolated(variable.name)} would have over {MAX_LEVELS} different texts."
            )
        ordered = dict.fromkeys([*(level for level in variable.levels if level in names), *names])
        levels = (*ordered, MISSING) if (codes < 0).any() else tuple(ordered)
        numbers = np.array([*map(levels.index, names), len(ordered)], float)[codes]
    can_be_class = named is not None and len(named[0]) <= MAX_CLASSES
    if (levels, can_be_class) != (variable.levels, variable.can_be_class):
        dataset = dataset.with_variable(column, levels=levels, can_be_class=can_be_class)
    return dataset, numbers


def _as_classes(dataset: Dataset, values: Values) -> tuple[Dataset, Integers]:
    """Return the dataset with a class for each value, and the rows' labels."""
    named, classes = named_values(values), list(dataset.classes)
    for name in named[0][: MAX_CLASSES + 1] if named else ():
        if all(info.key != name for info in classes):
            taken = any(info.name == name for info in classes)
            classes.append(replace(new_class(classes, None if taken else name), value=name))
    if named is None or len(classes) > MAX_CLASSES:
        raise InputError(
            f"{isolated(dataset.class_column)} gives the classes, so it needs text or whole "
            f"numbers, with at most {MAX_CLASSES} different values."
        )
    if len(classes) > len(dataset.classes):
        dataset = replace(dataset, classes=tuple(replace(info, prior=None) for info in classes))
    keys = [info.key for info in classes]
    return dataset, np.array([*map(keys.index, named[0]), UNLABELLED], np.int8)[named[1]]


def _gathered(dataset: Dataset, part_of: Callable[[Rows], Floats | Integers]) -> Floats:
    return np.concatenate([np.empty(0), *map(part_of, dataset.points.blocks)])


def _with_columns(values: Floats, columns: dict[int, Floats]) -> Floats:
    if all(np.array_equal(values[:, j], new, equal_nan=True) for j, new in columns.items()):
        return values
    values = values.copy()
    for j, new in columns.items():
        values[:, j] = new
    return values


def _are_equal(old: Rows, new: Rows) -> bool:
    same_mask = (old.hidden is None) == (new.hidden is None) and np.array_equal(old.kept, new.kept)
    same_roles = np.array_equal(old.labels, new.labels) and np.array_equal(
        old.held_out, new.held_out
    )
    return old.values is new.values and same_mask and same_roles
