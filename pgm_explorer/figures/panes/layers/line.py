"""The straight boundary between two classes: its numbers, and the vector w."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Mark, Text, arrow
from pgm_explorer.figures.plotting.ticks import short
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis

# With data this many standard deviations from the origin, three digits of w0 cannot place the line.
_FAR = 200
ARROW_LENGTH, ARROW_WIDTH, W_SIZE = 52, 2.2, 1.15  # the last is in text sizes


@dataclass(frozen=True, eq=False)
class Line:
    """The log-odds of the positive class against the other are w·(x - origin) + constant."""

    w: Floats
    constant: float
    origin: tuple[Decimal, Decimal]  # zero unless the data lie far from it


def display_origin(analysis: Analysis) -> tuple[Decimal, Decimal]:
    """Return a round point near the data, with zero on each axis where zero is near enough."""
    means, scales = analysis.training.statistics.total.means[0], analysis.training.scales

    def along(mean: float, scale: float) -> Decimal:
        if not 0 < _FAR * scale < abs(mean):
            return Decimal(0)
        unit = Decimal(1).scaleb(math.ceil(math.log10(scale)) + 1)
        return round(Decimal(mean) / unit) * unit

    return along(means[0], scales[0]), along(means[1], scales[1])


def feature_units(analysis: Analysis) -> Floats:
    """Return each feature's scale, against which a number counts as small."""
    return np.where(analysis.training.scales > 0, analysis.training.scales, 1.0)


def two_class_line(analysis: Analysis, fit: Fit) -> Line | None:
    """Return the boundary, or None unless it is linear and exactly two classes have points."""
    if len(analysis.present) != 2 or fit.weights is None:
        return None
    origin, units = display_origin(analysis), feature_units(analysis)
    coefficients = fit.field(Patch(np.array(origin, float), np.diag(units))).coefficients
    assert coefficients is not None  # linear weights always give them
    first, second = coefficients[analysis.sides]
    terms = cleaned(first - second)
    n_features = len(analysis.scene.plane.feature_names)
    return Line((terms[3:5] / units)[:n_features], float(terms[5]), origin)


def line_phrases(line: Line, level: float) -> tuple[str, ...]:
    """Write the line's equation. `level` is the log-odds on it: 0 without a threshold."""
    weights, right = [number(weight) for weight in line.w], number(level) if level else "0"
    return equation_phrases(weights, number(line.constant), right, line.origin)


def equation_phrases(
    weights: Sequence[str], constant: str, level: str, origin: tuple[Decimal, Decimal]
) -> tuple[str, ...]:
    w = f"w = ({', '.join(weights)})"
    if not any(origin):
        return f"w·x + w₀ = {level}", w, f"w₀ = {constant}"
    c = ", ".join(map(short, origin[: len(weights)]))
    return f"w·(x − c) + b = {level}", w, f"b = {constant}", f"c = ({c})"


def normal_marks(
    line: Line, boundary: Sequence[Floats], viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw an arrow along w, from the visible boundary toward the positive class."""
    if not boundary or not line.w.any():
        return []
    vertices = np.concatenate(boundary)
    # The points crowd about the middle of the line, so the arrow stands nearer its upper end.
    height = viewport.to_pixels(vertices) @ (0.37, -1)
    upper, lower = vertices[height.argmax()], vertices[height.argmin()]
    step = line.w / np.abs(line.w).max() / viewport.pixel
    step *= viewport.pixel / np.hypot(*step)
    length = min(ARROW_LENGTH * canvas.stroke, viewport.height / 4)
    to_label, pad = step * (length + 0.8 * canvas.text), 0.6 * canvas.text
    for share in (0.78, 0.7, 0.6, 0.5):  # until the label is inside the plot
        start = share * upper + (1 - share) * lower
        x, y = (start + to_label).tolist()
        column, row = viewport.pixel_of(x, y)
        if pad < column < viewport.width - pad and pad < row < viewport.height - pad:
            break
    ink, size = canvas.theme.ink, round(canvas.text * W_SIZE)
    return [
        *arrow(start, start + step * length, viewport, ink, ARROW_WIDTH * canvas.stroke, role="w"),
        Text(x, y, "w", ink, size, align=0.5, bold=True, role="w"),
    ]
