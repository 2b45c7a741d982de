"""Panes with categories: one categorical axis gives bands, and two give cells."""

from collections import defaultdict
from itertools import product

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark, Shapes, Text, rectangle
from pgm_explorer.figures.panes.layers.raster import blend, centres
from pgm_explorer.figures.panes.layers.shading import SHADINGS, chosen_shading, has_fits_to_shade
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.coding import Levels, level_name
from pgm_explorer.models.fields.field import Resolution, many_boundaries
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_FEW_CELLS = 20  # up to this many, empty cells show their numbers too
_GAP = 1.5  # pixels on either side of the line between two levels


def level_axis(name: str, levels: Levels) -> Axis:
    ticks = tuple((float(k), elided(level_name(level), 1, 9)) for k, level in enumerate(levels))
    return Axis(name, ticks or None)


def band_marks(
    analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas
) -> tuple[list[Mark], list[Mark]]:
    """Return the marks that go under the points, and those that go over them."""
    layers, shading = analysis.scene.layers, chosen_shading(analysis)
    category_axis = 0 if analysis.scene.plane.levels[0] else 1
    bands = [band for _, band in _visible_parts(analysis, viewport)]
    under: list[Mark] = []
    for band in bands if _can_shade(analysis) else ():
        # Nothing changes across a band, so one pixel is enough in that direction.
        u, v = (
            centres(1 if axis == category_axis else max(round(side), 2))
            for axis, side in enumerate((band.width, band.height))
        )
        left, right, bottom, top = band.bounds
        pixels = shading.shader(analysis, key, band.bounds, canvas.theme)(u, -v)
        under.append(Image(pixels, np.array([[left, top], [right, bottom]]), "heatmap"))
    paths = _band_boundaries(analysis, bands)[key] if bands and layers.boundary else []
    return under, [Curves(paths, canvas.theme.ink, 2.4 * canvas.stroke, role="boundary")]


def _band_boundaries(analysis: Analysis, bands: list[Viewport]) -> dict[str, list[Floats]]:
    """Return the boundaries of every pane's model, which are faster to trace together."""
    keys = [key for key in analysis.scene.panes if analysis.fit(key)]

    def solve() -> dict[str, list[Floats]]:
        pairs = list(product(keys, (band.bounds for band in bands)))
        fields = [analysis.field(key, bounds) for key, bounds in pairs]
        largest = max(bands, key=lambda band: band.width * band.height)
        traced = many_boundaries(fields, Resolution(largest.width, largest.height))
        paths: dict[str, list[Floats]] = {key: [] for key in keys}
        for (key, bounds), band_paths in zip(pairs, traced, strict=True):
            paths[key] += [path * bounds.radius + bounds.centre for path in band_paths]
        return paths

    inputs = analysis.basis, analysis.bias.tolist(), keys, bands
    return analysis.cached("band boundaries", inputs, solve)


def cell_marks(analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    layers, fit, theme = analysis.scene.layers, analysis.fit(key), canvas.theme
    cells, marks = _visible_parts(analysis, viewport), list[Mark]()
    fills = defaultdict(list)
    for (_, cell), fill in zip(cells, _cell_fills(analysis, key, cells, canvas), strict=True):
        fills[fill].append(rectangle(*cell.bounds))
    marks += [Shapes(rectangles, fill, role="heatmap") for fill, rectangles in fills.items()]
    if fit and cells and layers.boundary:
        places = [place for place, _ in cells]
        chosen = fit.predict(np.array(places, float), analysis.rule.nudged).tolist()
        edges = _cell_edges(dict(zip(places, chosen, strict=True)))
        marks.append(Curves(edges, theme.ink, 2.4 * canvas.stroke, role="boundary"))
    if cells and layers.points and len(analysis.present):
        marks += _count_tables(analysis, fit if layers.results else None, cells, viewport, canvas)
    return marks


def _cell_fills(
    analysis: Analysis, key: str, cells: list[tuple[tuple[int, int], Viewport]], canvas: Canvas
) -> list[str]:
    fit, theme, shading = analysis.fit(key), canvas.theme, chosen_shading(analysis)
    if not (fit and cells and _can_shade(analysis)):
        return [mix(theme.background, theme.faint, 0.3)] * len(cells)
    if shading is SHADINGS["blend"]:  # it can colour all the cells at once
        posteriors = fit.posterior(np.array([place for place, _ in cells], float))
        pixels = list(blend(posteriors.T[None], theme.tints(analysis.scene.classes))[0])
    else:
        shaders = (shading.shader(analysis, key, cell.bounds, theme) for _, cell in cells)
        pixels = [shade(centres(1), centres(1))[0, 0] for shade in shaders]
    return [f"#{pixel[:3].tobytes().hex()}" for pixel in pixels]


def _can_shade(analysis: Analysis) -> bool:
    """Return whether the heatmap is on and has the fits that its mode needs."""
    return analysis.scene.layers.heatmap and has_fits_to_shade(analysis)


def _visible_parts(
    analysis: Analysis, viewport: Viewport
) -> list[tuple[tuple[int, int], Viewport]]:
    """Return each band or cell in view, as the indices of its levels and its own viewport."""
    (x_levels, y_levels), (x_pixel, y_pixel) = analysis.scene.plane.levels, viewport.pixel
    columns = _level_spans(x_levels, viewport.bounds.left, viewport.bounds.right, x_pixel)
    rows = _level_spans(y_levels, viewport.bounds.bottom, viewport.bounds.top, y_pixel)
    parts = []
    for (i, left, right), (j, bottom, top) in product(columns, rows):
        width, height = (right - left) / x_pixel, (top - bottom) / y_pixel
        parts.append(((i, j), Viewport(Bounds(left, right, bottom, top), width, height)))
    return parts


def _level_spans(
    levels: Levels, low: float, high: float, pixel: float
) -> list[tuple[int, float, float]]:
    """Return the index and the two ends of each visible level. An axis of numbers is one span."""
    if not levels:
        return [(0, low, high)]
    half = 0.5 - min(_GAP * pixel, 0.1)
    spans = ((k, max(k - half, low), min(k + half, high)) for k in range(len(levels)))
    return [(k, start, end) for k, start, end in spans if end - start > pixel / 2]


def _cell_edges(chosen: dict[tuple[int, int], int]) -> list[Floats]:
    """Return the edges between neighbouring cells that get different classes."""
    return [
        np.array([[x + dx - 0.5, y + dy - 0.5], [x + 0.5, y + 0.5]])
        for (x, y), label in chosen.items()
        for dx, dy in ((1, 0), (0, 1))
        if chosen.get((x + dx, y + dy), label) != label
    ]


def _count_tables(
    analysis: Analysis,
    fit: Fit | None,
    cells: list[tuple[tuple[int, int], Viewport]],
    viewport: Viewport,
    canvas: Canvas,
) -> list[Mark]:
    """Write each class's count and posterior in each cell, or as much of that as fits."""
    present, em = analysis.present, canvas.text
    places = np.array([place for place, _ in cells])
    counts = _cell_counts(analysis)[places[:, 0], places[:, 1]][:, present]
    posteriors = fit.posterior(places.astype(float))[:, present] if fit else None
    (width, height), middles = 1 / viewport.pixel, viewport.to_pixels(places.astype(float))
    count_width, posterior_width = (
        text_width(f"{counts.max():,}", em),
        text_width(">99%", em, bold=True),
    )
    row_width, row_height = (
        1.2 * em + count_width + 0.6 * em + posterior_width,
        min(1.45 * em, height / len(present)),
    )
    if row_width > width - 0.3 * em or row_height < 1.08 * em:
        return _bare_counts(analysis, counts, middles, viewport, canvas) or _count_markers(
            analysis, counts, middles, viewport, canvas
        )

    # In a large grid the empty cells keep only their shade, so that the others stand out.
    filled = np.flatnonzero(counts.any(axis=1) | (len(cells) <= _FEW_CELLS))
    row_offsets = (np.arange(len(present)) - (len(present) - 1) / 2) * row_height
    starts = (middles[filled, None] + np.outer(row_offsets, (0, 1)) - (row_width / 2, 0)).reshape(
        -1, 2
    )
    marker_places, count_ends, posterior_ends = (
        viewport.to_data(starts + np.array([x, 0]))
        for x in (0.4 * em, 1.2 * em + count_width, row_width)
    )
    ink, muted = canvas.theme.ink, canvas.theme.muted
    marks: list[Mark] = [
        Text(x, y, f"{count:,}", ink if count else muted, em, 1, role="count")
        for (x, y), count in zip(count_ends.tolist(), counts[filled].ravel().tolist(), strict=True)
    ]
    if posteriors is not None:
        shares = posteriors[filled]
        is_largest = (shares.argmax(axis=1)[:, None] == np.arange(len(present))).ravel().tolist()
        marks += [
            Text(
                x,
                y,
                _posterior_text(share),
                ink if largest else muted,
                em,
                1,
                largest,
                role="posterior",
            )
            for (x, y), share, largest in zip(
                posterior_ends.tolist(), shares.ravel().tolist(), is_largest, strict=True
            )
        ]
    symbols = class_symbols(analysis.scene.classes, 0.62 * em, canvas)
    return [*marks, Dots(marker_places, np.tile(present, len(filled)), symbols, "points")]


def _bare_counts(
    analysis: Analysis, counts: Integers, middles: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Write the counts that are not 0, in a column or else a row. Return [] if neither fits."""
    em, (width, height) = canvas.text, 1 / viewport.pixel
    cells, columns = counts.nonzero()
    if not len(cells):
        return []
    texts = [f"{count:,}" for count in counts[cells, columns].tolist()]
    widths = np.array([text_width(text, em) + 0.95 * em for text in texts])
    n_entries = np.bincount(cells)[cells]
    firsts = np.searchsorted(cells, cells)
    if widths.max() <= width - 0.3 * em and n_entries.max() * em <= height:
        ranks = np.arange(len(cells)) - firsts - (n_entries - 1) / 2
        offsets = np.column_stack([-widths / 2, ranks * np.minimum(1.3 * em, height / n_entries)])
    else:
        spans = widths + 0.4 * em
        row_widths, before = np.bincount(cells, spans)[cells], spans.cumsum() - spans
        if row_widths.max() > width or height < em:
            return []
        offsets = np.outer(before - before[firsts] - row_widths / 2 + 0.2 * em, (1, 0))
    marker_places, text_places = (
        viewport.to_data(middles[cells] + offsets + (x * em, 0)) for x in (0.35, 0.95)
    )
    symbols = class_symbols(analysis.scene.classes, 0.62 * em, canvas)
    return [
        *(
            Text(x, y, text, canvas.theme.ink, em, role="count")
            for (x, y), text in zip(text_places.tolist(), texts, strict=True)
        ),
        Dots(marker_places, analysis.present[columns], symbols, "points"),
    ]


def _count_markers(
    analysis: Analysis, counts: Integers, middles: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw a marker for each class, with an area that shows its count."""
    present, (width, height) = analysis.present, 1 / viewport.pixel
    cells, columns = counts.nonzero()
    pitch = 0.9 * width / len(present)
    sizes = np.sqrt(counts[cells, columns] / max(counts.max(), 1)) * min(1.1 * pitch, 0.75 * height)
    symbols = tuple(
        class_symbols(analysis.scene.classes, round(max(size, 5 * canvas.stroke)), canvas)[k]
        for size, k in zip(sizes.tolist(), present[columns].tolist(), strict=True)
    )
    pixels = middles[cells] + np.outer((columns - (len(present) - 1) / 2) * pitch, [1, 0])
    return [Dots(viewport.to_data(pixels), np.arange(len(symbols)), symbols, "points")]


def _cell_counts(analysis: Analysis) -> Integers:
    """Count the training points in an array of shape (x levels, y levels, K)."""

    def compute() -> Integers:
        points, labels = analysis.training.rows()
        x_levels, y_levels = analysis.scene.plane.levels
        counts = np.zeros((len(x_levels), len(y_levels), len(analysis.scene.classes)), int)
        np.add.at(counts, (*points.astype(int).T, labels), 1)
        return counts

    return analysis.cached("cell counts", analysis.training, compute)


def _posterior_text(posterior: float) -> str:
    """Format a posterior as a whole percentage, never rounding it to 0% or 100%."""
    if 0 < posterior < 0.005:
        return "<1%"
    if 0.995 <= posterior < 1:
        return ">99%"
    return f"{posterior:.0%}"
