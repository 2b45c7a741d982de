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
    each: Callable[[int], str] | None = None  # a formula for every class, after the others


@dataclass(frozen=True)
class Page:
    title: str
    steps: Sequence[Step]
    classes: Sequence[int]  # those that it is about, the last to be left out coming first


class Notation:
    """The selected model's symbols and values. `k` is a class, or None for any class.

    Far from the origin, x, μ and w0 give way to their centred forms u, m and b.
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

    def of(self, k: int | None, letter: str, power: str = "", more: str = "") -> str:
        """A class's letter, in its colour. The number is live, so one setting serves them all."""
        power = power and f"^{{{power}}}"
        if k is None:
            return f"{letter}_{{k{more}}}{power}"
        return tinted(f"{letter}_{{{live(k + 1)}{more and ',' + more}}}{power}", self._colours[k])

    def mu(self, k: int | None, power: str = "") -> str:
        return self.of(k, r"\mathbf{m}" if self.values.centred else r"\boldsymbol{\mu}", power)

    def sigma(self, k: int | None, power: str = "") -> str:
        if self.values.linear:
            return r"\mathbf{\Sigma}" + (power and f"^{{{power}}}")
        return self.of(k, r"\mathbf{\Sigma}", power)

    def prior(self, k: int | None) -> str:
        return self.of(k, r"\pi")

    def score(self, k: int | None) -> str:
        return self.of(k, "a") + r"(\mathbf{x})"

    def intercept(self, k: int | None) -> str:
        return self.of(k, "b") if self.values.centred else self.of(k, "w", more="0")

    def posterior(self, k: int | None) -> str:
        return rf"P({self.of(k, 'C')} \mid \mathbf{{x}})"

    def squared_mean(self, k: int | None) -> str:
        return self.mu(k, r"\top") + self.sigma(k, "-1") + self.mu(k)

    def score_form(self, k: int | None) -> str:
        square = rf"{self.x}^\top " + self.of(k, r"\mathbf{A}") + f" {self.x} + "
        linear = self.of(k, r"\mathbf{w}", r"\top") + f"{self.x} + {self.intercept(k)}"
        return linear if self.values.linear else square + linear


def page_latex(page: Page, analysis: Analysis) -> str:
    """For a document, with every class. The notes become comments."""
    classes, lines = sorted(page.classes), []
    for step in page.steps:
        own: list[str] = []
        for formula in map(plain, step.formulas):
            if formula.startswith(CONTINUED):
                own[-1] += " " + formula.removeprefix(CONTINUED)
            else:
                own.append(f"& {formula}")
        if step.each:
            own += in_rows([plain(step.each(k)) for k in classes])
        lines += [f"% {step.note}\n" * bool(step.note) + own[0], *own[1:]]
    names = {f"C_{{{k + 1}}}": analysis.scene.classes[k].name for k in classes}
    return align_block(page.title, names, lines)
