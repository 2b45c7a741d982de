"""The classes' means and ellipses."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.panes.layers.labels import mean_size
from pgm_explorer.figures.symbols import Symbol, mean_symbols
from pgm_explorer.figures.theme import DASHED, Dashes
from pgm_explorer.models.fit import Components
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES, ClassInfo


def ellipse_width(analysis: Analysis, canvas: Canvas) -> float:
    return (1.0 if len(analysis.present) >= MANY_CLASSES else 1.5) * canvas.stroke


def ellipse_marks(
    analysis: Analysis, components: Components, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw each component's ellipses. A component with less weight has a thinner line."""
    scene, theme, present = analysis.scene, canvas.theme, analysis.present.tolist()
    labels, weights = components.labels.tolist(), components.weights.tolist()
    shown = [m for m, label in enumerate(labels) if label in present]
    means, factors = components.means[shown], components.factors[shown]
    if not factors.size:
        return []
    masses = scene.layers.drawable_masses
    by_mass = [ellipse_paths(means, factors, mass, viewport) for mass in masses]
    colours, repaired = theme.strong(scene.classes), components.repaired.tolist()
    full_width = ellipse_width(analysis, canvas)
    # Ellipses that look alike share one mark, because many marks are slow to draw.
    by_look: dict[tuple[str, float, Dashes], list[Floats]] = defaultdict(list)
    for m, *paths in zip(shown, *by_mass, strict=True):
        width = full_width * (1 + 2 * weights[m]) / 3
        dashes = DASHED if repaired[m] else theme.dashes(labels[m])
        by_look[colours[labels[m]], width, dashes] += paths
    return [Curves(paths, *look, role="ellipse") for look, paths in by_look.items()]


def mean_marks(analysis: Analysis, means: Floats, canvas: Canvas) -> Dots:
    """Draw the means, each on a halo that parts it from the points of its own colour."""
    classes, present = analysis.scene.classes, analysis.present
    symbols = _haloed_symbols(classes, mean_size(analysis, canvas), canvas)
    kinds = np.concatenate([present + len(classes), present])
    return Dots(means[kinds % len(classes)], kinds, symbols, "means")


@lru_cache(maxsize=8)
def _haloed_symbols(
    classes: tuple[ClassInfo, ...], size: float, canvas: Canvas
) -> tuple[Symbol, ...]:
    """Return the symbol of each class's mean, and then those of their halos."""
    symbols, colour = mean_symbols(classes, size, canvas), canvas.theme.background
    halos = (replace(symbol, fill=colour, edge=colour, edge_width=0.4 * size) for symbol in symbols)
    return *symbols, *halos
