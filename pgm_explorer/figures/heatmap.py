"""The posterior as a picture under the points."""

import math

import numpy as np

from pgm_explorer.base.arrays import Pixels
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Image, Mark
from pgm_explorer.figures.raster import blend, centres, posterior_grid, score_grid
from pgm_explorer.scene.analysis import Analysis

# While things move, the heatmap has about this many scores. A sharp one follows at rest.
_DRAFT_SCORES = 40_000
_BAND_SCORES = 200_000


def heatmap(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    scene = analysis.scene
    inputs = (analysis.basis, scene.layers, canvas.theme.tints(scene.classes), viewport, canvas)
    pixels = analysis.awaited(
        ("heatmap", key),
        inputs,
        lambda patient: _pixels(patient, key, viewport, canvas, canvas.density),
        slow=True,
    )
    if pixels is None:
        scores = viewport.width * viewport.height * max(len(analysis.present), 3)
        density = max(min(math.sqrt(_DRAFT_SCORES / scores), 0.5), 0.12)
        pixels = analysis.kept(
            ("draft heatmap", key),
            inputs,
            lambda: _pixels(analysis, key, viewport, canvas, density),
        )
    left, right, bottom, top = viewport.bounds
    return [Image(pixels, np.array([[left, top], [right, bottom]]), role="heatmap")]


def _pixels(
    analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas, density: float
) -> Pixels:
    fit = analysis.fit(key)
    assert fit is not None
    possible = fit.possible.nonzero()[0].tolist()
    coefficients = analysis.quadratics(key, viewport.bounds)[possible]
    tints = canvas.theme.tints([analysis.scene.classes[k] for k in possible])
    u, v = (centres(max(round(side * density), 2)) for side in (viewport.width, viewport.height))
    pixels = np.empty((len(v), len(u), 4), np.uint8)
    band = max(_BAND_SCORES // (len(u) * len(possible)), 1)
    for top in range(0, len(v), band):
        analysis.progress(top / len(v))
        scores = score_grid(coefficients, u, -v[top : top + band])
        pixels[top : top + band] = blend(posterior_grid(scores), tints)
    return pixels
