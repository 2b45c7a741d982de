"""Error rates against the threshold (ISLR, figure 4.7)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.errors.confusion import (
    UNTESTED,
    method_statement,
    tested_on,
    why_no_counts,
)
from pgm_explorer.figures.marks import Curves, Mark
from pgm_explorer.figures.plotting.text import centred_lines, elided, notice
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import Assessment
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_THRESHOLDS = np.linspace(0.002, 0.998, 250)
_UNIT_TICKS = ((0.0, "0"), (0.5, "0.5"), (1.0, "1"))


def threshold_curves(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, test = analysis.scene, analysis.scene.split.test
    if (count := len(analysis.present)) != 2:
        return notice(f"A threshold needs exactly two classes with points, not {count}.", canvas)
    if (assessments := analysis.assessed.assess(test)) == {}:
        return notice(why_no_counts(analysis) or UNTESTED[test], canvas)
    if assessments and not all(result.roc for result in assessments.values()):
        return notice("These curves need test points of both classes.", canvas)
    colours, (positive, negative) = canvas.theme.strong(scene.classes), analysis.sides
    keys = (
        Key(
            f"{elided(scene.classes[positive].name, 1, 9)} missed",
            line=colours[positive],
            dashes=DASHED,
            in_window=True,
        ),
        Key(
            f"{elided(scene.classes[negative].name, 1, 9)} missed",
            line=colours[negative],
            dashes=(1, 1.5),
            in_window=True,
        ),
        Key("all errors", line=canvas.theme.ink, in_window=True),
    )
    panels = [
        Panel(
            f"thresholds-{key}",
            partial(
                _threshold_marks,
                assessments[key] if assessments else None,
                analysis.rule,
                keys,
                canvas,
            ),
            Bounds(-0.02, 1.02, -4, 104),
            Axis("threshold", _UNIT_TICKS),
            Axis("error rate (%)", ((0.0, "0"), (50.0, "50"), (100.0, "100"))),
            title=MODELS[key].name,
            subtitle=tested_on(scene, test),
        )
        for key in scene.models
    ]
    return Chart(
        panels,
        keys,
        footer=method_statement(analysis),
        columns=len(panels) if canvas.style.live else None,
        linked=True,
    )


def threshold_rates(result: Assessment, sides: Sequence[int]) -> Floats:
    """Return three rows of error rates by threshold: of positives, negatives and all points."""
    assert result.pair
    levels = np.log(_THRESHOLDS / (1 - _THRESHOLDS))
    # The sorted log-odds are those of `result.pair`, which may be in the other order.
    sign = 1 if result.pair[0] == sides[0] else -1
    positives, negatives = (sign * result.odds[k][::sign] for k in sides)
    false_negatives, false_positives = (
        positives.searchsorted(levels),
        len(negatives) - negatives.searchsorted(levels),
    )
    return np.array(
        [
            false_negatives / len(positives),
            false_positives / len(negatives),
            (false_negatives + false_positives) / (len(positives) + len(negatives)),
        ]
    )


def _threshold_marks(
    result: Assessment | None,
    rule: DecisionRule,
    keys: Sequence[Key],
    canvas: Canvas,
    view: Viewport,
) -> list[Mark]:
    if result is None:
        return centred_lines("pending…", view, canvas)
    upright = np.array([[rule.threshold, view.bounds.bottom], [rule.threshold, view.bounds.top]])
    return [
        Curves([upright], canvas.theme.muted, canvas.stroke, role="threshold"),
        *_error_curves(_THRESHOLDS, threshold_rates(result, rule.sides), keys, canvas, "rate"),
    ]


def _error_curves(
    x: Floats, rates: Floats, keys: Sequence[Key], canvas: Canvas, role: str
) -> list[Mark]:
    """Draw each row of rates as percentages, in the style of its key."""
    width = 2 * canvas.stroke
    return [
        Curves([np.column_stack([x, 100 * row])], str(key.line), width, key.dashes, role=role)
        for key, row in zip(keys, rates, strict=True)
    ]
