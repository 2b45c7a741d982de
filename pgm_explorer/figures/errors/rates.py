"""Sensitivity, specificity and precision, beside what always choosing one class would score."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import number, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import (
    UNTESTED,
    method_statement,
    tested_on,
    why_no_counts,
)
from pgm_explorer.figures.plotting.table import Cells, TableCell, TableColumn, as_text, table_marks
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Assessments

# What each heading means. {0} stands for the positive class.
TERMS = {
    "accuracy": "The share of all the points that are classified correctly",
    "sensitivity": "Of the points that really are {0}, the share classified as {0} (the recall)",
    "specificity": "Of the points that are not {0}, the share classified as not {0}",
    "precision": "Of the points classified as {0}, the share that really are {0}",
    "cost": "The mean cost of a decision, at the costs that you have set",
    "rejected": "The share of the points that get no class. The other rates leave them out",
    "baseline": "The result of always choosing the commonest class. A model should do better",
}


def rate_table(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    if reason := why_no_counts(analysis):
        return notice(reason, canvas)
    if not (assessments := analysis.assessed.assess(scene.split.test)):
        return notice("pending…" if assessments is None else UNTESTED[scene.split.test], canvas)
    positive = elided(scene.classes[analysis.sides[0]].name, 1, 12)
    cells = _cells(analysis, assessments, canvas)
    panel = Panel(
        "rates",
        partial(table_marks, *cells, canvas=canvas),
        tables=partial(as_text, *cells),
        title=f"Finding {positive}" if len(analysis.sides) == 2 else "Accuracy",
        subtitle=tested_on(scene, scene.split.test),
    )
    remarks = () if canvas.style.live else _cost_remarks(analysis)
    return Chart([panel], footer=method_statement(analysis), remarks=remarks)


def _cost_remarks(analysis: Analysis) -> tuple[str, ...]:
    costs = analysis.scene.decision.costs
    if not costs or len(analysis.sides) != 2:
        return ()
    return (
        f"A false positive costs {costs[0]:,g} and a false negative costs {costs[1]:,g}. "
        "The table gives the mean cost of a decision.",
    )


def _cells(analysis: Analysis, assessments: Assessments, canvas: Canvas) -> Cells:
    class_sizes = np.max([result.confusion.sum(axis=1) for result in assessments.values()], axis=0)
    commonest = analysis.training.statistics.counts.argmax()
    matrices = {
        MODELS[key].name: result.confusion_at(analysis.rule) for key, result in assessments.items()
    }
    matrices["baseline"] = np.outer(class_sizes, np.arange(len(class_sizes)) == commonest)
    # A model that cannot marginalise is tested on fewer rows than the others.
    totals = [*(result.confusion.sum() for result in assessments.values()), class_sizes.sum()]
    rates = {
        name: _rates(analysis, matrix, int(total))
        for (name, matrix), total in zip(matrices.items(), totals, strict=True)
    }
    rows = []
    for name, by_term in rates.items():
        colour = canvas.theme.muted if name == "baseline" else canvas.theme.accent
        rows.append([TableCell(name), *(_cell(*entry, colour) for entry in by_term.items())])
    columns = [TableColumn("", align=0), *map(TableColumn, rates["baseline"])]
    return columns, rows


def _rates(analysis: Analysis, confusion: Integers, n_points: int) -> dict[str, float | None]:
    """Return the rates by their names in `TERMS`, with None where the denominator is 0."""
    fractions = {"accuracy": (confusion.trace(), confusion.sum())}
    if len(analysis.sides) == 2:
        (tp, fn), (fp, tn) = confusion[np.ix_(analysis.sides, analysis.sides)]
        fractions |= {
            "sensitivity": (tp, tp + fn),
            "specificity": (tn, tn + fp),
            "precision": (tp, tp + fp),
        }
        if costs := analysis.scene.decision.costs:
            fractions["cost"] = costs[0] * fp + costs[1] * fn, confusion.sum()
    if analysis.rule.reject:
        fractions["rejected"] = n_points - confusion.sum(), n_points
    return {
        term: float(numerator / denominator) if denominator else None
        for term, (numerator, denominator) in fractions.items()
    }


def _cell(term: str, value: float | None, colour: str) -> TableCell:
    if value is None:
        return TableCell("undefined")
    return TableCell(number(value)) if term == "cost" else TableCell(percent(value), value, colour)
