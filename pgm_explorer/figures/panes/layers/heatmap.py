"""The heatmap under the points, with its contours and its keys in the legend."""

import math

import numpy as np

from pgm_explorer.base.arrays import Pixels
from pgm_explorer.base.formatting import probability
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Image, Mark
from pgm_explorer.figures.panes.layers.contours import contour_labels, contour_lines
from pgm_explorer.figures.panes.layers.raster import centres
from pgm_explorer.figures.panes.layers.shading import (
    chosen_shading,
    has_fits_to_shade,
    rejected_colour,
)
from pgm_explorer.figures.plotting.text import plated, wrapped
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis

# During a drag the heatmap is a draft of about this many scores. A sharp one follows.
_DRAFT_SCORES = 16_000
_SCORES_PER_STRIP = 200_000  # computed at once, between reports of progress
_MOST_EFFORT = 8e6  # the pixels of a sharp heatmap, times its fit's effort
MOST_DRAFT_EFFORT = 200  # a slower fit has no drafts, since they would hold up the window
_NO_DENSITY = "No density: this model fits only P(class | x)"
_COMPUTED = "No density: this model is fitted to computed features"


def heatmap(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    scene, mode = analysis.scene, analysis.scene.layers.heatmap_mode
    if not has_fits_to_shade(analysis):
        return []
    inputs = (analysis.basis, _settings(analysis), canvas.theme.tints(scene.classes), viewport)
    pixels = analysis.deferred(
        ("heatmap", key),
        (inputs, canvas),
        lambda worker: _pixels(
            worker, key, viewport, canvas, _sharpness(worker, key, viewport, canvas)
        ),
        slow=True,
    )
    if pixels is None:
        n_scores = viewport.width * viewport.height * max(len(analysis.present), 3)
        if (effort := _effort(analysis, key)) > MOST_DRAFT_EFFORT:
            return []
        n_scores *= effort**0.75
        if mode == "disagreement":
            n_scores *= len(scene.models)
        density = max(min(math.sqrt(_DRAFT_SCORES / n_scores), 0.5), 0.1 / effort**0.25)
        pixels = analysis.cached(
            ("draft heatmap", key),
            (inputs, canvas),
            lambda: _pixels(analysis, key, viewport, canvas, density),
        )
    left, right, bottom, top = viewport.bounds
    marks: list[Mark] = [Image(pixels, np.array([[left, top], [right, bottom]]), role="heatmap")]
    if mode == "posterior":
        marks.append(contour_lines(analysis, key, viewport, canvas))
    return marks


def heatmap_labels(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Return the heatmap's labels, which are drawn over the points."""
    mode = analysis.scene.layers.heatmap_mode
    if mode == "posterior":
        return contour_labels(analysis, key, viewport, canvas)
    if mode != "density" or not (fit := analysis.fit(key)) or fit.densities:
        return []
    reason = _COMPUTED if MODELS[key].generative else _NO_DENSITY
    lines = wrapped(reason.split(), canvas.text, 0.9 * viewport.width)
    places = [
        np.array([viewport.width / 2, (1 + 1.3 * i) * canvas.text]) for i in range(len(lines))
    ]
    return plated(list(zip(lines, places, strict=True)), viewport, canvas, canvas.text)


def heatmap_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    """Return the heatmap's keys, even while it is off, so that toggling it moves no plot."""
    if not len(analysis.present):
        return []
    key = chosen_shading(analysis).legend(analysis, canvas.theme)
    keys = [key] if key else []
    if analysis.rule.reject:
        grey = Symbol("square", 12 * canvas.stroke, rejected_colour(canvas.theme))
        keys.append(Key(f"no class: all below {probability(analysis.rule.reject)}", grey))
    return keys


def _effort(analysis: Analysis, key: str) -> float:
    fit = analysis.fit(key)
    return fit.effort if fit else 1


def _sharpness(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> float:
    """Return the pixels to a unit: those of the canvas, unless the fit is too slow for so many."""
    if (effort := _effort(analysis, key)) == 1:
        return canvas.density
    return min(canvas.density, math.sqrt(_MOST_EFFORT / effort / viewport.width / viewport.height))


def _settings(analysis: Analysis) -> object:
    """Return the settings that the heatmap depends on. The blend ignores the threshold."""
    layers = analysis.scene.layers
    if layers.heatmap_mode == "blend":
        return analysis.rule.reject
    return layers.heatmap_mode, layers.heatmap_class, analysis.scene.models, analysis.rule


def _pixels(
    analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas, density: float
) -> Pixels:
    shading = chosen_shading(analysis)
    shade = shading.shader(analysis, key, viewport.bounds, canvas.theme)
    u, v = (centres(max(round(side * density), 2)) for side in (viewport.width, viewport.height))
    pixels = np.empty((len(v), len(u), 4), np.uint8)
    strip_rows = max(
        int(_SCORES_PER_STRIP / _effort(analysis, key)) // (len(u) * len(analysis.present)), 1
    )
    for top in range(0, len(v), strip_rows):
        analysis.progress(top / len(v))
        pixels[top : top + strip_rows] = shade(u, -v[top : top + strip_rows])
    return pixels
