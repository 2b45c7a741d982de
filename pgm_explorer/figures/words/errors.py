"""Confusion matrices and ROC curves, on the training documents and on documents held out."""

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import confusion_panel, rule_statement
from pgm_explorer.figures.errors.roc import roc_keys, roc_panel
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.words.drawing import with_model
from pgm_explorer.models.evaluation.metrics import error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.errors import (
    ScoredDocuments,
    has_test_documents,
    held_out_name,
    word_tests,
)
from pgm_explorer.scene.words.model import WordModel, word_model, word_rule


@with_model
def word_confusions(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, tests, rule = analysis.scene, word_tests(analysis, model), word_rule(analysis.scene)

    def panel(key: str, title: str, tested: ScoredDocuments | None, remark: str) -> Panel:
        subtitle, matrix = "", tested.assessment.confusion_at(rule) if tested else None
        if matrix is not None:
            errors = error_count(matrix)
            subtitle = f"{percent(1 - errors / matrix.sum())} correct, {counted(errors, 'error')}"
        return confusion_panel(
            key,
            matrix,
            scene.classes,
            canvas,
            title=title,
            subtitle=subtitle,
            captions=((remark,),),
        )

    held_out_remark = "Even the vocabulary is from the other folds."
    if has_test_documents(scene):
        held_out_remark = f"From {elided(scene.words.test_set, 1, 16)}."
    panels = [
        panel(
            "words-training",
            "Training",
            tests.training if tests else None,
            "The model has seen these documents.",
        ),
        panel(
            "words-validation",
            held_out_name(scene),
            tests.held_out if tests else None,
            held_out_remark,
        ),
    ]
    return Chart(panels, columns=2, footer=rule_statement(scene, rule))


def word_matrices(analysis: Analysis) -> dict[str, Integers]:
    """Return the matrices that `word_confusions` draws, by their headings."""
    scene, model = analysis.scene, word_model(analysis)
    if isinstance(model, str) or not (tests := word_tests(analysis, model)):
        return {}
    return {
        "Training": tests.training.assessment.confusion_at(word_rule(scene)),
        held_out_name(scene): tests.held_out.assessment.confusion_at(word_rule(scene)),
    }


@with_model
def word_roc(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, tests, rule = analysis.scene, word_tests(analysis, model), word_rule(analysis.scene)
    if (count := len(model.present)) != 2:
        return notice(
            f"An ROC curve needs exactly two classes with documents, not {count}.", canvas
        )
    if tests and not tests.held_out.assessment.roc:
        return notice("An ROC curve needs test documents of both classes.", canvas)
    panels = [
        roc_panel(
            "words-roc-training",
            "Training",
            "",
            tests.training.assessment if tests else None,
            rule,
            canvas,
        ),
        roc_panel(
            "words-roc",
            held_out_name(scene),
            "",
            tests.held_out.assessment if tests else None,
            rule,
            canvas,
        ),
    ]
    return Chart(panels, roc_keys(scene, rule, canvas), columns=2, linked=True)
