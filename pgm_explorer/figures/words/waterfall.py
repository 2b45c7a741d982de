"""The waterfall: from the prior log-odds, a step for each word, to the posterior."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from pgm_explorer.base.formatting import counted, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.figures.words.drawing import (
    chance,
    pair_colours,
    pair_names,
    running_text,
    signed,
    with_model,
)
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from pgm_explorer.scene.words.explanation import Explanation, explain_message
from pgm_explorer.scene.words.model import WordModel, word_model

_LABEL_WIDTH = 8.5  # the width of the words' column, in text sizes
_MIN_ROWS = 7  # so that the bars of a short message are not huge


@dataclass(frozen=True)
class WaterfallStep:
    label: str
    value: float


def steps_of(explanation: Explanation, most: int) -> list[WaterfallStep]:
    """Return β0 and then a step for each word in order. The steps sum to the log-odds.

    If there would be more than `most` steps, the weakest words share one. Vetoes (infinite steps)
    come last, so that the other words' evidence is still visible.
    """
    terms, most = explanation.terms, most - (explanation.absent is not None)
    strongest = np.argsort(-np.nan_to_num(np.abs(terms), nan=np.inf), kind="stable")
    n_shown = len(terms) if len(terms) < most else max(most - 2, 1)
    shown, rest = np.sort(strongest[:n_shown]), strongest[n_shown:]
    steps = [
        WaterfallStep(
            elided(explanation.words[j], 1, 6 if n > 1 else 8) + (f" ×{n:,}" if n > 1 else ""),
            float(terms[j]),
        )
        for j, n in zip(shown, explanation.counts[shown], strict=True)
    ]
    if len(rest):
        steps.append(WaterfallStep(counted(len(rest), "other word"), sum(terms[rest].tolist())))
    if explanation.absent is not None:
        steps.append(WaterfallStep("absent words", explanation.absent))
    steps.sort(key=lambda step: not math.isfinite(step.value))
    return [WaterfallStep("prior β₀", explanation.model.prior_log_odds), *steps]


@with_model
def waterfall(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, explanation = analysis.scene, explain_message(analysis, model)
    first, second = pair_names(scene, model)
    colours = pair_colours(scene, model, canvas.theme)
    rows = _rows(canvas)
    steps = steps_of(explanation, max(rows - 1, 3))
    reached = scene.layers.step
    outcome = _outcome(explanation, first, second)
    n_rows = max(len(steps) + 1, min(_MIN_ROWS, rows))
    labels = {**dict(enumerate(step.label for step in steps)), n_rows - 1: "posterior"}
    levels = [level for level in _levels(steps) if math.isfinite(level)]
    low, high = min(*levels, -0.5), max(*levels, 0.5)
    spare = (high - low) * (0.2 if canvas.style.live else 0.42)  # for the numbers beside the bars
    narrow = canvas.width < 1.2 * canvas.height
    bars = Panel(
        "waterfall",
        partial(_bars, steps, reached, explanation.log_odds, n_rows, colours, canvas),
        Bounds(low - spare, high + spare, n_rows - 0.4, -0.6),
        Axis((" " * (2 if narrow else 6)).join([f"← {second}", "log-odds", f"{first} →"])),
        title="Evidence",
        subtitle="β₀, then β for each word that is there"
        if model.bernoulli
        else "β₀, then n(w)·β for each word",
        captions=(outcome if reached is None else ("",),),
        weight=max(
            canvas.width / canvas.text * (1 if canvas.style.live or narrow else 0.75)
            - _LABEL_WIDTH
            - 2,
            1,
        ),
    )
    rows_of_bars = Bounds(0, 1, n_rows - 0.4, -0.6)
    names = Panel("words", partial(_names, labels, canvas), rows_of_bars, weight=_LABEL_WIDTH)
    if canvas.style.live:
        return Chart([names, bars], columns=2)
    if narrow:  # the message has no room beside them
        return Chart([names, bars], columns=2, footer=explanation.caveat(scene.class_names))
    # During a build-up, tinted words would give the answer away.
    tints = colours if reached is None else (canvas.theme.background,) * 2
    text = partial(running_text, scene.words.message, model, tints, canvas)
    smoothing, width = f"λ = {model.fit.smoothing:g}", canvas.width / canvas.text / 4
    message = Panel("message", text, title="Message", subtitle=smoothing, weight=width)
    return Chart([message, names, bars], columns=3, footer=explanation.caveat(scene.class_names))


def waterfall_steps(analysis: Analysis, canvas: Canvas) -> list[str]:
    if isinstance(model := word_model(analysis), str):
        return []
    steps = steps_of(explain_message(analysis, model), max(_rows(canvas) - 1, 3))
    return [*(step.label for step in steps), "posterior"]


def _rows(canvas: Canvas) -> int:
    return int((canvas.height / canvas.text - (7.5 if canvas.style.live else 13)) / 1.3)


def _names(labels: dict[int, str], canvas: Canvas, viewport: Viewport) -> list[Mark]:
    """Draw the row labels. The first and last are muted, because they are not words."""
    theme, em, ends = canvas.theme, canvas.text, (0, max(labels))
    return [
        Text(1, row, elided(label, em, viewport.width), colour, em, align=1, role="word")
        for row, label in labels.items()
        for colour in [theme.muted if row in ends else theme.ink]
    ]


def _levels(steps: list[WaterfallStep]) -> list[float]:
    """Return the running sum from 0, in Python floats, for which ∞ − ∞ raises no warning."""
    levels = [0.0]
    for step in steps:
        levels.append(levels[-1] + step.value)
    return levels


def _outcome(explanation: Explanation, first: str, second: str) -> tuple[str, ...]:
    odds = explanation.log_odds
    if math.isnan(odds):
        fallback = ("the prior stands in",) if explanation.impossible else ()
        return (f"{first} and {second} are both ruled out", *fallback)
    share = math.exp(min(odds, 0)) / (1 + math.exp(-abs(odds)))
    value = chance(share, exact=math.isinf(odds))
    given = "D" if len(explanation.model.present) == 2 else f"D, {first} or {second}"
    result = f"= {value}" if value[0].isdigit() else value
    return (f"P({first} | {given}) = σ({number(round(odds, 12))}) {result}",)


def _bars(
    steps: list[WaterfallStep],
    reached: int | None,
    total: float,
    n_rows: int,
    colours: tuple[str, str],
    canvas: Canvas,
    viewport: Viewport,
) -> list[Mark]:
    theme, bounds = canvas.theme, viewport.bounds
    zero = np.array([[0, bounds.top], [0, bounds.bottom]])
    marks: list[Mark] = [Curves([zero], theme.muted, 1, dashes=DASHED, role="boundary")]
    level, links = 0.0, []
    for row, step in enumerate(steps if reached is None else steps[: reached + 1]):
        marks += _bar(row, level, step.value, colours, "step", canvas, viewport)
        if math.isfinite(step.value):
            level += step.value
        following = row + 1 if row + 1 < len(steps) else n_rows - 1
        if math.isfinite(step.value) and (
            following == row + 1 < len(steps) or math.isfinite(total)
        ):
            links.append(np.array([[level, row - 0.36], [level, following + 0.36]]))
    if reached is None:
        marks += _bar(n_rows - 1, 0.0, total, colours, "total", canvas, viewport)
    return [*marks, Curves(links[:reached], theme.ink, 1, role="links")]


def _bar(
    row: int,
    start: float,
    value: float,
    colours: tuple[str, str],
    role: str,
    canvas: Canvas,
    viewport: Viewport,
) -> list[Mark]:
    """Draw one bar with its number. An infinite bar is an arrow to the edge."""
    theme, em, bold = canvas.theme, canvas.text, role == "total"
    size, unit = em - 1 if canvas.style.live else em, float(viewport.pixel[0])
    if math.isnan(value):
        return [Text(start + 0.4 * em * unit, row, "0/0", theme.ink, size, bold=bold)]
    side, label = (-1 if value < 0 else 1), signed(value)
    top, bottom, stop = row - 0.36, row + 0.36, start + value
    if math.isfinite(value):
        shape = rectangle(start, stop, bottom, top)
    else:
        stop = viewport.bounds.right if value > 0 else viewport.bounds.left
        neck = stop - side * em * unit
        shape = np.array([[start, top], [neck, top], [stop, row], [neck, bottom], [start, bottom]])
        label = f"veto {label}" if role == "step" and row else label
    # The number goes beyond the bar's end, or else behind its start.
    reach = stop + side * (text_width(label, size, bold) + 0.5 * em) * unit
    if not viewport.bounds.left <= reach <= viewport.bounds.right:
        stop, side = start, -side
    x, align = stop + side * 0.35 * em * unit, float(side < 0)
    # Cut at the edge, a plus would look like a minus.
    room = (text_width(label, size, bold) + 0.1 * em) * unit
    x = max(x, viewport.bounds.left + room) if align else min(x, viewport.bounds.right - room)
    text = Text(x, row, label, theme.ink, size, align, bold or math.isinf(value), role="value")
    marks: list[Mark] = [Shapes([shape], colours[value < 0], 1.0 if bold else 0.8, role), text]
    end = x + side * (text.width + 0.2 * em) * unit
    if x * end <= 0:  # the zero line would strike it through
        marks.insert(1, Shapes([rectangle(x, end, bottom, top)], theme.background))
    return marks
