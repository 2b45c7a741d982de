"""Naive Bayes on all the chosen columns, factor by factor, at values that the user picks."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.exact import shares_of
from pgm_explorer.models.fit import Fit, Gaussians, log_of
from pgm_explorer.models.training import Training, effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

_LONGEST_FRACTION = 10**10  # a larger denominator says less than the decimal


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    logs: Floats  # (K,)
    fractions: tuple[str, ...] = ()  # (K,), as counted, where it is a ratio of counts
    left_out: bool = False


def naive_bayes_on_chosen(analysis: Analysis) -> tuple[Training, Fit] | str:
    """Return naive Bayes on the chosen columns, or a sentence that says why there is none."""
    results = analysis.chosen
    if not analysis.counts.any() or not results.design.feature_names:
        return "This needs a table with a class column and at least one feature."
    if results.training and not results.present:
        return results.design.why_unfit or "No row has a number in each of the chosen columns."
    training, fit = results.training, results.fit("nb")
    return (training, fit) if training and fit else "pending…"


def picked_row(scene: Scene, training: Training) -> Floats:
    """Return the picked value of each chosen column. The first row supplies any others.

    A number that the user has left blank is NaN.
    """
    picked, first = dict(scene.probe.values), training.rows()[0][0].tolist()
    picked |= {j: np.nan for j in scene.probe.unknown if j in scene.dataset.numeric_columns}
    values = [
        picked.get(j, value) for j, value in zip(scene.study.chosen_columns, first, strict=True)
    ]
    return np.clip(values, -MAX_MAGNITUDE, MAX_MAGNITUDE)


def factors(scene: Scene, training: Training, fit: Fit, row: Floats) -> list[Factor]:
    """Return the prior's factor, followed by one factor for each column."""
    counts, tables = training.statistics.counts, {table.feature: table for table in fit.tables}
    result, numbers = [prior_factor(scene, counts)], itertools.count()
    for j, name in enumerate(map(isolated, training.feature_names)):
        if table := tables.get(j):
            (place,), (logs,) = table.places(row[j : j + 1]), table.log_factors(row[j : j + 1])
            if place < 0:
                result.append(Factor(f"{name} = ?", logs, left_out=True))
            else:
                level = isolated(training.levels[j][table.codes[place]])
                fractions = tuple(table.fraction(k, place) for k in range(len(counts)))
                result.append(Factor(f"{name} = {level}", logs, fractions))
        else:
            gaussians = fit.numeric.gaussians if fit.numeric else None
            assert gaussians
            text = "?" if np.isnan(row[j]) else f"{row[j]:g}"
            result.append(_density(f"{name} = {text}", gaussians, next(numbers), row[j]))
    return result


def prior_factor(scene: Scene, counts: Integers) -> Factor:
    priors = effective_priors(counts, scene.priors)
    fractions = (
        map(str, shares_of(priors)) if scene.priors else (f"{n}/{counts.sum()}" for n in counts)
    )
    return Factor("prior", log_of(priors), tuple(fractions))


def exact_results(row_factors: Sequence[Factor]) -> tuple[list[Fraction], list[Fraction]] | None:
    """Return the joints and posteriors as fractions, or None if they are inexact or too long."""
    used = [factor.fractions for factor in row_factors if not factor.left_out]
    if not all(used):
        return None
    joints = [
        math.prod(map(_ratio, ratios), start=Fraction(1)) for ratios in zip(*used, strict=True)
    ]
    if not any(joints) or max(joint.denominator for joint in joints) >= _LONGEST_FRACTION:
        return None
    return joints, [joint / sum(joints) for joint in joints]


def _ratio(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(numerator) / Fraction(denominator or 1)


def _density(name: str, gaussians: Gaussians, column: int, value: float) -> Factor:
    deviations = np.sqrt(gaussians.covariances[:, column, column])
    if np.isnan(value) or not deviations.all():  # the fit ignores a constant column
        return Factor(name, np.zeros(len(deviations)), left_out=True)
    distances = (
        np.minimum(np.abs(value - gaussians.means[:, column]), 1e140 * deviations) / deviations
    )
    return Factor(name, -0.5 * distances**2 - np.log(deviations * np.sqrt(2 * np.pi)))
