"""The grid to which points snap."""

import numpy as np

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Curves, Mark
from pgm_explorer.scene.state import Scene

_CLOSEST = 7  # in canvas units; closer lines would only grey the plot


def grid_marks(scene: Scene, view: Viewport, canvas: Canvas) -> list[Mark]:
    lines, step = [], scene.grid
    corners = np.array([view.bounds.lows, view.bounds.highs])
    for axis in range(len(scene.plane.feature_names)):
        if step >= _CLOSEST * view.pixel[axis]:
            low, high = corners[:, axis] / step
            for place in np.arange(np.ceil(low), high) * step:
                lines.append(corners.copy())
                lines[-1][:, axis] = place
    return [Curves(lines, canvas.theme.muted, 0.6, opacity=0.3, role="grid")]
