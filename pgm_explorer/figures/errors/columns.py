"""What the plotted two columns achieve, beside what all the columns do."""

from functools import partial

from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import rule_statement, uncounted
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, table_marks
from pgm_explorer.figures.plotting.text import centred_lines, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.fit import Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Assessments

_SIDE_BY_SIDE = 52  # the width, in text sizes, that two tables need on a slide
_COLUMNS = (
    TableColumn("", 1.3, align=0),
    TableColumn("accuracy", 1.0),
    TableColumn("log loss", 0.85),
    TableColumn("parameters", 1.2),
    TableColumn("", 0.08),  # sets the two tables apart
)


def all_columns(analysis: Analysis, canvas: Canvas) -> Chart:
    scene, columns = analysis.scene, analysis.scene.study.chosen_columns
    if lacking := uncounted(analysis):
        return notice(lacking, canvas)
    if not columns or (
        not scene.axes.projection and {*scene.dataset.usable_columns} <= {*scene.axes.columns}
    ):
        return notice(
            "The panes already show every column. Open a table with more, such as the Iris or "
            "Wine example, to see what the others add.",
            canvas,
        )
    if reason := analysis.chosen.design.why_unfit:
        return notice(f"{reason} Choose fewer columns.", canvas)
    plotted, whole = analysis.plotted.assess("folds"), analysis.chosen.assess("folds")
    derived = scene.axes.projection is not None
    caveat = ["axes found anew in each fold"] * bool(scene.axes.kind)
    panels = [
        Panel(
            "columns-plotted",
            partial(_table, analysis, plotted, analysis.training, canvas.theme.muted, canvas),
            title="The 2 plotted axes"
            if derived
            else "The plotted column"
            if scene.axes.one_feature
            else "The 2 plotted columns",
            subtitle="as in the panes" if canvas.style.live else listed(scene.plane.feature_names),
            captions=((*_caption(analysis, plotted), *caveat),),
        ),
        Panel(
            "columns-all",
            partial(_table, analysis, whole, analysis.chosen.training, canvas.theme.accent, canvas),
            title=(
                "" if scene.study.columns and columns != scene.dataset.usable_columns else "All "
            )
            + counted(len(columns), "column"),
            subtitle=listed([scene.dataset.variables[j].name for j in columns], 4),
            captions=(_caption(analysis, whole),),
        ),
    ]
    if canvas.style.live:
        return Chart(panels, columns=2)
    stacked = len(scene.models) <= 3 or canvas.width < _SIDE_BY_SIDE * canvas.text
    return Chart(panels, footer=rule_statement(scene, analysis.rule), columns=1 if stacked else 2)


def _caption(analysis: Analysis, outcome: Assessments | None) -> tuple[str, ...]:
    method = f"{analysis.scene.split.folds}-fold cross-validation"
    if not outcome:
        return (method,)
    count = int(next(iter(outcome.values())).confusion.sum())
    repaired = any(result.repaired for result in outcome.values())
    return (f"{method} on {counted(count, 'point')}", *["* singular Σ, repaired"] * repaired)


def _table(
    analysis: Analysis,
    outcome: Assessments | None,
    training: Training | None,
    colour: str,
    canvas: Canvas,
    sheet: Viewport,
) -> list[Mark]:
    if not (outcome and training):
        too_few = "Fewer than two points have a value in each of these columns."
        return centred_lines(too_few if outcome == {} else "pending…", sheet, canvas)
    rows = []
    for key, result in outcome.items():
        count = MODELS[key].parameters(training, analysis.scene.options)
        share = accuracy(result.confusion_at(analysis.rule))
        rows.append(
            [
                TableCell(MODELS[key].name + "*" * result.repaired),
                TableCell(percent(share), share, colour, bold=True),
                TableCell(number(result.log_loss)),
                TableCell("in between" if count is None else f"{count:,}"),
                TableCell(),
            ]
        )
    return table_marks(_COLUMNS, rows, sheet, canvas)
