"""The errors of models with given parameters, which are integrated and not counted."""

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.experiments.labels import error_text
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, table_marks
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors
from pgm_explorer.scene.pipeline.truth import true_model

_COLUMNS = (TableColumn("", 1, align=0), TableColumn("chance of an error", 2))


def true_error_table(analysis: Analysis, canvas: Canvas) -> Chart:
    truth = true_model(analysis.scene.study)
    assert truth is not None
    found = model_errors(analysis, truth)
    errors: dict[str, float | None] = {
        MODELS[key].name: found.get(key) for key in analysis.scene.panes if analysis.fit(key)
    }
    errors["Bayes error"] = bayes_error(analysis, truth)
    most = max([1e-12, *filter(None, errors.values())])
    rows = [
        [
            TableCell(name),
            TableCell(error_text(error), (error or 0) / most, canvas.theme.accent, bold=True),
        ]
        for name, error in errors.items()
    ]
    panel = Panel(
        "true-errors",
        lambda sheet: table_marks(_COLUMNS, rows, sheet, canvas),
        title="True errors",
        subtitle="on points from the given Gaussians",
    )
    return Chart([panel])
