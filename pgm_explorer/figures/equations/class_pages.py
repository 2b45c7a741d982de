"""The pages about all classes: what is estimated, Bayes' rule, and the scores."""

from pgm_explorer.figures.equations.expressions import column, symmetric
from pgm_explorer.figures.equations.pages import HALF, SUM, EquationPage, Notation, Step
from pgm_explorer.figures.typesetting.latex import live
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Gaussians

_MEMBERS = SUM % r"n \in C_k"
_SOFTMAX = r"\frac{\exp a_k}{" + SUM % "j" + r"\exp a_j}"


def estimates(n: Notation) -> EquationPage:
    if not (gaussians := n.fit.gaussians):
        objective = MODELS[n.scene.view.selected].objective(n.scene.options)
        fitting = [Step("Fit the labels", objective)] if objective else []
        return EquationPage(
            "no means or covariances, only weights", fitting + _weights(n), n.classes
        )
    given = n.analysis.given
    priors_are_set = n.scene.priors is not None or given
    priors = Step(
        "Priors, as set" if priors_are_set else "Priors",
        [SUM % "k" + r"\pi_k = 1" if priors_are_set else r"\pi_k = N_k / N"],
        lambda k: f"{n.prior(k)} = {live(n.fit.priors[k], signed=False)}",
    )
    mean_rule = rf"{n.mu(None)} = \tfrac{{1}}{{N_k}} {_MEMBERS} {n.x}_n"
    means = Step(
        "Means",
        [] if given else [mean_rule],
        lambda k: f"{n.mu(k)} = {column(n.values.means[k])}",
    )
    if given:
        title = "given parameters"
    elif _is_blended(n):
        title = "regularised estimates"
    else:
        title = "unbiased estimates" if n.scene.options.unbiased else "maximum-likelihood estimates"
    return EquationPage(title, [priors, means, *_covariances(n, gaussians)], n.classes)


def averaging(n: Notation) -> str:
    """Write the factor and the sums that turn squared offsets into a covariance."""
    if n.values.linear:
        divisor, class_sum = "N - K" if n.scene.options.unbiased else "N", SUM % "k"
    else:
        divisor, class_sum = "N_k - 1" if n.scene.options.unbiased else "N_k", ""
    return rf"\tfrac{{1}}{{{divisor}}} {class_sum} {_MEMBERS}"


def _is_blended(n: Notation) -> bool:
    return any(share not in (0, 1) for share in n.values.blend or ())


def _covariances(n: Notation, gaussians: Gaussians) -> list[Step]:
    if gaussians.repaired[n.classes].any():
        note = "Covariances (singular ones repaired)"
    elif not n.analysis.training.scales.all():
        note = "Covariances (constant features ignored)"
    else:
        note = "One covariance for all classes" if n.values.linear else "Covariances"

    def covariance(k: int) -> str:
        return f"{n.sigma(k)} = {symmetric(n.values.covariances[k], diagonal=n.values.diagonal)}"

    steps = [_blend_step(n)] if _is_blended(n) else []
    if n.values.linear:
        return [*steps, Step(note, [*_covariance_rules(n), covariance(n.classes[0])])]
    return [*steps, Step(note, _covariance_rules(n), covariance)]


def _blend_step(n: Notation) -> Step:
    rule = r"\mathbf{S}_k = (1 - p) \mathbf{\Sigma}_k^{\text{QDA}}"
    rule += r" + p \, \mathbf{\Sigma}^{\text{LDA}}"
    shares = [
        rf"\text{{{name}}} \; {name[0]} = {live(float(share), signed=False)}"
        for name, share in zip(("pooling", "shrinkage"), n.values.blend or (), strict=True)
    ]
    return Step("Blend", [rule, *shares])


def _covariance_rules(n: Notation) -> list[str]:
    """Return the formulas that define the model's covariances."""
    name = n.sigma(None)
    if not n.values.blend:
        return list(MODELS[n.scene.view.selected].objective(n.scene.options))
    if _is_blended(n):
        return [name + r" = (1 - s) \mathbf{S}_k + s \, \operatorname{diag} \, \mathbf{S}_k"]
    if n.analysis.given:
        pooled = rf"\mathbf{{\Sigma}} = {SUM % 'k'} \pi_k \mathbf{{\Sigma}}_k"
        return [pooled] if n.values.linear and not n.values.diagonal else []
    if n.values.diagonal:
        return [f"({name})_{{jj}} = {averaging(n)} ({n.x_letter}_{{nj}} - {n.mu_letter}_{{kj}})^2"]
    offset = f"({n.x}_n - {n.mu(None)})"
    return [rf"{name} = {averaging(n)} {offset}{offset}^\top"]


def bayes(n: Notation) -> EquationPage:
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
        formulas = [odds, sigmoid] if len(n.classes) == 2 else [odds]
        steps.append(Step("The log-odds of two classes", formulas))
    return EquationPage(title, steps, n.pair if len(n.pair) == 2 else [])


def softmax(n: Notation) -> EquationPage:
    steps = _weights(n)
    # Written without a fraction, the rule leaves room for three rows of numbers.
    rule = r"P(C_k \mid \mathbf{x}) = \exp a_k \,/\," + SUM % "j" + r"\exp a_j"
    steps.insert(0, Step("Softmax", [f"{n.score(None)} = {n.score_form(None)}", rule]))
    dropped = ", without shared terms" if n.fit.gaussians else ""
    return EquationPage(f"a {n.degree} score for each class{dropped}", steps, n.classes)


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
    if not n.values.linear:
        w0 += rf" - {HALF} \ln |{n.sigma(None)}|"
    w0 += r" + \ln \pi_k"
    terms = [("Weights", w, slope), ("Intercepts", w0, intercept)]
    if not n.values.linear:
        terms.insert(0, ("Quadratic", A, square))
    return [Step(note, [rule] if n.fit.gaussians else [], value) for note, rule, value in terms]
