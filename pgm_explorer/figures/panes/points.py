"""The points, and what each model says of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.classes import ClassInfo
from pgm_explorer.scene.points import UNLABELLED

_SIZES = ((150, 9.0), (500, 7.5), (2000, 6.0))  # by the number of points
_SMALLEST = 4.5


def point_size(analysis: Analysis, canvas: Canvas) -> float:
    count = analysis.scene.points.count
    return canvas.stroke * next((size for most, size in _SIZES if count <= most), _SMALLEST)


def point_marks(analysis: Analysis, canvas: Canvas, lifted: int | None) -> list[Mark]:
    """The same in every pane. A `lifted` point has its own mark, so that the rest stay cached."""
    classes, size, cloud = analysis.scene.classes, point_size(analysis, canvas), analysis.cloud
    symbols = _all_symbols(classes, size, canvas)
    kinds = cloud.labels + cloud.held_out * len(classes)
    kinds[cloud.labels == UNLABELLED] = len(symbols) - 1
    if lifted is None:
        return [Dots(cloud.values, kinds, symbols, "points")]
    held = cloud.ids == lifted
    return [
        Dots(cloud.values.compress(~held, axis=0), kinds[~held], symbols, "points"),
        Dots(
            cloud.values[held],
            kinds[held],
            _all_symbols(classes, 12 * canvas.stroke, canvas),
            "lifted",
        ),
    ]


def prediction_marks(analysis: Analysis, key: str, canvas: Canvas) -> list[Mark]:
    """Rings on the misclassified, and the predicted class on points that have none."""
    scene, size = analysis.scene, point_size(analysis, canvas)
    if (labels := analysis.predicted(key)) is None:
        return []
    cloud = analysis.cloud
    unknown = cloud.labels == UNLABELLED
    marks: list[Mark] = []
    if unknown.any():
        grey = unlabelled_symbol(size, canvas).fill
        symbols = class_symbols(scene.classes, size, canvas)
        guesses = tuple(replace(s, fill=grey, edge=s.fill, edge_width=size / 5) for s in symbols)
        marks.append(Dots(cloud.values[unknown], labels[unknown], guesses, "predictions"))
    if scene.layers.rings:
        wrong = cloud.values.compress((labels != cloud.labels) & ~unknown, axis=0)
        # Hundreds of full rings would merge into a dark mass and hide the boundary.
        ring = replace(ring_symbol(size, canvas), opacity=0.6 if scene.large else 1.0)
        marks.append(Dots.alike(wrong, ring, "rings"))
    return marks


@lru_cache(maxsize=32)
def _all_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    solid = class_symbols(classes, size, canvas)
    return (*solid, *(hollow(s, canvas) for s in solid), unlabelled_symbol(size, canvas))
