"""The `fit` report for a reader. The JSON has every number in full."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.count_table import CountTable
from pgm_explorer.models.decision import DecisionRule, shown_weights
from pgm_explorer.models.fit import Fit, FitOptions, Training

_MOST_FEATURES = 6


def report_text(
    report: dict[str, Any],
    fits: Mapping[str, Fit],
    training: Training,
    options: FitOptions,
    rule: DecisionRule,
    unscored: Floats | None,
) -> str:
    """`unscored` holds the points of a test file that has no classes."""
    features, classes = report["features"], report["classes"]
    sizes = [f"{name} ({count:,})" for name, count in zip(classes, report["counts"], strict=True)]
    lines = [
        f"{counted(report['rows']['used'], 'row')} used, {report['rows']['skipped']:,} skipped",
        f"features: {listed(features, 12)}",
        f"{report['label']}: {listed(sizes, 32)}",
    ]
    if rule.bias.any():
        lines.append(
            f"{classes[rule.sides[0]]} is chosen from a posterior of {rule.threshold:g} up"
        )
    assumptions = {key: MODELS[key].assumption_on(training, options) for key in fits}
    for key, model in report["models"].items():
        count = model["parameters"]
        size = "" if count is None else f", {counted(count, 'parameter')}"
        lines += ["", f"{MODELS[key].name}: {assumptions[key]}{size}"]
        lines += aligned(_parameter_rows(fits[key], training, list(rule.sides)))
        for table in fits[key].tables:
            lines += aligned(_table_rows(table, training))
        if "boundary" in model:
            places = ", ".join(number(x, 6) for x in model["boundary"])
            lines.append(f"  boundary: {places or 'none'}")
        if "exact" in model:
            lines += ["  in fractions:", *aligned(_exact_rows(model["exact"], classes), indent=4)]
        lines += error_lines("training", model, classes)
        if "cv" in model:
            lines += error_lines("cross-validation", model["cv"], classes)
        if "test" in model:
            lines += error_lines("test", model["test"], classes)
        if unscored is not None:
            predicted = rule.decide(fits[key], unscored[np.isfinite(unscored).all(axis=1)])
            counts = zip(classes, np.bincount(predicted, minlength=len(classes)), strict=True)
            lines.append(f"  predicted: {', '.join(f'{name} {count:,}' for name, count in counts)}")
        if "posterior" in model:
            shares = (f"{name} {number(share, 4)}" for name, share in model["posterior"].items())
            lines.append(f"  posterior: {', '.join(shares)}")
    return "\n".join(lines)


def error_lines(name: str, result: dict[str, Any], classes: Sequence[str]) -> list[str]:
    errors, confusion = result["errors"], result["confusion"]
    total = sum(map(sum, confusion))
    rows = [[own, *map(str, row)] for own, row in zip(classes, confusion, strict=True)]
    summary = (
        f"  {name}: {counted(errors, 'error')} in {total:,} ({percent(1 - errors / total)} correct)"
    )
    return [summary, *aligned([["true \\ predicted", *classes], *rows], indent=4)]


def aligned(rows: Sequence[Sequence[str]], indent: int = 2) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        " " * indent + "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in rows
    ]


def _parameter_rows(fit: Fit, training: Training, sides: list[int]) -> list[list[str]]:
    columns, numeric = {"prior": fit.priors}, fit.numeric
    seen = numbers_seen(fit, training)
    if numeric and seen and len(seen.scales) <= _MOST_FEATURES:
        units = np.where(seen.scales > 0, seen.scales, 1.0)
        if numeric.gaussians:
            columns["mean"] = cleaned(numeric.gaussians.means, units)
        if weights := shown_weights(numeric, sides):
            columns |= {"w": cleaned(weights[0], 1 / units), "w0": cleaned(weights[1])}
    rows = [
        [name, *(_cell(column[k].tolist()) for column in columns.values())]
        for k, name in enumerate(training.class_names)
    ]
    return [["class", *columns], *rows]


def numbers_seen(fit: Fit, training: Training) -> Training | None:
    """What the fit's numeric part was given."""
    return training.numbers if fit.tables else training.coded if any(training.levels) else training


def _exact_rows(exact: dict[str, Any], classes: Sequence[str]) -> list[list[str]]:
    columns = {name.removesuffix("s"): own for name, own in exact.items() if own}
    rows = ([name, *(_cell(own[k]) for own in columns.values())] for k, name in enumerate(classes))
    return [["class", *columns], *rows]


def _table_rows(table: CountTable, training: Training) -> list[list[str]]:
    levels = training.levels[table.feature]
    rows = [
        [f"  {levels[code]}", *(table.fraction(k, place) for k in range(len(training.class_names)))]
        for place, code in enumerate(table.codes)
    ]
    return [[f"P({training.feature_names[table.feature]} | class)", *training.class_names], *rows]


def _cell(value: float | str | list[Any]) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_cell, value))})"
    return value if isinstance(value, str) else number(value, 4)
