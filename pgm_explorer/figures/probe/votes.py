"""The vote at the probe: which training points take part, and how many each class has."""

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Panel
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, rows_that_fit, table_marks
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.models.fit import Voters
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_MOST_SPOKES = 30  # more would hide the points
_MOST_DOTS = 500
_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def neighbourhood_marks(
    analysis: Analysis, voters: Voters, position: Floats, canvas: Canvas
) -> list[Mark]:
    """Draw the circle that just holds the voters, and a spoke to each, in a pane."""
    reach = np.hypot.reduce((voters.points - position) / voters.units, axis=1).max()
    radii = reach * np.where(np.isfinite(voters.units), voters.units, 0)
    outline = position + _CIRCLE * radii
    return [
        *_spokes(analysis, voters, position, voters.points, canvas),
        Curves([outline], canvas.theme.accent, 1.6 * canvas.stroke, role="neighbourhood"),
    ]


def _spokes(
    analysis: Analysis, voters: Voters, start: Floats, ends: Floats, canvas: Canvas
) -> list[Mark]:
    if len(ends) > _MOST_SPOKES:
        return []
    colours = canvas.theme.strong(analysis.scene.classes)
    return [
        Curves(
            [np.array([start, end]) for end in ends[voters.labels == k]],
            colours[k],
            1.4 * canvas.stroke,
            role="spoke",
        )
        for k in np.unique(voters.labels).tolist()
    ]


def close_up(analysis: Analysis, voters: Voters, position: Floats, canvas: Canvas) -> Panel:
    """Return a panel of the voters around the probe, at the distances that the model measures."""
    offsets = (voters.points - position) / voters.units
    offsets /= np.hypot.reduce(offsets, axis=1).max() or 1
    theme, size = canvas.theme, (10 if len(offsets) <= _MOST_SPOKES else 6) * canvas.stroke
    symbols = class_symbols(analysis.scene.classes, size, canvas)
    probe = Symbol("circle", 10 * canvas.stroke, None, theme.accent, 2.2 * canvas.stroke)
    drawn = slice(None, None, len(offsets) // _MOST_DOTS + 1)
    marks = [
        Curves([_CIRCLE], theme.accent, 1.6 * canvas.stroke, role="neighbourhood"),
        *_spokes(analysis, voters, np.zeros(2), offsets, canvas),
        Dots(offsets[drawn], voters.labels[drawn], symbols, "voters"),
        Dots.alike(np.zeros((1, 2)), probe, "probe"),
    ]
    bare = Axis(ticks=())
    title = f"The {len(offsets):,} nearest" if len(offsets) > 1 else "The nearest"
    bounds = Bounds(-1.15, 1.15, -1.15, 1.15)
    return Panel("probe-voters", lambda _: marks, bounds, bare, bare, equal=1, title=title)


def vote_table(
    analysis: Analysis, voters: Voters, posteriors: Floats, canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    classes, present = analysis.scene.classes, analysis.present
    symbols = class_symbols(classes, 0.8 * canvas.text, canvas)
    colours, k_total = canvas.theme.colours(classes), len(voters.labels)
    votes = np.bincount(voters.labels, minlength=len(classes))
    room = max(rows_that_fit(sheet, canvas) - 1, 2)
    ranked = present[np.argsort(-posteriors[present], kind="stable")]
    shown = np.sort(ranked if len(ranked) <= room else ranked[: room - 1]).tolist()
    rows = [
        [
            TableCell(classes[k].name, symbol=symbols[k]),
            TableCell(f"{votes[k]:,}", votes[k] / k_total, colours[k]),
            TableCell(number(voters.weights[k])),
            TableCell(number(posteriors[k]), posteriors[k], colours[k], bold=bool(k == ranked[0])),
        ]
        for k in shown
    ]
    totals = [("sum", present)]
    if len(rest := ranked[len(shown) :]):
        totals.insert(0, (f"{len(rest)} others", rest))
    for name, members in totals:
        texts = name, f"{votes[members].sum():,}", "", number(posteriors[members].sum())
        rows.append([TableCell(text) for text in texts])
    columns = [
        TableColumn("class", 0.85, align=0),
        TableColumn("votes", 1.35),
        TableColumn("prior ÷ frequency", 1.1, sign="×"),
        TableColumn("posterior P(Cₖ | x)", 1.35, sign="→"),
    ]
    if analysis.scene.priors is None:  # every vote counts 1
        del columns[2]
        rows = [[*row[:2], row[3]] for row in rows]
    return table_marks(columns, rows, sheet, canvas)
