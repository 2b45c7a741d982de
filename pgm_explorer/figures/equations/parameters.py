"""The parameter counts: a formula, its parts, and a picture of each model's covariances."""

from functools import partial

from pgm_explorer.base.wording import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.text import elided, shrunk
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.catalogue import MODELS, Structure
from pgm_explorer.scene.analysis import Analysis

_MOST_MATRICES = 4


def parameter_counts(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    classes = [scene.classes[k] for k in analysis.present] or list(scene.classes)
    colours, n_classes, d = canvas.theme.colours(classes), len(classes), 2
    panels = []
    for key in scene.models:
        model = MODELS[key]
        structure, count = (
            model.structure(scene.options),
            model.parameters(n_classes, d, scene.options),
        )
        assert structure is not None and count is not None
        draw = partial(_sheet, structure, colours, d, canvas)
        subtitle = f"{counted(count, 'parameter')} at K = {n_classes}, d = {d}"
        panels.append(Panel(f"parameters-{key}", draw, title=model.name, subtitle=subtitle))
    return Chart(panels, columns=len(panels))


def _sheet(
    structure: Structure, colours: tuple[str, ...], d: int, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    n_classes, em = len(colours), canvas.text
    covariances = structure.covariance_parameters(n_classes, d)
    rows = [
        ("means", "Kd", n_classes * d),
        ("covariances", structure.covariance_formula, covariances),
        ("total", f"Kd + {structure.covariance_formula}", n_classes * d + covariances),
        ("priors (extra)", "K − 1", n_classes - 1),
    ]
    width = min(viewport.width - em, 21 * em)
    size = shrunk("covariances  Kd + Kd(d+1)/2  000", em, width)
    marks: list[Mark] = []
    for index, (name, formula, count) in enumerate(rows):
        y, bold = (index + 0.5) * 1.4 * em, name == "total"
        colour = canvas.theme.muted if index == 3 else canvas.theme.ink
        marks += [
            Text(0, y, name, colour, size, bold=bold),
            Text(width * 0.4, y, formula, colour, size),
            Text(width, y, f"{count:,}", colour, size, align=1, bold=bold),
        ]
    return marks + _matrices(structure, colours, 6.1 * em, viewport, canvas)


def _matrices(
    structure: Structure, colours: tuple[str, ...], top: float, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Each class's 2 × 2 covariance. A solid cell is a parameter, and a pale one repeats it."""
    theme, em = canvas.theme, canvas.text
    cell, x = 1.25 * em, 0.0
    marks: list[Mark] = []
    for k, own in enumerate(colours[:_MOST_MATRICES]):
        colour = theme.muted if structure.shared else own
        for row, column in ((0, 0), (0, 1), (1, 0), (1, 1)):
            left, upper = x + column * cell, top + row * cell
            zero = structure.diagonal and row != column
            repeat = row > column or (structure.shared and k > 0)
            fill = mix(theme.background, theme.faint, 0.5) if zero else colour
            if repeat and not zero:
                fill = mix(theme.background, colour, 0.28)
            marks.append(Shapes([rectangle(left, left + cell - 1, upper, upper + cell - 1)], fill))
            if zero or repeat:
                middle = (left + cell / 2, upper + cell / 2)
                marks.append(Text(*middle, "0" if zero else "=", theme.muted, em, align=0.5))
        x += 2 * cell + 0.5 * em
    if structure.shared:
        lines = ["one Σ, shared", "= repeats an entry"]
    else:
        lines = ["a free Σ for each class", "0 is fixed" if structure.diagonal else "= by symmetry"]
    more = len(colours) - _MOST_MATRICES
    lines[0] = f"… {more} more; {lines[0]}" if more > 0 else lines[0]
    x, y = (0, top + 2.2 * cell) if canvas.slide else (x + 0.3 * em, top)
    for index, line in enumerate(lines):
        size = shrunk(line, em, viewport.width - x)
        text = elided(line, size, viewport.width - x)
        marks.append(Text(x, y + (index + 0.5) * cell, text, theme.muted, size))
    return marks
