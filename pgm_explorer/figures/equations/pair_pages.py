"""The pages about two classes: their log-odds, and the kind of curve that their boundary is."""

import math
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.figures.equations.expressions import column, polynomial, symmetric
from pgm_explorer.figures.equations.pages import HALF, EquationPage, Notation, Step
from pgm_explorer.figures.equations.values import Quadratic, boundary_level
from pgm_explorer.figures.typesetting.latex import live, term, tinted
from pgm_explorer.models.fit import Gaussians, log_of

_LOG_ODDS = r"a(\mathbf{x})"
_TOLERANCE = 1e-9
LINE, NOTHING, EVERYWHERE = "a straight line", "empty", "the whole plane"


def log_odds(n: Notation) -> EquationPage:
    first, second = n.pair
    gaussian, x = n.fit.gaussians, n.x
    scores = [
        _expanded(n, k) if gaussian else [f"{n.score(k)} = {n.score_form(k)}"] for k in n.pair
    ]
    form = rf"\mathbf{{w}}^\top {x} + {n.w0}"
    if not n.values.linear:
        form = rf"{x}^\top \mathbf{{A}} {x} + {form}"
    if not gaussian:
        title, note = f"{n.degree} by assumption", "Subtract them"
        w = " - ".join(n.of(k, r"\mathbf{w}") for k in n.pair)
        rest = [rf"({w})^\top {x} + {n.intercept(first)} - {n.intercept(second)}"]
        if not n.values.linear:
            square = " - ".join(n.of(k, r"\mathbf{A}") for k in n.pair)
            rest[0] = rf"{x}^\top ({square}) {x} + {rest[0]}"
    elif n.values.linear:
        title, note = "the quadratic terms cancel", "Subtract: both have the same Σ"
        rest = [rf"{_mean_difference(n)}^\top {n.sigma(None, '-1')} {x}", f"{{}} + {_constant(n)}"]
    else:
        title, note = "the quadratic terms remain", "Subtract: each has its own Σ"
        rest = [
            rf"{HALF} {x}^\top {_precision_difference(n)} {x}",
            rf"{{}} + ({_weight_difference(n)})^\top {x} + {n.w0}",
        ]
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    steps = [
        Step("Expand the scores" if gaussian else "Take two scores", scores[0]),
        Step("", scores[1]),
        Step(
            note, [f"{_LOG_ODDS} = {n.of(first, 'a')} - {n.of(second, 'a')} = {rest[0]}", *rest[1:]]
        ),
        Step(f"The rest is {n.degree}", [f"{_LOG_ODDS} = {form}", f"{{}} = {lead}", *terms]),
    ]
    return EquationPage(title, steps, n.pair)


def boundary(n: Notation) -> EquationPage:
    first, second = n.pair
    form, level = n.values.log_odds(first, second), boundary_level(n.analysis, first, second)
    lead, *terms = polynomial(form, n.values)
    equation = [f"{_LOG_ODDS} = {lead}", *terms]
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
        square = rf"\mathbf{{A}} = {HALF} {_precision_difference(n)} = {entries}"
        linear = rf"\mathbf{{w}} = {_weight_difference(n)} = {w}"
        steps = [
            Step("Coefficients", [square, linear]),
            Step("Constant", [f"{n.w0} = {_constant(n)} = {live(form.w0)}"]),
        ]
        equation.append(rf"\det \, \mathbf{{A}} \; {live('<=>'[sign + 1])} \; 0")
    note = "Boundary, where no third class wins" if len(n.classes) > 2 else "Boundary"
    return EquationPage(f"the boundary is {name}", [*steps, Step(note, equation)], n.pair)


def _discriminant(n: Notation, form: Quadratic) -> list[Step]:
    first, second = n.pair
    means, log_priors = n.values.means, log_of(n.fit.priors).tolist()
    inverse = symmetric(n.values.precisions[first], diagonal=n.values.diagonal)
    direction = [
        rf"\mathbf{{w}} = {n.sigma(None, '-1')} {_mean_difference(n)}",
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
    """Write out a class's score, striking out the terms that every class shares."""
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


def _mean_difference(n: Notation) -> str:
    return f"({n.mu(n.pair[0])} - {n.mu(n.pair[1])})"


def _precision_difference(n: Notation) -> str:
    return f"({n.sigma(n.pair[1], '-1')} - {n.sigma(n.pair[0], '-1')})"


def _weight_difference(n: Notation) -> str:
    return " - ".join(n.sigma(k, "-1") + n.mu(k) for k in n.pair)


def _constant(n: Notation) -> str:
    first, second = n.pair
    latex = f"{HALF} ({n.squared_mean(second)} - {n.squared_mean(first)})"
    if not n.values.linear:
        latex += rf" + {HALF} \ln \frac{{|{n.sigma(second)}|}}{{|{n.sigma(first)}|}}"
    return latex + rf" + \ln \frac{{{n.prior(first)}}}{{{n.prior(second)}}}"


class Conic(NamedTuple):
    name: str  # completes "The boundary is"
    determinant: int  # the sign of det A


def conic(
    gaussians: Gaussians, priors: Floats, first: int, second: int, level: float = 0.0
) -> Conic:
    """Name the curve on which the log-odds of two Gaussian classes equal `level`.

    In suitable coordinates both covariances are diagonal, and the log-odds are a constant plus λz²
    + bz for each coordinate z. These have no units, so one tolerance serves all data.
    """
    shapes, means, remainders = gaussians.shapes, gaussians.means, gaussians.remainders
    rotation, ratios, _ = np.linalg.svd(shapes.whiteners[second] @ shapes.factors[first].T)
    gap = (means[first] - means[second]) + (remainders[first] - remainders[second])
    gap = rotation.T @ (shapes.whiteners[second] @ gap)
    curved = np.abs(ratios - 1) > _TOLERANCE
    curvatures = (ratios[curved] ** 2 - 1) / 2
    determinant = int(np.sign(curvatures).prod()) if len(curvatures) == 2 else 0

    log_priors = log_of(priors[[first, second]]).tolist()
    # The log-odds at the conic's centre, once the squares are completed.
    parts = [log_priors[0] - log_priors[1] - level, *-np.log(ratios)]
    parts += [*(-(gap[curved] ** 2) / (4 * curvatures))]
    if not math.isfinite(central := sum(parts)):
        return Conic(NOTHING, determinant)
    degenerate = abs(central) <= _TOLERANCE * max(1, *map(abs, parts))
    if (np.abs(gap[~curved]) > _TOLERANCE).any():
        return Conic("a parabola" if len(curvatures) else LINE, 0)
    if not len(curvatures):
        return Conic(EVERYWHERE if degenerate else NOTHING, 0)
    if determinant < 0:
        return Conic("two crossing lines" if degenerate else "a hyperbola", -1)
    if degenerate:
        return Conic("a single point" if determinant else LINE, determinant)
    if central * curvatures[0] > 0:
        return Conic(NOTHING, determinant)
    return Conic("an ellipse" if determinant else "two parallel lines", determinant)
