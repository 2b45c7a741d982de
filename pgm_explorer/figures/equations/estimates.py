"""The selected model's estimates as a table, for any number of features."""

from collections.abc import Sequence
from functools import partial

from pgm_explorer.base.formatting import capitalised, counted, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.estimates import EstimateColumn, Estimates, estimates_of
from pgm_explorer.scene.readouts.statements import rows_statement

# Lengths in text sizes.
_ROW, _GAP, _NUMBER, _LONGEST_NAME, _WIDEST = 1.35, 0.9, 4.8, 12, 11
_TOP_LINES = 3  # the priors, and two lines of headings


def selected_estimates(analysis: Analysis) -> Estimates | str:
    """Return the estimates behind the Errors tab, or a sentence that says why there are none."""
    results, model = analysis.assessed, MODELS[analysis.scene.view.selected]
    if model.memorises:
        return f"{capitalised(model.noun)} estimates nothing: it keeps the training points."
    if (training := results.training) and not results.present:
        return results.design.why_unfit or "No row has a class and a value in each of the columns."
    if not (training and (fit := results.fit(model.key))):
        return analysis.why_no_fit(model.key)
    return estimates_of(fit, training, results.rule.sides)


def estimates_chart(analysis: Analysis, canvas: Canvas, first_row: int = 0) -> Chart:
    if isinstance(estimates := selected_estimates(analysis), str):
        return notice(estimates, canvas)
    scene = analysis.scene
    panel = Panel(
        "equations-numbers",
        partial(_sheet, analysis, estimates, first_row, canvas),
        tables=estimates.tables,
    )
    title = f"{MODELS[scene.view.selected].name}: estimates"
    return Chart([panel], title=title, footer=rows_statement(scene.study))


def rows_in_view(height: float, canvas: Canvas) -> int:
    return max(int(height / (_ROW * canvas.text)) - _TOP_LINES, 1)


def _sheet(
    analysis: Analysis, estimates: Estimates, first_row: int, canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    em, theme, pitch = canvas.text, canvas.theme, _ROW * canvas.text
    longest = max(text_width(name, 1) for name in ("constant", *estimates.features))
    left = em * min(longest, _LONGEST_NAME)
    columns = _columns_that_fit(analysis, estimates.columns, (sheet.width - left) / em)
    rows, room = estimates.rows(columns), rows_in_view(sheet.height, canvas)
    omitted = []
    if len(columns) < len(estimates.columns):
        omitted.append(f"{len({c.label for c in columns} - {None})} of the classes shown")
    if len(rows) > room and not canvas.style.live:  # the window has a scroll bar instead
        omitted.append(f"the first {room} of {counted(len(rows), 'row')}")
    remark = Text(sheet.width, pitch / 2, "; ".join(omitted), theme.muted, em, 1)
    priors = elided(_shares(estimates, columns), em, sheet.width - remark.width - em)
    marks: list[Mark] = [Text(0, pitch / 2, priors, theme.ink, em, role="cell"), remark]
    if not columns:
        advice = "Every feature is a category, so the other estimates are on the page Count tables."
        return [*marks, Text(0, 2 * pitch, elided(advice, em, sheet.width), theme.muted, em)]

    width = min((sheet.width - left) / len(columns), _WIDEST * em)
    rights = [left + width * place for place in range(1, len(columns) + 1)]
    colours = theme.strong(analysis.scene.classes)
    marks.append(Shapes([rectangle(0, rights[-1], 3 * pitch - 1, 3 * pitch)], theme.faint))
    for column, x in zip(columns, rights, strict=True):
        marks.append(Text(x, 1.5 * pitch, column.quantity, theme.ink, em, 1))
        colour = theme.muted if column.label is None else colours[column.label]
        marks.append(Text(x, 2.5 * pitch, elided(column.owner, em, width - em / 2), colour, em, 1))
    for index, (name, *values) in enumerate(rows[first_row : first_row + room]):
        y = (index + _TOP_LINES + 0.55) * pitch
        marks.append(Text(0, y, elided(str(name), em, left + 1), theme.ink, em, role="cell"))
        marks += [
            Text(x, y, _fitted(value, width / em - 0.5), theme.ink, em, 1, role="cell")
            for x, value in zip(rights, values, strict=True)
            if not isinstance(value, str)
        ]
    return marks


def _fitted(value: float, room: float) -> str:
    """Write a number to four digits, or to fewer if its power of ten needs the room."""
    texts = [number(value, digits) for digits in (4, 3, 2)]
    return next((text for text in texts if text_width(text, 1) <= room), texts[-1])


def _shares(estimates: Estimates, shown: Sequence[EstimateColumn]) -> str:
    headings, *rows = estimates.shares.rows
    if len(shown) < len(estimates.columns):
        rows = [row for row in rows if any(column.owner == row[0] for column in shown)]
    terms = (
        f"P({name}) = {' × '.join(number(float(share), 4) for share in shares)}"
        for name, *shares in rows
    )
    return f"{'Priors × weights' if len(headings) > 2 else 'Priors'}:  {',  '.join(terms)}"


def _columns_that_fit(
    analysis: Analysis, columns: Sequence[EstimateColumn], room: float
) -> list[EstimateColumn]:
    """Leave out whole classes until the rest fit. The pair that is being compared goes last."""
    labels = dict.fromkeys([*analysis.pair, *(column.label for column in columns)])
    order = [label for label in labels if label is not None]
    for count in range(len(order), 0, -1):
        shown = [c for c in columns if c.label is None or c.label in order[:count]]
        if count == 1 or len(shown) * (_NUMBER + _GAP) <= room:
            return shown
    return [*columns]
