"""A page of equations, and the notation that the pages share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pgm_explorer.figures.equations.expressions import CONTINUED
from pgm_explorer.figures.equations.values import Values
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.latex import (
    align_block,
    in_rows,
    live,
    plain,
    tinted,
)
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis

HALF = r"\tfrac{1}{2}"
SUM = r"{\textstyle\sum_{%s}} \,"


@dataclass(frozen=True)
class Step:
    note: str
    formulas: Sequence[str]
    per_class: Callable[[int], str] | None = None  # a formula for every class, after the others


@dataclass(frozen=True)
class EquationPage:
    title: str
    steps: Sequence[Step]
    classes: Sequence[int]  # most important first, because there may be no room for all


class Notation:
    """The selected model's symbols and values, called `n` in formulas to keep them short.

    In the methods, `k` is a class, or None for the general index k. Far from the origin, x, μ and
    w0 are replaced by their centred forms u, m and b.
    """

    def __init__(self, analysis: Analysis, fit: Fit, theme: Theme) -> None:
        self.analysis, self.scene, self.theme, self.fit = analysis, analysis.scene, theme, fit
        self.values = Values(analysis, self.scene.view.selected, fit)
        self.degree = "linear" if self.values.linear else "quadratic"
        self.pair = analysis.pair
        self.classes = list(dict.fromkeys([*self.pair, *analysis.present.tolist()]))
        self.x_letter, self.mu_letter = ("u", "m") if self.values.centred else ("x", r"\mu")
        self.x = rf"\mathbf{{{self.x_letter}}}"
        self.w0 = "b" if self.values.centred else "w_0"
        self._colours = theme.strong(self.scene.classes)

    def of(self, k: int | None, letter: str, power: str = "", index: str = "") -> str:
        """Write a letter with a class's subscript and colour, and optionally a second `index`.

        The subscript is a live number, so the formula is typeset once for all the classes.
        """
        if k is None:
            return f"{letter}_{{k{index}}}{superscript(power)}"
        subscript = f"{live(k + 1)},{index}" if index else live(k + 1)
        return tinted(f"{letter}_{{{subscript}}}{superscript(power)}", self._colours[k])

    def in_colour(self, k: int, formula: str) -> str:
        return tinted(formula, self._colours[k])

    def mu(self, k: int | None, power: str = "") -> str:
        return self.of(k, r"\mathbf{m}" if self.values.centred else r"\boldsymbol{\mu}", power)

    def sigma(self, k: int | None, power: str = "") -> str:
        if self.values.linear:
            return r"\mathbf{\Sigma}" + superscript(power)
        return self.of(k, r"\mathbf{\Sigma}", power)

    def prior(self, k: int | None) -> str:
        return self.of(k, r"\pi")

    def score(self, k: int | None) -> str:
        return self.of(k, "a") + r"(\mathbf{x})"

    def intercept(self, k: int | None) -> str:
        return self.of(k, "b") if self.values.centred else self.of(k, "w", index="0")

    def posterior(self, k: int | None) -> str:
        return rf"P({self.of(k, 'C')} \mid \mathbf{{x}})"

    def squared_mean(self, k: int | None) -> str:
        return self.mu(k, r"\top") + self.sigma(k, "-1") + self.mu(k)

    def score_form(self, k: int | None) -> str:
        square = rf"{self.x}^\top " + self.of(k, r"\mathbf{A}") + f" {self.x} + "
        linear = self.of(k, r"\mathbf{w}", r"\top") + f"{self.x} + {self.intercept(k)}"
        return linear if self.values.linear else square + linear


def superscript(power: str) -> str:
    return f"^{{{power}}}" if power else ""


def page_latex(page: EquationPage, analysis: Analysis) -> str:
    """Write the page for a LaTeX document, with every class. The notes become comments."""
    classes, lines = sorted(page.classes), []
    for step in page.steps:
        rows: list[str] = []
        for formula in map(plain, step.formulas):
            if formula.startswith(CONTINUED):
                rows[-1] += " " + formula.removeprefix(CONTINUED)
            else:
                rows.append(f"& {formula}")
        if step.per_class:
            rows += in_rows([plain(step.per_class(k)) for k in classes])
        if step.note:
            rows[0] = f"% {step.note}\n{rows[0]}"
        lines += rows
    names = {f"C_{{{k + 1}}}": analysis.scene.classes[k].name for k in classes}
    return align_block(page.title, names, lines)
