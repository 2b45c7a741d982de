"""The words that speak most strongly for each class of the pair."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import centred_lines, elided
from pgm_explorer.figures.words.drawing import pair_colours, pair_names, with_model
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.model import WordModel

_PITCH = 1.4  # in text sizes
_MAX_WORDS = 25
_BEYOND_FINITE = 1e4  # no ratio of two floats has a logarithm this large


def top_words(model: WordModel, side: int, most: int) -> Integers:
    """Return the columns of the words that favour `model.pair[side]`, strongest first.

    With λ = 0 many ratios are infinite. The commonest of those words come first.
    """
    ratios = -model.all_log_ratios if side else model.all_log_ratios
    counts = model.fit.totals[model.pair[side]]
    strengths = np.where(np.isposinf(ratios), _BEYOND_FINITE + counts, ratios)
    columns = np.flatnonzero(strengths > 1e-12)
    if len(columns) > most:
        columns = columns[strengths[columns] >= np.partition(strengths[columns], -most)[-most]]
    return columns[np.argsort(-strengths[columns], kind="stable")[:most]]


@with_model
def top_words_chart(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    names = pair_names(analysis.scene, model)
    colours = pair_colours(analysis.scene, model, canvas.theme)
    ratios = np.abs(model.all_log_ratios)
    # Both panels have one scale. An infinite bar fills it and a finite one does not.
    full_scale = ratios[np.isfinite(ratios)].max(initial=0.1) * (
        1.25 if np.isinf(ratios).any() else 1
    )
    panels = [
        Panel(
            f"telling-{side}",
            partial(_bars, model, side, float(full_scale), colours[side], canvas),
            title=f"For {names[side]}",
            subtitle=f"log-ratio against {names[1 - side]}, and both counts",
        )
        for side in (0, 1)
    ]
    return Chart(panels, columns=2)


def _bars(
    model: WordModel, side: int, full_scale: float, colour: str, canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    theme, em = canvas.theme, canvas.text
    columns = top_words(model, side, min(max(int(sheet.height / (_PITCH * em)), 1), _MAX_WORDS))
    if not len(columns):
        return centred_lines("No word favours this class.", sheet, canvas)
    counts, other_counts = model.fit.totals[:, columns][[model.pair[side], model.pair[1 - side]]]
    tallies = [f"{a:,.0f} : {b:,.0f}" for a, b in zip(counts, other_counts, strict=True)]
    left, right = min(7.5 * em, sheet.width / 3), sheet.width - em
    room = max(right - left - max(text_width(tally, em) for tally in tallies) - 3.6 * em, em)
    marks: list[Mark] = []
    bars = []
    for row, (column, tally) in enumerate(zip(columns, tallies, strict=True)):
        y, ratio = (row + 0.5) * _PITCH * em, abs(float(model.all_log_ratios[column]))
        word = elided(model.corpus.bags.vocabulary[column], em, left - 0.5 * em)
        end = left + room * min(ratio / full_scale, 1)
        bars.append(rectangle(left, end, y - 0.5 * em, y + 0.5 * em))
        marks += [
            Text(left - 0.5 * em, y, word, theme.ink, em, align=1, role="word"),
            Text(end + 0.4 * em, y, number(ratio), theme.ink, em, role="value"),
            Text(right, y, tally, theme.muted, em, align=1),
        ]
    return [Shapes(bars, colour, 0.8, "bars"), *marks]
