"""Naive Bayes multiplied out: a row for each factor, and a column for each class."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted, from_log, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, rows_that_fit, table_marks
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import REJECTED
from pgm_explorer.models.fit import Fit, Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.factors import (
    Factor,
    exact_results,
    factors,
    naive_bayes_on_chosen,
    picked_row,
)
from pgm_explorer.scene.state import Scene

_MOST_CLASSES = 5


def factor_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if isinstance(whole := naive_bayes_on_chosen(analysis), str):
        return notice(whole, canvas)
    training, fit = whole
    size = counted(len(training.feature_names), "column")
    panel = Panel(
        "probe-factors",
        partial(_table, analysis, training, fit, canvas),
        title="" if canvas.style.live else "Naive Bayes",
        subtitle=f"on {size}" + f", λ = {analysis.scene.options.smoothing:g}" * bool(fit.tables),
        captions=tuple(filter(None, [_other_models(analysis, training)])),
    )
    return Chart([panel])


def _other_models(analysis: Analysis, training: Training) -> tuple[str, ...]:
    """What the other shown models make of the same row."""
    scene, row = analysis.scene, picked_row(analysis.scene, training)
    phrases = []
    for key in (key for key in scene.models if key != "nb"):
        if fit := analysis.chosen.fit(key):
            (label,) = analysis.rule.decide(fit, row[None])
            name = elided(scene.classes[label].name, 1, 8)
            said = (
                "no class"
                if label == REJECTED
                else f"{name} ({number(fit.posterior(row[None])[0, label])})"
            )
        phrases.append(f"{MODELS[key].name}: {said if fit else 'pending…'}")
    return tuple(phrases)


def _table(
    analysis: Analysis, training: Training, fit: Fit, canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    scene, row = analysis.scene, picked_row(analysis.scene, training)
    found, present = factors(scene, training, fit, row), np.flatnonzero(training.statistics.counts)
    corner = f"Naive Bayes on {counted(len(found) - 1, 'column')}" if canvas.style.live else ""
    return factor_table(
        scene, found, fit.posterior(row[None])[0], present, corner, "column", canvas, sheet
    )


def factor_table(
    scene: Scene,
    found: Sequence[Factor],
    posteriors: Floats,
    present: Integers,
    corner: str,
    noun: str,
    canvas: Canvas,
    sheet: Viewport,
) -> list[Mark]:
    """The prior comes first. `noun` is what the other factors belong to."""
    shown = np.sort(
        present[np.argsort(-posteriors[present], kind="stable")[:_MOST_CLASSES]]
    ).tolist()
    joints, exact = np.sum([factor.logs for factor in found], axis=0), exact_results(found)

    prior, *others = found
    rows = [
        [
            TableCell(f"{'×  ' * (factor is not prior)}{factor.name}"),
            *(TableCell(_value(factor, k)) for k in shown),
        ]
        for factor in (prior, *_fitting(others, shown, rows_that_fit(sheet, canvas) - 3, noun))
    ]
    products, shares = (
        [f"{f} = " * bool(f % 1) for f in own] for own in exact or [[Fraction()] * len(joints)] * 2
    )
    rows.append(
        [TableCell("=  product"), *(TableCell(products[k] + from_log(joints[k])) for k in shown)]
    )
    colours = canvas.theme.colours(scene.classes)
    rows.append(
        [
            TableCell(
                "posterior" if np.isfinite(joints).any() else "all ruled out: the prior", bold=True
            ),
            *(
                TableCell(
                    shares[k] + number(posteriors[k]),
                    posteriors[k],
                    colours[k],
                    bold=True,
                )
                for k in shown
            ),
        ]
    )
    columns = [
        TableColumn(corner, 1.4, align=0),
        *(TableColumn(scene.classes[k].name) for k in shown),
    ]
    return table_marks(columns, rows, sheet, canvas)


def _fitting(found: list[Factor], classes: list[int], room: int, noun: str) -> list[Factor]:
    """Where there are too many, those that tell least are multiplied into one."""
    if len(found) <= max(room, 1):
        return found
    telling = sorted(found, key=lambda factor: -np.ptp(factor.logs[classes].clip(min=-1e300)))
    kept, rest = telling[: max(room - 1, 0)], telling[max(room - 1, 0) :]
    others = Factor(
        counted(len(rest), f"other {noun}"), np.sum([factor.logs for factor in rest], axis=0)
    )
    return [*(factor for factor in found if factor in kept), others]


def _value(factor: Factor, label: int) -> str:
    if factor.left_out:
        return "left out"
    decimal = from_log(factor.logs[label])
    return (
        f"{factor.fractions[label]} = {decimal}"
        if "/" in "".join(factor.fractions[label:][:1])
        else decimal
    )
