"""LaTeX for symbols and fractions, with one feature or two."""

from fractions import Fraction

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS
from pgm_explorer.figures.equations.pages import Notation, superscript
from pgm_explorer.figures.typesetting.latex import live, matrix
from pgm_explorer.models.exact import Fractions

_MAX_DIGITS = 7


class ExactNotation:
    """Writes fractions either `stacked`, for a page, or as 8/3, which is faster on screen."""

    def __init__(self, notation: Notation, stacked: bool) -> None:
        self._notation, self._stacked = notation, stacked
        self._one_feature, self._shared = notation.values.one_feature, notation.values.linear

    @property
    def x(self) -> str:
        return "x" if self._one_feature else r"\mathbf{x}"

    def mu(self, k: int, power: str = "") -> str:
        return self._notation.of(k, r"\mu" if self._one_feature else r"\boldsymbol{\mu}", power)

    def sigma(self, k: int | None, inverted: bool = False) -> str:
        if self._one_feature:
            letter, power = r"\sigma", "-2" if inverted else "2"
        else:
            letter, power = r"\mathbf{\Sigma}", "-1" if inverted else ""
        return letter + superscript(power) if self._shared else self._notation.of(k, letter, power)

    def determinant(self, k: int | None) -> str:
        return self.sigma(k) if self._one_feature else f"|{self.sigma(k)}|"

    def scatter(self, k: int) -> str:
        return self._notation.of(k, "S" if self._one_feature else r"\mathbf{S}")

    def squared_mean(self, k: int) -> str:
        if self._one_feature:
            return f"{self.mu(k, '2')} / {self.sigma(k)}"
        return self.mu(k, r"\top") + self.sigma(k, inverted=True) + self.mu(k)

    def number(self, value: Fraction) -> str:
        if max(abs(value.numerator), value.denominator) >= 10**_MAX_DIGITS:
            raise InputError(
                f"These numbers are too large for fractions, which stop at {_MAX_DIGITS} digits. "
                "Snap the points to the grid, or type round numbers."
            )
        return self.ratio(value.numerator, value.denominator)

    def ratio(self, numerator: int, denominator: int) -> str:
        if denominator > 1 and self._stacked:
            sign = "{-}" if numerator < 0 else ""
            return rf"{sign}\tfrac{{{abs(numerator)}}}{{{denominator}}}"
        return live(f"{numerator}/{denominator}".removesuffix("/1").replace("-", MINUS))

    def factor(self, value: Fraction) -> str:
        """Write a factor of a product, in brackets if a slash or a sign could be misread."""
        plain = value >= 0 and (self._stacked or value.denominator == 1)
        return self.number(value) if plain else f"({self.number(value)})"

    def matrix(self, rows: Fractions, operand: bool = False) -> str:
        if rows.size == 1:
            return (self.factor if operand else self.number)(rows.item())
        return matrix(map(self.number, row) for row in rows)

    def vector(self, vector: Fractions, operand: bool = False) -> str:
        return self.matrix(vector[:, None], operand)

    def product(self, *factors: Fraction | Fractions) -> str:
        written = (self.matrix(np.atleast_2d(np.array(factor)), operand=True) for factor in factors)
        return (r" \cdot " if self._one_feature else " ").join(written)
