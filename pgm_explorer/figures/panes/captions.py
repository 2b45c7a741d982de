"""The text that goes with the model panes: captions, legend and footer."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.formatting import counted, isolated, listed, number, percent, probability
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.panes.layers.labels import sole_winner
from pgm_explorer.figures.panes.layers.line import line_phrases, two_class_line
from pgm_explorer.figures.panes.layers.points import tie_size, ties_of
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    mean_symbols,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.catalogue import MODELS, reads_option
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.fit import Components
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import UNLABELLED
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.readouts.statements import rows_statement
from pgm_explorer.scene.state import Scene

# Class names such as 0 or Yes, which mean nothing without the name of their column.
_BARE_NAME = re.compile(r"[-+]?[\d.]+|\w{1,2}|yes|true|false|present|absent", re.IGNORECASE)
# A model clearly beats the commonest class if it gains this much, or removes this share of errors.
_CLEAR_GAIN, _CLEAR_SHARE = 0.03, 0.3
# What the cells have room for is known only once they are drawn.
_CELL_KEY = Key(
    "with counts and posteriors",
    wordings=(
        ("posterior", "with counts and posteriors"),
        ("count", "with counts"),
        ("points", "with areas for counts"),
    ),
)
# The options that a pane's own heading or caption gives.
_CAPTIONED = ("pooling", "shrinkage", "neighbours", "standardise", "components")


def captions(
    analysis: Analysis, key: str, canvas: Canvas, with_count: bool = True
) -> tuple[tuple[str, ...], ...]:
    """Return a pane's summary and details, each as a line of phrases.

    There are always two lines, so that the plots keep their size as the first points arrive.
    """
    scene, fit = analysis.scene, analysis.fit(key)
    if not len(analysis.present):
        if scene.points.count:
            return ("no classes yet",), ()
        # The window offers the ways to start in this space.
        return ("" if canvas.style.live else "no points yet",), ()

    n_parameters = MODELS[key].parameters(analysis.training, scene.options)
    summary = (
        [counted(n_parameters, "parameter")] if with_count and n_parameters is not None else []
    )
    if with_count and MODELS[key].memorises:
        summary.append("no parameters")
    if not analysis.given:  # given parameters have a line for their true error instead
        summary += _accuracy_phrases(analysis, key, canvas)
    if analysis.bias.any() and canvas.style.live:
        summary.append(f"threshold {probability(analysis.rule.threshold)}")
    # A third phrase could add a line, and the plots would then jump during a drag.
    if canvas.style.live and len(summary) == 1 and (baseline := _close_baseline(analysis, [key])):
        summary.append("always {}: {}".format(*baseline))

    if scene.plane.kind == "line":
        details = _threshold_phrases(analysis, key)
    elif canvas.style.live or not scene.slide.equations:
        details = _line_phrases(analysis, key)
    else:
        details = ()  # the typeset equation has the same numbers
    if not scene.layers.boundary:
        details = ("",) * len(details)  # blank phrases keep the plots in place
    if n_parameters is None and not MODELS[key].memorises:
        details = f"pooling {scene.options.pooling:.2f}", f"shrinkage {scene.options.shrinkage:.2f}"
    elif canvas.style.live and not details and fit and _has_repairs(analysis, fit.components):
        details = ("dashed: singular Σ, repaired",)
    return tuple(summary), details


def _accuracy_phrases(analysis: Analysis, key: str, canvas: Canvas) -> list[str]:
    """State the accuracy in as many words as fit, and the share that is rejected."""
    test, confusion = analysis.caption_confusion(key)
    if confusion is None:
        return ["accuracy pending…"]
    pane_width = canvas.width / canvas.text / len(analysis.scene.panes)  # in text sizes
    if canvas.style.live and pane_width < 14.5:
        wording = "{} right" if test == "training" else "LOO {}"
    elif canvas.style.live and pane_width < (33 if analysis.rule.reject else 21):
        wording = test + " {}"
    else:
        wording = test + " accuracy {}"
    phrases = [wording.format(percent(accuracy(confusion))) if confusion.any() else "no decisions"]
    if analysis.rule.reject:
        n_points = analysis.training.statistics.counts.sum()
        phrases.append(f"{percent(1 - confusion.sum() / n_points)} rejected")
    return phrases


def _has_repairs(analysis: Analysis, components: Components | None) -> bool:
    if components is None:
        return False
    return bool(analysis.training.statistics.counts[components.labels[components.repaired]].any())


def abbreviations(analysis: Analysis, key: str) -> tuple[tuple[str, str], ...]:
    """Return the short forms that keep a narrow pane's caption to one line.

    A boundary's equation is too long for that, so it is dropped.
    """
    pairs = [(phrase, "") for phrase in _line_phrases(analysis, key)]
    test, confusion = analysis.caption_confusion(key)
    if confusion is not None and confusion.any():
        share = percent(accuracy(confusion))
        short = short_accuracy(analysis, share) if test == "training" else f"LOO {share}"
        pairs.append((f"{test} accuracy {share}", short))
    return tuple(pairs)


def short_accuracy(analysis: Analysis, share: str) -> str:
    # With test points in the picture, the reader must be told which points are counted.
    return f"training {share}" if analysis.cloud.held_out.any() else f"{share} correct"


def _close_baseline(analysis: Analysis, keys: Sequence[str]) -> tuple[str, str] | None:
    """Return the commonest class and its share, if any of these models does little better."""
    counts = analysis.counts
    if np.count_nonzero(counts) < 2 or analysis.rule.reject:
        return None
    share = float(counts.max() / counts.sum())
    margin = min(_CLEAR_SHARE * (1 - share), _CLEAR_GAIN)
    matrices = (analysis.caption_confusion(key)[1] for key in keys)
    if not any(matrix is not None and accuracy(matrix) < share + margin for matrix in matrices):
        return None
    return elided(analysis.scene.classes[int(counts.argmax())].name, 1, 8), percent(share)


def remarks_on_no_boundary(scene: Scene, canvas: Canvas) -> bool:
    """Return whether a missing boundary is reported under the plots, where it covers no points.

    With equal scales the view depends on the plot's shape, so only the plot can tell.
    """
    is_fixed = scene.plane.kind == "plane" and not scene.equal
    return is_fixed and scene.slide.captions and not canvas.style.live


def slide_remarks(analysis: Analysis, canvas: Canvas) -> tuple[str, ...]:
    """Return what a slide says about panes that do no better than a guess."""
    scene, sentences = analysis.scene, []
    if not (scene.layers.results and scene.slide.captions):
        return ()
    if scene.layers.boundary and remarks_on_no_boundary(scene, canvas):
        for winner, names in _sole_winners(analysis, canvas).items():
            models = "" if len(names) == len(scene.panes) else f" for {listed(names)}"
            sentences.append(f"No boundary in view{models}: {winner} wins everywhere.")
    if baseline := _close_baseline(analysis, scene.panes):
        sentences.append("Always choosing {} gets {}.".format(*baseline))
    return (" ".join(sentences),) if sentences else ()


def _sole_winners(analysis: Analysis, canvas: Canvas) -> dict[str, list[str]]:
    """Return the names of the models with no boundary in view, by the class that they choose."""
    bounds, winners = analysis.scene.view.bounds, defaultdict(list)
    viewport = Viewport(bounds, canvas.width / len(analysis.scene.panes), canvas.height)
    for key in analysis.scene.panes:
        if (fit := analysis.fit(key)) and fit.possible.sum() > 1:
            (paths,) = boundary_paths([analysis.field(key, bounds)], viewport)
            if not paths:
                winners[sole_winner(analysis, fit)].append(MODELS[key].name)
    return winners


def settings_statement(analysis: Analysis) -> str:
    """State the priors and the threshold if the user set them, as they move the boundaries."""
    scene = analysis.scene
    if not (scene.layers.results and len(analysis.present)):
        return ""
    settings = [] if scene.priors is None else [priors_statement(analysis)]
    if analysis.bias.any():
        name = elided(scene.classes[analysis.sides[0]].name, 1, 12)
        settings.append(f"Threshold {probability(analysis.rule.threshold)} for {name}.")
    return " ".join(settings)


def priors_statement(analysis: Analysis) -> str:
    scene = analysis.scene
    priors = effective_priors(analysis.training.statistics.counts, scene.priors)
    shares = (
        f"P({elided(scene.classes[k].name, 1, 12)}) = {priors[k]:.3g}" for k in analysis.present
    )
    return f"Priors: {', '.join(shares)}."


def _line_phrases(analysis: Analysis, key: str) -> tuple[str, ...]:
    fit = analysis.fit(key)
    if not (fit and (line := two_class_line(analysis, fit))):
        return ()
    first, second = analysis.bias[analysis.sides]
    return line_phrases(line, float(second - first))


def _threshold_phrases(analysis: Analysis, key: str) -> tuple[str, ...]:
    """State where the class changes along one feature, and the total shaded area."""
    if (fit := analysis.fit(key)) is None:
        return ("",)
    regions, scene = analysis.regions(key), analysis.scene
    thresholds = regions.thresholds.tolist()
    if len(thresholds) > 3:  # too many to list, so those in view come first
        thresholds.sort(key=lambda x: not scene.view.bounds.left <= x <= scene.view.bounds.right)
    # A threshold far from zero, compared with the data's spread, needs more digits.
    scale = float(analysis.training.scales[0] or 1)
    values = [number(x, min(4 + int(math.log10(1 + abs(x) / scale / 5)), 15)) for x in thresholds]
    boundary = f"boundary x = {listed(values, 3)}" if values else "no boundary"
    components = fit.components
    if scene.layers.error_areas and fit.densities and components and components.factors.size:
        return boundary, f"shaded {regions.error(fit.priors, components):.2%}"
    return (boundary,)


def class_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    """Return a key for each class, headed by the class column's name where that helps."""
    classes, dataset = analysis.scene.classes, analysis.scene.dataset
    symbols = class_symbols(classes, 10 * canvas.stroke, canvas)
    keys = [Key(classes[k].name, symbols[k]) for k in analysis.present]
    if dataset.is_canvas or not keys or not all(_BARE_NAME.fullmatch(key.label) for key in keys):
        return keys
    column = dataset.class_column
    heading = "class" if column.startswith("column ") else isolated(column)
    return [Key(f"{heading}:", bold=True), *keys]


def point_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    """Return the keys for the points that the models were not fitted to."""
    size, keys = 10 * canvas.stroke, []
    if analysis.cloud.held_out.any():
        plain = Symbol("circle", size, canvas.theme.muted)
        label = "test set" if analysis.scene.split.test_set else "held out"
        keys.append(Key(label, hollow(plain, canvas)))
    if (analysis.cloud.labels == UNLABELLED).any():
        keys.append(Key("no class", unlabelled_symbol(size, canvas)))
    return keys


def layer_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    layers, theme, size = analysis.scene.layers, canvas.theme, 10 * canvas.stroke
    keys = []
    fits = [fit for fit in map(analysis.fit, analysis.scene.panes) if fit]
    if layers.means and any(fit.components for fit in fits):
        means = mean_symbols(analysis.scene.classes, 1.15 * size, canvas)
        first, *others = (means[k] for k in analysis.present[:2])
        keys.append(Key("mean", first, more=tuple((symbol, 0.95) for symbol in others)))
    if analysis.scene.plane.kind == "line":
        if layers.error_areas and layers.boundary and any(fit.densities for fit in fits):
            shade = mix(theme.background, theme.muted, 0.6)
            keys.append(Key("error: another class is chosen", Symbol("square", 1.2 * size, shade)))
    elif layers.ellipses and layers.drawable_masses and any(fit.components for fit in fits):
        noun = "ellipses" if len(layers.drawable_masses) > 1 else "ellipse"
        if any(fit.components and fit.components.weights.min() < 1 for fit in fits):
            noun += ", with weight"
        keys.append(Key(f"{masses_text(layers.drawable_masses)} {noun}", line=theme.muted))
        if any(_has_repairs(analysis, fit.components) for fit in fits):
            keys.append(Key("singular Σ, repaired", line=theme.muted, dashes=DASHED))
    if analysis.scene.plane.kind == "cells":
        return [_CELL_KEY] if layers.points and layers.results else []
    if layers.points and not canvas.style.live:
        keys += _tie_keys(analysis, canvas)
    if layers.rings and layers.points and np.count_nonzero(analysis.counts) > 1:
        point = Symbol("circle", 0.75 * size, theme.muted)
        keys.append(Key("misclassified", ring_symbol(0.9 * size, canvas), more=((point, 0),)))
    return keys


def _tie_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    """Return the key to the largest marker, unless only a stray few points coincide."""
    ties = ties_of(analysis)
    if ties is None or (ties.totals.max() <= 3 and len(ties.totals) > 0.97 * len(ties.sites)):
        return []
    label, size = f"= {ties.totals.max():,} points", tie_size(analysis, ties, canvas)
    if not ties.is_mixed or len(analysis.present) < 2:
        return [Key(label, Symbol("circle", size, canvas.theme.muted))]
    colours = canvas.theme.colours(analysis.scene.classes)
    larger, smaller = (
        Symbol("circle", size, colours[k], sector=sector)
        for k, sector in zip(analysis.present, ((0, 2 / 3), (2 / 3, 1)), strict=False)
    )
    return [Key(label, larger, more=((smaller, 0),))]


def masses_text(masses: Sequence[float]) -> str:
    return ", ".join(f"{100 * mass:.3g}%" for mass in masses)


def sample_statement(analysis: Analysis) -> str:
    if not analysis.sampled:
        return ""
    drawn, total = len(analysis.cloud), analysis.scene.points.kept_count
    return f"A sample of {drawn:,} of the {total:,} points is drawn; the fit uses all."


def columns_statement(analysis: Analysis) -> str:
    """Name the panes' columns if the tables of results use others, or if some are not plotted."""
    study = analysis.scene.study
    if study.expansion:
        return f"The models are fitted to {listed(study.expansion.names, 5)}."
    if not study.assess_chosen or analysis.given:
        return ""
    if not study.plane.derived and {*study.chosen_columns} == {*study.axes.inputs}:
        return ""
    return (
        f"These panes fit only {listed(study.plane.feature_names)}. The errors and predictions "
        f"in the tables use {counted(len(study.chosen_columns), 'column')}."
    )


def unusual_settings(analysis: Analysis) -> str:
    """State the settings that are not at their defaults, and whose controls are folded away."""
    scene, sentences = analysis.scene, []
    for name, option in OPTIONS.items():
        value = getattr(scene.options, name)
        if value != option.default and reads_option(scene.panes, name) and name not in _CAPTIONED:
            sentences.append(
                f"{option.label} = {value:g}." if option.limits else f"{option.label}."
            )
    if analysis.rule.reject:
        sentences.append(f"No class is chosen below {probability(analysis.rule.reject)}.")
    sentences += [rows_statement(scene.study), *map(analysis.plotted.gap_note, scene.panes)]
    return "  ".join(filter(None, [*sentences, columns_statement(analysis)]))


def footer(analysis: Analysis, shows_models: bool = True) -> str:
    statements = (
        rows_statement(analysis.scene.study),
        columns_statement(analysis) if shows_models else "",
        sample_statement(analysis),
        analysis.scene.credit,
    )
    return "  ".join(filter(None, statements))


def scores_side_by_side(analysis: Analysis) -> tuple[tuple[str, ...], ...]:
    """Return the captions of a pane that compares all the models."""
    from pgm_explorer.figures.experiments.labels import error_text
    from pgm_explorer.scene.experiments.truth import bayes_error, model_errors

    scene, lines = analysis.scene, []
    if analysis.counts.any():
        scores = []
        for key in scene.panes:
            test, matrix = analysis.caption_confusion(key)
            score = f"{MODELS[key].name} {'…' if matrix is None else percent(accuracy(matrix))}"
            scores.append(score if test == "training" else f"{score} ({test})")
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
