"""The count tables of naive Bayes, one for each categorical column."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.typesetting.latex import align_block, escaped
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.factors import naive_bayes_on_chosen
from pgm_explorer.scene.readouts.text_table import TextTable, cell_text
from pgm_explorer.scene.view import Bounds

_RULE = "P(level | {}) = (count + λ) / (the class's total + λ × levels)"
_ROW, _GAP = 1.35, 1.8  # in text sizes
_NO_CATEGORY = "Count tables need a column of categories, but all the chosen columns hold numbers."


class _Table(NamedTuple):
    name: str
    levels: list[str]
    fractions: list[list[str]]  # for each class


def table_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if isinstance(result := _tables(analysis), str):
        return notice(result, canvas)
    draw, tables = partial(_sheet, analysis, *result, canvas), partial(_as_text, analysis, *result)
    return Chart(
        [Panel("equations-tables", draw, tables=tables)], title="Naive Bayes: count tables"
    )


def _as_text(analysis: Analysis, classes: list[int], tables: list[_Table]) -> list[TextTable]:
    names = [analysis.scene.classes[k].name for k in classes]
    return [
        TextTable(
            [
                [table.name, *table.levels],
                *([name, *row] for name, row in zip(names, table.fractions, strict=True)),
            ]
        )
        for table in tables
    ]


def tables_latex(chart: Chart) -> str:
    """Write the tables of a page as arrays."""
    if chart.lacks:
        raise InputError(chart.lacks)
    names: dict[str, str] = {}  # symbols that stand for names that pdfLaTeX cannot set

    def text(cell: str | float) -> str:
        name = cell_text(cell)
        if re.fullmatch(r"-?[\d./]*", name, re.ASCII):
            return name
        if (latex := escaped(name)) is None:
            names[latex := f"n_{{{len(names) + 1}}}"] = name
            return latex
        return rf"\text{{{latex}}}"

    lines = []
    for table in chart.tables():
        body = r" \\ ".join(" & ".join(map(text, row)) for row in table.rows)
        columns = "c" * (len(table.rows[0]) - 1)
        lines.append(rf"& \begin{{array}}{{l|{columns}}} {body} \end{{array}}")
    return align_block(chart.title, names, lines)


def _tables(analysis: Analysis) -> tuple[list[int], list[_Table]] | str:
    """Return the classes and the tables, plotted columns first, or the reason for none."""
    if isinstance(result := naive_bayes_on_chosen(analysis), str):
        return result
    training, fit = result
    classes = np.flatnonzero(training.statistics.counts).tolist()
    tables = [
        _Table(
            training.feature_names[table.feature],
            [training.levels[table.feature][code] for code in table.codes],
            [[table.fraction(k, place) for place in range(len(table.codes))] for k in classes],
        )
        for table in fit.tables
    ]
    tables.sort(key=lambda table: table.name not in analysis.scene.plane.names)
    return (classes, tables) if tables else _NO_CATEGORY


def _sheet(
    analysis: Analysis, classes: list[int], tables: list[_Table], canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    em, theme, pitch = canvas.text, canvas.theme, _ROW * canvas.text
    classes = classes[: max(int(sheet.height / pitch) - 3, 1)]
    height = (len(classes) + 1.5) * pitch
    marks: list[Mark] = []
    x, y, n_left = 0.0, 1.3 * pitch, len(tables)
    for table in tables:
        table_marks, width = _table_marks(analysis, classes, table, sheet.width, canvas)
        if x and x + width > sheet.width:
            x, y = 0.0, y + height
        if y + height - 0.5 * pitch > sheet.height:
            break
        moved = Viewport(
            Bounds(-x, sheet.width - x, sheet.height - y, -y), sheet.width, sheet.height
        )
        marks += [mark.placed(moved) for mark in table_marks]
        x, n_left = x + width + _GAP * em, n_left - 1
    omitted = f"and {counted(n_left, 'more column')}" if n_left else ""
    remark = Text(sheet.width, pitch / 2, omitted, theme.muted, em, 1)
    formula = _RULE.format(elided(analysis.scene.dataset.class_column, 1, 8))
    rule = elided(
        f"{formula}, with λ = {analysis.scene.options.smoothing:g}",
        em,
        sheet.width - remark.width - em,
    )
    return [Text(0, pitch / 2, rule, theme.muted, em), remark, *marks]


def _table_marks(
    analysis: Analysis, classes: list[int], table: _Table, room: float, canvas: Canvas
) -> tuple[list[Mark], float]:
    """Draw a table at the origin, cut short if it is too wide, and return its width too."""
    em, theme, pitch = canvas.text, canvas.theme, _ROW * canvas.text
    colours = theme.strong(analysis.scene.classes)
    texts = [Text(0, pitch / 2, elided(table.name, em, 11 * em, True), theme.ink, em, bold=True)]
    for row, k in enumerate(classes, 1):
        name = elided(analysis.scene.classes[k].name, em, 8 * em)
        texts.append(Text(0, (row + 0.5) * pitch, name, colours[k], em))
    x = max(text.width for text in texts)
    for column, level in enumerate(table.levels):
        cells = [
            elided(level, em, 8 * em),
            *(fractions[column] for fractions in table.fractions[: len(classes)]),
        ]
        width = max(text_width(cell, em) for cell in cells) + 0.8 * em
        if x + width > room - 1.5 * em:
            x += 1.5 * em
            texts.append(Text(x, pitch / 2, "…", theme.muted, em, 1))
            break
        x += width
        texts += [
            Text(
                x, (row + 0.5) * pitch, cell, theme.ink if row else theme.muted, em, 1, role="cell"
            )
            for row, cell in enumerate(cells)
        ]
    return [*texts, Shapes([rectangle(0, x, pitch - 0.5, pitch + 0.5)], theme.faint)], x
