"""The `fit` report for a reader. The JSON has every number in full."""

from collections.abc import Sequence
from typing import Any

from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.models.catalogue import MODELS

_MOST_FEATURES = 6


def report_text(report: dict[str, Any]) -> str:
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
        lines += aligned(_parameter_rows(model, classes, len(features) <= _MOST_FEATURES))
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
    model: dict[str, Any], classes: Sequence[str], vectors: bool
) -> list[list[str]]:
    shown = {"priors": "prior"} | ({"means": "mean", "w": "w", "w0": "w0"} if vectors else {})
    columns = {title: model[field] for field, title in shown.items() if model.get(field)}
    rows = [
        [name, *(_cell(column[k]) for column in columns.values())] for k, name in enumerate(classes)
    ]
    return [["class", *columns], *rows]


def _cell(value: float | list[float] | None) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_cell, value))})"
    return "none" if value is None else number(value, 4)
