"""The pages of the models whose scores are not quadratic: mixtures, and votes of nearby points."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import capitalised, counted
from pgm_explorer.figures.equations.expressions import CONTINUED, column, symmetric
from pgm_explorer.figures.equations.pages import SUM, EquationPage, Notation, Step
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.latex import live, tinted
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Components, Voters
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import CLUSTERS
from pgm_explorer.scene.experiments.em import EmRun, em_run, em_step, step_name
from pgm_explorer.scene.readouts.probe import probe_position

_MOST_COMPONENTS = 3  # of a class; the heaviest are listed
_X = r"\mathbf{x}"


def flexible_page(key: str, n: Notation) -> EquationPage | str | None:
    """Return the page, or why there is none. Return None if the fit is of neither kind."""
    noun = MODELS[n.scene.view.selected].noun
    if voters := n.fit.voters(probe_position(n.analysis)):
        if key in ("estimates", "bayes"):
            return _kept_points(n, voters) if key == "estimates" else _vote(n, voters)
        return f"{capitalised(noun)} only counts votes, so its boundary has no formula."
    if n.fit.gaussians or not (components := n.fit.components):
        return None
    if key in ("estimates", "bayes"):
        return _components(n, components) if key == "estimates" else _mixed_density(n)
    if n.values.closed_form:
        return f"With one Gaussian for each class, {noun} is QDA, so choose QDA to see this step."
    return (
        f"Each score of {noun} is the logarithm of a sum of Gaussians, so nothing cancels and "
        "its boundary has no closed form."
    )


def gaussian_values(index: str, mean: Floats, covariance: Floats, one_feature: bool) -> list[str]:
    """Write a component's mean and covariance. `index` is the subscript of their letters."""
    deviations = np.sqrt(covariance.diagonal())
    mean, covariance = (
        cleaned(mean, deviations),
        cleaned(covariance, np.outer(deviations, deviations)),
    )
    if one_feature:
        return [
            rf"\mu_{{{index}}} = {live(float(mean[0]))}",
            rf"\sigma_{{{index}}}^2 = {live(float(covariance[0, 0]), signed=False)}",
        ]
    return [
        rf"\boldsymbol{{\mu}}_{{{index}}} = {column(mean)}",
        rf"\mathbf{{\Sigma}}_{{{index}}} = {symmetric(covariance)}",
    ]


def normal(point: str, index: str, one_feature: bool) -> str:
    """Write a component's density at a point."""
    if one_feature:
        return rf"\mathcal{{N}}({point} \mid \mu_{{{index}}}, \sigma_{{{index}}}^2)"
    mean, covariance = rf"\boldsymbol{{\mu}}_{{{index}}}", rf"\mathbf{{\Sigma}}_{{{index}}}"
    return rf"\mathcal{{N}}({point} \mid {mean}, {covariance})"


def _components(n: Notation, components: Components) -> EquationPage:
    covariances = components.covariances

    def described(m: int, k: int) -> str:
        members = np.flatnonzero(components.labels == k)
        if m >= len(members):
            return n.of(k, "w", index=str(m + 1)) + " = 0"
        row = members[np.argsort(-components.weights[members], kind="stable")[m]]
        index = f"{live(k + 1)},{m + 1}"
        weight = f"w_{{{index}}} = {live(float(components.weights[row]), signed=False)}"
        values = gaussian_values(
            index, components.means[row], covariances[row], n.values.one_feature
        )
        return n.in_colour(k, r" \quad ".join([weight, *values]))

    most = int(np.bincount(components.labels).max())
    steps = [
        Step(f"Component {m + 1}", [], partial(described, m))
        for m in range(min(most, _MOST_COMPONENTS))
    ]
    which = "components" if len(steps) == most else f"{len(steps)} heaviest components of {most}"
    return EquationPage(f"each class's {which}, fitted by EM", steps, n.classes)


def _mixed_density(n: Notation) -> EquationPage:
    x = "x" if n.values.one_feature else _X
    density = rf"p({x} \mid C_k) = {SUM % 'm'} w_{{km}} \, {normal(x, 'km', n.values.one_feature)}"
    joint = rf"p({x} \mid C_%s) \, \pi_%s"
    rule = rf"P(C_k \mid {x}) = \frac{{{joint % ('k', 'k')}}}{{{SUM % 'j'} {joint % ('j', 'j')}}}"
    steps = [
        Step("Each class's density is a weighted sum", [density, SUM % "m" + "w_{km} = 1"]),
        Step("Priors", [], lambda k: f"{n.prior(k)} = {live(n.fit.priors[k], signed=False)}"),
        Step("Bayes' rule", [rule]),
    ]
    return EquationPage("from densities to a decision", steps, n.classes)


def _kept_points(n: Notation, voters: Voters) -> EquationPage:
    counts, d = n.analysis.counts.tolist(), len(n.scene.plane.feature_names)
    square, scales = "(x_j - x_{nj})^2", []
    if n.scene.options.standardise:
        square += r" \,/\, s_j^2"
        deviations = np.where(np.isfinite(voters.units), voters.units, 0)[:d].tolist()
        values = [f"s_{j + 1} = {live(s, signed=False)}" for j, s in enumerate(deviations)]
        scales = [Step("Each feature's standard deviation", values)]
    steps = [
        Step("It keeps every point", [], lambda k: f"{n.of(k, 'N')} = {live(counts[k])}"),
        Step("The distance to point n", [f"d({_X}, {_X}_n)^2 = {SUM % 'j'} {square}"]),
        *scales,
    ]
    return EquationPage("nothing is estimated", steps, n.classes)


def _vote(n: Notation, voters: Voters) -> EquationPage:
    votes = np.bincount(voters.labels, minlength=len(voters.weights)).tolist()
    posteriors = n.fit.posterior(probe_position(n.analysis)[None])[0].tolist()
    density = rf"p({_X} \mid C_j) \approx v_j \,/\, (N_j V)"
    rule = [rf"P(C_j \mid {_X}) \propto \pi_j \, v_j \,/\, N_j"]
    if n.scene.priors is None:
        rule = [r"\pi_j = N_j / N", rf"P(C_j \mid {_X}) = v_j \,/\, k"]

    def outcome(k: int) -> str:
        posterior = live(posteriors[k], signed=False)
        return rf"{n.of(k, 'v')} = {live(votes[k])} \quad {n.posterior(k)} = {posterior}"

    steps = [
        Step(
            "The k nearest fill a volume V",
            [f"k = {SUM % 'j'} v_j", f"{CONTINUED} = {live(len(voters.labels))}", density],
        ),
        Step("Bayes' rule leaves a vote", rule),
        Step("At the probe", [], outcome),
    ]
    return EquationPage("each class's share of the votes v", steps, n.classes)


def em_page(analysis: Analysis, theme: Theme) -> EquationPage | str:
    """Write both steps of EM, with the numbers that its pane shows."""
    if not isinstance(run := em_run(analysis), EmRun):
        return run or "Fitting…"
    step = em_step(analysis.scene, run)
    rounds, e_rounds = step // 2, max(step - 1, 0) // 2
    shown = range(min(run.weights.shape[1], _MOST_COMPONENTS))
    colours = theme.strong(CLUSTERS)
    share = rf"w_%s \, {normal(f'{_X}_n', '%s', False)}"
    rule = rf"r_{{nm}} = {share % (('m',) * 3)} \,/\, {SUM % 'j'} {share % (('j',) * 3)}"
    totals = [
        tinted(f"N_{m + 1} = {live(float(run.counts[e_rounds, m]), signed=False)}", colours[m])
        for m in shown
    ]
    offset = rf"({_X}_n - \boldsymbol{{\mu}}_m)"
    average = rf"\tfrac{{1}}{{N_m}} {SUM % 'n'} r_{{nm}}"
    updates = [
        "w_m = N_m / N",
        rf"\boldsymbol{{\mu}}_m = {average} {_X}_n",
        rf"\mathbf{{\Sigma}}_m = {average} {offset}{offset}^\top",
    ]

    def described(m: int) -> str:
        weight = f"w_{m + 1} = {live(float(run.weights[rounds, m]), signed=False)}"
        values = gaussian_values(
            str(m + 1), run.means[rounds, m], run.gaussians(rounds).covariances[m], False
        )
        return tinted(r" \quad ".join([weight, *values]), colours[m])

    steps = [
        Step("E step", [rule, f"N_m = {SUM % 'n'} r_{{nm}}", *totals]),
        Step("M step", updates),
        Step(
            f"After {counted(rounds, 'round')}" if rounds else "At the start",
            [*map(described, shown)],
        ),
    ]
    title, n_components = f"EM. {step_name(step)}", run.weights.shape[1]
    if len(shown) < n_components:
        title += f": the first {len(shown)} components of {n_components}"
    return EquationPage(title, steps, [])
