"""Confusion matrices: a row for each true class, and a column for each prediction."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted, isolated, listed, number, percent, probability
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, table_marks
from pgm_explorer.figures.plotting.text import abridged, centred_lines, notice
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import RED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import accuracy, error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors
from pgm_explorer.scene.pipeline.results import Assessments
from pgm_explorer.scene.pipeline.study import Split, Test
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene

NO_POINTS = "Place some points to see how often each model is wrong."
UNTESTED: dict[Test, str] = {
    "training": NO_POINTS,
    "folds": "Cross-validation needs at least two points.",
    "loo": "Cross-validation needs at least two points.",
    "held_out": "No point that has a class is held out, so there are no errors to count.",
}
_ROOMY = 12  # a matrix narrower than this many text sizes has only its accuracy as a caption
_SHADES = 8
_MIN_COUNT_SIZE = 7  # in pixels; smaller numbers are left out
_CORNER_LABELS = ("true ↓  predicted →", "true ↓  pred. →", "true ↓")  # the first that fits shows
_TRUE_ERROR_COLUMNS = (TableColumn("", 1, align=0), TableColumn("chance of an error", 2))


def why_no_counts(analysis: Analysis) -> str | None:
    """Return why there are no points on which to count errors, or None if there are."""
    if analysis.given:
        return "This chart needs points, but the classes are given by μ and Σ. Draw a sample first."
    return None if len(analysis.present) else NO_POINTS


def confusion_matrices(analysis: Analysis, canvas: Canvas) -> Chart:
    """Show the chosen test's matrices, with training and validation accuracy under them."""
    scene, split = analysis.scene, analysis.scene.split
    if analysis.given:
        return _true_error_table(analysis, canvas)
    if not len(analysis.present):
        return notice(NO_POINTS, canvas)
    tests: list[Test] = ["training", scene.split.validation_test]
    by_test = {test: analysis.assessed.assess(test) for test in tests}
    if (chosen := by_test[split.test]) == {}:
        return notice(UNTESTED[split.test], canvas)
    # Longer captions would be cut short, and the tab's controls already name the test.
    brief = canvas.style.live and canvas.width < _ROOMY * canvas.text * len(scene.models)
    phrases = slice(1 if brief else None)
    panels = [
        confusion_panel(
            f"confusion-{key}",
            chosen[key].confusion_at(analysis.rule) if chosen else None,
            scene.classes,
            canvas,
            title=MODELS[key].name,
            subtitle="" if brief else tested_on(scene, split.test),
            captions=tuple(
                _score_phrases(analysis, key, test, by_test[test])[phrases] for test in tests
            ),
        )
        for key in scene.models
    ]
    legend = tuple(class_keys(analysis, canvas))
    return Chart(
        panels,
        legend,
        footer=method_statement(analysis),
        columns=len(panels) if canvas.style.live else 3,
    )


def _true_error_table(analysis: Analysis, canvas: Canvas) -> Chart:
    """Show the errors under given parameters, which are integrated rather than counted."""
    truth = true_model(analysis.scene.study)
    assert truth is not None
    by_model = model_errors(analysis, truth)
    errors: dict[str, float | None] = {
        MODELS[key].name: by_model.get(key) for key in analysis.scene.panes if analysis.fit(key)
    }
    errors["Bayes error"] = bayes_error(analysis, truth)
    largest = max([1e-12, *filter(None, errors.values())])
    rows = [
        [
            TableCell(name),
            TableCell(error_text(error), (error or 0) / largest, canvas.theme.accent, bold=True),
        ]
        for name, error in errors.items()
    ]
    panel = Panel(
        "true-errors",
        lambda sheet: table_marks(_TRUE_ERROR_COLUMNS, rows, sheet, canvas),
        title="True errors",
        subtitle="on points from the given Gaussians",
    )
    return Chart([panel])


def split_name(split: Split, test: Test) -> str:
    names = {
        "training": "training",
        "folds": f"{split.folds}-fold",
        "loo": "leave-one-out",
        "held_out": "test set" if split.test_set else "held out",
    }
    return names[test]


def tested_on(scene: Scene, test: Test) -> str:
    """Name the test, and count its columns unless they are the plotted ones."""
    name = split_name(scene.split, test)
    if scene.study.assess_chosen:
        return f"{name}, {counted(len(scene.study.chosen_columns), 'column')}"
    return name


def method_statement(analysis: Analysis) -> str:
    """State where the numbers come from, for a slide, which has no controls to show it."""
    scene, sentences = analysis.scene, []
    if not scene.dataset.is_canvas:
        sentences.append(f"On {listed(analysis.assessed.design.feature_names, 5)}.")
    if scene.split.test_set:
        sentences.append(f"The test set is {scene.split.test_set}.")
    sentences += [rule_statement(scene, analysis.rule), *analysis.assessed.fold_notes]
    return " ".join(filter(None, sentences))


def rule_statement(scene: Scene, rule: DecisionRule) -> str:
    sentences = []
    if rule.bias.any():
        name = isolated(scene.classes[rule.sides[0]].name)
        sentences.append(
            f"{name} is chosen where its posterior is {probability(rule.threshold)} or more."
        )
    if rule.reject:
        sentences.append(
            f"No class is chosen where every posterior is below {probability(rule.reject)}."
        )
    return " ".join(sentences)


def _score_phrases(
    analysis: Analysis, key: str, test: Test, assessments: Assessments | None
) -> tuple[str, ...]:
    name = split_name(analysis.scene.split, test)
    if not assessments:
        return (f"{name}: {'pending…' if assessments is None else 'too few points'}",)
    confusion = assessments[key].confusion_at(analysis.rule)
    share = percent(accuracy(confusion)) if confusion.any() else "none"
    if analysis.rule.reject:
        return (
            f"{name}: {share}",
            f"{percent(1 - confusion.sum() / assessments[key].confusion.sum())} rejected",
        )
    if test == "loo" or (test == "held_out" and analysis.scene.split.test_set):
        return f"{name}: {share}", counted(error_count(confusion), "error")
    loss_name = "loss" if len(analysis.scene.models) > 3 else "log loss"
    return f"{name}: {share}", f"{loss_name} {number(assessments[key].log_loss)}"


def confusion_panel(
    key: str,
    matrix: Integers | None,
    classes: Sequence[ClassInfo],
    canvas: Canvas,
    *,
    title: str = "",
    subtitle: str = "",
    captions: tuple[tuple[str, ...], ...] = (),
) -> Panel:
    """Return a panel for a matrix of true by predicted classes. None is shown as pending."""
    draw = partial(confusion_marks, matrix, classes, canvas)
    return Panel(key, draw, title=title, subtitle=subtitle, captions=captions)


def confusion_marks(
    matrix: Integers | None, classes: Sequence[ClassInfo], canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    """Draw the matrix, without the classes that neither occur nor are predicted."""
    if matrix is None:
        return centred_lines("pending…", sheet, canvas)
    (used,) = (matrix.sum(axis=0) + matrix.sum(axis=1)).nonzero()
    if not len(used):
        return centred_lines("nothing to count", sheet, canvas)
    matrix, shown = matrix[np.ix_(used, used)], tuple(classes[k] for k in used)
    em, n_classes, (widest, tallest) = canvas.text, len(shown), canvas.style.matrix_cell
    # A slide has height to spare, so "predicted" gets a line and the corner stays narrow.
    tall = not canvas.style.live and sheet.height > (n_classes + 2) * 2 * em
    corner_labels, header_height = (
        (_CORNER_LABELS[-1:], 2.8 * em) if tall else (_CORNER_LABELS, 1.4 * em)
    )
    cell_height = min((sheet.height - header_height) / n_classes, tallest * em)
    size = max(min(em, int(cell_height / 1.1)), round(0.75 * em)) if canvas.style.live else em
    number_width = text_width(f"{matrix.max():,}", size, bold=True) + 0.4 * em
    name_width = max(text_width(info.name, size) for info in shown) + 1.6 * em
    wanted_left = max(min(name_width, 9 * em), text_width(corner_labels[0], size) + 0.3 * em)
    left = min(
        wanted_left, sheet.width * 0.48, max(sheet.width - n_classes * number_width, 1.3 * em)
    )
    cell_width = min((sheet.width - left) / n_classes, max(widest * em, number_width))
    top = header_height
    if not canvas.style.live:
        cell_height = min(cell_height, max(1.4 * cell_width, 1.5 * em))
        top += (sheet.height - header_height - n_classes * cell_height) / 2
    xs, ys = (
        left + (np.arange(n_classes) + 0.5) * cell_width,
        top + (np.arange(n_classes) + 0.5) * cell_height,
    )
    header_y = top - 0.7 * em

    marks = _cells(matrix, shown, xs, ys, np.array([cell_width, cell_height]), canvas)
    legible = cell_height >= size
    # The numbers matter most, so they shrink to fit before they are left out.
    number_size = int(min(size, cell_height / 0.95, size * cell_width / (number_width - 0.3 * em)))
    if number_size >= max(_MIN_COUNT_SIZE, 0.5 * em):
        growth = min(max(min(0.8 * cell_width / number_width, cell_height / (3 * em)), 1), 1.8)
        marks += _counts(
            matrix, xs, ys, number_size if canvas.style.live else int(number_size * growth), canvas
        )
    if corner_label := next(
        (text for text in corner_labels if text_width(text, size) <= left), None
    ):
        marks.append(Text(0, header_y, corner_label, canvas.theme.muted, size))
    if tall:
        x = min(float(xs.mean()), sheet.width - text_width("predicted", em) / 2)
        marks.append(Text(x, header_y - 1.4 * em, "predicted", canvas.theme.muted, em, 0.5))
    named = legible and left > 3 * em
    if named:
        marks += [
            Text(1.2 * em, y, abridged(info.name, size, left - 1.5 * em), canvas.theme.ink, size)
            for info, y in zip(shown, ys.tolist(), strict=True)
        ]
    x = 0.5 * em if named else left - 0.6 * em
    for places, room in (
        ((np.full(n_classes, x), ys), cell_height),
        ((xs, np.full(n_classes, header_y)), cell_width),
    ):
        symbols = class_symbols(shown, min(0.75 * em, 0.8 * room), canvas)
        marks.append(Dots(np.column_stack(places), np.arange(n_classes), symbols))
    return marks


def _cells(
    matrix: Integers,
    classes: Sequence[ClassInfo],
    xs: Floats,
    ys: Floats,
    cell: Floats,
    canvas: Canvas,
) -> list[Mark]:
    """Shade each cell by its share of the row: in the class's colour if right, or else red."""
    theme, colours = canvas.theme, canvas.theme.colours(classes)
    half_x, half_y = (cell - min(2, cell.min() / 10)) / 2
    shades = np.ceil(_SHADES * matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)) / _SHADES
    whole = rectangle(xs[0] - half_x, xs[-1] + half_x, ys[0] - half_y, ys[-1] + half_y)
    fills = defaultdict(list, {mix(theme.background, theme.faint, 0.3): [whole]})
    for i, j in np.argwhere(matrix).tolist():
        fill = mix(theme.background, colours[i] if i == j else RED, 0.18 + 0.3 * shades[i, j])
        fills[fill].append(
            rectangle(xs[j] - half_x, xs[j] + half_x, ys[i] - half_y, ys[i] + half_y)
        )
    return [Shapes(cells, fill, role="confusion") for fill, cells in fills.items()]


def _counts(matrix: Integers, xs: Floats, ys: Floats, size: int, canvas: Canvas) -> list[Mark]:
    ink, muted = canvas.theme.ink, canvas.theme.muted
    return [
        Text(x, y, f"{count:,}", ink if count else muted, size, 0.5, bold=i == j, role="count")
        for i, (y, row) in enumerate(zip(ys.tolist(), matrix.tolist(), strict=True))
        for j, (x, count) in enumerate(zip(xs.tolist(), row, strict=True))
    ]
