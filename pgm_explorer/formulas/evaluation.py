"""Computing a formula's tree over whole columns."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.formulas.syntax import (
    FUNCTIONS,
    SUMMARIES,
    FormulaError,
    Term,
    cited,
    nearest,
    quoted_name,
    quoted_text,
)


class Values(NamedTuple):
    """A column in which NaN is missing.

    With `levels` it is text, the numbers are indices into them, and the level "" is missing too.
    """

    numbers: Floats
    levels: tuple[str, ...] = ()


ColumnLookup = Callable[[str], Values | None]


def _unless_missing(result: Any, left: Floats, right: Floats) -> Floats:
    return np.where(np.isnan(left) | np.isnan(right), np.nan, result)


def _strict(operation: np.ufunc) -> Callable[[Floats, Floats], Floats]:
    return lambda left, right: _unless_missing(operation(left, right), left, right)


def _remainder(left: Floats, right: Floats) -> Floats:
    # Past this ratio the result is only rounding error, and takes up to 50 times as long.
    return np.mod(np.where(abs(left) > 1e20 * abs(right), np.nan, left), right)


_OPERATIONS: dict[str, Callable[..., Floats]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "%": _remainder},
    **{"negate": np.negative, "ln": np.log, "log10": np.log10, "exp": np.exp, "sqrt": np.sqrt},
    **{"abs": np.abs, "round": np.rint, "floor": np.floor},
    "^": _strict(np.power),  # numpy gives 1 for both NaN^0 and 1^NaN
    **{"<": _strict(np.less), "<=": _strict(np.less_equal)},
    **{">": _strict(np.greater), ">=": _strict(np.greater_equal)},
    # One side can decide the result although the other is missing, as in R and SQL.
    "and": lambda a, b: np.where((a == 0) | (b == 0), 0.0, _unless_missing(1.0, a, b)),
    "or": lambda a, b: np.where((abs(a) > 0) | (abs(b) > 0), 1.0, _unless_missing(0.0, a, b)),
    "not": lambda a: _unless_missing(a == 0, a, a),
}
_SUMMARIES: dict[str, Callable[..., Any]] = {
    **{"mean": np.nanmean, "median": np.nanmedian, "sd": partial(np.nanstd, ddof=1)},
    **{"min": np.nanmin, "max": np.nanmax, "quantile": np.nanquantile},
}
_OTHER_CONSTANTS = {"true": "1", "false": "0"} | dict.fromkeys(
    ("na", "nan", "null", "none", "missing"), "missing"
)


@dataclass
class Evaluator:
    """The values of terms. Those that do not vary by row are arrays with no dimensions."""

    text: str
    column: ColumnLookup
    known_names: Collection[str]
    summaries: dict[Term, float]

    def values(self, term: Term, compared_with: Values | None = None) -> Values:
        kind, operands = term.kind, term.operands
        if kind == "column":
            if (column := self.column(term.text)) is None:
                raise self._unknown_column(term, compared_with)
            return _normalised(column)
        if kind == "text":
            return Values(np.array(0.0), (term.text,))
        if kind in ("number", "missing"):
            return Values(np.array(term.number))
        if kind in SUMMARIES:
            return Values(np.array(self.summaries[term]))
        if kind == "is_missing":
            return Values(np.isnan(self.values(operands[0]).numbers).astype(float))
        if kind == "where":
            condition = self._numbers(operands[0])
            (if_true, if_false), levels = self._aligned(operands[1:], "where cannot mix")
            chosen = np.where(condition == 0, if_false, if_true)
            return Values(_unless_missing(chosen, condition, condition), levels)
        if kind in ("==", "!=", "in"):
            (left, *others), _ = self._aligned(operands, "you cannot compare")
            if kind == "in":
                return Values(_unless_missing(np.isin(left, others), left, left))
            return Values(_strict(np.equal if kind == "==" else np.not_equal)(left, *others))
        return Values(_finite(_OPERATIONS[kind](*map(self._numbers, operands))))

    def summary(self, term: Term) -> float:
        numbers, *shares = map(self._numbers, term.operands)
        if shares and not 0 <= shares[0] <= 1:
            raise term.operands[1].error("the share must be a number from 0 to 1, such as 0.25.")
        if np.count_nonzero(~np.isnan(numbers)) < (2 if term.kind == "sd" else 1):
            return math.nan
        value = float(_SUMMARIES[term.kind](numbers, *shares))
        # Tuples that hold this one NaN object compare equal, so summaries can be a cache's key.
        return value if math.isfinite(value) else math.nan

    def _numbers(self, term: Term) -> Floats:
        numbers, levels = self.values(term)
        if not levels:
            return numbers
        if term.kind == "text":
            advice = self._advice_for_text(term)
        else:
            example = quoted_text(next(filter(None, levels), "text")[:40])
            advice = f"Text can be compared with ==, != or in, as in == {example}."
        raise term.error(f"{self._cited(term)} is text, but a number is needed here. {advice}")

    def _aligned(
        self, terms: tuple[Term, ...], refusal: str
    ) -> tuple[list[Floats], tuple[str, ...]]:
        """Evaluate terms that are all numbers or all text, with the text coded by shared levels."""
        first = self.values(terms[0])
        columns = [first, *(self.values(term, first) for term in terms[1:])]
        texts = [term for term, column in zip(terms, columns, strict=True) if column.levels]
        if not texts:
            return [column.numbers for column in columns], ()
        for term, column in zip(terms, columns, strict=True):
            # Values that are all missing have no type, like an empty column in a test file.
            if not column.levels and not np.isnan(column.numbers).all():
                raise self._mixed_types(term, texts[0], refusal)
        codes: dict[str, int] = {}
        recoded = []
        for numbers, levels in columns:
            table = [codes.setdefault(level, len(codes)) for level in levels]
            indices = np.where(np.isnan(numbers), -1, numbers).astype(np.intp)
            recoded.append(np.array([*table, np.nan])[indices])
        return recoded, tuple(codes)

    def _mixed_types(self, number: Term, text: Term, refusal: str) -> FormulaError:
        cause = f"{refusal} a number, {self._cited(number)}, with text, {self._cited(text)}."
        if number.kind == "number" and text.kind != "text":
            spelling = quoted_text(self.text[number.start : number.stop])
            return number.error(f"{cause} Text needs quotes: {spelling}.")
        return text.error(f"{cause} {self._advice_for_text(text)}")

    def _advice_for_text(self, term: Term) -> str:
        if term.kind == "text" and term.text in self.known_names:
            return f"For the column, write {quoted_name(term.text)}."
        return "Numbers are written without quotes." if term.kind == "text" else ""

    def _unknown_column(self, term: Term, compared_with: Values | None) -> FormulaError:
        name, names = term.text, self.known_names
        cause = f"there is no column {cited(name)}."
        for longer in names:
            # A name such as blood-pressure is read as arithmetic unless it is quoted.
            if quoted_name(longer) != longer and self.text.startswith(longer, term.start):
                return term.error(f"{cause} Did you mean {quoted_name(longer)}, with backticks?")
        if compared_with is not None and name in compared_with.levels:
            return term.error(f"{cause} Text needs quotes: {quoted_text(name)}.")
        if constant := _OTHER_CONSTANTS.get(name.lower()):
            return term.error(f"{cause} Did you mean {constant}?")
        if (suggestion := nearest(name, names)) is not None:
            return term.error(f"{cause} Did you mean {quoted_name(suggestion)}?")
        if name in FUNCTIONS:
            return term.error(f"{cause} The function needs parentheses: {FUNCTIONS[name]}")
        return term.error(f"{cause} If it is text, put it in quotes: {quoted_text(name)}.")

    def _cited(self, term: Term) -> str:
        return cited(term.text or self.text[term.start : term.stop])


def _finite(numbers: Floats) -> Floats:
    return np.where(np.isinf(numbers), np.nan, numbers)


def _normalised(column: Values) -> Values:
    """Return the column in double precision, with NaN for every missing value."""
    numbers = _finite(np.asarray(column.numbers, dtype=float))
    if "" in column.levels:
        numbers[numbers == column.levels.index("")] = np.nan
    return Values(numbers, column.levels)
