"""Every step that a student writes, in fractions. Logarithms stay symbolic."""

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

_MOST_LISTED = 8  # points of a class, whose terms are written out


class Working:
    """The selected model's steps, for these classes. Each method may raise an `InputError`."""

    def __init__(self, notation: Notation, classes: Sequence[int], stacked: bool) -> None:
        self._n, self._classes, self._w = (
            notation,
            sorted(classes),
            ExactNotation(notation, stacked),
        )
        self._exact = exact_fit(notation.analysis, notation.scene.view.selected)
        self._own, self._flat = self._exact.classes, notation.scene.axes.one_feature
        self._shared = notation.values.linear

    def priors(self) -> list[Step]:
        n, own = self._n, self._own
        if not own.points or n.scene.priors is not None:
            return [
                Step(
                    "Priors, as given",
                    [f"{n.prior(k)} = {self._w.number(own.priors[k])}" for k in self._classes],
                )
            ]
        total = sum(map(len, own.points))

        def counted(k: int) -> str:
            share, count = own.priors[k], len(own.points[k])
            reduced = f" = {self._w.number(share)}" * (share.numerator != count)
            return f"{n.prior(k)} = {self._w.ratio(count, total)}{reduced}"

        return [Step("Priors", [r"\pi_k = N_k / N", *map(counted, self._classes)])]

    def means(self) -> list[Step]:
        own = self._own
        if not own.points:
            return [
                Step(
                    "Means, as given",
                    [f"{self._w.mu(k)} = {self._w.vector(own.means[k])}" for k in self._classes],
                )
            ]

        def line(k: int) -> list[str]:
            points, share = own.points[k], self._w.factor(Fraction(1, len(own.points[k])))
            pieces = [
                self._w.product(Fraction(1, len(points)), points.sum(axis=0)[:, None]),
                self._w.vector(own.means[k]),
            ]
            if len(points) <= _MOST_LISTED:
                terms = " + ".join(self._w.vector(point, True) for point in points)
                pieces.insert(0, rf"{share} \left( {terms} \right)")
            return _chain(self._w.mu(k), *pieces)

        return _each("Means", map(line, self._classes))

    def scatter(self) -> list[Step]:
        """Nothing for given parameters."""
        own, steps = self._own, list[Step]()
        for k in self._classes if own.points else ():
            offsets, name = own.points[k] - own.means[k], self._w.scatter(k)
            pieces = [self._w.matrix(offsets.T @ offsets)]
            if len(offsets) <= _MOST_LISTED:
                listed = rf"{self._w.x}_n - {self._w.mu(k)}: \;\;" + r", \;".join(
                    map(self._w.vector, offsets)
                )
                steps.append(Step("Offsets", [listed]))
                first, *rest = (self._w.matrix(np.outer(offset, offset)) for offset in offsets)
                formulas = [f"{name} = {first}", *(f"{CONTINUED} + {each}" for each in rest)]
                steps.append(
                    Step(
                        "Their squares" if self._flat else "Their outer products",
                        [*formulas, f"{CONTINUED} = {pieces[0]}"],
                    )
                )
            else:
                steps.append(Step("Scatter", _chain(name, *pieces)))
        return steps

    def covariances(self) -> list[Step]:
        n, own, blend = self._n, self._own, self._n.values.blend
        present, note = n.analysis.present.tolist(), "Variances" if self._flat else "Covariances"
        if own.points:
            total = " + ".join(map(self._w.scatter, present))
            share = self._w.factor(Fraction(1, sum(own.divisors) or 1))
            divisor = sum(own.divisors) or 1
            pooled = [
                f"{share} ({total})",
                self._w.product(Fraction(1, divisor), own.pooled * divisor),
            ]
        else:
            terms = (self._w.product(own.weights[k], own.covariances[k]) for k in present)
            pooled = [" + ".join(terms)]

        def line(k: int) -> list[str]:
            if not own.points:
                return [self._w.matrix(own.covariances[k])]
            share = self._w.factor(Fraction(1, own.divisors[k] or 1))
            return [f"{share} {self._w.scatter(k)}", self._w.matrix(own.covariances[k])]

        # Whether the model takes the pooled or the classes' own covariances as they are.
        pooling, shrinkage = blend or (1, 1)
        plain = pooling in (0, 1) and (self._flat or not shrinkage)
        pooled_name = self._w.sigma(0) if plain else r"\mathbf{\Sigma}^{\text{LDA}}"
        steps = []
        if pooling > 0:
            steps.append(Step("Pooled", _chain(pooled_name, *pooled, self._w.matrix(own.pooled))))
        if pooling < 1:
            names = {
                k: self._w.sigma(k) if plain else n.of(k, r"\mathbf{\Sigma}", r"\text{QDA}")
                for k in self._classes
            }
            steps += _each(note, (_chain(names[k], *line(k)) for k in self._classes))
        if not plain:
            said = (
                "Its mean variance"
                if not blend
                else "Their diagonals"
                if blend == (0, 1)
                else "Blended"
            )
            steps.append(
                Step(
                    said,
                    [
                        f"{self._w.sigma(k)} = {self._w.matrix(self._exact.covariances[k])}"
                        for k in self._distinct
                    ],
                )
            )
        return steps

    def inverses(self) -> list[Step]:
        steps = []
        for k in self._distinct:
            matrix, name = self._exact.covariances[k], self._w.sigma(k)
            result = self._w.matrix(self._inverse(k))
            if self._flat:
                steps.append(Step("Inverse", _chain(f"1 / {name}", result)))
                continue
            (a, b), (_, d) = matrix
            products = rf"{self._w.factor(a)} \cdot {self._w.factor(d)} - ({self._w.number(b)})^2"
            scaled = f"{self._w.factor(1 / determinant(matrix))} {self._w.matrix(adjugate(matrix))}"
            steps.append(
                Step(
                    "Determinant",
                    _chain(f"|{name}|", products, self._w.number(determinant(matrix))),
                )
            )
            steps.append(Step("Inverse", _chain(self._w.sigma(k, inverted=True), scaled, result)))
        return steps

    def boundary(self) -> list[Step]:
        n, own, (i, j) = self._n, self._own, self._n.pair
        if not (own.priors[i] and own.priors[j]):
            raise InputError("One of these classes has a prior of 0, so there is no boundary.")
        inverses, means = {k: self._inverse(k) for k in n.pair}, own.means
        w = inverses[i] @ means[i] - inverses[j] @ means[j]
        squares = {k: means[k] @ inverses[k] @ means[k] for k in n.pair}
        rational, square = (squares[j] - squares[i]) / 2, (inverses[j] - inverses[i]) / 2
        ratio = determinant(self._exact.covariances[j]) / determinant(self._exact.covariances[i])
        logs, value = self._logs(
            (Fraction(1, 2), ratio), (Fraction(1), own.priors[i] / own.priors[j])
        )
        value += float(rational)
        name, steps = "w" if self._flat else r"\mathbf{w}", []
        offset = f"{HALF} ({self._w.squared(j)} - {self._w.squared(i)})"
        if self._shared:
            rule = f"{self._w.sigma(i, inverted=True)} ({self._w.mu(i)} - {self._w.mu(j)})"
            worked = self._w.product(inverses[i], (means[i] - means[j])[:, None])
        else:
            gap = f"{HALF} ({self._w.sigma(j, inverted=True)} - {self._w.sigma(i, inverted=True)})"
            steps.append(
                Step(
                    "Quadratic",
                    _chain("A" if self._flat else r"\mathbf{A}", gap, self._w.matrix(square)),
                )
            )
            rule = " - ".join(self._w.sigma(k, inverted=True) + self._w.mu(k) for k in n.pair)
            worked = " - ".join(self._w.vector(inverses[k] @ means[k], True) for k in n.pair)
            offset += rf" + {HALF} \ln \frac{{{self._w.size(j)}}}{{{self._w.size(i)}}}"
        offset += rf" + \ln \frac{{{n.prior(i)}}}{{{n.prior(j)}}}"
        halves = f"{HALF} ({self._w.number(squares[j])} - {self._w.number(squares[i])}){logs}"
        constant = _chain("w_0", offset, halves, self._w.number(rational) + logs)
        constant[-1] += rf" \approx {live(value)}" * bool(logs)
        steps += [
            Step("Weights", _chain(name, rule, worked, self._w.vector(w))),
            Step("Offset", constant),
        ]
        return [*steps, Step("Boundary", self._equation(square, w, rational, logs))]

    def posterior(self) -> list[Step]:
        n, own, x = self._n, self._own, self._exact.probe
        steps = [Step("At the probe", [f"{self._w.x} = {self._w.vector(x)}", self._score_rule])]
        scores = {}
        for k in n.analysis.present[own.priors[n.analysis.present] > 0].tolist():
            offset, matrix = x - own.means[k], self._exact.covariances[k]
            distance = offset @ self._inverse(k) @ offset
            size = Fraction(1) if self._shared else determinant(matrix)
            logs, value = self._logs((Fraction(-1, 2), size), (Fraction(1), own.priors[k]))
            scores[k] = value - float(distance) / 2
            if k in self._classes:
                form = self._w.product(offset[None], self._inverse(k), offset[:, None])
                score = f"{n.of(k, 'a')} = {self._w.number(-distance / 2)}{logs}"
                score += rf" \approx {live(scores[k])}"
                steps.append(
                    Step(
                        "" if steps[1:] else "Scores",
                        [*_chain(n.of(k, r"\Delta", "2"), form, self._w.number(distance)), score],
                    )
                )
        total = np.logaddexp.reduce(list(scores.values()))
        shares = [
            rf"P({n.of(k, 'C')} \mid {self._w.x}) \approx "
            + live(math.exp(scores.get(k, -math.inf) - total), signed=False)
            for k in self._classes
        ]
        rule = rf"P(C_k \mid {self._w.x}) = e^{{a_k}} / {SUM % 'j'} e^{{a_j}}"
        return [*steps, Step("Posterior", [rule, *shares])]

    def _equation(
        self, square: Fractions, w: Fractions, rational: Fraction, logs: str
    ) -> list[str]:
        if self._flat:
            terms = [(square[0, 0], "x^2"), (w[0], "x")]
        else:
            terms = [
                (square[0, 0], "x_1^2"),
                (2 * square[0, 1], "x_1 x_2"),
                (square[1, 1], "x_2^2"),
            ]
            terms += [(w[0], "x_1"), (w[1], "x_2")]
        pieces: list[str] = []
        for value, name in (*terms, (rational, "")):
            if value:
                size = (
                    ""
                    if abs(value) == 1 and name
                    else self._w.factor(abs(value))
                    if name
                    else self._w.number(abs(value))
                )
                sign = f"{CONTINUED} {'-' if value < 0 else '+'} " if pieces else "-" * (value < 0)
                pieces.append(f"{sign}{size} {name}")
        rule, right = self._n.analysis.rule, "0"
        if rule.bias.any():
            threshold = fraction_of(rule.threshold)
            right = rf"\ln({self._w.number(threshold / (1 - threshold))})"
        *pieces, last = pieces or ["0"]
        formulas = [*pieces, f"{last}{logs} = {right}"]
        if self._flat and self._shared and w[0] and not (logs or rule.bias.any()):
            formulas.append(f"x = {self._w.number(-rational / w[0])}")
        elif self._flat and len(rule.sides) == 2:
            places = self._n.analysis.regions(self._n.scene.view.selected).thresholds
            formulas += [rf"x \approx {live(x)}" for x in places.tolist()]
        return formulas

    def _inverse(self, k: int) -> Fractions:
        if not determinant(matrix := self._exact.covariances[k]):
            raise InputError("A covariance is singular, so it has no inverse. Add or move a point.")
        return inverse(matrix)

    def _logs(self, *terms: tuple[Fraction, Fraction]) -> tuple[str, float]:
        """Multiples of logarithms as later terms of a sum, without any of 1, and their value."""
        written = (
            rf" {'-' if factor < 0 else '+'} {HALF * (abs(factor) != 1)} \ln({self._w.number(of)})"
            for factor, of in terms
            if of != 1
        )
        return "".join(written), sum(float(factor) * math.log(of) for factor, of in terms)

    @property
    def _distinct(self) -> list[int]:
        """A class for each covariance."""
        return self._classes[: 1 if self._shared else None]

    @property
    def _score_rule(self) -> str:
        size = "" if self._shared else rf" - {HALF} \ln {self._w.size(None)}"
        return rf"a_k = {{-}}{HALF} \Delta_k^2{size} + \ln \pi_k"


def _chain(name: str, first: str, *rest: str) -> list[str]:
    """name = first = …, in pieces between which a line may break. A repeat is left out."""
    later = (piece for before, piece in pairwise([first, *rest]) if piece != before)
    return [f"{name} = {first}", *(f"{CONTINUED} = {piece}" for piece in later)]


def _each(note: str, lines: Iterable[list[str]]) -> list[Step]:
    return [Step("" if index else note, line) for index, line in enumerate(lines)]
