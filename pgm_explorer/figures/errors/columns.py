"""The accuracy on the plotted columns, beside the accuracy on all the columns."""

from dataclasses import replace
from functools import partial

from pgm_explorer.base.formatting import counted, listed, number, percent
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.errors.confusion import rule_statement, why_no_counts
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, as_text, table_marks
from pgm_explorer.figures.plotting.text import centred_lines, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.training import Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Assessments
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.state import Scene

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
    if reason := why_no_counts(analysis):
        return notice(reason, canvas)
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
    on_plotted, on_chosen = _on_axes_alone(analysis), analysis.chosen.assess("folds")
    training = replace(analysis.training, expansion=None)
    as_in_panes = canvas.style.live and not scene.study.expansion
    caveat = ["axes recomputed in each fold"] if scene.axes.kind else []
    chosen_title = counted(len(columns), "column")
    if not scene.study.columns or columns == scene.dataset.usable_columns:
        chosen_title = f"All {chosen_title}"
    panels = [
        Panel(
            "columns-plotted",
            partial(_table, analysis, on_plotted, training, canvas.theme.muted, canvas),
            tables=partial(_as_text, analysis, on_plotted, training),
            title=_plotted_title(scene),
            subtitle="as in the panes" if as_in_panes else listed(scene.plane.feature_names),
            captions=((*_caption(analysis, on_plotted), *caveat),),
        ),
        Panel(
            "columns-all",
            partial(
                _table, analysis, on_chosen, analysis.chosen.training, canvas.theme.accent, canvas
            ),
            tables=partial(_as_text, analysis, on_chosen, analysis.chosen.training),
            title=chosen_title,
            subtitle=listed([scene.dataset.variables[j].name for j in columns], 4),
            captions=(_caption(analysis, on_chosen),),
        ),
    ]
    if canvas.style.live:
        return Chart(panels, columns=2)
    stacked = len(scene.models) <= 3 or canvas.width < _SIDE_BY_SIDE * canvas.text
    return Chart(panels, footer=rule_statement(scene, analysis.rule), columns=1 if stacked else 2)


def _on_axes_alone(analysis: Analysis) -> Assessments | None:
    """Cross-validate the plotted columns, without any features that the panes compute from them."""
    scene = analysis.scene
    if not scene.study.expansion:
        return analysis.plotted.assess("folds")
    plain = scene.with_study(assess_chosen=False)
    return analysis.deferred(
        "axes alone",
        (analysis.plotted.design, scene.models, scene.options, scene.split),
        lambda worker: Analysis(plain, progress=worker.progress).plotted.assess("folds"),
        slow=True,
    )


def _plotted_title(scene: Scene) -> str:
    if scene.axes.projection:
        return "The 2 plotted axes"
    return "The plotted column" if scene.plane.kind == "line" else "The 2 plotted columns"


def _caption(analysis: Analysis, assessments: Assessments | None) -> tuple[str, ...]:
    method = f"{analysis.scene.split.folds}-fold cross-validation"
    if not assessments:
        return (method,)
    count = int(next(iter(assessments.values())).confusion.sum())
    phrases = [f"{method} on {counted(count, 'point')}"]
    if any(result.repaired for result in assessments.values()):
        phrases.append("* singular Σ, repaired")
    return tuple(phrases)


def _table(
    analysis: Analysis,
    assessments: Assessments | None,
    training: Training | None,
    colour: str,
    canvas: Canvas,
    sheet: Viewport,
) -> list[Mark]:
    if not (assessments and training):
        too_few = "Fewer than two points have a value in each of these columns."
        return centred_lines(too_few if assessments == {} else "pending…", sheet, canvas)
    return table_marks(_COLUMNS, _rows(analysis, assessments, training, colour), sheet, canvas)


def _as_text(
    analysis: Analysis, assessments: Assessments | None, training: Training | None
) -> list[TextTable]:
    if not (assessments and training):
        return []
    return as_text(_COLUMNS[:-1], [row[:-1] for row in _rows(analysis, assessments, training, "")])


def _rows(
    analysis: Analysis, assessments: Assessments, training: Training, colour: str
) -> list[list[TableCell]]:
    rows = []
    for key, result in assessments.items():
        count = MODELS[key].parameters(training, analysis.scene.options)
        uncounted = "none" if MODELS[key].memorises else "in between"
        share = accuracy(result.confusion_at(analysis.rule))
        rows.append(
            [
                TableCell(MODELS[key].name + ("*" if result.repaired else "")),
                TableCell(percent(share), share, colour, bold=True),
                TableCell(number(result.log_loss)),
                TableCell(uncounted if count is None else f"{count:,}"),
                TableCell(),
            ]
        )
    return rows
