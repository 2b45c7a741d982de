"""What a model has estimated, with a row for each feature, however many there are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import isolated
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.readouts.text_table import Row, TextTable


class EstimateColumn(NamedTuple):
    quantity: str
    owner: str  # the class or component that it describes
    label: int | None  # None if it does not belong to one class
    values: Floats  # (d,)
    constant: float | None = None  # the w₀ of a column of coefficients


@dataclass(frozen=True, eq=False)
class Estimates:
    features: Sequence[str]
    columns: Sequence[EstimateColumn]
    shares: TextTable  # the classes' priors and sizes, or the weights of their components

    @property
    def row_count(self) -> int:
        return len(self.features) + any(column.constant is not None for column in self.columns)

    def rows(self, columns: Sequence[EstimateColumn]) -> list[Row]:
        """Return a row for each feature, after one for the constants if there are any."""
        rows: list[Row] = [
            [name, *(float(column.values[j]) for column in columns)]
            for j, name in enumerate(self.features)
        ]
        if self.row_count > len(rows):
            rows.insert(
                0, ["constant", *("" if c.constant is None else c.constant for c in columns)]
            )
        return rows

    def tables(self) -> list[TextTable]:
        headings = ["", *(f"{column.quantity}, {column.owner}" for column in self.columns)]
        by_feature = TextTable([headings, *self.rows(self.columns)])
        return [self.shares, by_feature] if self.columns else [self.shares]


def numbers_seen(fit: Fit, training: Training) -> Training | None:
    """Return the training rows as the fit's numeric part saw them."""
    if fit.tables:
        return training.numbers
    return training.coded if any(training.levels) else training


def estimates_of(fit: Fit, training: Training, sides: Sequence[int]) -> Estimates:
    """Collect the estimates of the classes in `sides`. Of two, the first is the positive one."""
    names, classes = [*map(isolated, training.class_names)], sorted(sides)
    shares: list[Row] = [("class", "prior"), *((names[k], float(fit.priors[k])) for k in classes)]
    numeric, seen = fit.numeric, numbers_seen(fit, training)
    if not (numeric and seen):
        return Estimates((), (), TextTable(shares))
    # One feature is fitted in the plane, beside a column of zeros that is not reported.
    d, columns = len(seen.feature_names), list[EstimateColumn]()
    units = np.where(seen.scales > 0, seen.scales, 1.0)[:d]
    if components := numeric.components:
        owners = {}
        for k in classes:
            members = np.flatnonzero(components.labels == k).tolist()
            for place, m in enumerate(members, 1):
                owners[m] = names[k] if numeric.gaussians else f"{names[k]} #{place}"
        if not numeric.gaussians:
            shares = [["component", "prior", "weight"]] + [
                [owner, float(fit.priors[components.labels[m]]), float(components.weights[m])]
                for m, owner in owners.items()
            ]
        variances = np.square(components.factors).sum(axis=1)[:, :d]
        for quantity, values in (
            ("mean", cleaned(components.means[:, :d], units)),
            ("variance", variances),
        ):
            columns += [
                EstimateColumn(quantity, owner, int(components.labels[m]), values[m])
                for m, owner in owners.items()
            ]
        if numeric.weights:  # the classes of a linear model share one covariance
            columns[len(owners) :] = [columns[-1]._replace(owner="shared", label=None)]
    if numeric.weights:
        w, w0 = numeric.weights
        scores: list[tuple[str, int | None, Floats, float]]
        scores = [(names[k], k, w[k], w0[k]) for k in classes]
        if len(sides) == 2:
            first, second = sides
            with np.errstate(invalid="ignore"):
                odds = w[first] - w[second], w0[first] - w0[second]
            scores = [(f"log-odds of {names[first]}", None, *odds)]
        columns += [
            EstimateColumn("coefficient", owner, k, cleaned(w[:d], 1 / units), float(cleaned(w0)))
            for owner, k, w, w0 in scores
        ]
    return Estimates(seen.feature_names, columns, TextTable(shares))
