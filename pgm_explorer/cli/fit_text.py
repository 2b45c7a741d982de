"""The `fit` report as text. Its numbers are rounded, whereas the JSON has them in full."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers, cleaned
from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.cli.fit_report import Report
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.coding import sorted_by_name
from pgm_explorer.models.count_table import CountTable
from pgm_explorer.models.evaluation.decision import REJECTED, DecisionRule, shown_weights
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.readouts.estimates import numbers_seen

_MOST_FEATURES = 6


def report_text(report: Report, results: Results) -> str:
    features, classes = report["features"], report["classes"]
    training, rule, options = results.training, results.rule, results.study.options
    assert training is not None
    sizes = [f"{name} ({count:,})" for name, count in zip(classes, report["counts"], strict=True)]
    used = f"{counted(report['rows']['used'], 'row')} used, {report['rows']['skipped']:,} skipped"
    given = results.design.given is not None
    lines = [
        "given parameters, with no rows" if given else used,
        f"features: {listed(features, 12)}",
        f"{report['label']}: {listed(classes if given else sizes, 32)}",
        *rule_lines(rule, training.class_names),
    ]
    for key, model in report["models"].items():
        fit, count = results.fit(key), model["parameters"]
        assert fit is not None
        size = "" if count is None else f", {counted(count, 'parameter')}"
        lines += ["", f"{MODELS[key].name}: {MODELS[key].assumption_on(training, options)}{size}"]
        lines += aligned(_parameter_rows(fit, training, results.present, list(rule.sides)))
        if model["components"]:
            lines += aligned(_component_rows(model["components"], classes))
        for table in fit.tables:
            lines += aligned(_table_rows(table, training, results.present))
        if "boundary" in model:
            places = ", ".join(number(x, 6) for x in model["boundary"])
            lines.append(f"  boundary: {places or 'none'}")
        if "exact" in model:
            lines += ["  in fractions:", *aligned(_exact_rows(model["exact"], classes), indent=4)]
        lines += all_error_lines(model, classes)
        if "test" not in model and results.design.points.any_held_out:
            lines.append(predicted_line(_test_decisions(results, key), training.class_names))
        if model.get("posterior"):
            shares = (f"{name} {number(share, 4)}" for name, share in model["posterior"].items())
            lines.append(f"  posterior: {', '.join(shares)}")
    return "\n".join(lines)


def rule_lines(rule: DecisionRule, names: Sequence[str]) -> list[str]:
    lines = []
    if rule.bias.any():
        positive = names[rule.sides[0]]
        lines.append(f"{positive} is chosen where its posterior is at least {rule.threshold:g}")
    if rule.reject:
        lines.append(f"no class is chosen where every posterior is below {rule.reject:g}")
    return lines


def all_error_lines(report: Report, classes: Sequence[str]) -> list[str]:
    tests = {"training": report, "cross-validation": report.get("cv"), "test": report.get("test")}
    return [
        line
        for name, result in tests.items()
        if result and result["confusion"]
        for line in _error_lines(name, result, classes)
    ]


def predicted_line(decisions: Integers, names: Sequence[str]) -> str:
    counts = np.bincount(decisions[decisions != REJECTED], minlength=len(names))
    totals = (f"{name} {count:,}" for name, count in zip(names, counts, strict=True))
    return f"  predicted: {', '.join(totals)}"


def _test_decisions(results: Results, key: str) -> Integers:
    chunks = results.design.points.chunks()
    decisions = np.concatenate(
        [results.predictions(key, rows[rows.held_out])[0] for rows in chunks]
    )
    return decisions[~np.isnan(decisions)].astype(int)


def _error_lines(name: str, result: Report, classes: Sequence[str]) -> list[str]:
    errors, confusion = result["errors"], result["confusion"]
    total = sum(map(sum, confusion))
    summary = f"  {name}: {counted(errors, 'error')} in {total:,}"
    if total:
        summary += f" ({percent(1 - errors / total)} correct)"
    if "rejected" in result:
        summary += f", and {result['rejected']:,} rejected"
    rows = [[true, *map(str, row)] for true, row in zip(classes, confusion, strict=True)]
    return [summary, *aligned([["true \\ predicted", *classes], *rows], indent=4)]


def aligned(rows: Sequence[Sequence[str]], indent: int = 2) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        " " * indent + "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in rows
    ]


def _parameter_rows(
    fit: Fit, training: Training, classes: Sequence[int], sides: list[int]
) -> list[list[str]]:
    columns, numeric, seen = {"prior": fit.priors}, fit.numeric, numbers_seen(fit, training)
    if numeric and seen and (d := len(seen.feature_names)) <= _MOST_FEATURES:
        units = np.where(seen.scales > 0, seen.scales, 1.0)
        if numeric.gaussians:
            columns["mean"] = cleaned(numeric.gaussians.means, units)[:, :d]
        if weights := shown_weights(numeric, sides):
            columns |= {"w": cleaned(weights[0], 1 / units)[:, :d], "w0": cleaned(weights[1])}
    if numeric and numeric.log_likelihoods is not None:
        columns["log-likelihood"] = numeric.log_likelihoods
    rows = [
        [training.class_names[k], *(_cell(column[k].tolist()) for column in columns.values())]
        for k in classes
    ]
    return [["class", *columns], *rows]


def _component_rows(by_class: Sequence[Report | None], classes: Sequence[str]) -> list[list[str]]:
    rows = [
        [f"{name} {m + 1}", _cell(float(weight)), _cell(mean.tolist())]
        for name, components in zip(classes, by_class, strict=True)
        if components
        for m, (weight, mean) in enumerate(
            zip(components["weights"], components["means"], strict=True)
        )
    ]
    d = next(filter(None, by_class))["means"].shape[1]
    rows.insert(0, ["component", "weight", "mean"])
    return rows if d <= _MOST_FEATURES else [row[:2] for row in rows]


def _exact_rows(exact: dict[str, Any], classes: Sequence[str]) -> list[list[str]]:
    columns = {name.removesuffix("s"): values for name, values in exact.items() if values}
    rows = (
        [name, *(_cell(values[k]) for values in columns.values())] for k, name in enumerate(classes)
    )
    return [["class", *columns], *rows]


def _table_rows(table: CountTable, training: Training, classes: Sequence[int]) -> list[list[str]]:
    levels, names = training.levels[table.feature], [training.class_names[k] for k in classes]
    places = {code: place for place, code in enumerate(table.codes.tolist())}
    rows = [
        [f"  {levels[code]}", *(table.fraction(k, places[code]) for k in classes)]
        for code in sorted_by_name(places, levels)
    ]
    return [[f"P({training.feature_names[table.feature]} | class)", *names], *rows]


def _cell(value: float | str | list[Any]) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_cell, value))})"
    return value if isinstance(value, str) else number(value, 4)
