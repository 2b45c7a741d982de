"""The chart of each model's parameter count against the number of features."""

from decimal import Decimal
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import capitalised
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes, Text
from pgm_explorer.figures.parameters.counts import sizes
from pgm_explorer.figures.plotting.frame import y_margin
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.figures.plotting.ticks import round_ticks, short
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.training import FitOptions
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_SHORTEST_AXIS = 100
_SAMPLES = 34


def parameter_growth(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    n_classes, d = sizes(analysis)
    last = max(d, _SHORTEST_AXIS)
    dimensions = sorted({d, *map(round, np.linspace(1, last, _SAMPLES).tolist())})
    # For each model, rows of d, the fewest parameters and the most.
    lines = {
        key: np.array([_row(key, n_classes, x, scene.options) for x in dimensions], float)
        for key in scene.models
        if not MODELS[key].memorises
    }
    if not lines:
        noun = capitalised(MODELS[scene.view.selected].noun)
        return notice(f"{noun} keeps all N points, so it has no parameters to count.", canvas)
    highest = max(1, *(line[-1, 2] for line in lines.values()))
    x_ticks = round_ticks(0, last, 10 if canvas.width > 50 * canvas.text else 3)[0]
    y_ticks = round_ticks(0, highest, 6 if canvas.height > 20 * canvas.text else 4)[0]
    y = Axis("parameters", _whole_ticks(y_ticks))
    # The names stand to the right of the lines, inside the plot.
    name_width = max(text_width(MODELS[key].name, canvas.text) for key in lines) + 0.7 * canvas.text
    share = min(name_width / max(canvas.width - y_margin(y, canvas) - 2 * canvas.text, 1), 0.8)
    panel = Panel(
        "parameter-growth",
        partial(_marks, lines, dimensions.index(d), canvas),
        Bounds(0, last / (1 - share), -0.04 * highest, 1.08 * highest),
        Axis("features d", _whole_ticks(x_ticks)),
        y,
    )
    title = f"Parameters against dimension, for K = {n_classes:,}"
    return Chart([panel], title=title)


def _row(key: str, n_classes: int, d: int, options: FitOptions) -> tuple[int, int, int]:
    total = MODELS[key].counts(n_classes, d, options).total
    return d, total.number, total.most or total.number


def _whole_ticks(ticks: list[tuple[float, str]]) -> tuple[tuple[float, str], ...]:
    large = ticks[-1][0] >= 1e6
    values = [value for value, _ in ticks if value % 1 == 0]
    return tuple((v, short(Decimal(v)) if large else f"{v:,.0f}") for v in values)


def _marks(
    lines: dict[str, Floats], current: int, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    theme, bottom, top = canvas.theme, viewport.bounds.bottom, viewport.bounds.top
    d = next(iter(lines.values()))[current, 0]
    marks: list[Mark] = [Curves([np.array([[d, bottom], [d, top]])], theme.accent, canvas.stroke)]
    dots = []
    for key, line in lines.items():
        fewest, most = line[:, :2], line[:, ::2]
        if (fewest == most).all():
            marks.append(Curves([most], theme.ink, 1.5 * canvas.stroke, role=key))
            dots.append(most[current])
        else:
            marks.insert(0, Shapes([np.vstack([fewest, most[::-1]])], theme.muted, 0.14, key))
    if dots:
        marks.append(Dots.alike(np.array(dots), Symbol("circle", 6 * canvas.stroke, theme.accent)))
    return marks + _names(lines, canvas, viewport)


def _names(lines: dict[str, Floats], canvas: Canvas, viewport: Viewport) -> list[Mark]:
    """Write each model's name beside the end of its line, or as near as the others allow."""
    size = canvas.text
    if canvas.style.live:  # many names must share a low plot
        size = min(size, int(viewport.height / (1.15 * len(lines) + 0.2)))
    em_x, em_y = (viewport.pixel * size).tolist()
    ends = sorted((float(line[-1, 1:].mean()), key) for key, line in lines.items())
    floor, pitch = viewport.bounds.bottom + 0.7 * em_y, 1.15 * em_y
    marks: list[Mark] = []
    for index, (count, key) in enumerate(ends):
        ceiling = viewport.bounds.top - 0.6 * em_y - (len(ends) - 1 - index) * pitch
        x, y = lines[key][-1, 0] + 0.45 * em_x, min(max(count, floor), ceiling)
        marks.append(Text(x, y, MODELS[key].name, canvas.theme.ink, size))
        floor = y + pitch
    return marks
