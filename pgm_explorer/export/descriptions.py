"""A page in words: alt text for those who cannot see it, and notes for the speaker."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, cleaned
from pgm_explorer.base.formatting import counted, isolated, listed, number, percent
from pgm_explorer.export.pages import Page
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Figure, Plot
from pgm_explorer.figures.errors.confusion import shown_matrices
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.panes.layers.line import feature_units, line_phrases, two_class_line
from pgm_explorer.figures.words.errors import word_matrices
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import shown_weights
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.truth import model_errors
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.words.model import smoothing_of, word_model

_LAYERS = {
    "points": "the points",
    "means": "the class means",
    "ellipses": "the covariance ellipses",
    "heatmap": "a heatmap",
    "boundary": "the decision boundary",
}
_MATRICES = {"confusion": shown_matrices, "words-errors": word_matrices}
_MOST_LETTERS = 600
_TOP_WORDS = 5


def alt_text(page: Page, figure: Figure) -> str:
    scene = page.analysis.scene
    chart = "em" if page.chart == "panes" and scene.shows_em else page.chart
    if chart != "panes":
        return f"Chart: {CHARTS[chart].name}. {_chart_contents(page, figure)}"
    (x, y), models = (
        map(isolated, scene.plane.names),
        listed([MODELS[key].name for key in scene.panes]),
    )
    classes = listed([scene.classes[k].name for k in page.analysis.present])
    shown = listed([words for name, words in _LAYERS.items() if getattr(scene.layers, name)])
    sentences = [f"Plot of {y or 'densities and posteriors'} against {x} for {models}."]
    if classes:
        sentences.append(f"For the classes {classes} it shows {shown or 'only the axes'}.")
    if classes and scene.layers.boundary:
        sentences += [
            f"{MODELS[key].name}: {_accuracy(page.analysis, key)}." for key in scene.panes
        ]
    return " ".join(sentences)


def _chart_contents(page: Page, figure: Figure) -> str:
    if page.chart in _MATRICES and (matrices := _MATRICES[page.chart](page.analysis)):
        names = [isolated(name) for name in page.analysis.scene.class_names]
        return " ".join(_matrix_counts(*entry, names) for entry in matrices.items())
    words = dict.fromkeys(
        text.text
        for text in figure.texts
        if text.role != "cell" and any(map(str.isalpha, text.text))
    )
    rows = [row for plot in figure.plots for row in _table_rows(plot)]
    return f"It reads: {'; '.join([*words, *rows])}"[:_MOST_LETTERS]


def _matrix_counts(heading: str, matrix: Integers, names: Sequence[str]) -> str:
    """Describe a confusion matrix row by row, leaving out its zeros."""
    sentences = [f"{heading}: {matrix.trace():,} of {matrix.sum():,} correct."]
    for name, row in zip(names, matrix, strict=True):
        if counts := [f"{row[k]:,} as {names[k]}" for k in np.flatnonzero(row).tolist()]:
            sentences.append(f"True {name} ({row.sum():,}): predicted {', '.join(counts)}.")
    return " ".join(sentences)


def _table_rows(plot: Plot) -> list[str]:
    cells = defaultdict(list)
    for mark in plot.marks:
        if isinstance(mark, Text) and mark.role == "cell":
            cells[mark.y].append(mark.text)
    return [", ".join(cells[y]) for y in sorted(cells)]


def speaker_notes(page: Page) -> list[str]:
    """Return the lecturer's notes, or else the scene's story and its fitted numbers."""
    analysis, scene = page.analysis, page.analysis.scene
    if scene.slide.notes.strip() or scene.is_text:
        return scene.slide.notes.strip().splitlines()
    lines = [text for text in (scene.story, scene.exercise) if text]
    if scene.view.workspace == "words":
        return lines + _word_numbers(analysis)
    counts = analysis.counts
    sizes = [f"{isolated(scene.classes[k].name)} {counts[k]:,}" for k in analysis.present]
    trained = f"{counted(int(counts.sum()), 'training point')}: {', '.join(sizes) or 'none'}."
    lines.append("The parameters are given." if analysis.given else trained)
    lines.append(f"x = ({', '.join(map(isolated, scene.plane.feature_names))})")
    for key in scene.panes:
        if fit := analysis.fit(key):
            lines += ["", *_fitted_numbers(analysis, key, fit)]
    return lines


def _accuracy(analysis: Analysis, key: str) -> str:
    if analysis.given and (truth := true_model(analysis.scene.study)):
        error = model_errors(analysis, truth).get(key)
        return "no fit" if error is None else f"true error {error_text(error)}"
    test, confusion = analysis.caption_confusion(key)
    assert confusion is not None
    right, total = int(confusion.trace()), int(confusion.sum())
    return f"{test} accuracy {percent(accuracy(confusion))} ({right:,} of {total:,} points)"


def _fitted_numbers(analysis: Analysis, key: str, fit: Fit) -> list[str]:
    scene = analysis.scene
    present, d = analysis.present, len(scene.plane.feature_names)
    gaussians = fit.gaussians
    weights, units = shown_weights(fit, analysis.sides), feature_units(analysis)
    count = MODELS[key].parameters(analysis.training, scene.options)
    size = "" if count is None else f"{counted(count, 'parameter')}, "
    lines = [f"{MODELS[key].name}: {size}{_accuracy(analysis, key)}"]
    for k in present:
        parts = [f"{scene.prior_symbol.replace('ₖ', '')} = {number(fit.priors[k], 4)}"]
        if gaussians:
            parts.append(f"μ = {_vector(cleaned(gaussians.means[k], units)[:d])}")
            if not weights:
                parts.append(f"Σ = {_matrix(gaussians.covariances[k, :d, :d])}")
        if weights:
            parts += [
                f"w = {_vector(cleaned(weights[0][k], 1 / units)[:d])}",
                f"w₀ = {number(float(cleaned(weights[1][k])), 4)}",
            ]
        lines.append(f"{isolated(scene.classes[k].name)}: {', '.join(parts)}")
        if not gaussians and (components := fit.components):
            lines += [
                f"  weight {number(components.weights[m], 4)}, "
                f"μ = {_vector(cleaned(components.means[m], units)[:d])}, "
                f"Σ = {_matrix(components.covariances[m, :d, :d])}"
                for m in np.flatnonzero(components.labels == k)
            ]
    if gaussians and weights:
        lines.append(f"Shared Σ = {_matrix(gaussians.covariances[present[0], :d, :d])}")
    if line := two_class_line(analysis, fit):
        first, second = analysis.bias[analysis.sides]
        lines.append(f"Boundary: {', '.join(line_phrases(line, float(second - first)))}")
    return [*lines, *fit.notes]


def _word_numbers(analysis: Analysis) -> list[str]:
    model, scene = word_model(analysis), analysis.scene
    if isinstance(model, str):
        return [model]
    corpus, fit = model.corpus, model.fit
    vocabulary = corpus.bags.vocabulary
    lines = [f"Vocabulary: {counted(len(vocabulary), 'word')}; λ = {smoothing_of(scene):g}"]
    for k in model.present:
        theta = np.exp(fit.log_theta([k])[0])
        top = np.argsort(-theta, kind="stable")[:_TOP_WORDS]
        lines.append(
            f"{isolated(scene.classes[k].name)}: {counted(int(corpus.sizes[k]), 'document')}, "
            f"{scene.prior_symbol.replace('ₖ', '')} = {number(fit.priors[k], 4)}, largest θ: "
            + ", ".join(f"{isolated(vocabulary[w])} {number(theta[w])}" for w in top)
        )
    return lines


def _vector(values: Floats) -> str:
    return f"({', '.join(number(value, 4) for value in values)})"


def _matrix(rows: Floats) -> str:
    deviations = np.sqrt(np.diag(rows))
    rows = cleaned(rows, np.outer(deviations, deviations))
    return f"({', '.join(map(_vector, rows))})"
