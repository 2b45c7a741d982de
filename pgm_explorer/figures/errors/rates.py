"""Sensitivity, specificity and precision, beside what always choosing one class would score."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import number, percent
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import UNTESTED, method, tested_on, uncounted
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, table_marks
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Assessments

# What each heading means. {} stands for the positive class.
TERMS = {
    "accuracy": "The share of all the points that get their true class",
    "sensitivity": "Of the points that really are {}, the share that is found. Also called recall",
    "specificity": "Of the points that are not {}, the share that is left alone",
    "precision": "Of the points that are called {}, the share that really is",
    "cost": "The mean cost of a decision, at the costs that you have set",
    "rejected": "The share of the points that get no class. The other rates leave them out",
    "baseline": "Always choosing the commonest class in training. A model should do better",
}


def rate_table(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    if lacking := uncounted(analysis):
        return notice(lacking, canvas)
    if not (outcome := analysis.assessed.assess(scene.split.test)):
        return notice("pending…" if outcome is None else UNTESTED[scene.split.test], canvas)
    positive = elided(scene.classes[analysis.sides[0]].name, 1, 12)
    panel = Panel(
        "rates",
        partial(_table, analysis, outcome, canvas),
        title=f"Finding {positive}" if len(analysis.sides) == 2 else "Accuracy",
        subtitle=tested_on(scene, scene.split.test),
    )
    return Chart([panel], footer=method(analysis))


def _table(analysis: Analysis, outcome: Assessments, canvas: Canvas, sheet: Viewport) -> list[Mark]:
    truths = next(iter(outcome.values())).confusion.sum(axis=1)
    always = np.outer(
        truths, np.arange(len(truths)) == analysis.training.statistics.counts.argmax()
    )
    matrices = {MODELS[key].name: each.confusion_at(analysis.rule) for key, each in outcome.items()}
    rates = {
        name: _rates(analysis, own, int(truths.sum()))
        for name, own in (matrices | {"baseline": always}).items()
    }
    rows = [
        [
            TableCell(name),
            *(
                _cell(
                    term, value, canvas.theme.muted if name == "baseline" else canvas.theme.accent
                )
                for term, value in own.items()
            ),
        ]
        for name, own in rates.items()
    ]
    return table_marks(
        [TableColumn("", align=0), *map(TableColumn, rates["baseline"])], rows, sheet, canvas
    )


def _rates(analysis: Analysis, confusion: Integers, count: int) -> dict[str, float | None]:
    """None where there is nothing to divide by."""
    fractions = {"accuracy": (confusion.trace(), confusion.sum())}
    if len(analysis.sides) == 2:
        (hits, misses), (alarms, passes) = confusion[np.ix_(analysis.sides, analysis.sides)]
        fractions |= {
            "sensitivity": (hits, hits + misses),
            "specificity": (passes, passes + alarms),
            "precision": (hits, hits + alarms),
        }
        if costs := analysis.scene.decision.costs:
            fractions["cost"] = costs[0] * alarms + costs[1] * misses, confusion.sum()
    if analysis.rule.reject:
        fractions["rejected"] = count - confusion.sum(), count
    return {
        term: float(above / below) if below else None for term, (above, below) in fractions.items()
    }


def _cell(term: str, value: float | None, colour: str) -> TableCell:
    if value is None:
        return TableCell("undefined")
    return TableCell(number(value)) if term == "cost" else TableCell(percent(value), value, colour)
