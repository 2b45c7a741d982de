"""Confusion matrices, on the training documents and on documents held out."""

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import confusion_panel
from pgm_explorer.figures.words.drawing import with_model
from pgm_explorer.models.evaluation.metrics import error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.errors import confusions, fold_count
from pgm_explorer.scene.words.model import WordModel


@with_model
def word_confusions(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, found = analysis.scene, confusions(analysis, model)

    def panel(key: str, title: str, matrix: Integers | None, remark: str) -> Panel:
        subtitle = ""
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

    panels = [
        panel(
            "words-training",
            "Training",
            found.training if found else None,
            "The model has seen these documents.",
        ),
        panel(
            "words-validation",
            f"{fold_count(scene)}-fold validation",
            found.validation if found else None,
            "Even the vocabulary is from the other folds.",
        ),
    ]
    return Chart(panels, columns=2)
