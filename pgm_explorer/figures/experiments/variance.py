"""The variance experiment's chart: the error of each fit to a fresh sample."""

from functools import partial

import numpy as np

from pgm_explorer.base.formatting import percent
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.experiments.labels import samples_text
from pgm_explorer.figures.marks import Curves, Dots, Mark, Text
from pgm_explorer.figures.model_looks import model_symbol
from pgm_explorer.figures.plotting.text import centred_lines, notice
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.truth import bayes_error
from pgm_explorer.scene.experiments.variance import Refits, refits, why_no_refits
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.view import Bounds

_GOLDEN = 0.618034  # its multiples, modulo 1, spread evenly however many are taken


def variance_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if reason := why_no_refits(analysis):
        return notice(reason, canvas)
    keys, truth, theme = analysis.scene.models, true_model(analysis.scene.study), canvas.theme
    bayes = bayes_error(analysis, truth) if truth else None
    results = {key: refits(analysis, key) for key in keys}
    rows = {key: result for key, result in results.items() if result}
    if len(rows) < len(keys) or (truth and bayes is None):
        return notice("Fitting the samples…", canvas)

    errors = 100 * np.concatenate([[bayes or 0.0], *(result.errors for result in rows.values())])
    pad = max(np.ptp(errors) * 0.04, 0.01)
    low, high = errors.min() - pad, max(errors.max() + pad, 0.1)
    extent = (len(keys) - 0.5, -0.5)
    measure = "true error" if truth else "error on the points left out"
    dots = Panel(
        "variance-errors",
        partial(_dots, rows, bayes, canvas),
        Bounds(low, high, *extent),
        Axis(),
        Axis(ticks=tuple((row, MODELS[key].name) for row, key in enumerate(keys))),
        title=f"{measure.capitalize()} (%)",
        subtitle="each fit, and their mean" if canvas.style.live else "",
        weight=2.7,
    )
    bars = Panel(
        "variance-disagreement",
        partial(_disagreements, rows, canvas),
        Bounds(0, 1, *extent),
        title="Two fits differ on",
    )
    legend = [Key("mean", line=theme.ink)]
    if truth:
        legend.append(Key("Bayes error", line=theme.accent, dashes=DASHED))
    footer = f"Each dot is a fit to one of {samples_text(analysis)}."
    return Chart([dots, bars], tuple(legend), footer=footer, columns=2)


def _dots(
    rows: dict[str, Refits], bayes: float | None, canvas: Canvas, view: Viewport
) -> list[Mark]:
    if not any(len(result.errors) for result in rows.values()):
        return centred_lines("No points are left to test on. Add more points.", view, canvas)
    theme, marks = canvas.theme, list[Mark]()
    if bayes is not None:
        line = np.column_stack([np.full(2, 100 * bayes), view.bounds[2:]])
        marks.append(Curves([line], theme.accent, 2 * canvas.stroke, DASHED, role="bayes-error"))
    for row, (key, result) in enumerate(rows.items()):
        heights = row + 0.55 * (np.arange(len(result.errors)) * _GOLDEN % 1 - 0.5)
        places = np.column_stack([100 * result.errors, heights])
        mean = np.column_stack([np.full(2, 100 * result.errors.mean()), [row - 0.4, row + 0.4]])
        marks += [
            Dots.alike(places, model_symbol(key, 0.42, canvas), "errors"),
            Curves([mean], theme.ink, 2 * canvas.stroke, role="mean"),
        ]
    return marks


def _disagreements(rows: dict[str, Refits], canvas: Canvas, _: Viewport) -> list[Mark]:
    texts = (f"{percent(result.disagreement)} of points" for result in rows.values())
    return [Text(0, row, text, canvas.theme.ink, canvas.text) for row, text in enumerate(texts)]
