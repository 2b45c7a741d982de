"""Training and test error against a model's flexibility (ISLR, figure 2.17; ESL, figure 4.7)."""

from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import listed, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.errors.confusion import (
    UNTESTED,
    method_statement,
    split_name,
    why_no_counts,
)
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.panes.chart import model_panes
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.model import Dial
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.flexibility import sweep, swept_model, swept_truth, turned
from pgm_explorer.scene.experiments.truth import bayes_error
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.view import Bounds

_DOTTED = (0.1, 2.2)


def flexibility_curves(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, theme, test = analysis.scene, canvas.theme, analysis.scene.split.validation_test
    if len(analysis.present) < 2:
        return notice("Measuring errors against flexibility needs points in two classes.", canvas)
    if reason := why_no_counts(analysis):
        return notice(reason, canvas)
    if (errors := sweep(analysis)) is None:
        return notice("pending…", canvas)
    if np.isnan([errors.training, errors.validation]).any():
        return notice(UNTESTED[test], canvas)

    key, dial = swept_model(analysis)
    x, best = _positions(dial, np.array(dial.values)), int(errors.validation.argmin())
    value = f"{dial.values[best]:{',' if isinstance(dial.values[best], int) else '.2f'}}"
    lowest = f"lowest at {value}, {percent(errors.validation[best])}"
    lines = [
        (Key("training", line=theme.muted, dashes=DASHED, in_window=True), errors.training),
        (
            Key(f"{split_name(scene.split, test)}: {lowest}", line=theme.accent, in_window=True),
            errors.validation,
        ),
    ]
    if errors.true is not None and (truth := swept_truth(analysis)):
        lines.append((Key("true error", line=theme.ink, in_window=True), errors.true))
        if (floor := bayes_error(analysis, truth)) is not None:
            look = Key("Bayes error", line=theme.ink, dashes=_DOTTED, in_window=True)
            lines.append((look, np.full(len(x), floor)))

    top = max(100 * max(rates.max() for _, rates in lines), 1)
    margin = 0.06 * (np.ptp(x) or 1)
    bounds = Bounds(x.min() - margin, x.max() + margin, -0.04 * top, 1.1 * top)
    marks: list[Mark] = []
    if key in scene.models and canvas.style.live:
        present = _positions(dial, np.array([getattr(scene.options, dial.option)] * 2))
        upright = np.column_stack([present, bounds[2:]])
        marks.append(Curves([upright], theme.faint, 2 * canvas.stroke, role="setting"))
    for look, rates in lines:
        path = np.column_stack([x, 100 * rates])
        marks.append(Curves([path], str(look.line), 2 * canvas.stroke, look.dashes, role="curve"))
    dot = Symbol("circle", 9 * canvas.stroke, theme.accent)
    marks.append(Dots.alike(np.array([[x[best], 100 * errors.validation[best]]]), dot))
    ticks = tuple((float(_positions(dial, np.array(at))), label) for at, label in dial.ticks)
    features = f"on {listed(analysis.assessed.design.feature_names, 3)}"
    panel = Panel(
        "pooling",
        lambda _: marks,
        bounds,
        Axis(dial.name, ticks),
        Axis("error (%)"),
        title=MODELS[key].name,
        subtitle=", ".join(filter(None, [features, dial.remark])),
    )
    return Chart([panel], tuple(look for look, _ in lines), footer=method_statement(analysis))


def extreme_panes(analysis: Analysis, canvas: Canvas) -> Chart:
    """Show a model's pane at each end of its dial, side by side (ISLR, figure 2.16)."""
    if reason := why_no_counts(analysis):
        return notice(reason, canvas)
    key, dial = swept_model(analysis)
    scene = analysis.scene.with_view(experiment="none")
    scene = replace(scene, layers=replace(scene.layers, compared=False))
    ends = [turned(scene, key, dial, value) for value in (min(dial.values), max(dial.values))]

    def fitted(worker: Analysis) -> list[Memo]:
        memos: list[Memo] = [{} for _ in ends]
        for end, memo in zip(ends, memos, strict=True):
            model_panes(Analysis(end, memo, progress=worker.progress), canvas)
        return memos

    if (memos := analysis.deferred("extremes", ends, fitted, slow=True)) is None:
        return notice("pending…", canvas)
    charts = [model_panes(Analysis(*pair), canvas) for pair in zip(ends, memos, strict=True)]
    panels = [replace(chart.panels[0], key=f"extreme-{i}") for i, chart in enumerate(charts)]
    return replace(charts[-1], panels=panels, remarks=())


def _positions(dial: Dial, values: Floats) -> Floats:
    return -np.log(values) if dial.reciprocal else values.astype(float)
