"""Symbols and fractions as formulas, for one feature or two."""

from fractions import Fraction

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS
from pgm_explorer.figures.equations.pages import Notation
from pgm_explorer.figures.typesetting.latex import live, matrix
from pgm_explorer.models.exact import Fractions

MOST_DIGITS = 7


class ExactNotation:
    """`stacked` fractions suit a page. On screen 8/3 is one slot, which needs no typesetting."""

    def __init__(self, notation: Notation, stacked: bool) -> None:
        self._n, self._stacked = notation, stacked
        self._flat, self._shared = notation.scene.axes.one_feature, notation.values.linear

    @property
    def x(self) -> str:
        return "x" if self._flat else r"\mathbf{x}"

    def mu(self, k: int, power: str = "") -> str:
        return self._n.of(k, r"\mu" if self._flat else r"\boldsymbol{\mu}", power)

    def sigma(self, k: int | None, inverted: bool = False) -> str:
        letter, power = (
            (r"\sigma", "-2" if inverted else "2")
            if self._flat
            else (r"\mathbf{\Sigma}", "-1" * inverted)
        )
        return (
            letter + (power and f"^{{{power}}}") if self._shared else self._n.of(k, letter, power)
        )

    def size(self, k: int | None) -> str:
        return self.sigma(k) if self._flat else f"|{self.sigma(k)}|"

    def scatter(self, k: int) -> str:
        return self._n.of(k, "S" if self._flat else r"\mathbf{S}")

    def squared(self, k: int) -> str:
        if self._flat:
            return f"{self.mu(k, '2')} / {self.sigma(k)}"
        return self.mu(k, r"\top") + self.sigma(k, inverted=True) + self.mu(k)

    def number(self, value: Fraction) -> str:
        if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
            raise InputError(
                f"These numbers are too large for fractions, which stop at {MOST_DIGITS} digits. "
                "Snap the points to the grid, or type round numbers."
            )
        return self.ratio(value.numerator, value.denominator)

    def ratio(self, above: int, below: int) -> str:
        if below > 1 and self._stacked:
            return "{-}" * (above < 0) + rf"\tfrac{{{abs(above)}}}{{{below}}}"
        return live(f"{above}/{below}".removesuffix("/1").replace("-", MINUS))

    def factor(self, value: Fraction) -> str:
        """For a product, where a slash or a sign could be misread."""
        plain = value >= 0 and (self._stacked or value.denominator == 1)
        return self.number(value) if plain else f"({self.number(value)})"

    def matrix(self, rows: Fractions, operand: bool = False) -> str:
        if rows.size == 1:
            return (self.factor if operand else self.number)(rows.item())
        return matrix(map(self.number, row) for row in rows)

    def vector(self, vector: Fractions, operand: bool = False) -> str:
        return self.matrix(vector[:, None], operand)

    def product(self, *factors: Fraction | Fractions) -> str:
        written = (self.matrix(np.atleast_2d(np.array(each)), operand=True) for each in factors)
        return (r" \cdot " if self._flat else " ").join(written)
