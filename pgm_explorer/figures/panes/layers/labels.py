"""Labels inside a pane, placed where they cover the least."""

from itertools import compress

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.geometry.crowding import Occupancy
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.panes.layers.points import drawn_positions, marker_scale, point_size
from pgm_explorer.figures.plotting.text import elided, folded, plated
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES

MEAN_SIZE = 14
# The directions from a mean in which to try its name, best first.
_SIDES = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]])
# The places to try for a message, as shares of the plot's width and height, best first.
_EDGE_PLACES = np.array([[0.5, 0], [0.5, 1], [0, 0], [1, 0], [0, 1], [1, 1], [0, 0.5], [1, 0.5]])


def mean_size(analysis: Analysis, canvas: Canvas) -> float:
    size = 0.72 * MEAN_SIZE if len(analysis.present) >= MANY_CLASSES else MEAN_SIZE
    return size * marker_scale(analysis, canvas)


def class_names(
    analysis: Analysis, means: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Write each class's name beside its mean, but only where it covers no point or other mean."""
    em, gap = canvas.small_text, 0.8 * mean_size(analysis, canvas)
    pixels, size = viewport.to_pixels(means), np.array([viewport.width, viewport.height])
    names = [elided(analysis.scene.classes[k].name, 1, 8) for k in analysis.present.tolist()]
    half_widths = np.array([text_width(name, em) / 2 + 2 for name in names])
    half_height = 0.55 * em
    halves = np.column_stack([half_widths, np.full(len(names), half_height)])[:, None]
    places = pixels[:, None] + _SIDES * (halves + gap)  # (K, sides, 2)
    inside = ((places >= halves) & (places <= size - halves)).all(axis=2)
    radius = point_size(analysis, canvas) / 2
    usable = inside & (_occupancy(analysis, viewport).counts(places, halves + radius) == 0)
    if not usable.any():
        return []
    distances = np.abs(places[:, :, None] - pixels) - halves[:, None]  # (K, sides, K, 2)
    # A name that is about as close to another mean could be taken for that class's.
    usable &= (distances < 1.8 * gap).all(axis=3).sum(axis=2) == 1

    # For so few numbers, lists are faster than arrays.
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, half_width, candidates, is_usable in zip(
        names, half_widths.tolist(), places.tolist(), usable.tolist(), strict=True
    ):
        for x, y in compress(candidates, is_usable):
            if not any(
                abs(y - other_y) < 2 * half_height and abs(x - other_x) < half_width + other_half
                for other_x, other_y, other_half in taken
            ):
                taken.append((x, y, half_width))
                labels.append((name, np.array([x, y])))
                break
    return plated(labels, viewport, canvas, em, "names")


def sole_winner(analysis: Analysis, fit: Fit) -> str:
    """Name the class that is chosen everywhere in a view that has no boundary."""
    x, y = analysis.scene.view.bounds.centre
    centre = np.array([x, 0 if analysis.scene.plane.kind == "line" else y])
    (winner,) = fit.predict(centre[None], analysis.rule.nudged)
    return elided(analysis.scene.classes[winner].name, 1, 8)


def no_boundary(analysis: Analysis, fit: Fit, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Say which class wins the whole view, at the place along the edge that has fewest points."""
    em, room = canvas.text, 0.92 * viewport.width
    lines = [
        *folded("No boundary in view:", em, room, 2),
        *folded(f"{sole_winner(analysis, fit)} wins everywhere", em, room, 2),
    ]
    width = max(text_width(line, em) for line in lines)
    half = np.array([width / 2 + 0.4 * em, (0.625 * len(lines) + 0.3) * em])
    middles = half + _EDGE_PLACES * ((viewport.width, viewport.height) - 2 * half)
    middle = middles[_occupancy(analysis, viewport).counts(middles, half).argmin()]
    places = middle + np.outer(np.arange(len(lines)) - (len(lines) - 1) / 2, (0, 1.25 * em))
    return plated(list(zip(lines, places, strict=True)), viewport, canvas, em, "boundary")


def _occupancy(analysis: Analysis, viewport: Viewport) -> Occupancy:
    return analysis.cached(
        "occupancy",
        (analysis.cloud, analysis.present.tobytes(), viewport),
        lambda: Occupancy(drawn_positions(analysis), viewport),
    )
