"""The pages for one feature, where every vector and matrix is a number."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress, pairwise

from pgm_explorer.figures.equations import class_pages
from pgm_explorer.figures.equations.expressions import CONTINUED, polynomial
from pgm_explorer.figures.equations.pages import HALF, SUM, Notation, Page, Step
from pgm_explorer.figures.equations.values import boundary_level
from pgm_explorer.figures.typesetting.latex import live


def estimates(n: Notation) -> Page:
    page = class_pages.estimates(n)
    if not n.fit.gaussians:
        return replace(page, steps=[*page.steps[:1], *_weights(n)])
    members, shared = SUM % r"n \in C_k", n.values.linear
    divisor, lost, sums = ("N", "K", SUM % "k") if shared else ("N_k", "1", "")
    divisor += f" - {lost}" * n.scene.options.unbiased
    mean = rf"{_mu(n, None)} = \tfrac{{1}}{{N_k}} {members} {n.x_letter}_n"
    spread = rf"{_variance(n, None)} = \tfrac{{1}}{{{divisor}}} {sums} {members}"
    spread += f" ({n.x_letter}_n - {_mu(n, None)})^2"
    if n.analysis.given:
        mean, spread = "", (rf"\sigma^2 = {SUM % 'k'} \pi_k \sigma_k^2" if shared else "")
    elif n.values.blend and 0 < n.values.blend[0] < 1:
        spread = ""

    def variance(k: int) -> str:
        return f"{_variance(n, k)} = {live(float(n.values.covariances[k, 0, 0]), signed=False)}"

    means = Step(
        "Means", [mean] * bool(mean), lambda k: f"{_mu(n, k)} = {live(float(n.values.means[k, 0]))}"
    )
    rules = [spread] * bool(spread)
    variances = (
        Step("One variance for all", [*rules, variance(n.classes[0])])
        if shared
        else Step("Variances", rules, variance)
    )
    return replace(page, steps=[page.steps[0], means, variances])


def bayes(n: Notation) -> Page:
    page = class_pages.bayes(n)
    steps = [
        replace(s, formulas=[f.replace(r"\mathbf{x}", "x") for f in s.formulas]) for s in page.steps
    ]
    score = [
        rf"{_score(n, None)} = \ln p(x \mid C_k) + \ln \pi_k",
        f"{CONTINUED} = {_from_gaussian(n, None)}",
    ]
    steps[1] = replace(steps[1], formulas=score if n.fit.gaussians else [_form(n)])
    return replace(page, steps=steps)


def log_odds(n: Notation) -> Page:
    first, second = n.pair
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    title = (
        f"{n.degree} by assumption"
        if not n.fit.gaussians
        else "the squares cancel"
        if n.values.linear
        else "a square remains"
    )
    scores = (
        [f"{_score(n, k)} = {_from_gaussian(n, k)}" for k in n.pair]
        if n.fit.gaussians
        else [_form(n)]
    )
    steps = [Step("" if index else "The scores", [score]) for index, score in enumerate(scores)]
    difference = f"a(x) = {n.of(first, 'a')} - {n.of(second, 'a')} = {lead}"
    sigmoid = rf"P({n.of(first, 'C')} \mid x) = \sigma(a) = 1 / (1 + e^{{-a}})"
    steps.append(Step("Subtract them", [difference, *terms]))
    return Page(title, steps + [Step("The sigmoid", [sigmoid])] * (len(n.classes) == 2), n.pair)


def boundary(n: Notation) -> Page:
    (first, second), x = n.pair, n.x_letter
    lead, *terms = polynomial(n.values.log_odds(first, second), n.values)
    equation = [f"a(x) = {lead}", *terms]
    level = boundary_level(n.analysis, first, second)
    equation[-1] += f" = {live(level or '0')}"
    steps = [Step("Where the two tie", equation)]
    if n.fit.gaussians and n.values.linear and not level:
        mu = [_mu(n, k) for k in n.pair]
        midway, odds = (
            rf"\frac{{{mu[0]} + {mu[1]}}}{{2}}",
            rf"\ln \frac{{{n.prior(first)}}}{{{n.prior(second)}}}",
        )
        steps.append(
            Step(
                "Midway, but for the priors",
                [rf"{x} = {midway} - \frac{{\sigma^2}}{{{mu[0]} - {mu[1]}}} {odds}"],
            )
        )
    regions = n.analysis.regions(n.scene.view.selected)
    sides = ({*pair} == {*n.pair} for pair in pairwise(regions.winners.tolist()))
    if places := list(compress(regions.thresholds.tolist(), sides)):
        steps.append(Step("Boundary", [f"x = {live(place)}" for place in places]))
    return Page(
        f"the boundary is {('empty', 'one point', 'two points')[min(len(places), 2)]}",
        steps,
        n.pair,
    )


def softmax(n: Notation) -> Page:
    rule = r"P(C_k \mid x) = \exp a_k \,/\," + SUM % "j" + r"\exp a_j"
    return replace(class_pages.softmax(n), steps=[Step("Softmax", [_form(n), rule]), *_weights(n)])


def _weights(n: Notation) -> list[Step]:
    terms: list[tuple[str, Callable[[int], str]]] = [
        ("Quadratic", lambda k: f"{n.of(k, 'A')} = {live(float(n.values.score(k).A[0, 0]))}"),
        ("Weights", lambda k: f"{n.of(k, 'w')} = {live(float(n.values.score(k).w[0]))}"),
        ("Intercepts", lambda k: f"{n.intercept(k)} = {live(n.values.score(k).w0)}"),
    ]
    return [Step(note, [], each) for note, each in terms[n.values.linear :]]


def _mu(n: Notation, k: int | None) -> str:
    return n.of(k, n.mu_letter)


def _variance(n: Notation, k: int | None) -> str:
    return r"\sigma^2" if n.values.linear else n.of(k, r"\sigma", "2")


def _score(n: Notation, k: int | None) -> str:
    return n.of(k, "a") + "(x)"


def _form(n: Notation) -> str:
    square = f"A_k {n.x_letter}^2 + " * (not n.values.linear)
    return f"a_k(x) = {square}w_k {n.x_letter} + {n.intercept(None)}"


def _from_gaussian(n: Notation, k: int | None) -> str:
    square = rf"\frac{{({n.x_letter} - {_mu(n, k)})^2}}{{2 {_variance(n, k)}}}"
    return rf"{{-}}{square} - {HALF} \ln {_variance(n, k)} + \ln {n.prior(k)} + \text{{const}}"
