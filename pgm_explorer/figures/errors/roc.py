"""Each model's ROC curve, with a dot where the threshold puts it."""

from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import percent, probability
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.errors.confusion import (
    UNTESTED,
    method_statement,
    tested_on,
    why_no_counts,
)
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes, Text
from pgm_explorer.figures.model_looks import model_curves, model_key
from pgm_explorer.figures.plotting.text import centred_lines, elided, notice
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import Assessment
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Assessments
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_SQUARE = Bounds(-0.05, 1.05, -0.05, 1.05)  # with room for the dot in a corner
_TICKS = ((0.0, "0"), (0.5, "0.5"), (1.0, "1"))


def roc_curves(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, split = analysis.scene, analysis.scene.split
    if (count := len(analysis.present)) != 2:
        return notice(
            f"An ROC curve and a threshold need exactly two classes with points, not {count}.",
            canvas,
        )
    if (assessments := analysis.assessed.assess(split.test)) == {}:
        return notice(why_no_counts(analysis) or UNTESTED[split.test], canvas)
    if assessments and not all(result.roc for result in assessments.values()):
        return notice("An ROC curve needs held-out points of both classes.", canvas)
    if scene.layers.compared and assessments:
        return _in_one_plot(analysis, assessments, canvas)
    panels = [
        roc_panel(
            f"roc-{key}",
            MODELS[key].name,
            tested_on(scene, split.test),
            assessments[key] if assessments else None,
            analysis.rule,
            canvas,
        )
        for key in scene.models
    ]
    legend = roc_keys(scene, analysis.rule, canvas)
    columns = len(panels) if canvas.style.live else None
    return Chart(panels, legend, footer=method_statement(analysis), columns=columns, linked=True)


def roc_panel(
    key: str,
    title: str,
    subtitle: str,
    result: Assessment | None,
    rule: DecisionRule,
    canvas: Canvas,
) -> Panel:
    x, y = Axis("false positive rate", _TICKS), Axis("true positive rate", _TICKS)
    if canvas.style.live and result and result.roc:  # the window's plots are too small for it
        subtitle = _area(result)
    return Panel(
        key,
        partial(_marks, result, rule, canvas),
        _SQUARE,
        x,
        y,
        title=title,
        subtitle=subtitle,
        square=True,
    )


def roc_keys(scene: Scene, rule: DecisionRule, canvas: Canvas) -> tuple[Key, ...]:
    return (
        Key(f"positive: {elided(scene.classes[rule.sides[0]].name, 1, 14)}"),
        Key(f"threshold {probability(rule.threshold)}", _dot(canvas)),
        Key("guessing", line=canvas.theme.muted, dashes=DASHED),
    )


def _marks(
    result: Assessment | None, rule: DecisionRule, canvas: Canvas, view: Viewport
) -> list[Mark]:
    if not (result and result.roc and result.pair):
        return centred_lines("pending…", view, canvas)
    theme = canvas.theme
    curve, (fpr, tpr) = _curve(result, rule)
    size, step = canvas.small_text, 1.3 * canvas.small_text * view.pixel[1]
    lines = [f"FPR {percent(fpr)}", f"TPR {percent(tpr)}"]
    texts = [
        Text(0.98, (0.55 + row) * step, line, theme.muted, size, 1, role="rates")
        for row, line in enumerate(lines)
    ]
    if not canvas.style.live:
        texts.append(Text(0.98, 2.55 * step, _area(result), theme.ink, size, 1, True, role="rates"))
    return [
        Shapes([np.vstack([curve, (1, 0)])], mix(theme.background, theme.accent, 0.08)),
        Curves([np.array([[0.0, 0], [1, 1]])], theme.muted, 1, dashes=DASHED, opacity=0.6),
        Curves([curve], theme.accent, 2 * canvas.stroke, role="roc"),
        Dots.alike(np.array([[fpr, tpr]]), _dot(canvas), "threshold"),
        *reversed(texts),
    ]


def _area(result: Assessment) -> str:
    assert result.roc
    return f"area {result.roc.area:.3f}"


def _curve(result: Assessment, rule: DecisionRule) -> tuple[Floats, tuple[float, float]]:
    """Return the curve for the rule's positive class, and the threshold's point on it."""
    assert result.roc and result.pair
    confusion, sides = result.confusion_at(replace(rule, reject=0)), rule.sides
    tpr, fpr = (confusion[k, sides[0]] / confusion[k].sum() for k in sides)
    curve = result.roc.curve
    if sides[0] != result.pair[0]:
        curve = 1 - curve[::-1, ::-1]
    return curve, (fpr, tpr)


def _in_one_plot(analysis: Analysis, assessments: Assessments, canvas: Canvas) -> Chart:
    scene, rule = analysis.scene, analysis.rule
    diagonal = np.array([[0.0, 0], [1, 1]])
    marks: list[Mark] = [Curves([diagonal], canvas.theme.muted, 1, dashes=DASHED, opacity=0.6)]
    for key, result in assessments.items():
        curve, place = _curve(result, rule)
        marks += [
            model_curves(key, [curve], canvas, "roc"),
            Dots.alike(np.array([place]), _dot(canvas), "threshold"),
        ]
    keys = (
        model_key(key, canvas, f"{MODELS[key].name}, {_area(result)}")
        for key, result in assessments.items()
        if result.roc
    )
    frame = roc_panel("roc", "ROC", tested_on(scene, scene.split.test), None, rule, canvas)
    legend = *keys, *roc_keys(scene, rule, canvas)
    return Chart([replace(frame, draw=lambda _: marks)], legend, footer=method_statement(analysis))


def _dot(canvas: Canvas) -> Symbol:
    return Symbol("circle", 10 * canvas.stroke, canvas.theme.ink, canvas.theme.background)
