"""The pages for one feature, where every vector and matrix is a number."""

from dataclasses import replace
from itertools import compress, pairwise

from pgm_explorer.figures.equations import class_pages
from pgm_explorer.figures.equations.expressions import CONTINUED, polynomial
from pgm_explorer.figures.equations.pages import HALF, SUM, EquationPage, Notation, Step
from pgm_explorer.figures.equations.values import boundary_level
from pgm_explorer.figures.typesetting.latex import live


def estimates(n: Notation) -> EquationPage:
    page = class_pages.estimates(n)
    if not n.fit.gaussians:
        return replace(page, steps=[*page.steps[:1], *_weights(n)])
    shared, members = n.values.linear, SUM % r"n \in C_k"
    mean_rules = [rf"{_mu(n, None)} = \tfrac{{1}}{{N_k}} {members} {n.x_letter}_n"]
    square = f"({n.x_letter}_n - {_mu(n, None)})^2"
    variance_rules = [f"{_variance(n, None)} = {class_pages.averaging(n)} {square}"]
    if n.analysis.given:
        mean_rules = []
        variance_rules = [rf"\sigma^2 = {SUM % 'k'} \pi_k \sigma_k^2"] if shared else []
    elif n.values.blend and 0 < n.values.blend[0] < 1:
        variance_rules = []

    def mean(k: int) -> str:
        return f"{_mu(n, k)} = {live(float(n.values.means[k, 0]))}"

    def variance(k: int) -> str:
        return f"{_variance(n, k)} = {live(float(n.values.covariances[k, 0, 0]), signed=False)}"

    if shared:
        variances = Step("One variance for all", [*variance_rules, variance(n.classes[0])])
    else:
        variances = Step("Variances", variance_rules, variance)
    return replace(page, steps=[page.steps[0], Step("Means", mean_rules, mean), variances])


def bayes(n: Notation) -> EquationPage:
    page = class_pages.bayes(n)
    steps = [
        replace(step, formulas=[formula.replace(r"\mathbf{x}", "x") for formula in step.formulas])
        for step in page.steps
    ]
    score = [
        rf"{_score(n, None)} = \ln p(x \mid C_k) + \ln \pi_k",
        f"{CONTINUED} = {_from_gaussian(n, None)}",
    ]
    steps[1] = replace(steps[1], formulas=score if n.fit.gaussians else [_form(n)])
    return replace(page, steps=steps)


def log_odds(n: Notation) -> EquationPage:
    first, second = n.pair
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    if n.fit.gaussians:
        title = "the squares cancel" if n.values.linear else "a square remains"
        scores = [f"{_score(n, k)} = {_from_gaussian(n, k)}" for k in n.pair]
    else:
        title, scores = f"{n.degree} by assumption", [_form(n)]
    steps = [Step("" if index else "The scores", [score]) for index, score in enumerate(scores)]
    difference = f"a(x) = {n.of(first, 'a')} - {n.of(second, 'a')} = {lead}"
    sigmoid = rf"P({n.of(first, 'C')} \mid x) = \sigma(a) = 1 / (1 + e^{{-a}})"
    steps.append(Step("Subtract them", [difference, *terms]))
    if len(n.classes) == 2:
        steps.append(Step("The sigmoid", [sigmoid]))
    return EquationPage(title, steps, n.pair)


def boundary(n: Notation) -> EquationPage:
    (first, second), x = n.pair, n.x_letter
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    equation = [f"a(x) = {lead}", *terms]
    level = boundary_level(n.analysis, first, second)
    equation[-1] += f" = {live(level or '0')}"
    steps = [Step("Where the two tie", equation)]
    if n.fit.gaussians and n.values.linear and not level:
        first_mu, second_mu = _mu(n, first), _mu(n, second)
        midpoint = rf"\frac{{{first_mu} + {second_mu}}}{{2}}"
        odds = rf"\ln \frac{{{n.prior(first)}}}{{{n.prior(second)}}}"
        solution = rf"{x} = {midpoint} - \frac{{\sigma^2}}{{{first_mu} - {second_mu}}} {odds}"
        steps.append(Step("The midpoint, shifted by the priors", [solution]))
    regions = n.analysis.regions(n.scene.view.selected)
    separates_pair = ({*sides} == {*n.pair} for sides in pairwise(regions.winners.tolist()))
    if thresholds := list(compress(regions.thresholds.tolist(), separates_pair)):
        steps.append(Step("Boundary", [f"x = {live(threshold)}" for threshold in thresholds]))
    name = ("empty", "one point", "two points")[min(len(thresholds), 2)]
    return EquationPage(f"the boundary is {name}", steps, n.pair)


def softmax(n: Notation) -> EquationPage:
    rule = r"P(C_k \mid x) = \exp a_k \,/\," + SUM % "j" + r"\exp a_j"
    return replace(class_pages.softmax(n), steps=[Step("Softmax", [_form(n), rule]), *_weights(n)])


def _weights(n: Notation) -> list[Step]:
    score = n.values.score
    quadratic = Step("Quadratic", [], lambda k: f"{n.of(k, 'A')} = {live(float(score(k).A[0, 0]))}")
    steps = [
        Step("Weights", [], lambda k: f"{n.of(k, 'w')} = {live(float(score(k).w[0]))}"),
        Step("Intercepts", [], lambda k: f"{n.intercept(k)} = {live(score(k).w0)}"),
    ]
    return steps if n.values.linear else [quadratic, *steps]


def _mu(n: Notation, k: int | None) -> str:
    return n.of(k, n.mu_letter)


def _variance(n: Notation, k: int | None) -> str:
    return r"\sigma^2" if n.values.linear else n.of(k, r"\sigma", "2")


def _score(n: Notation, k: int | None) -> str:
    return n.of(k, "a") + "(x)"


def _form(n: Notation) -> str:
    square = "" if n.values.linear else f"A_k {n.x_letter}^2 + "
    return f"a_k(x) = {square}w_k {n.x_letter} + {n.intercept(None)}"


def _from_gaussian(n: Notation, k: int | None) -> str:
    square = rf"\frac{{({n.x_letter} - {_mu(n, k)})^2}}{{2 {_variance(n, k)}}}"
    return rf"{{-}}{square} - {HALF} \ln {_variance(n, k)} + \ln {n.prior(k)} + \text{{const}}"
