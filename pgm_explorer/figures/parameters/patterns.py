"""Pictures of covariance matrices: which entries are free, which repeat another, which are 0."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.theme import Theme, mix

_PALE = 0.3
_MIN_CELL = 3.5  # in canvas units; below it the entries merge into areas


def matrices(
    blend: tuple[float, float],
    colours: Sequence[str],
    n_classes: int,
    d: int,
    box: Box,
    canvas: Canvas,
) -> list[Mark]:
    """Draw as many matrices as fit in a row.

    Pooling turns them grey, and shrinkage fades the entries off the diagonal.
    """
    theme, em = canvas.theme, canvas.text
    pooling, shrinkage = blend
    width_per_matrix = box.width / (n_classes if n_classes <= 5 else 4)
    side = min(box.height, max(width_per_matrix - 0.5 * em, 1.5 * em)) // 1
    step, remark_width = side + round(0.5 * em), text_width(f"+{n_classes:,}", em)
    shown = min(len(colours), int((box.width + 0.5 * em) / step + 1e-6))
    if shown < n_classes:
        shown = min(shown, int((box.width - remark_width) / step))
    marks: list[Mark] = []
    for k, class_colour in enumerate(colours[: max(shown, 0)]):
        corner = np.round([box.x + k * step, box.y + (box.height - side) / 2])
        colour = mix(class_colour, theme.muted, pooling)
        pale = mix(theme.background, colour, _PALE)
        solid = mix(colour, pale, pooling) if k else colour
        fills = solid, mix(solid, _zero(theme), shrinkage), mix(pale, _zero(theme), shrinkage)
        repeat = "=" if pooling == 1 and k else ""
        signs = (repeat, "0", "0") if shrinkage == 1 else (repeat, repeat, "=")
        parts = list(zip(_entries(d, side), fills, signs, strict=True))
        for polygons, fill, sign in reversed(parts):
            marks.append(Shapes([points + corner for points in polygons], fill, role="entries"))
            if sign and side / d >= 1.1 * em:
                middles = [(points[:4].mean(axis=0) + corner).tolist() for points in polygons]
                marks += [Text(x, y, sign, theme.muted, em, align=0.5) for x, y in middles]
    if 0 < shown < n_classes:
        x, y = box.x + shown * step, box.y + box.height / 2
        marks.append(Text(x, y, f"+{n_classes - shown:,}", theme.muted, em))
    return marks


def key(left: float, right: float, y: float, size: int, canvas: Canvas) -> list[Mark]:
    """Draw the key to the shades, if it fits between `left` and `right`."""
    theme, x = canvas.theme, right
    shades = {
        "fixed at 0": _zero(theme),
        "repeated": mix(theme.background, theme.muted, _PALE),
        "free": theme.muted,
    }
    marks: list[Mark] = []
    for label, fill in shades.items():
        marks.append(Text(x, y, label, theme.muted, size, align=1))
        x -= text_width(label, size) + 1.2 * size
        marks.append(Shapes([rectangle(x, x + 0.85 * size, y - 0.45 * size, y + 0.4 * size)], fill))
        x -= size
    return marks if x > left else []


def _zero(theme: Theme) -> str:
    return mix(theme.background, theme.faint, 0.35)


def _entries(d: int, side: float) -> tuple[list[Floats], list[Floats], list[Floats]]:
    """Return the polygons of the entries on, above and below the diagonal."""
    cell = side / d
    if cell < _MIN_CELL:
        reach = max(cell / 2, 0.9)
        near, far = np.array([[0, reach], [0, 0], [reach, 0]]), np.array([side, side])
        upper = np.array([[0, 0], [side, 0], [side, side]])
        return [np.concatenate([near, far - near])], [upper], [upper[:, ::-1]]
    edges = np.round(np.arange(d + 1) * (side + 1) / d)
    diagonal, above, below = [], [], []
    for row, column in product(range(d), repeat=2):
        square = rectangle(edges[column], edges[column + 1] - 1, edges[row], edges[row + 1] - 1)
        if row == column:
            diagonal.append(square)
        elif row < column:
            above.append(square)
        else:
            below.append(square)
    return diagonal, above, below
