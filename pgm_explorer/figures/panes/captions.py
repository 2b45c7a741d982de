"""The words that go with the model panes: captions, legend and footer."""

import math
import re
from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.formatting import counted, isolated, listed, number, percent, probability
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.panes.line import line_phrases, two_class_line
from pgm_explorer.figures.panes.points import largest_tie
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.fit import Components, effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import UNLABELLED
from pgm_explorer.scene.pipeline.truth import true_model

# Names of classes that say nothing without the name of their column.
_UNTELLING = re.compile(r"[-+]?[\d.]+|\w{1,2}|yes|true|false|present|absent", re.IGNORECASE)


def captions(analysis: Analysis, key: str, canvas: Canvas) -> tuple[tuple[str, ...], ...]:
    """Always two lines, so that the plots keep their size as the first points arrive."""
    scene, fit = analysis.scene, analysis.fit(key)
    if not len(analysis.present):
        return ("no classes yet" if scene.points.count else "no points yet",), ()

    count = MODELS[key].parameters(analysis.training, scene.options)
    summary = [] if count is None else [counted(count, "parameter")]
    room, wording = canvas.width / canvas.text / len(scene.panes), "training accuracy {}"
    if room < (14.5 if canvas.style.live else 13.5):
        wording = "{} right"
    elif canvas.style.live and room < 21 + 12 * bool(analysis.rule.reject):
        wording = "training {}"
    if analysis.given:
        pass  # its true error has a line of its own
    elif (confusion := analysis.confusion(key)) is None:
        summary.append("accuracy pending…")
    else:
        summary.append(
            wording.format(percent(accuracy(confusion))) if confusion.any() else "no decisions"
        )
        if analysis.rule.reject:
            count_all = analysis.training.statistics.counts.sum()
            summary.append(f"{percent(1 - confusion.sum() / count_all)} rejected")
    if analysis.bias.any() and canvas.style.live:
        summary.append(f"threshold {probability(analysis.rule.threshold)}")

    detail = _line(analysis, key) if canvas.style.live else ()  # a slide has it among its remarks
    if scene.axes.one_feature:
        detail = _thresholds(analysis, key)
    if not scene.layers.boundary:
        detail = ("",) * len(detail)  # which keeps its room
    if count is None:
        detail = f"pooling {scene.options.pooling:.2f}", f"shrinkage {scene.options.shrinkage:.2f}"
    elif not detail and fit and _has_repairs(analysis, fit.components):
        detail = ("dashed: singular Σ, repaired",)
    return tuple(summary), detail


def _has_repairs(analysis: Analysis, components: Components | None) -> bool:
    if components is None:
        return False
    return bool(analysis.training.statistics.counts[components.labels[components.repaired]].any())


def boundary_remarks(analysis: Analysis) -> tuple[str, ...]:
    """What a slide says of the boundaries."""
    scene, layers = analysis.scene, analysis.scene.layers
    shown = layers.results and layers.boundary and scene.slide.captions
    if not shown or scene.slide.equations or scene.axes.one_feature:
        return ()
    lines = ((MODELS[key].name, _line(analysis, key)) for key in scene.panes)
    return tuple(f"{name}: {', '.join(own)}" for name, own in lines if own)


def settings_statement(analysis: Analysis) -> str:
    """The settings that move the boundaries, which no slide may leave unsaid."""
    scene, settings = analysis.scene, []
    if not (scene.layers.results and len(analysis.present)):
        return ""
    if scene.priors is not None:
        priors = effective_priors(analysis.training.statistics.counts, scene.priors)
        shares = (
            f"P({elided(scene.classes[k].name, 1, 12)}) = {priors[k]:.3g}" for k in analysis.present
        )
        settings.append(f"Priors: {', '.join(shares)}.")
    if analysis.bias.any():
        name = elided(scene.classes[analysis.sides[0]].name, 1, 12)
        settings.append(f"Threshold {probability(analysis.rule.threshold)} for {name}.")
    return " ".join(settings)


def _line(analysis: Analysis, key: str) -> tuple[str, ...]:
    fit = analysis.fit(key)
    if not (fit and (line := two_class_line(analysis, fit))):
        return ()
    first, second = analysis.bias[analysis.sides]
    return line_phrases(line, float(second - first))


def _thresholds(analysis: Analysis, key: str) -> tuple[str, ...]:
    """Of one feature: where the chosen class changes, and what the shaded areas add up to."""
    if (fit := analysis.fit(key)) is None:
        return ("",)
    regions, scene = analysis.regions(key), analysis.scene
    scale = float(analysis.training.scales[0] or 1)
    found, (left, right) = regions.thresholds.tolist(), scene.view.bounds[:2]
    if len(found) > 3:  # only some are named
        found.sort(key=lambda x: not left <= x <= right)
    places = [number(x, min(4 + int(math.log10(1 + abs(x) / scale / 5)), 15)) for x in found]
    said = f"boundary x = {listed(places, 3)}" if places else "no boundary"
    if (
        scene.layers.error_areas
        and fit.densities
        and fit.components
        and fit.components.factors.size
    ):
        return said, f"shaded {regions.error(fit.priors, fit.components):.2%}"
    return (said,)


def class_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    classes = analysis.scene.classes
    size = 10 * canvas.stroke
    symbols = class_symbols(classes, size, canvas)
    keys = [Key(classes[k].name, symbols[k]) for k in analysis.present]
    if (
        not analysis.scene.dataset.is_canvas
        and keys
        and all(_UNTELLING.fullmatch(key.label) for key in keys)
    ):
        column = analysis.scene.dataset.class_column
        keys.insert(
            0, Key(f"{'class' if column.startswith('column ') else isolated(column)}:", bold=True)
        )
    return keys


def point_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    """For the points that the models were not fitted to."""
    size, keys = 10 * canvas.stroke, []
    if analysis.cloud.held_out.any():
        plain = Symbol("circle", size, canvas.theme.muted)
        keys.append(
            Key("test set" if analysis.scene.split.test_set else "held out", hollow(plain, canvas))
        )
    if (analysis.cloud.labels == UNLABELLED).any():
        keys.append(Key("no class", unlabelled_symbol(size, canvas)))
    return keys


def layer_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    layers, theme, size = analysis.scene.layers, canvas.theme, 10 * canvas.stroke
    keys = []
    fits = [fit for fit in map(analysis.fit, analysis.scene.panes) if fit]
    if layers.means and any(fit.gaussians for fit in fits):
        mean = Symbol("circle", 1.15 * size, theme.mean_fill(theme.faint), theme.ink, size / 5)
        keys.append(Key("mean", mean))
    if analysis.scene.axes.one_feature:
        if layers.error_areas and layers.boundary and any(fit.densities for fit in fits):
            shade = mix(theme.background, theme.muted, 0.6)
            keys.append(Key("error: another class is chosen", Symbol("square", 1.2 * size, shade)))
    elif layers.ellipses and layers.drawable_masses and any(fit.components for fit in fits):
        noun = "ellipses" if len(layers.drawable_masses) > 1 else "ellipse"
        keys.append(Key(f"{masses_text(layers.drawable_masses)} {noun}", line=theme.muted))
    if all(analysis.scene.plane.levels):
        return [Key("with counts and posteriors")] * (layers.points and layers.results)
    if layers.points and (most := largest_tie(analysis)):
        keys.append(Key(f"size: 1 to {most:,} points"))
    if layers.rings and layers.points and np.count_nonzero(analysis.counts) > 1:
        keys.append(Key("misclassified", ring_symbol(0.7 * size, canvas)))
    return keys


def masses_text(masses: Sequence[float]) -> str:
    return ", ".join(f"{100 * mass:.3g}%" for mass in masses)


def sample_statement(analysis: Analysis) -> str:
    if not analysis.sampled:
        return ""
    drawn, total = len(analysis.cloud), analysis.scene.points.count
    return f"A sample of {drawn:,} of the {total:,} points is drawn; the fit uses all."


def columns_statement(analysis: Analysis) -> str:
    """Name the panes' columns, if the tables of results use others."""
    study = analysis.scene.study
    if not study.assess_chosen or analysis.given:
        return ""
    if not study.axes.derived and {*study.chosen_columns} == {*study.axes.inputs}:
        return ""
    return (
        f"These panes fit only {listed(study.plane.feature_names)}. The errors and predictions "
        f"in the tables use {counted(len(study.chosen_columns), 'column')}."
    )


def footer(analysis: Analysis) -> str:
    return "  ".join(
        filter(
            None, [columns_statement(analysis), sample_statement(analysis), analysis.scene.credit]
        )
    )


def scores_side_by_side(analysis: Analysis) -> tuple[tuple[str, ...], ...]:
    from pgm_explorer.figures.experiments.labels import error_text
    from pgm_explorer.scene.experiments.truth import bayes_error, model_errors

    scene, lines = analysis.scene, []
    if analysis.counts.any():
        matrices = {MODELS[key].name: analysis.confusion(key) for key in scene.panes}
        scores = [
            f"{name} {'…' if m is None else percent(accuracy(m))}" for name, m in matrices.items()
        ]
        lines.append((f"training accuracy: {scores[0]}", *scores[1:]))
    if (scene.experiment.bayes_boundary or analysis.given) and (truth := true_model(scene.study)):
        errors = model_errors(analysis, truth)
        scores = [
            f"{MODELS[key].name} {error_text(errors.get(key))}"
            for key in filter(analysis.fit, scene.panes)
        ]
        scores.append(f"Bayes {error_text(bayes_error(analysis, truth))}")
        lines.append((f"true error: {scores[0]}", *scores[1:]))
    return tuple(lines)
