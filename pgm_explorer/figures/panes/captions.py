"""The words that go with the model panes: captions, legend and footer."""

from collections.abc import Sequence

from pgm_explorer.base.formatting import counted, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.panes.line import line_phrases, two_class_line
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.points import UNLABELLED


def captions(analysis: Analysis, key: str) -> tuple[tuple[str, ...], ...]:
    """Always two lines, so that the plots keep their size as the first points arrive."""
    fit, n_classes = analysis.fit(key), len(analysis.present)
    if not n_classes:
        return ("no points yet",), ()
    count = MODELS[key].parameters(n_classes, 2, analysis.scene.options)
    scene = analysis.scene
    blend = [f"pooling {scene.pooling:.2f}", f"shrinkage {scene.shrinkage:.2f}"]
    summary = blend if count is None else [counted(count, "parameter")]
    if (confusion := analysis.confusion(key)) is None:
        summary.append("accuracy pending…")
    else:
        summary.append(f"training accuracy {percent(confusion.trace() / confusion.sum())}")
    detail: tuple[str, ...] = ()
    if fit and (line := two_class_line(analysis, fit)):
        first, second = analysis.bias[analysis.sides]
        detail = line_phrases(line, float(second - first))
    elif fit and fit.gaussians and fit.gaussians.repaired[analysis.present].any():
        detail = ("dashed: singular Σ, repaired",)
    if analysis.bias.any():
        summary.append(f"threshold {analysis.scene.errors.usable_threshold:.2f}")
    return tuple(summary), detail


def class_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    classes, cloud_rows = analysis.scene.classes, analysis.cloud
    size = 10 * canvas.stroke
    symbols = class_symbols(classes, size, canvas)
    keys = [Key(classes[k].name, symbols[k]) for k in analysis.present]
    if cloud_rows.held_out.any():
        plain = Symbol("circle", size, canvas.theme.muted)
        keys.append(Key("held out", hollow(plain, canvas)))
    if (cloud_rows.labels == UNLABELLED).any():
        keys.append(Key("no class", unlabelled_symbol(size, canvas)))
    return keys


def layer_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    layers, theme, size = analysis.scene.layers, canvas.theme, 10 * canvas.stroke
    keys = []
    if any(fit and fit.gaussians for fit in map(analysis.fit, analysis.scene.panes)):
        if layers.means:
            keys.append(
                Key(
                    "mean",
                    Symbol(
                        "circle", 1.15 * size, theme.mean_fill(theme.faint), theme.ink, size / 5
                    ),
                )
            )
        if layers.ellipses and (masses := layers.drawable_masses):
            label = f"{masses_text(masses)} ellipse{'s' * (len(masses) > 1)}"
            keys.append(Key(label, line=theme.muted))
    if layers.rings and layers.points and len(analysis.present) > 1:
        keys.append(Key("misclassified", ring_symbol(0.7 * size, canvas)))
    return keys


def masses_text(masses: Sequence[float]) -> str:
    return ", ".join(f"{100 * mass:.3g}%" for mass in masses)


def sample_statement(analysis: Analysis) -> str:
    if not analysis.sampled:
        return ""
    drawn, total = len(analysis.cloud), analysis.scene.points.count
    return f"A sample of {drawn:,} of the {total:,} points is drawn; the fit uses all."


def footer(analysis: Analysis) -> str:
    return "  ".join(filter(None, [sample_statement(analysis), analysis.scene.credit]))
