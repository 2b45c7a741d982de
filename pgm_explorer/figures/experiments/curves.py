"""The learning curves: test error against N, on a logarithmic axis."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Panel
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes, Text
from pgm_explorer.figures.model_looks import model_symbol
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.curves import LearningCurves, learning_curves, why_no_curves
from pgm_explorer.scene.view import Bounds

_KEY_WIDTH = 13.2  # in text sizes


def learning_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if reason := why_no_curves(analysis):
        return notice(reason, canvas)
    curves = learning_curves(analysis)
    return curves_chart(curves, canvas) if curves else notice("Measuring…", canvas)


def curves_chart(curves: LearningCurves, canvas: Canvas) -> Chart:
    x, means = np.log10(curves.sizes), 100 * curves.errors.mean(axis=2)
    # The spread of single repeats is far wider than the gaps between models, and would bury them.
    margins = 200 * curves.errors.std(axis=2) / np.sqrt(max(curves.errors.shape[2] - 1, 1))
    lows, highs = np.maximum(means - margins, 0), means + margins
    bottom = min(lows.min(), means.min(), 100 * (1 if curves.floor is None else curves.floor))
    # The first bands can be very tall. They may run off the top, so that the means stay apart.
    capped_top = min(highs.max(), 1.2 * means.max())
    top = max(means.max(), capped_top, highs[:, 2:].max(initial=0), bottom + 0.1)
    pad, side = 0.06 * (top - bottom), 0.04 * (x[-1] - x[0])
    key_share = min(_KEY_WIDTH * canvas.text / max(canvas.width - 7 * canvas.text, 1), 0.45)
    plot = Panel(
        "learning-curves",
        partial(_lines, curves, x, means, lows, highs, canvas),
        Bounds(x[0] - side, x[-1] + side, bottom - pad, top + pad),
        Axis("training points N (log scale)", _ticks(curves.sizes)),
        Axis("test error (%)"),
        weight=1 - key_share,
    )
    key = Panel("learning-key", partial(_key, curves, canvas), weight=key_share)
    return Chart([plot, key], footer=_method(curves), columns=2)


def _method(curves: LearningCurves) -> str:
    source = "splits of the data" if curves.floor is None else "samples from the truth"
    return (
        f"Lines are means over {curves.errors.shape[2]} {source}, "
        "and bands are ± 2 standard errors."
    )


def _ticks(sizes: Integers) -> tuple[tuple[float, str], ...]:
    """Return the densest series of round numbers that does not crowd the axis."""
    for steps in (range(1, 10), (1, 2, 3, 5), (1, 2, 5), (1, 3), (1,)):
        values = [
            step * 10**power
            for power in range(7)
            for step in steps
            if sizes[0] <= step * 10**power <= sizes[-1]
        ]
        if len(values) <= 8:
            break
    values = values if len(values) > 1 else sizes[[0, -1]].tolist()
    return tuple((float(np.log10(value)), f"{value:,}") for value in values)


def _lines(
    curves: LearningCurves,
    x: Floats,
    means: Floats,
    lows: Floats,
    highs: Floats,
    canvas: Canvas,
    view: Viewport,
) -> list[Mark]:
    bands: list[Mark] = []
    lines: list[Mark] = []
    for key, mean, low, high in zip(curves.models, means, lows, highs, strict=True):
        band = np.column_stack([np.append(x, x[::-1]), np.append(low, high[::-1])])
        bands.append(Shapes([band], str(model_symbol(key, 1, canvas).fill), 0.14, role="band"))
        path = np.column_stack([x, mean])
        lines += _series(key, path, path, canvas)
    if curves.floor is not None:
        level = np.column_stack([view.bounds[:2], np.full(2, 100 * curves.floor)])
        bands += _series(None, level, level, canvas)
    return bands + lines


def _series(key: str | None, path: Floats, dots: Floats, canvas: Canvas) -> list[Mark]:
    """Draw a model's line with its markers, or the Bayes error's line if `key` is None."""
    width = 0.14 * canvas.text
    if key is None:
        return [Curves([path], canvas.theme.accent, width, dashes=DASHED, role="bayes-error")]
    symbol, dashes = model_symbol(key, 0.46, canvas), canvas.theme.dashes(list(MODELS).index(key))
    return [Curves([path], str(symbol.fill), width, dashes, role="curve"), Dots.alike(dots, symbol)]


def _key(curves: LearningCurves, canvas: Canvas, view: Viewport) -> list[Mark]:
    """Draw a legend with each curve's last value. It goes beside the plot, to save height."""
    em, theme = canvas.text, canvas.theme
    last = curves.errors[:, -1].mean(axis=1).tolist()
    rows: list[tuple[str | None, float]] = list(zip(curves.models, last, strict=True))
    if curves.floor is not None:
        rows.append((None, curves.floor))
    pitch = min(1.6 * em, view.height / (len(rows) + 1))
    heading = f"at N = {curves.sizes[-1]:,}"
    marks: list[Mark] = [Text(view.width, pitch / 2, heading, theme.muted, em, align=1)]
    for index, (key, error) in enumerate(rows):
        y = (index + 1.5) * pitch
        stroke = np.array([[2, y], [1.5 * em, y]])
        value = Text(view.width, y, error_text(error), theme.ink, em, align=1)
        name = MODELS[key].name if key else "Bayes error"
        name = elided(name, em, view.width - value.width - 2.2 * em)
        marks += _series(key, stroke, stroke.mean(axis=0, keepdims=True), canvas)
        marks += [Text(1.9 * em, y, name, theme.ink, em), value]
    return marks
