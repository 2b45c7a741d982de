"""Confusion matrices: a row for each true class, and a column for each prediction."""

from collections.abc import Sequence
from functools import partial

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, isolated, listed, number, percent, probability
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.matrix import LONGEST_NAME, matrix_marks
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, as_text, table_marks
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import accuracy, error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors
from pgm_explorer.scene.pipeline.results import Assessments
from pgm_explorer.scene.pipeline.study import Split, Test
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.readouts.statements import rows_statement
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.state import Scene

NO_POINTS = "Place some points to see how often each model is wrong."
UNTESTED: dict[Test, str] = {
    "training": NO_POINTS,
    "folds": "Cross-validation needs at least two points.",
    "loo": "Cross-validation needs at least two points.",
    "held_out": "No point that has a class is held out, so there are no errors to count.",
}
_ROOMY = 12  # a matrix narrower than this many text sizes has only its accuracy as a caption
_NARROWEST = 9  # the width, in text sizes, of a matrix of three classes on a slide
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
    # A second row of matrices would halve the height that their column names need.
    narrow = len(analysis.present) <= 3 and canvas.width >= _NARROWEST * canvas.text * len(panels)
    return Chart(
        panels,
        () if _rows_replace_legend(analysis, canvas) else tuple(class_keys(analysis, canvas)),
        footer=method_statement(analysis),
        columns=len(panels) if canvas.style.live or narrow else max(3, (len(panels) + 1) // 2),
    )


def shown_matrices(analysis: Analysis) -> dict[str, Integers]:
    """Return the matrices that `confusion_matrices` draws, by their headings."""
    if why_no_counts(analysis):
        return {}
    scene, test = analysis.scene, analysis.scene.split.test
    return {
        f"{MODELS[key].name}, {tested_on(scene, test)}": result.confusion_at(analysis.rule)
        for key, result in (analysis.assessed.assess(test) or {}).items()
    }


def _rows_replace_legend(analysis: Analysis, canvas: Canvas) -> bool:
    """Tell whether one wide matrix names many classes in full, and needs the legend's room."""
    names = [analysis.scene.classes[k].name for k in analysis.present]
    return (
        len(analysis.scene.models) == 1
        and 4 < len(names) <= 12
        and canvas.width >= 3 * LONGEST_NAME * canvas.text
        and all(text_width(name, 1) <= LONGEST_NAME for name in names)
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
        tables=partial(as_text, _TRUE_ERROR_COLUMNS, rows),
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
    sentences += [rows_statement(scene.study), *map(analysis.assessed.gap_note, scene.models)]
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
    draw = partial(matrix_marks, matrix, classes, canvas)
    tables = None if matrix is None else partial(_as_text, matrix, classes)
    return Panel(key, draw, title=title, subtitle=subtitle, captions=captions, tables=tables)


def _as_text(matrix: Integers, classes: Sequence[ClassInfo]) -> list[TextTable]:
    used = (matrix.sum(axis=0) + matrix.sum(axis=1)).nonzero()[0].tolist()
    rows = ([classes[k].name, *matrix[k, used].tolist()] for k in used)
    return [TextTable([["true \\ predicted", *(classes[k].name for k in used)], *rows])]
