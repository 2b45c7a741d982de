"""The pages about two classes: how their log-odds come about, and their boundary."""

import math

from pgm_explorer.base.arrays import cleaned
from pgm_explorer.figures.equations.conic import EVERYWHERE, LINE, NOTHING, conic
from pgm_explorer.figures.equations.expressions import column, polynomial, symmetric
from pgm_explorer.figures.equations.pages import HALF, Notation, Page, Step
from pgm_explorer.figures.equations.values import Quadratic, boundary_level
from pgm_explorer.figures.typesetting.latex import live, term, tinted
from pgm_explorer.models.fit import log_of

_A = r"a(\mathbf{x})"


def log_odds(n: Notation) -> Page:
    first, second = n.pair
    gaussian, x, top = n.fit.gaussians, n.x, r"\top"
    scores = [
        _expanded(n, k) if gaussian else [f"{n.score(k)} = {n.score_form(k)}"] for k in n.pair
    ]
    form = (
        rf"{x}^\top \mathbf{{A}} {x} + " * (not n.values.linear)
        + rf"\mathbf{{w}}^\top {x} + {n.w0}"
    )
    if not gaussian:
        title, note = f"{n.degree} by assumption", "Subtract them"
        w = " - ".join(n.of(k, r"\mathbf{w}") for k in n.pair)
        rest = [rf"({w})^\top {x} + {n.intercept(first)} - {n.intercept(second)}"]
        if not n.values.linear:
            square = " - ".join(n.of(k, r"\mathbf{A}") for k in n.pair)
            rest[0] = rf"{x}^\top ({square}) {x} + {rest[0]}"
    elif n.values.linear:
        title, note = "the quadratic terms cancel", "Subtract: both have the same Σ"
        rest = [f"{_gap(n)}^{top} {n.sigma(None, '-1')} {x}", f"{{}} + {_constant(n)}"]
    else:
        title, note = "the quadratic terms remain", "Subtract: each has its own Σ"
        rest = [
            f"{HALF} {x}^{top} {_precisions(n)} {x}",
            f"{{}} + ({_weights(n)})^{top} {x} + {n.w0}",
        ]
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    steps = [
        Step("Expand the scores" if gaussian else "Take two scores", scores[0]),
        Step("", scores[1]),
        Step(note, [f"{_A} = {n.of(first, 'a')} - {n.of(second, 'a')} = {rest[0]}", *rest[1:]]),
        Step(f"The rest is {n.degree}", [f"{_A} = {form}", f"{{}} = {lead}", *terms]),
    ]
    return Page(title, steps, n.pair)


def boundary(n: Notation) -> Page:
    first, second = n.pair
    form, level = n.values.log_odds(first, second), boundary_level(n.analysis, first, second)
    lead, *terms = polynomial(form, n.values)
    equation = [f"{_A} = {lead}", *terms]
    equation[-1] += f" = {live(level or '0')}"
    w = column(form.w)
    if not (gaussians := n.fit.gaussians):
        name = _line_name(form, level) if n.values.linear else "a conic"
        slopes = " - ".join(n.of(k, r"\mathbf{w}") for k in n.pair)
        constant = f"{n.w0} = {n.intercept(first)} - {n.intercept(second)} = {live(form.w0)}"
        steps = [Step("Direction", [rf"\mathbf{{w}} = {slopes} = {w}"]), Step("Offset", [constant])]
    elif n.values.linear:
        name, steps = _line_name(form, level), _discriminant(n, form)
    else:
        name, sign = conic(gaussians, n.fit.priors, first, second, level)
        entries = symmetric(form.A, diagonal=n.values.diagonal)
        square = rf"\mathbf{{A}} = {HALF} {_precisions(n)} = {entries}"
        linear = rf"\mathbf{{w}} = {_weights(n)} = {w}"
        steps = [
            Step("Coefficients", [square, linear]),
            Step("Constant", [f"{n.w0} = {_constant(n)} = {live(form.w0)}"]),
        ]
        equation.append(rf"\det \, \mathbf{{A}} \; {live('<=>'[sign + 1])} \; 0")
    note = "Boundary, where no third class wins" if len(n.classes) > 2 else "Boundary"
    return Page(f"the boundary is {name}", [*steps, Step(note, equation)], n.pair)


def _discriminant(n: Notation, form: Quadratic) -> list[Step]:
    first, second = n.pair
    means, log_priors = n.values.means, log_of(n.fit.priors).tolist()
    inverse = symmetric(n.values.precisions[first], diagonal=n.values.diagonal)
    direction = [
        rf"\mathbf{{w}} = {n.sigma(None, '-1')} {_gap(n)}",
        f"{{}} = {inverse} {column(means[first] - means[second])} = {column(form.w)}",
    ]
    from_priors = log_priors[first] - log_priors[second]
    from_means = float(cleaned(form.w0 - from_priors))
    if not math.isfinite(from_priors):
        from_means = -float(form.w @ (means[first] + means[second])) / 2
    offset = [
        f"{n.w0} = {_constant(n)}",
        f"{{}} = {live(from_means)} {term(from_priors)} = {live(form.w0)}",
    ]
    return [Step("Direction", direction), Step("Offset: the priors enter only here", offset)]


def _line_name(form: Quadratic, level: float) -> str:
    if form.w.any() and math.isfinite(form.w0 - level):
        return LINE
    return EVERYWHERE if form.w0 == level else NOTHING


def _expanded(n: Notation, k: int) -> list[str]:
    """A class's score, with the terms struck out that every class has."""
    x, inverse = n.x, n.sigma(k, "-1")
    shared = [rf"{HALF} {x}^\top {inverse} {x}", rf"{HALF} \ln |{n.sigma(k)}|"]
    if n.values.linear:
        struck = (rf"\cancel{{{tinted(latex, n.theme.muted)}}}" for latex in shared)
        shared = [tinted(latex, n.theme.ink) for latex in struck]
    return [
        f"{n.score(k)} = {{-}}{shared[0]} + " + n.mu(k, r"\top") + f"{inverse} {x}",
        f"{{}} - {HALF} {n.squared_mean(k)} - {shared[1]}",
        rf"{{}} + \ln {n.prior(k)} + \text{{const}}",
    ]


def _gap(n: Notation) -> str:
    return f"({n.mu(n.pair[0])} - {n.mu(n.pair[1])})"


def _precisions(n: Notation) -> str:
    return f"({n.sigma(n.pair[1], '-1')} - {n.sigma(n.pair[0], '-1')})"


def _weights(n: Notation) -> str:
    return " - ".join(n.sigma(k, "-1") + n.mu(k) for k in n.pair)


def _constant(n: Notation) -> str:
    first, second = n.pair
    latex = f"{HALF} ({n.squared_mean(second)} - {n.squared_mean(first)})"
    if not n.values.linear:
        latex += rf" + {HALF} \ln \frac{{|{n.sigma(second)}|}}{{|{n.sigma(first)}|}}"
    return latex + rf" + \ln \frac{{{n.prior(first)}}}{{{n.prior(second)}}}"
