"""The classes' means and ellipses."""

from collections import defaultdict
from functools import lru_cache

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.panes.labels import MEAN_SIZE
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.figures.theme import DASHED, Dashes
from pgm_explorer.models.fit import Gaussians
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.classes import MANY_CLASSES, ClassInfo


def ellipse_marks(
    analysis: Analysis, gaussians: Gaussians, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    scene, present = analysis.scene, analysis.present
    means, factors = gaussians.means[present], gaussians.shapes.factors[present]
    if not factors.size:
        return []
    masses = scene.layers.drawable_masses
    by_mass = [ellipse_paths(means, factors, mass, viewport) for mass in masses]
    colours, repaired = canvas.theme.strong(scene.classes), gaussians.repaired.tolist()
    width, dashes = (
        (1.0 if len(present) >= MANY_CLASSES else 1.5) * canvas.stroke,
        canvas.theme.dashes,
    )
    # Many classes share colours, and each mark has its cost.
    by_look: dict[tuple[str, Dashes], list[Floats]] = defaultdict(list)
    for k, *paths in zip(present.tolist(), *by_mass, strict=True):
        by_look[colours[k], DASHED if repaired[k] else dashes(k)] += paths
    return [
        Curves(paths, colour, width, pattern, role="ellipse")
        for (colour, pattern), paths in by_look.items()
    ]


def mean_marks(analysis: Analysis, means: Floats, canvas: Canvas) -> Mark:
    symbols = _mean_symbols(analysis.scene.classes, canvas)
    return Dots(means[analysis.present], analysis.present, symbols, "means")


@lru_cache(maxsize=8)
def _mean_symbols(classes: tuple[ClassInfo, ...], canvas: Canvas) -> tuple[Symbol, ...]:
    size, ink = MEAN_SIZE * canvas.stroke, canvas.theme.ink
    return tuple(
        Symbol(symbol.shape, size, canvas.theme.mean_fill(symbol.fill), ink, size / 7)
        for symbol in class_symbols(classes, size, canvas)
    )
