"""A pane with a category on an axis, which gives bands, or on both, which gives cells."""

from collections import defaultdict
from itertools import product

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.panes.raster import blend, centres
from pgm_explorer.figures.panes.shading import SHADINGS, chosen_shading
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.coding import Levels, level_name
from pgm_explorer.models.fields.field import Resolution, many_boundaries
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_FEW_CELLS = 20
_GAP = 1.5  # pixels on either side of the line between two levels


def level_axis(name: str, levels: Levels) -> Axis:
    ticks = tuple((float(k), elided(level_name(level), 1, 9)) for k, level in enumerate(levels))
    return Axis(name, ticks or None)


def band_marks(
    analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas
) -> tuple[list[Mark], list[Mark]]:
    """Return the marks that go under the points, and those that go over them."""
    layers, across = analysis.scene.layers, 0 if analysis.scene.plane.levels[0] else 1
    under: list[Mark] = []
    bands, shading = [band for _, band in _parts(analysis, viewport)], chosen_shading(analysis)
    for band in bands if layers.heatmap and _fitted(analysis) else ():
        u, v = (
            centres(1 if axis == across else max(round(side), 2))
            for axis, side in enumerate((band.width, band.height))
        )
        left, right, bottom, top = band.bounds
        pixels = shading.shader(analysis, key, band.bounds, canvas.theme)(u, -v)
        under.append(Image(pixels, np.array([[left, top], [right, bottom]]), "heatmap"))
    paths = _band_boundaries(analysis, bands)[key] if bands and layers.boundary else []
    return under, [Curves(paths, canvas.theme.ink, 2.4 * canvas.stroke, role="boundary")]


def _band_boundaries(analysis: Analysis, bands: list[Viewport]) -> dict[str, list[Floats]]:
    """For every pane's model, solved at once in the bands' own coordinates."""
    keys = [key for key in analysis.scene.panes if analysis.fit(key)]

    def solve() -> dict[str, list[Floats]]:
        pairs = list(product(keys, (band.bounds for band in bands)))
        fields = [analysis.field(key, bounds) for key, bounds in pairs]
        largest = max(bands, key=lambda band: band.width * band.height)
        traced = many_boundaries(fields, Resolution(largest.width, largest.height))
        paths: dict[str, list[Floats]] = {key: [] for key in keys}
        for (key, bounds), own in zip(pairs, traced, strict=True):
            paths[key] += [path * bounds.radius + bounds.centre for path in own]
        return paths

    inputs = analysis.basis, analysis.bias.tolist(), keys, bands
    return analysis.cached("band boundaries", inputs, solve)


def cell_marks(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    layers, fit, theme = analysis.scene.layers, analysis.fit(key), canvas.theme
    cells, marks = _parts(analysis, viewport), list[Mark]()
    fills = defaultdict(list)
    for (_, cell), fill in zip(cells, _cell_fills(analysis, key, cells, canvas), strict=True):
        fills[fill].append(rectangle(*cell.bounds))
    marks += [Shapes(own, fill, role="heatmap") for fill, own in fills.items()]
    if fit and cells and layers.boundary:
        places = [place for place, _ in cells]
        chosen = fit.predict(np.array(places, float), analysis.rule.nudged).tolist()
        edges = _edges(dict(zip(places, chosen, strict=True)))
        marks.append(Curves(edges, theme.ink, 2.4 * canvas.stroke, role="boundary"))
    if cells and layers.points and len(analysis.present):
        marks += _contents(analysis, fit if layers.results else None, cells, viewport, canvas)
    return marks


def _cell_fills(
    analysis: Analysis, key: str, cells: list[tuple[tuple[int, int], Viewport]], canvas: Canvas
) -> list[str]:
    fit, theme, shading = analysis.fit(key), canvas.theme, chosen_shading(analysis)
    if not (fit and cells and analysis.scene.layers.heatmap and _fitted(analysis)):
        return [mix(theme.background, theme.faint, 0.3)] * len(cells)
    if shading is SHADINGS["blend"]:  # which can take all cells at once
        posteriors = fit.posterior(np.array([place for place, _ in cells], float))
        pixels = list(blend(posteriors.T[None], theme.tints(analysis.scene.classes))[0])
    else:
        shaders = (shading.shader(analysis, key, cell.bounds, theme) for _, cell in cells)
        pixels = [shade(centres(1), centres(1))[0, 0] for shade in shaders]
    return [f"#{pixel[:3].tobytes().hex()}" for pixel in pixels]


def _fitted(analysis: Analysis) -> bool:
    scene = analysis.scene
    return scene.layers.heatmap_mode != "disagreement" or all(map(analysis.fit, scene.models))


def _parts(analysis: Analysis, viewport: Viewport) -> list[tuple[tuple[int, int], Viewport]]:
    """The bands or cells in view, each with its levels."""
    spans = []
    view = viewport.bounds
    for levels, low, high, pixel in zip(
        analysis.scene.plane.levels, view.lows, view.highs, viewport.pixel, strict=True
    ):
        half = 0.5 - min(_GAP * pixel, 0.1)
        own = [(k, max(k - half, low), min(k + half, high)) for k in range(len(levels))]
        spans.append(
            [span for span in own if span[2] - span[1] > pixel / 2] if levels else [(0, low, high)]
        )
    return [
        (
            (i, j),
            Viewport(
                Bounds(left, right, bottom, top),
                (right - left) / viewport.pixel[0],
                (top - bottom) / viewport.pixel[1],
            ),
        )
        for (i, left, right), (j, bottom, top) in product(*spans)
    ]


def _edges(chosen: dict[tuple[int, int], int]) -> list[Floats]:
    """Between neighbouring cells that get different classes."""
    return [
        np.array([[x + dx - 0.5, y + dy - 0.5], [x + 0.5, y + 0.5]])
        for (x, y), label in chosen.items()
        for dx, dy in ((1, 0), (0, 1))
        if chosen.get((x + dx, y + dy), label) != label
    ]


def _contents(
    analysis: Analysis,
    fit: Fit | None,
    cells: list[tuple[tuple[int, int], Viewport]],
    viewport: Viewport,
    canvas: Canvas,
) -> list[Mark]:
    """A line for each class where there is room. Failing that, markers as large as the counts."""
    present, em = analysis.present, canvas.text
    places = np.array([place for place, _ in cells])
    counts = _cell_counts(analysis)[places[:, 0], places[:, 1]][:, present]
    posteriors = fit.posterior(places.astype(float))[:, present] if fit else None
    (width, height), middles = 1 / viewport.pixel, viewport.to_pixels(places.astype(float))
    digits, share = text_width(f"{counts.max():,}", em), text_width(">99%", em, bold=True)
    span, pitch = 1.2 * em + digits + 0.6 * em + share, min(1.45 * em, height / len(present))
    if span > width - 0.3 * em or pitch < 1.08 * em:
        return _small_contents(analysis, counts, posteriors, middles, viewport, canvas)

    # In a large grid the empty cells keep only their shade, so that the others stand out.
    filled = np.flatnonzero(counts.any(axis=1) | (len(cells) <= _FEW_CELLS))
    drops = (np.arange(len(present)) - (len(present) - 1) / 2) * pitch
    starts = (middles[filled, None] + np.outer(drops, (0, 1)) - (span / 2, 0)).reshape(-1, 2)
    dots, ends, lasts = (
        viewport.to_data(starts + np.array([x, 0])) for x in (0.4 * em, 1.2 * em + digits, span)
    )
    ink, muted = canvas.theme.ink, canvas.theme.muted
    marks: list[Mark] = [
        Text(x, y, f"{count:,}", ink if count else muted, em, 1, role="count")
        for (x, y), count in zip(ends.tolist(), counts[filled].ravel().tolist(), strict=True)
    ]
    if posteriors is not None:
        shares = posteriors[filled]
        bests = (shares.argmax(axis=1)[:, None] == np.arange(len(present))).ravel().tolist()
        marks += [
            Text(x, y, _share(own), ink if best else muted, em, 1, best, role="posterior")
            for (x, y), own, best in zip(
                lasts.tolist(), shares.ravel().tolist(), bests, strict=True
            )
        ]
    symbols = class_symbols(analysis.scene.classes, 0.62 * em, canvas)
    return [*marks, Dots(dots, np.tile(present, len(filled)), symbols, "points")]


def _small_contents(
    analysis: Analysis,
    counts: Integers,
    posteriors: Floats | None,
    middles: Floats,
    viewport: Viewport,
    canvas: Canvas,
) -> list[Mark]:
    present, em, (width, height) = analysis.present, canvas.text, 1 / viewport.pixel
    marks: list[Mark] = []
    room = text_width(">99%", em) + 0.3 * em
    if posteriors is not None and width > 1.35 * room and height > 1.1 * em:
        ends = viewport.to_data(middles + np.array([width / 2 - 0.3 * em, 0])).tolist()
        marks += [
            Text(x, y, _share(best), canvas.theme.ink, em, 1, role="posterior")
            for (x, y), best, own in zip(ends, posteriors.max(axis=1), counts, strict=True)
            if own.any()
        ]
        middles, width = middles - (room / 2, 0), width - room
    cells, columns = counts.nonzero()
    pitch = 0.9 * width / len(present)
    sizes = np.sqrt(counts[cells, columns] / max(counts.max(), 1)) * min(1.1 * pitch, 0.75 * height)
    symbols = tuple(
        class_symbols(analysis.scene.classes, round(max(size, 5 * canvas.stroke)), canvas)[k]
        for size, k in zip(sizes.tolist(), present[columns].tolist(), strict=True)
    )
    pixels = middles[cells] + np.outer((columns - (len(present) - 1) / 2) * pitch, [1, 0])
    return [*marks, Dots(viewport.to_data(pixels), np.arange(len(symbols)), symbols, "points")]


def _cell_counts(analysis: Analysis) -> Integers:
    """(x levels, y levels, K), of all the training points."""

    def compute() -> Integers:
        points, labels = analysis.training.rows()
        counts = np.zeros(
            (*map(len, analysis.scene.plane.levels), len(analysis.scene.classes)), int
        )
        np.add.at(counts, (*points.astype(int).T, labels), 1)
        return counts

    return analysis.cached("cell counts", analysis.training, compute)


def _share(posterior: float) -> str:
    """Only an exact 0 or 1 reads as one."""
    return (
        "<1%" if 0 < posterior < 0.005 else ">99%" if 0.995 <= posterior < 1 else f"{posterior:.0%}"
    )
