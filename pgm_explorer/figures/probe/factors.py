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
from pgm_explorer.figures.plotting.table import (
    ALL_ROWS,
    Cells,
    TableCell,
    TableColumn,
    as_text,
    rows_that_fit,
    table_marks,
)
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import REJECTED
from pgm_explorer.models.evaluation.gaps import for_gaps
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.factors import (
    Factor,
    exact_results,
    factors,
    naive_bayes_on_chosen,
    picked_row,
)
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.state import Scene

_MAX_CLASSES = 5


def factor_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if isinstance(result := naive_bayes_on_chosen(analysis), str):
        return notice(result, canvas)
    training, fit = result
    subtitle = f"on {counted(len(training.feature_names), 'column')}"
    if fit.tables:
        subtitle += f", λ = {analysis.scene.options.smoothing:g}"
    predictions = _other_models(analysis, training)
    cells = partial(_cells, analysis, training, fit, canvas)
    panel = Panel(
        "probe-factors",
        lambda sheet: table_marks(*cells(rows_that_fit(sheet, canvas)), sheet, canvas),
        tables=lambda: _as_text(cells(ALL_ROWS)),
        title="" if canvas.style.live else "Naive Bayes",
        subtitle=subtitle,
        captions=(predictions,) if predictions else (),
    )
    return Chart([panel])


def _other_models(analysis: Analysis, training: Training) -> tuple[str, ...]:
    """State what each of the other models predicts for the same row."""
    row = picked_row(analysis.scene, training)
    keys = (key for key in analysis.scene.models if key != "nb")
    return tuple(f"{MODELS[key].name}: {_prediction(analysis, key, row)}" for key in keys)


def _prediction(analysis: Analysis, key: str, row: Floats) -> str:
    if (fit := analysis.chosen.fit(key)) is None:
        return "pending…"
    if np.isnan(row).any() and not fit.marginalises:
        return "needs every number"
    fit = for_gaps(fit, row[None])[0]
    (label,) = analysis.rule.decide(fit, row[None])
    if label == REJECTED:
        return "no class"
    name = elided(analysis.scene.classes[label].name, 1, 8)
    return f"{name} ({number(fit.posterior(row[None])[0, label])})"


def _as_text(cells: Cells) -> list[TextTable]:
    """Return the table without the signs that start its rows, which a spreadsheet would run."""
    columns, rows = cells
    plain = ([TableCell(name.text.partition("  ")[2] or name.text), *rest] for name, *rest in rows)
    return as_text(columns, [*plain])


def _cells(analysis: Analysis, training: Training, fit: Fit, canvas: Canvas, room: int) -> Cells:
    scene, row = analysis.scene, picked_row(analysis.scene, training)
    terms, present = factors(scene, training, fit, row), np.flatnonzero(training.statistics.counts)
    corner = f"Naive Bayes on {counted(len(terms) - 1, 'column')}" if canvas.style.live else ""
    posteriors = for_gaps(fit, row[None])[0].posterior(row[None])[0]
    return _factor_cells(scene, terms, posteriors, present, corner, "column", canvas, room)


def factor_table(
    scene: Scene,
    terms: Sequence[Factor],
    posteriors: Floats,
    present: Integers,
    corner: str,
    noun: str,
    canvas: Canvas,
    sheet: Viewport,
) -> list[Mark]:
    """Draw a table of factors, of which the first is the prior and each other is a `noun`."""
    room = rows_that_fit(sheet, canvas)
    cells = _factor_cells(scene, terms, posteriors, present, corner, noun, canvas, room)
    return table_marks(*cells, sheet, canvas)


def _factor_cells(
    scene: Scene,
    terms: Sequence[Factor],
    posteriors: Floats,
    present: Integers,
    corner: str,
    noun: str,
    canvas: Canvas,
    room: int,
) -> Cells:
    most_probable = present[np.argsort(-posteriors[present], kind="stable")[:_MAX_CLASSES]]
    shown = np.sort(most_probable).tolist()
    prior, *likelihoods = terms
    rows = [[TableCell(prior.name), *(TableCell(_value(prior, k)) for k in shown)]]
    for factor in _shortened(likelihoods, shown, room - 3, noun):
        rows.append(
            [TableCell(f"×  {factor.name}"), *(TableCell(_value(factor, k)) for k in shown)]
        )

    log_joints = np.sum([factor.logs for factor in terms], axis=0)
    exact_joints, exact_posteriors = exact_results(terms) or ((), ())
    colours = canvas.theme.colours(scene.classes)
    heading = "posterior" if np.isfinite(log_joints).any() else "all ruled out: the prior"
    product_row, posterior_row = [TableCell("=  product")], [TableCell(heading, bold=True)]
    for k in shown:
        product_row.append(TableCell(_with_fraction(exact_joints, k, from_log(log_joints[k]))))
        text = _with_fraction(exact_posteriors, k, number(posteriors[k]))
        posterior_row.append(TableCell(text, posteriors[k], colours[k], bold=True))
    rows += [product_row, posterior_row]
    columns = [
        TableColumn(corner, 1.4, align=0),
        *(TableColumn(scene.classes[k].name) for k in shown),
    ]
    return columns, rows


def _shortened(terms: list[Factor], classes: list[int], room: int, noun: str) -> list[Factor]:
    """Fit the factors into `room` rows, by multiplying the least informative ones together."""
    if len(terms) <= max(room, 1):
        return terms
    ranked = sorted(terms, key=lambda factor: -np.ptp(factor.logs[classes].clip(min=-1e300)))
    kept, rest = ranked[: max(room - 1, 0)], ranked[max(room - 1, 0) :]
    others = Factor(
        counted(len(rest), f"other {noun}"), np.sum([factor.logs for factor in rest], axis=0)
    )
    return [*(factor for factor in terms if factor in kept), others]


def _value(factor: Factor, label: int) -> str:
    if factor.left_out:
        return "left out"
    decimal = from_log(factor.logs[label])
    if factor.fractions and "/" in factor.fractions[label]:
        return f"{factor.fractions[label]} = {decimal}"
    return decimal


def _with_fraction(fractions: Sequence[Fraction], label: int, decimal: str) -> str:
    """Put the exact value before the decimal, if it is known and is not a whole number."""
    if fractions and fractions[label].denominator != 1:
        return f"{fractions[label]} = {decimal}"
    return decimal
