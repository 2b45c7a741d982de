"""The steps that a student would write on paper, in fractions. Logarithms stay symbolic."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.figures.equations.exact_notation import ExactNotation
from pgm_explorer.figures.equations.expressions import CONTINUED
from pgm_explorer.figures.equations.pages import HALF, SUM, Notation, Step
from pgm_explorer.figures.typesetting.latex import live
from pgm_explorer.models.exact import Fractions, adjugate, determinant, fraction_of, inverse
from pgm_explorer.scene.readouts.by_hand import exact_fit

_MAX_LISTED = 8  # a class with more points shows only its sums, not every term


class Working:
    """The selected model's worked steps for some classes. Any method may raise `InputError`."""

    def __init__(self, notation: Notation, classes: Sequence[int], stacked: bool) -> None:
        self._notation = notation
        self._tex = ExactNotation(notation, stacked)
        self._classes = sorted(classes)
        self._fit = exact_fit(notation.analysis, notation.scene.view.selected)
        self._statistics = self._fit.classes
        self._one_feature = notation.values.one_feature
        self._shared = notation.values.linear  # all the classes have one covariance

    def priors(self) -> list[Step]:
        n, tex = self._notation, self._tex
        priors, points = self._statistics.priors, self._statistics.points
        if not points or n.scene.priors is not None:
            formulas = [f"{n.prior(k)} = {tex.number(priors[k])}" for k in self._classes]
            return [Step("Priors, as given", formulas)]
        total = sum(map(len, points))
        formulas = [r"\pi_k = N_k / N"]
        for k in self._classes:
            count = len(points[k])
            reduced = "" if priors[k].numerator == count else f" = {tex.number(priors[k])}"
            formulas.append(f"{n.prior(k)} = {tex.ratio(count, total)}{reduced}")
        return [Step("Priors", formulas)]

    def means(self) -> list[Step]:
        tex, means = self._tex, self._statistics.means
        if not self._statistics.points:
            formulas = [f"{tex.mu(k)} = {tex.vector(means[k])}" for k in self._classes]
            return [Step("Means, as given", formulas)]
        lines = []
        for k in self._classes:
            points = self._statistics.points[k]
            share = Fraction(1, len(points))
            pieces = [tex.product(share, points.sum(axis=0)[:, None]), tex.vector(means[k])]
            if len(points) <= _MAX_LISTED:
                terms = " + ".join(tex.vector(point, operand=True) for point in points)
                pieces.insert(0, rf"{tex.factor(share)} \left( {terms} \right)")
            lines.append(_chain(tex.mu(k), *pieces))
        return _under_one_note("Means", lines)

    def scatter(self) -> list[Step]:
        """Return the steps to each class's scatter matrix. Given parameters have none."""
        tex, statistics = self._tex, self._statistics
        if not statistics.points:
            return []
        steps = []
        for k in self._classes:
            offsets = statistics.points[k] - statistics.means[k]
            total = tex.matrix(offsets.T @ offsets)
            if len(offsets) > _MAX_LISTED:
                steps.append(Step("Scatter", _chain(tex.scatter(k), total)))
                continue
            vectors = r", \;".join(map(tex.vector, offsets))
            steps.append(Step("Offsets", [rf"{tex.x}_n - {tex.mu(k)}: \;\;{vectors}"]))
            first, *rest = (tex.matrix(np.outer(offset, offset)) for offset in offsets)
            formulas = [
                f"{tex.scatter(k)} = {first}",
                *(f"{CONTINUED} + {product}" for product in rest),
                f"{CONTINUED} = {total}",
            ]
            note = "Their squares" if self._one_feature else "Their outer products"
            steps.append(Step(note, formulas))
        return steps

    def covariances(self) -> list[Step]:
        n, tex, blend = self._notation, self._tex, self._notation.values.blend
        pooling, shrinkage = blend or (1, 1)
        # Whether the model uses the pooled covariance, or each class's, without changing it.
        unchanged = pooling in (0, 1) and (self._one_feature or not shrinkage)
        steps = []
        if pooling > 0:
            name = tex.sigma(0) if unchanged else r"\mathbf{\Sigma}^{\text{LDA}}"
            steps.append(Step("Pooled", _chain(name, *self._pooled_covariance())))
        if pooling < 1:
            lines = []
            for k in self._classes:
                name = tex.sigma(k) if unchanged else n.of(k, r"\mathbf{\Sigma}", r"\text{QDA}")
                lines.append(_chain(name, *self._class_covariance(k)))
            steps += _under_one_note("Variances" if self._one_feature else "Covariances", lines)
        if unchanged:
            return steps
        if not blend:
            note = "Its mean variance" + (", standardised" if n.scene.options.standardise else "")
        elif blend == (0, 1):
            note = "Their diagonals"
        else:
            note = "Blended"
        formulas = [
            f"{tex.sigma(k)} = {tex.matrix(self._fit.covariances[k])}"
            for k in self._class_per_covariance
        ]
        return [*steps, Step(note, formulas)]

    def inverses(self) -> list[Step]:
        tex, steps = self._tex, []
        for k in self._class_per_covariance:
            matrix, name = self._fit.covariances[k], tex.sigma(k)
            result = tex.matrix(self._inverse(k))
            if self._one_feature:
                steps.append(Step("Inverse", _chain(f"1 / {name}", result)))
                continue
            (a, b), (_, d) = matrix
            products = rf"{tex.factor(a)} \cdot {tex.factor(d)} - ({tex.number(b)})^2"
            scaled = f"{tex.factor(1 / determinant(matrix))} {tex.matrix(adjugate(matrix))}"
            steps += [
                Step("Determinant", _chain(f"|{name}|", products, tex.number(determinant(matrix)))),
                Step("Inverse", _chain(tex.sigma(k, inverted=True), scaled, result)),
            ]
        return steps

    def boundary(self) -> list[Step]:
        n, tex, (i, j) = self._notation, self._tex, self._notation.pair
        priors, means = self._statistics.priors, self._statistics.means
        if not (priors[i] and priors[j]):
            raise InputError("One of these classes has a prior of 0, so there is no boundary.")

        # The log-odds are xᵀAx + wᵀx + w0, where w0 is a fraction plus some logarithms.
        inverses = {k: self._inverse(k) for k in n.pair}
        A = (inverses[j] - inverses[i]) / 2
        w = inverses[i] @ means[i] - inverses[j] @ means[j]
        squares = {k: means[k] @ inverses[k] @ means[k] for k in n.pair}
        rational = (squares[j] - squares[i]) / 2
        ratio = determinant(self._fit.covariances[j]) / determinant(self._fit.covariances[i])
        logs, logs_value = self._logs((Fraction(1, 2), ratio), (Fraction(1), priors[i] / priors[j]))

        steps = []
        w0_rule = f"{HALF} ({tex.squared_mean(j)} - {tex.squared_mean(i)})"
        if self._shared:
            w_rule = f"{tex.sigma(i, inverted=True)} ({tex.mu(i)} - {tex.mu(j)})"
            w_worked = tex.product(inverses[i], (means[i] - means[j])[:, None])
        else:
            name = "A" if self._one_feature else r"\mathbf{A}"
            rule = f"{HALF} ({tex.sigma(j, inverted=True)} - {tex.sigma(i, inverted=True)})"
            steps.append(Step("Quadratic", _chain(name, rule, tex.matrix(A))))
            w_rule = " - ".join(tex.sigma(k, inverted=True) + tex.mu(k) for k in n.pair)
            w_worked = " - ".join(tex.vector(inverses[k] @ means[k], operand=True) for k in n.pair)
            w0_rule += rf" + {HALF} \ln \frac{{{tex.determinant(j)}}}{{{tex.determinant(i)}}}"
        w0_rule += rf" + \ln \frac{{{n.prior(i)}}}{{{n.prior(j)}}}"
        w0_worked = f"{HALF} ({tex.number(squares[j])} - {tex.number(squares[i])}){logs}"
        w0 = _chain("w_0", w0_rule, w0_worked, tex.number(rational) + logs)
        if logs:
            w0[-1] += rf" \approx {live(logs_value + float(rational))}"
        name = "w" if self._one_feature else r"\mathbf{w}"
        return [
            *steps,
            Step("Weights", _chain(name, w_rule, w_worked, tex.vector(w))),
            Step("Offset", w0),
            Step("Boundary", self._equation(A, w, rational, logs)),
        ]

    def posterior(self) -> list[Step]:
        n, tex, statistics, x = self._notation, self._tex, self._statistics, self._fit.probe
        log_determinant = "" if self._shared else rf" - {HALF} \ln {tex.determinant(None)}"
        score_rule = rf"a_k = {{-}}{HALF} \Delta_k^2{log_determinant} + \ln \pi_k"
        scores, lines = {}, []
        for k in n.analysis.present[statistics.priors[n.analysis.present] > 0].tolist():
            offset = x - statistics.means[k]
            distance = offset @ self._inverse(k) @ offset
            size = Fraction(1) if self._shared else determinant(self._fit.covariances[k])
            logs, logs_value = self._logs(
                (Fraction(-1, 2), size), (Fraction(1), statistics.priors[k])
            )
            scores[k] = logs_value - float(distance) / 2
            if k in self._classes:
                form = tex.product(offset[None], self._inverse(k), offset[:, None])
                score = f"{n.of(k, 'a')} = {tex.number(-distance / 2)}{logs}"
                score += rf" \approx {live(scores[k])}"
                lines.append([*_chain(n.of(k, r"\Delta", "2"), form, tex.number(distance)), score])
        log_total = np.logaddexp.reduce(list(scores.values()))
        posterior_rule = rf"P(C_k \mid {tex.x}) = e^{{a_k}} / {SUM % 'j'} e^{{a_j}}"
        posteriors = [
            rf"P({n.of(k, 'C')} \mid {tex.x}) \approx "
            + live(math.exp(scores.get(k, -math.inf) - log_total), signed=False)
            for k in self._classes
        ]
        return [
            Step("At the probe", [f"{tex.x} = {tex.vector(x)}", score_rule]),
            *_under_one_note("Scores", lines),
            Step("Posterior", [posterior_rule, *posteriors]),
        ]

    def _pooled_covariance(self) -> list[str]:
        """Return equal expressions for the pooled covariance, ending with its value."""
        tex, statistics = self._tex, self._statistics
        present = self._notation.analysis.present.tolist()
        if not statistics.points:
            terms = (tex.product(statistics.weights[k], statistics.covariances[k]) for k in present)
            return [" + ".join(terms), tex.matrix(statistics.pooled)]
        divisor = sum(statistics.divisors) or 1
        scatters = " + ".join(map(tex.scatter, present))
        return [
            f"{tex.factor(Fraction(1, divisor))} ({scatters})",
            tex.product(Fraction(1, divisor), statistics.pooled * divisor),
            tex.matrix(statistics.pooled),
        ]

    def _class_covariance(self, k: int) -> list[str]:
        """Return equal expressions for a class's covariance, ending with its value."""
        tex, statistics = self._tex, self._statistics
        value = tex.matrix(statistics.covariances[k])
        if not statistics.points:
            return [value]
        return [f"{tex.factor(Fraction(1, statistics.divisors[k] or 1))} {tex.scatter(k)}", value]

    def _equation(self, A: Fractions, w: Fractions, rational: Fraction, logs: str) -> list[str]:
        """Write the boundary's equation, and for one feature its solutions."""
        tex, analysis, rule = self._tex, self._notation.analysis, self._notation.analysis.rule
        if self._one_feature:
            terms = [(A[0, 0], "x^2"), (w[0], "x")]
        else:
            terms = [(A[0, 0], "x_1^2"), (2 * A[0, 1], "x_1 x_2"), (A[1, 1], "x_2^2")]
            terms += [(w[0], "x_1"), (w[1], "x_2")]
        level = "0"
        if rule.bias.any():
            threshold = fraction_of(rule.threshold)
            level = rf"\ln({tex.number(threshold / (1 - threshold))})"
        formulas = self._polynomial([*terms, (rational, "")])
        formulas[-1] += f"{logs} = {level}"
        if self._one_feature and self._shared and w[0] and not (logs or rule.bias.any()):
            formulas.append(f"x = {tex.number(-rational / w[0])}")
        elif self._one_feature and len(rule.sides) == 2:
            thresholds = analysis.regions(analysis.scene.view.selected).thresholds
            formulas += [rf"x \approx {live(x)}" for x in thresholds.tolist()]
        return formulas

    def _polynomial(self, terms: Sequence[tuple[Fraction, str]]) -> list[str]:
        """Write a piece for each pair of a coefficient and a monomial, leaving out zeros."""
        pieces: list[str] = []
        for coefficient, monomial in terms:
            if not coefficient:
                continue
            if pieces:
                sign = f"{CONTINUED} {'-' if coefficient < 0 else '+'} "
            else:
                sign = "-" if coefficient < 0 else ""
            if monomial:
                magnitude = "" if abs(coefficient) == 1 else self._tex.factor(abs(coefficient))
            else:
                magnitude = self._tex.number(abs(coefficient))
            pieces.append(f"{sign}{magnitude} {monomial}")
        return pieces or ["0"]

    def _inverse(self, k: int) -> Fractions:
        if not determinant(matrix := self._fit.covariances[k]):
            raise InputError("A covariance is singular, so it has no inverse. Add or move a point.")
        return inverse(matrix)

    def _logs(self, *terms: tuple[Fraction, Fraction]) -> tuple[str, float]:
        """Return the LaTeX and the value of a sum of terms, each (factor, argument of ln).

        A factor is ±1 or ±½. The LaTeX starts with a sign, and leaves out any ln 1.
        """
        latex = ""
        for factor, argument in terms:
            if argument != 1:
                sign, half = "-" if factor < 0 else "+", "" if abs(factor) == 1 else HALF
                latex += rf" {sign} {half} \ln({self._tex.number(argument)})"
        return latex, sum(float(factor) * math.log(argument) for factor, argument in terms)

    @property
    def _class_per_covariance(self) -> list[int]:
        return self._classes[:1] if self._shared else self._classes


def _chain(name: str, first: str, *rest: str) -> list[str]:
    """Write name = first = … in pieces between which a line may break, skipping repeats."""
    later = (piece for before, piece in pairwise([first, *rest]) if piece != before)
    return [f"{name} = {first}", *(f"{CONTINUED} = {piece}" for piece in later)]


def _under_one_note(note: str, lines: Iterable[list[str]]) -> list[Step]:
    return [Step("" if index else note, line) for index, line in enumerate(lines)]
