"""A parsed formula, and everything that can be done with one."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from pgm_explorer.base.formatting import listed
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.formulas.evaluation import ColumnLookup, Evaluator, Values
from pgm_explorer.formulas.syntax import (
    COMPARISONS,
    SUMMARIES,
    Parser,
    Term,
    cited,
    nearest,
    quoted_name,
    quoted_text,
)
from pgm_explorer.formulas.translation import as_series


@dataclass(frozen=True)
class Formula:
    """A formula that `parse` accepted. Two are equal if their texts are."""

    text: str
    _tree: Term = field(compare=False, repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns that it reads, each once, in order of first appearance."""
        return tuple(dict.fromkeys(term.text for term in self._terms("column")))

    @cached_property
    def size(self) -> int:
        """The number of values and operations in it."""
        return sum(1 for _ in self._tree.walk())

    @property
    def is_condition(self) -> bool:
        return _is_condition(self._tree)

    def renamed(self, old: str, new: str) -> str:
        """Return the text with a column renamed. Raise `FormulaError` if it becomes too long."""
        text = self.text
        for term in reversed(self._terms("column")):
            if term.text == old:
                before, after = text[: term.start], text[term.stop :]
                # Backticks may have been all that parted the old name from a keyword.
                before += " " if before[-1:].isalpha() else ""
                after = f" {after}" if after[:1].isalpha() else after
                text = before + quoted_name(new) + after
        return parse(text).text

    def summaries(
        self, column: ColumnLookup, known_names: Collection[str] = ()
    ) -> tuple[float, ...]:
        """Compute each mean, median and other summary over the rows that `column` gives."""
        evaluator = Evaluator(self.text, column, known_names, {})
        with np.errstate(all="ignore"):
            for term in self._terms(*SUMMARIES):
                evaluator.summaries[term] = evaluator.summary(term)
        return tuple(evaluator.summaries.values())

    def evaluate(
        self,
        column: ColumnLookup,
        n_rows: int,
        summaries: tuple[float, ...],
        known_names: Collection[str] = (),
    ) -> Values:
        """Compute a new array with a value for each row. The summaries may be another table's."""
        by_term = dict(zip(self._terms(*SUMMARIES), summaries, strict=True))
        with np.errstate(all="ignore"):
            numbers, levels = Evaluator(self.text, column, known_names, by_term).values(self._tree)
        numbers = np.where(abs(numbers) > MAX_MAGNITUDE, np.nan, numbers)  # as in a table's cells
        # Adding zeros repeats a constant for each row, and turns −0 into 0.
        return Values(numbers + np.zeros(n_rows), levels)

    def check_levels(self, column: ColumnLookup) -> None:
        """Refuse a comparison of a text column with a text that none of its rows has."""
        for comparison in self._terms("==", "!=", "in"):
            names = [term.text for term in comparison.operands if term.kind == "column"]
            texts = [term for term in comparison.operands if term.kind == "text"]
            if names and texts and (values := column(names[0])) is not None and values.levels:
                _check_levels(names[0], values, texts)

    def as_pandas(self, frame: str, summary_frame: str) -> str:
        """Return code for a Series of the same values, given the names of two DataFrames.

        The code needs `np`, `pd` and the functions in `PANDAS_HELPERS`.
        """
        return as_series(self._tree, frame, summary_frame)

    def _terms(self, *kinds: str) -> list[Term]:
        return [term for term in self._tree.walk() if term.kind in kinds]


@lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    """Parse a formula, or raise `FormulaError`. Its columns are looked up only when it is used."""
    return Formula(text, Parser(text).tree())


def _is_condition(term: Term) -> bool:
    if term.kind == "where":
        return all(map(_is_condition, term.operands[1:]))
    return term.kind in (*COMPARISONS, "in", "and", "or", "not", "is_missing")


def _check_levels(name: str, values: Values, texts: list[Term]) -> None:
    counts = np.bincount(values.numbers[~np.isnan(values.numbers)].astype(np.intp))
    levels = [level for level, count in zip(values.levels, counts, strict=False) if level and count]
    for term in texts:
        if term.text not in levels:
            if suggestion := nearest(term.text, levels):
                advice = f"Did you mean {quoted_text(suggestion)}?"
            else:
                advice = f"It has {listed([cited(level) for level in levels]) or 'no values'}."
            raise term.error(f"no row of {cited(name)} is {cited(term.text)}. {advice}")
