"""Words inside a pane, put where they cover least."""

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
_SIDES = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]])


def class_names(
    analysis: Analysis, means: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Beside the means, for many classes. One that finds no room is left out."""
    em, gap = canvas.small_text, 0.55 * MEAN_SIZE * canvas.stroke
    pixels, size = viewport.to_pixels(means), np.array([viewport.width, viewport.height])
    names = [
        elided(analysis.scene.classes[k].name, em, viewport.width / 4)
        for k in analysis.present.tolist()
    ]
    halves = np.array([[text_width(name, em) / 2 + 2, 0.55 * em] for name in names])[:, None]
    places = pixels[:, None] + _SIDES * (halves + gap)  # (K, sides, 2)
    free = ((places >= halves) & (places <= size - halves)).all(axis=2)
    (x, y), wide, high = places.transpose(2, 0, 1).copy(), halves[..., 0], 0.55 * em
    free &= ~(
        (np.abs(x[..., None] - pixels[:, 0]) < wide[..., None] + 0.8 * gap)
        & (np.abs(y[..., None] - pixels[:, 1]) < high + 0.8 * gap)
    ).any(axis=2)
    # The rest is in lists, which for so few numbers are quicker.
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, half, own, usable in zip(
        names, wide[:, 0].tolist(), places.tolist(), free.tolist(), strict=True
    ):
        for x, y in compress(own, usable):
            if not any(
                abs(y - v) < 2 * high and abs(x - u) < half + other for u, v, other in taken
            ):
                taken.append((x, y, half))
                labels.append((name, np.array([x, y])))
                break
    return plated(labels, viewport, canvas, em, "names")


def no_boundary(analysis: Analysis, fit: Fit, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Which class wins the whole view, said along whichever edge has fewer points."""
    centre = viewport.bounds.centre * ((1, 0) if analysis.scene.axes.one_feature else 1)
    (winner,) = fit.predict(centre[None], analysis.rule.nudged)
    name, em = elided(analysis.scene.classes[winner].name, 1, 8), canvas.text
    room = 0.92 * viewport.width
    lines = [
        *folded("No boundary in view:", em, room, 2),
        *folded(f"{name} wins everywhere", em, room, 2),
    ]
    drops = (0.9 + 1.25 * np.arange(len(lines))) * em
    heights, depth = viewport.to_pixels(analysis.cloud.values)[:, 1], drops[-1] + 0.9 * em
    if (heights < depth).sum() > (heights > viewport.height - depth).sum():
        drops += viewport.height - depth
    places = [np.array([viewport.width / 2, y]) for y in drops]
    return plated(list(zip(lines, places, strict=True)), viewport, canvas, em, "boundary")
