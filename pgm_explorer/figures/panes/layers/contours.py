"""Labelled contours of one class's posterior."""

import math
from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Curves, Mark
from pgm_explorer.figures.panes.layers.shading import log_odds_grid, shaded_class
from pgm_explorer.figures.plotting.text import plated
from pgm_explorer.scene.analysis import Analysis

# Where there is no room to label every level, the earlier ones get their labels first.
LEVELS = (0.9, 0.1, 0.5, 0.99, 0.01)
_CELL_SIZE = 6  # in pixels. The log-odds are so smooth that a coarse grid places a contour well.
_MAX_CELLS = 72
# The places to try for a label, as shares of its contour's length.
_LABEL_PLACES = np.array([0.2, 0.8, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.5])


def contour_lines(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> Mark:
    paths = [path for level in contour_paths(analysis, key, viewport).values() for path in level]
    return contour_curves(analysis, paths, canvas)


def contour_curves(analysis: Analysis, paths: Sequence[Floats], canvas: Canvas) -> Curves:
    k, theme = shaded_class(analysis), canvas.theme
    colour = theme.strong(analysis.scene.classes)[k]
    return Curves(paths, colour, canvas.stroke, theme.dashes(k), role="contour")


def contour_labels(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    size = canvas.small_text
    labels = _labels(contour_paths(analysis, key, viewport), viewport, size)
    return plated(labels, viewport, canvas, size, "contour label")


def contour_paths(analysis: Analysis, key: str, viewport: Viewport) -> dict[float, list[Floats]]:
    inputs = (analysis.basis, shaded_class(analysis), viewport)
    return analysis.cached(("contours", key), inputs, lambda: _trace(analysis, key, viewport))


def _trace(analysis: Analysis, key: str, viewport: Viewport) -> dict[float, list[Floats]]:
    from contourpy import contour_generator

    bounds, sides = viewport.bounds, (viewport.width, viewport.height)
    u, v = (np.linspace(-1, 1, min(int(side / _CELL_SIZE), _MAX_CELLS) + 2) for side in sides)
    generator = contour_generator(u, v, log_odds_grid(analysis, key, bounds, u, v))
    return {
        level: [
            np.asarray(line) * bounds.radius + bounds.centre
            for line in generator.lines(math.log(level / (1 - level)))
        ]
        for level in LEVELS
    }


def _labels(
    by_level: dict[float, list[Floats]], viewport: Viewport, size: int
) -> list[tuple[str, Floats]]:
    """Place a label on each level's longest contour, clear of the other labels."""
    labels: list[tuple[str, Floats]] = []
    for level, paths in by_level.items():
        if not paths:
            continue
        longest = max(paths, key=len)
        places = viewport.to_pixels(longest[(_LABEL_PLACES * len(longest)).astype(int)])
        for _, taken in labels:
            places = places[(np.abs(places - taken) > (2.8 * size, 1.5 * size)).any(axis=1)]
        if len(places):
            labels.append((f"{level:g}", places[0]))
    return labels
