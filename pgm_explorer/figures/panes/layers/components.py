"""The means and weights of a mixture's components."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.plotting.text import plated
from pgm_explorer.figures.symbols import mean_symbols
from pgm_explorer.models.fit import Components
from pgm_explorer.scene.analysis import Analysis

_MOST_LABELS = 12  # with more components, only the widths of their ellipses show their weights
_MOST_AVOIDED = 400  # points that a label keeps clear of
_ANGLES = np.pi / 2 + np.arange(16) * np.pi / 8
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def component_marks(
    analysis: Analysis, components: Components, view: Viewport, canvas: Canvas
) -> list[Mark]:
    """Mark each component's mean, and write its weight on its outermost ellipse."""
    scene = analysis.scene
    shown = np.isin(components.labels, analysis.present)
    marks: list[Mark] = []
    if scene.layers.means:
        symbols = mean_symbols(scene.classes, 11 * canvas.stroke, canvas)
        marks.append(Dots(components.means[shown], components.labels[shown], symbols, "centres"))
    if scene.layers.ellipses and scene.layers.drawable_masses and scene.plane.kind == "plane":
        shown &= components.weights < 1
        parts = components.weights[shown], components.means[shown], components.factors[shown]
        mass = max(scene.layers.drawable_masses)
        marks += weight_labels(*parts, mass, analysis.cloud.values, view, canvas)
    return marks


def weight_labels(
    weights: Floats,
    means: Floats,
    factors: Floats,
    mass: float,
    points: Floats,
    view: Viewport,
    canvas: Canvas,
) -> list[Mark]:
    """Write each weight on its ellipse, at the place that is clearest of points and labels."""
    if len(weights) > _MOST_LABELS or factors.shape[1] < 2:
        return []
    size, radius = canvas.small_text, math.sqrt(-2 * math.log1p(-mass))
    half = np.array([1.4, 0.7]) * size  # of a label
    sides = np.array([view.width, view.height])
    covered = view.to_pixels(points[:: len(points) // _MOST_AVOIDED + 1])
    labels: list[tuple[str, Floats]] = []
    for weight, mean, factor in zip(weights.tolist(), means, factors, strict=True):
        places = view.to_pixels(mean + radius * _DIRECTIONS @ factor)
        places = places[((places >= half) & (places <= sides - half)).all(axis=1)]
        for _, taken in labels:
            places = places[(np.abs(places - taken) > 2 * half).any(axis=1)]
        if len(places):
            across, up = (np.abs(places[:, [j]] - covered[:, j]) / half[j] for j in (0, 1))
            clearances = np.maximum(across, up).min(axis=1, initial=4)
            labels.append((f"{weight:.2f}", places[clearances.argmax()]))
    return plated(labels, view, canvas, size, "weight")
