"""The pages about all classes: what is estimated, Bayes' rule, and the scores."""

from pgm_explorer.figures.equations.expressions import column, symmetric
from pgm_explorer.figures.equations.pages import HALF, SUM, Notation, Page, Step
from pgm_explorer.figures.typesetting.latex import live
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Gaussians

_MEMBERS = SUM % r"n \in C_k"
_SOFTMAX = r"\frac{\exp a_k}{" + SUM % "j" + r"\exp a_j}"


def estimates(n: Notation) -> Page:
    if not (gaussians := n.fit.gaussians):
        objective = MODELS[n.scene.view.selected].objective
        fitting = [Step("Fit the labels", objective)] if objective else []
        return Page("no means or covariances, only weights", fitting + _weights(n), n.classes)
    given = n.analysis.given
    own = n.scene.priors is not None or given
    priors = Step(
        "Priors, as set" if own else "Priors",
        [SUM % "k" + r"\pi_k = 1" if own else r"\pi_k = N_k / N"],
        lambda k: f"{n.prior(k)} = {live(n.fit.priors[k], signed=False)}",
    )
    means = Step(
        "Means",
        [rf"{n.mu(None)} = \tfrac{{1}}{{N_k}} {_MEMBERS} {n.x}_n"] * (not given),
        lambda k: f"{n.mu(k)} = {column(n.values.means[k])}",
    )
    title = "unbiased estimates" if n.scene.options.unbiased else "maximum-likelihood estimates"
    steps = [priors, means, *_covariances(n, gaussians)]
    if given:
        return Page("given parameters", steps, n.classes)
    return Page("regularised estimates" if len(steps) > 3 else title, steps, n.classes)


def _covariances(n: Notation, gaussians: Gaussians) -> list[Step]:
    (pooling, shrinkage), shared = n.values.blend or (0, 0), n.values.linear
    left, note = n.sigma(None), "One covariance for all classes" if shared else "Covariances"
    if gaussians.repaired[n.classes].any():
        note = "Covariances (singular ones repaired)"
    elif not n.analysis.training.scales.all():
        note = "Covariances (constant features ignored)"

    offset = f"({n.x}_n - {n.mu(None)})"
    square = rf"{offset}{offset}^\top"
    if shrinkage == 1:
        left, square = f"({left})_{{jj}}", f"({n.x_letter}_{{nj}} - {n.mu_letter}_{{kj}})^2"
    divisor, lost, sums = ("N", "K", SUM % "k") if shared else ("N_k", "1", "")
    divisor += f" - {lost}" * n.scene.options.unbiased
    formula = rf"{left} = \tfrac{{1}}{{{divisor}}} {sums} {_MEMBERS} {square}"

    steps = []
    if not {pooling, shrinkage} <= {0, 1}:
        mixed = r"\mathbf{S}_k = (1 - p) \mathbf{\Sigma}_k^{\text{QDA}}"
        mixed += r" + p \, \mathbf{\Sigma}^{\text{LDA}}"
        shares = [
            rf"\text{{{name}}} \; {name[0]} = {live(float(share), signed=False)}"
            for name, share in (("pooling", pooling), ("shrinkage", shrinkage))
        ]
        steps.append(Step("Blend", [mixed, *shares]))
        formula = n.sigma(None) + r" = (1 - s) \mathbf{S}_k"
        formula += r" + s \, \operatorname{diag} \, \mathbf{S}_k"

    def each(k: int) -> str:
        entries = symmetric(n.values.covariances[k], diagonal=shrinkage == 1)
        return f"{n.sigma(k)} = {entries}"

    if n.analysis.given and not steps:
        formula = rf"\mathbf{{\Sigma}} = {SUM % 'k'} \pi_k \mathbf{{\Sigma}}_k" * (
            shared and not shrinkage
        )
    formulas = (
        [formula] * bool(formula) if n.values.blend else [*MODELS[n.scene.view.selected].objective]
    )
    if shared:
        return [*steps, Step(note, [*formulas, each(n.classes[0])])]
    return [*steps, Step(note, formulas, each)]


def bayes(n: Notation) -> Page:
    if n.fit.gaussians:
        title, offset = "from densities to a decision", f"({n.x} - {n.mu(None)})"
        joint = r"p(\mathbf{x} \mid C_%s) \, \pi_%s"
        rule = rf"\frac{{{joint % ('k', 'k')}}}{{{SUM % 'j'} {joint % ('j', 'j')}}}"
        score = [
            rf"{n.score(None)} = \ln p(\mathbf{{x}} \mid C_k) + \ln \pi_k",
            rf"{{}} = {{-}}{HALF} {offset}^\top {n.sigma(None, '-1')} {offset}",
            rf"{{}} - {HALF} \ln |{n.sigma(None)}| + \ln \pi_k + \text{{const}}",
        ]
        steps = [
            Step("Bayes' rule", [f"{n.posterior(None)} = {rule}", f"{{}} = {_SOFTMAX}"]),
            Step("Each class's score, from its Gaussian", score),
        ]
    else:
        title = "it skips Bayes' rule and models the posterior"
        steps = [
            Step("No density and no prior", [f"{n.posterior(None)} = {_SOFTMAX}"]),
            Step(f"The scores are assumed {n.degree}", [f"{n.score(None)} = {n.score_form(None)}"]),
        ]
    if len(n.pair) == 2:
        first, second = n.pair
        odds = rf"a(\mathbf{{x}}) = \ln \frac{{{n.posterior(first)}}}{{{n.posterior(second)}}}"
        odds += f" = {n.score(first)} - {n.score(second)}"
        sigmoid = rf"{n.posterior(first)} = \sigma(a) = \frac{{1}}{{1 + e^{{-a}}}}"
        two = len(n.classes) == 2
        steps.append(Step("The log-odds of two classes", [odds, sigmoid] if two else [odds]))
    return Page(title, steps, n.pair if len(n.pair) == 2 else [])


def softmax(n: Notation) -> Page:
    steps = _weights(n)
    # Written on one line, it leaves the height for three rows of numbers.
    rule = r"P(C_k \mid \mathbf{x}) = \exp a_k \,/\," + SUM % "j" + r"\exp a_j"
    steps.insert(0, Step("Softmax", [f"{n.score(None)} = {n.score_form(None)}", rule]))
    dropped = ", less what all share" * bool(n.fit.gaussians)
    return Page(f"a {n.degree} score for each class{dropped}", steps, n.classes)


def _weights(n: Notation) -> list[Step]:
    def slope(k: int) -> str:
        return n.of(k, r"\mathbf{w}") + f" = {column(n.values.score(k).w)}"

    def intercept(k: int) -> str:
        return f"{n.intercept(k)} = {live(n.values.score(k).w0)}"

    def square(k: int) -> str:
        entries = symmetric(n.values.score(k).A, diagonal=n.values.diagonal)
        return n.of(k, r"\mathbf{A}") + f" = {entries}"

    A = rf"\mathbf{{A}}_k = {{-}}{HALF} {n.sigma(None, '-1')}"
    w = rf"\mathbf{{w}}_k = {n.sigma(None, '-1')} {n.mu(None)}"
    w0 = f"{n.intercept(None)} = {{-}}{HALF} {n.squared_mean(None)}"
    w0 += rf" - {HALF} \ln |{n.sigma(None)}|" * (not n.values.linear) + r" + \ln \pi_k"
    terms = [("Quadratic", A, square), ("Weights", w, slope), ("Intercepts", w0, intercept)]
    return [
        Step(note, [formula] if n.fit.gaussians else [], each)
        for note, formula, each in terms[n.values.linear :]
    ]
