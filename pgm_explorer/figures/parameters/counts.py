"""The table of parameter counts: for each model a formula, its parts and its covariances."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pgm_explorer.base.formatting import counted, number
from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.parameters import patterns
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.model import Count, ParameterCounts
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import new_class
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.settings import (
    MOST_COUNTED_CLASSES,
    MOST_COUNTED_FEATURES,
)

_HEADINGS = ("means", "covariances", "total")
_MAX_MATRICES = 8
_BAND_HEIGHT = 1.6  # of the headings and of the footnote, in text sizes
_GAP = 1.5  # between columns, in text sizes


def sizes(analysis: Analysis) -> tuple[int, int]:
    """Return K and d: the values that the user typed, or else those of the panes."""
    scene = analysis.scene
    n_classes = scene.equations.n_classes or len(analysis.present) or len(scene.classes)
    features = scene.study.expansion.names if scene.study.expansion else scene.plane.feature_names
    d = scene.equations.n_features or len(features)
    return min(max(n_classes, 1), MOST_COUNTED_CLASSES), min(max(d, 1), MOST_COUNTED_FEATURES)


class _CountCell(NamedTuple):
    formula: str = ""
    number: str = ""


def parameter_counts(analysis: Analysis, canvas: Canvas) -> Chart:
    n_classes, d = sizes(analysis)
    title = f"Parameters for K = {n_classes:,} and d = {d:,}"
    draw, tables = partial(_table, analysis, canvas), partial(_as_text, analysis)
    return Chart([Panel("parameters", draw, tables=tables)], title=title)


def _count_cell(count: Count) -> _CountCell:
    """Format a count, which for a blend of models may be a range."""
    most = count.most or 0
    ends = dict.fromkeys([count.number, most or count.number])
    text = " to ".join(f"{end:,}" if most < 10**7 else number(end) for end in ends)
    return _CountCell(count.formula if count.number else "", text)


def _counts(analysis: Analysis) -> tuple[bool, dict[str, ParameterCounts]]:
    """Return whether categories are counted by their levels, and each model's counts."""
    scene, (n_classes, d) = analysis.scene, sizes(analysis)
    # Plotted categories are counted by their real levels, unless the user has typed a K or a d.
    by_levels = (
        scene.plane.has_categories
        and not (scene.equations.n_features or scene.equations.n_classes)
        and len(analysis.present) > 0
    )
    return by_levels, {
        key: MODELS[key].counts_on(analysis.training, scene.options)
        if by_levels
        else MODELS[key].counts(n_classes, d, scene.options)
        for key in scene.models
    }


def _rows(counts: dict[str, ParameterCounts]) -> dict[str, list[_CountCell]]:
    return {
        key: [_CountCell(), _CountCell(), _CountCell("", "none")]
        if MODELS[key].memorises
        else [_count_cell(count) for count in (parts.means, parts.covariances, parts.total)]
        for key, parts in counts.items()
    }


def _as_text(analysis: Analysis) -> list[TextTable]:
    rows = (
        [MODELS[key].name, *(_lead(cell) + cell.number for cell in row)]
        for key, row in _rows(_counts(analysis)[1]).items()
    )
    return [TextTable([["model", *_HEADINGS], *rows])]


def _table(analysis: Analysis, canvas: Canvas, viewport: Viewport) -> list[Mark]:
    scene, theme = analysis.scene, canvas.theme
    n_classes, d = sizes(analysis)
    by_levels, counts = _counts(analysis)
    rows = _rows(counts)
    pitch = min((viewport.height - 2 * _BAND_HEIGHT * canvas.text) / len(rows), 7 * canvas.text)
    stacked = pitch > 2.7 * canvas.text
    widths = _widths(rows, stacked)
    size = canvas.text
    if canvas.style.live:
        size = min(size, max(int(viewport.width / (sum(widths) + 7)), 9))
    rights = [size * (sum(widths[: i + 1]) - _GAP) for i in range(1, 4)]
    left, top = rights[-1] + 1.3 * _GAP * size, _BAND_HEIGHT * canvas.text

    marks: list[Mark] = [
        Text(x, top * 0.42, heading, theme.muted, size, align=1)
        for x, heading in zip(rights, _HEADINGS, strict=True)
    ]
    heading = elided("categories" if by_levels else "Σ of each class", size, viewport.width - left)
    marks.append(Text(left, top * 0.42, heading, theme.muted, size))
    edges = [round(top + index * pitch) for index in range(len(rows) + 1)]
    marks.append(Shapes([rectangle(0, viewport.width, y, y + 1) for y in edges], theme.faint))
    colours = _class_colours(analysis, n_classes, canvas)
    for edge, (key, row) in zip(edges, rows.items(), strict=False):
        y = edge + pitch / 2
        marks.append(Text(0, y, MODELS[key].name, theme.ink, size, bold=True))
        for x, cell, is_total in zip(rights, row, (False, False, True), strict=True):
            marks += _cell(cell, x, y, size, stacked, is_total, canvas)
        box = Box(left, edge + 0.1 * pitch, viewport.width - left, 0.82 * pitch)
        if MODELS[key].memorises:
            remark = elided("it keeps all N points instead", size, box.width)
            marks.append(Text(left, y, remark, theme.muted, size))
        elif by_levels:
            tables, width = counts[key].tables, len(analysis.training.coding.names)
            remark = (
                f"tables: {tables.formula} = {tables.number:,}"
                if tables.formula
                else f"d = {width}, with 0/1 columns"
            )
            marks.append(
                Text(left, y, elided(remark, size, viewport.width - left), theme.muted, size)
            )
        elif shares := MODELS[key].blend(scene.options):
            marks += patterns.matrices(shares, colours, n_classes, d, box, canvas)
        else:
            remark = "no Σ" if row[1].number == "0" else MODELS[key].assumption
            if (weights := counts[key].weights).formula:
                remark = f"{weights.formula} = {counted(weights.number, 'weight')}"
            marks.append(Text(left, y, elided(remark, size, box.width), theme.muted, size))
    y = edges[-1] + 0.62 * top
    priors = f"Bayes' rule also needs K − 1 = {counted(n_classes - 1, 'prior')}."
    marks.append(Text(0, y, priors, theme.muted, size))
    if not by_levels:
        marks += patterns.key(text_width(priors, size), viewport.width, y, size, canvas)
    return marks


def _widths(rows: dict[str, list[_CountCell]], stacked: bool) -> list[float]:
    """Return the widths of the four columns, in text sizes and including their gaps."""

    def width(cell: _CountCell) -> float:
        count = text_width(cell.number, 1, bold=True)
        if stacked:
            return max(text_width(cell.formula, 1), count)
        return text_width(_lead(cell), 1) + count

    names = max(text_width(MODELS[key].name, 1, bold=True) for key in rows)
    columns = [
        max(text_width(heading, 1), *(width(row[i]) for row in rows.values()))
        for i, heading in enumerate(_HEADINGS)
    ]
    return [width + _GAP for width in (names, *columns)]


def _lead(cell: _CountCell) -> str:
    return f"{cell.formula} = " if cell.formula else ""


def _cell(
    cell: _CountCell, x: float, y: float, size: int, stacked: bool, is_total: bool, canvas: Canvas
) -> list[Mark]:
    theme = canvas.theme
    drop = 0.65 * size if stacked and cell.formula else 0
    count = Text(x, y + drop, cell.number, theme.ink, size, align=1, bold=is_total, role="count")
    if stacked:
        return [Text(x, y - drop, cell.formula, theme.muted, size, align=1), count]
    right = x - count.width - text_width(" ", size)
    return [Text(right, y, _lead(cell).rstrip(), theme.muted, size, align=1), count]


def _class_colours(analysis: Analysis, n_classes: int, canvas: Canvas) -> Sequence[str]:
    """Return the matrices' colours. Classes beyond the scene's get those of new classes."""
    scene, wanted = analysis.scene, min(n_classes, _MAX_MATRICES)
    classes = [scene.classes[k] for k in analysis.present] or list(scene.classes)
    while len(classes) < wanted:
        classes.append(new_class(classes))
    return canvas.theme.colours(classes[:wanted])
