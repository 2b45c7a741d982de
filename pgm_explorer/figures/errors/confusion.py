"""Confusion matrices: a row for each true class, and a column for each prediction."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted, isolated, listed, number, percent, probability
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.given import true_error_table
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Dots, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.plotting.text import abridged, centred_lines, notice
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import RED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import accuracy, error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.pipeline.results import Assessments
from pgm_explorer.scene.pipeline.study import Split, Test
from pgm_explorer.scene.state import Scene

NO_POINTS = "Place some points to see how often each model is wrong."
UNTESTED: dict[Test, str] = {
    "training": NO_POINTS,
    "folds": "Cross-validation needs at least two points.",
    "loo": "Cross-validation needs at least two points.",
    "held_out": "No point that has a class is held out, so there are no errors to count.",
}
_ROOMY = 12  # text sizes of width, in which a matrix has room for more than its accuracies


def uncounted(analysis: Analysis) -> str | None:
    """What is missing, if there are no points on which to count errors."""
    if analysis.given:
        return "This counts points, and the classes are given by μ and Σ. Draw a sample from them."
    return None if len(analysis.present) else NO_POINTS


def confusion_matrices(analysis: Analysis, canvas: Canvas) -> Chart:
    """The matrices count the chosen test. Under them, training stands beside an honest test."""
    scene, settings = analysis.scene, analysis.scene.split
    if analysis.given:
        return true_error_table(analysis, canvas)
    if not len(analysis.present):
        return notice(NO_POINTS, canvas)
    tests: list[Test] = ["training", scene.split.validation_test]
    outcomes = {test: analysis.assessed.assess(test) for test in tests}
    if (chosen := outcomes[settings.test]) == {}:
        return notice(UNTESTED[settings.test], canvas)
    # The screen would cut the rest short, and the tab's own controls name the test.
    brief = canvas.style.live and canvas.width < _ROOMY * canvas.text * len(scene.models)
    phrases = slice(1 if brief else None)
    panels = [
        confusion_panel(
            f"confusion-{key}",
            chosen[key].confusion_at(analysis.rule) if chosen else None,
            scene.classes,
            canvas,
            title=MODELS[key].name,
            subtitle="" if brief else tested_on(scene, settings.test),
            captions=tuple(_scores(analysis, key, test, outcomes[test])[phrases] for test in tests),
        )
        for key in scene.models
    ]
    legend = tuple(class_keys(analysis, canvas))
    return Chart(
        panels,
        legend,
        footer=method(analysis),
        columns=len(panels) if canvas.style.live else 3,
    )


def short_name(settings: Split, test: Test) -> str:
    names = {
        "training": "training",
        "folds": f"{settings.folds}-fold",
        "loo": "leave-one-out",
        "held_out": "test set" if settings.test_set else "held out",
    }
    return names[test]


def tested_on(scene: Scene, test: Test) -> str:
    """The points, and the columns unless they are the plotted two."""
    size = (
        f", {counted(len(scene.study.chosen_columns), 'column')}"
        if scene.study.assess_chosen
        else ""
    )
    return short_name(scene.split, test) + size


def method(analysis: Analysis) -> str:
    """For a slide, which has no controls to say where its numbers come from."""
    scene, settings = analysis.scene, analysis.scene.split
    sentences = [
        f"On {listed(analysis.assessed.design.feature_names, 5)}." * (not scene.dataset.is_canvas),
        f"The test set is {settings.test_set}." * bool(settings.test_set),
        rule_statement(scene, analysis.rule),
        *analysis.assessed.fold_notes,
    ]
    return " ".join(filter(None, sentences))


def rule_statement(scene: Scene, rule: DecisionRule) -> str:
    sentences = []
    if rule.bias.any():
        name = isolated(scene.classes[rule.sides[0]].name)
        sentences.append(
            f"{name} is chosen where its posterior is {probability(rule.threshold)} or more."
        )
    if rule.reject:
        sentences.append(f"No class is chosen below {probability(rule.reject)}.")
    return " ".join(sentences)


def _scores(
    analysis: Analysis, key: str, test: Test, outcome: Assessments | None
) -> tuple[str, ...]:
    name = short_name(analysis.scene.split, test)
    if not outcome:
        return (f"{name}: {'pending…' if outcome is None else 'too few points'}",)
    confusion = outcome[key].confusion_at(analysis.rule)
    share = percent(accuracy(confusion)) if confusion.any() else "none"
    if analysis.rule.reject:
        return (
            f"{name}: {share}",
            f"{percent(1 - confusion.sum() / outcome[key].confusion.sum())} rejected",
        )
    if test == "loo" or (test == "held_out" and analysis.scene.split.test_set):
        return f"{name}: {share}", counted(error_count(confusion), "error")
    crowded = len(analysis.scene.models) > 3
    return f"{name}: {share}", f"{'' if crowded else 'log '}loss {number(outcome[key].log_loss)}"


_SHADES = 8
_SMALLEST_COUNT = 7  # the size of a number, in pixels
_CORNERS = ("true ↓  predicted →", "true ↓  pred. →", "true ↓")  # the first that fits is shown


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
    """`matrix[i, j]` counts true class i predicted as j. None is drawn as pending."""
    draw = partial(confusion_marks, matrix, classes, canvas)
    return Panel(key, draw, title=title, subtitle=subtitle, captions=captions)


def confusion_marks(
    matrix: Integers | None, classes: Sequence[ClassInfo], canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    """Classes that neither occur nor are predicted are left out. Numbers show where they fit."""
    if matrix is None:
        return centred_lines("pending…", sheet, canvas)
    (used,) = (matrix.sum(axis=0) + matrix.sum(axis=1)).nonzero()
    if not len(used):
        return centred_lines("nothing to count", sheet, canvas)
    matrix, shown = matrix[np.ix_(used, used)], tuple(classes[k] for k in used)
    em, count, (widest, tallest) = canvas.text, len(shown), canvas.style.matrix_cell
    # A slide has height to spare, so "predicted" gets a line and the corner stays narrow.
    tall = not canvas.style.live and sheet.height > (count + 2) * 2 * em
    corners, head = (_CORNERS[-1:], 2.8 * em) if tall else (_CORNERS, 1.4 * em)
    height = min((sheet.height - head) / count, tallest * em)
    size = max(min(em, int(height / 1.1)), round(0.75 * em)) if canvas.style.live else em
    digits = text_width(f"{matrix.max():,}", size, bold=True) + 0.4 * em
    names = max(text_width(info.name, size) for info in shown) + 1.6 * em
    wanted = max(min(names, 9 * em), text_width(corners[0], size) + 0.3 * em)
    left = min(wanted, sheet.width * 0.48, max(sheet.width - count * digits, 1.3 * em))
    width = min((sheet.width - left) / count, max(widest * em, digits))
    top = head
    if not canvas.style.live:
        height = min(height, max(1.4 * width, 1.5 * em))
        top += (sheet.height - head - count * height) / 2
    xs, ys = left + (np.arange(count) + 0.5) * width, top + (np.arange(count) + 0.5) * height
    above = top - 0.7 * em

    marks = _cells(matrix, shown, xs, ys, np.array([width, height]), canvas)
    legible = height >= size
    # The numbers are the point of the matrix, so they shrink to fit rather than go.
    fitting = int(min(size, height / 0.95, size * width / (digits - 0.3 * em)))
    if fitting >= max(_SMALLEST_COUNT, 0.5 * em):
        growth = min(max(min(0.8 * width / digits, height / (3 * em)), 1), 1.8)
        marks += _counts(
            matrix, xs, ys, fitting if canvas.style.live else int(fitting * growth), canvas
        )
    if corner := next((text for text in corners if text_width(text, size) <= left), None):
        marks.append(Text(0, above, corner, canvas.theme.muted, size))
    if tall:
        x = min(float(xs.mean()), sheet.width - text_width("predicted", em) / 2)
        marks.append(Text(x, above - 1.4 * em, "predicted", canvas.theme.muted, em, 0.5))
    named = legible and left > 3 * em
    if named:
        marks += [
            Text(1.2 * em, y, abridged(info.name, size, left - 1.5 * em), canvas.theme.ink, size)
            for info, y in zip(shown, ys.tolist(), strict=True)
        ]
    x = 0.5 * em if named else left - 0.6 * em
    for places, room in (((np.full(count, x), ys), height), ((xs, np.full(count, above)), width)):
        symbols = class_symbols(shown, min(0.75 * em, 0.8 * room), canvas)
        marks.append(Dots(np.column_stack(places), np.arange(count), symbols))
    return marks


def _cells(
    matrix: Integers,
    classes: Sequence[ClassInfo],
    xs: Floats,
    ys: Floats,
    cell: Floats,
    canvas: Canvas,
) -> list[Mark]:
    """Shaded by their share of the row: in the class's colour where right, in red where wrong."""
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
