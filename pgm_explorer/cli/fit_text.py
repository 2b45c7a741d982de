"""The `fit` report for a reader. The JSON has every number in full."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.decision import shown_weights
from pgm_explorer.models.fit import Fit

_MOST_FEATURES = 6


def report_text(
    report: dict[str, Any], fits: Mapping[str, Fit], sides: list[int], scales: Floats
) -> str:
    features, classes = report["features"], report["classes"]
    sizes = [f"{name} ({count:,})" for name, count in zip(classes, report["counts"], strict=True)]
    lines = [
        f"{counted(report['rows']['used'], 'row')} used, {report['rows']['skipped']:,} skipped",
        f"features: {listed(features, 12)}",
        f"{report['label']}: {listed(sizes, 32)}",
    ]
    for key, model in report["models"].items():
        count = model["parameters"]
        size = "" if count is None else f", {counted(count, 'parameter')}"
        lines += ["", f"{MODELS[key].name}: {MODELS[key].assumption}{size}"]
        lines += aligned(_parameter_rows(fits[key], classes, sides, scales))
        lines += error_lines("training", model, classes)
        if "test" in model:
            lines += error_lines("test", model["test"], classes)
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


def _parameter_rows(
    fit: Fit, classes: Sequence[str], sides: list[int], scales: Floats
) -> list[list[str]]:
    columns, units = {"prior": fit.priors}, np.where(scales > 0, scales, 1.0)
    if fit.gaussians and len(units) <= _MOST_FEATURES:
        columns["mean"] = cleaned(fit.gaussians.means, units)
    if (weights := shown_weights(fit, sides)) and len(units) <= _MOST_FEATURES:
        columns |= {"w": cleaned(weights[0], 1 / units), "w0": cleaned(weights[1])}
    rows = [
        [name, *(_cell(column[k].tolist()) for column in columns.values())]
        for k, name in enumerate(classes)
    ]
    return [["class", *columns], *rows]


def _cell(value: float | list[float]) -> str:
    return f"({', '.join(map(_cell, value))})" if isinstance(value, list) else number(value, 4)
