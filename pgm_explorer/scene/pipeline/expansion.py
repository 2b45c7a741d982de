"""Chosen columns that follow from the plotted ones, so that the panes can show their models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.formulas import Formula, Values, parse
from pgm_explorer.scene.data.computed import FormulaInputs, evaluation_order, typed_levels
from pgm_explorer.scene.data.dataset import Dataset


@dataclass(frozen=True)
class _Step:
    name: str
    formula: Formula
    summaries: tuple[float, ...]  # those of the table, whatever points the formula is given


@dataclass(frozen=True)
class FormulaExpansion:
    """The function from a place in the panes to the values of the chosen columns there."""

    plotted: tuple[str, ...]
    steps: tuple[_Step, ...]
    names: tuple[str, ...]

    @classmethod
    def of(
        cls,
        dataset: Dataset,
        plotted: Sequence[str],
        chosen: Sequence[str],
        test_ids: tuple[int, int] | None,
    ) -> "FormulaExpansion | None":
        """Return the expansion, or None if a column needs others, or if none is computed."""
        formulas = {
            name: parse(dataset.formulas[name])
            for name in evaluation_order(dataset)
            if name not in (*plotted, dataset.class_column)
        }
        needed = {*chosen}
        for name in reversed(formulas):
            if name in needed:
                needed.update(formulas[name].names)
        computed = [name for name in formulas if name in needed]
        if not computed or needed - {*plotted, *computed}:
            return None
        inputs = FormulaInputs(dataset, test_ids)
        steps = (_Step(name, formulas[name], inputs.summaries(formulas[name])) for name in computed)
        return cls(tuple(plotted), tuple(steps), tuple(chosen))

    def __call__(self, points: Floats) -> Floats:
        columns = {name: Values(points[:, j]) for j, name in enumerate(self.plotted)}
        for step in self.steps:
            values = step.formula.evaluate(columns.get, len(points), step.summaries)
            columns[step.name] = typed_levels(*values) if values.levels else values
        return np.column_stack([columns[name].numbers for name in self.names])
