"""Labels inside a pane, placed where they cover the least."""

from itertools import compress

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.text import elided, folded, plated
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis

MEAN_SIZE = 14
# The directions from a mean in which to try its name, best first.
_SIDES = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]])


def class_names(
    analysis: Analysis, means: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Write each class's name beside its mean, leaving out any name that finds no room."""
    em, gap = canvas.small_text, 0.55 * MEAN_SIZE * canvas.stroke
    pixels, size = viewport.to_pixels(means), np.array([viewport.width, viewport.height])
    names = [
        elided(analysis.scene.classes[k].name, em, viewport.width / 4)
        for k in analysis.present.tolist()
    ]
    half_widths = np.array([text_width(name, em) / 2 + 2 for name in names])
    half_height = 0.55 * em
    halves = np.column_stack([half_widths, np.full(len(names), half_height)])[:, None]
    places = pixels[:, None] + _SIDES * (halves + gap)  # (K, sides, 2)
    inside = ((places >= halves) & (places <= size - halves)).all(axis=2)
    xs, ys = places.transpose(2, 0, 1).copy()
    covers_mean = (
        (np.abs(xs[..., None] - pixels[:, 0]) < half_widths[:, None, None] + 0.8 * gap)
        & (np.abs(ys[..., None] - pixels[:, 1]) < half_height + 0.8 * gap)
    ).any(axis=2)

    # For so few numbers, lists are faster than arrays.
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, half_width, candidates, usable in zip(
        names, half_widths.tolist(), places.tolist(), (inside & ~covers_mean).tolist(), strict=True
    ):
        for x, y in compress(candidates, usable):
            if not any(
                abs(y - other_y) < 2 * half_height and abs(x - other_x) < half_width + other_half
                for other_x, other_y, other_half in taken
            ):
                taken.append((x, y, half_width))
                labels.append((name, np.array([x, y])))
                break
    return plated(labels, viewport, canvas, em, "names")


def no_boundary(analysis: Analysis, fit: Fit, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Say which class wins the whole view, at the top or the bottom, whichever is emptier."""
    x, y = viewport.bounds.centre
    centre = np.array([x, 0 if analysis.scene.plane.kind == "line" else y])
    (winner,) = fit.predict(centre[None], analysis.rule.nudged)
    name, em = elided(analysis.scene.classes[winner].name, 1, 8), canvas.text
    room = 0.92 * viewport.width
    lines = [
        *folded("No boundary in view:", em, room, 2),
        *folded(f"{name} wins everywhere", em, room, 2),
    ]
    line_ys = (0.9 + 1.25 * np.arange(len(lines))) * em
    point_ys, text_height = viewport.to_pixels(analysis.cloud.values)[:, 1], line_ys[-1] + 0.9 * em
    if (point_ys < text_height).sum() > (point_ys > viewport.height - text_height).sum():
        line_ys += viewport.height - text_height
    places = [np.array([viewport.width / 2, y]) for y in line_ys]
    return plated(list(zip(lines, places, strict=True)), viewport, canvas, em, "boundary")
