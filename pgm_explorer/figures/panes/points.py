"""The points, and the marks that show each model's predictions for them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.models.evaluation.decision import REJECTED
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.data.points import UNLABELLED, Rows

_SIZES = ((150, 9.0), (500, 7.5), (2000, 6.0))  # (up to this many points, marker size)
_MIN_SIZE = 4.5
_CROWD = 600  # with more points than this, a common class is drawn lighter
_RARE_SHARE = 0.2  # a class is rare below this share of the largest class
_MAX_GROWTH = 2.6  # how much larger the marker for the most coinciding points is
_GROWTH_STEPS = 8
STRIP = (-0.05, -0.31)  # the heights between which the points of one feature lie
_FEW_POINTS = 40  # up to this many points of one feature need no jitter
_BAND_SHARE = 0.84  # the share of a category's band that its points spread over


def point_size(analysis: Analysis, canvas: Canvas) -> float:
    count = analysis.scene.points.count
    return canvas.stroke * next((size for limit, size in _SIZES if count <= limit), _MIN_SIZE)


def drawn_positions(analysis: Analysis, rows: Rows | None = None) -> Floats:
    """Return where `rows` are drawn, by default those of `analysis.cloud`.

    On a line or in a band, each class is spread over a lane of its own.
    """
    cloud = analysis.cloud if rows is None else rows
    plane = analysis.scene.plane
    if plane.kind == "line":
        lanes = np.searchsorted(analysis.present, cloud.labels) + 0.5
        if analysis.scene.points.count > _FEW_POINTS:
            lanes += 0.7 * (_jitter(cloud.ids) - 0.5)
        top, bottom = STRIP
        heights = top + (bottom - top) * (lanes / max(len(analysis.present), 1)).clip(max=0.95)
        return np.column_stack([cloud.values[:, 0], heights])
    if plane.kind == "plane":
        return cloud.values
    lanes = np.searchsorted(analysis.present, cloud.labels) + 0.1 + 0.8 * _jitter(cloud.ids)
    offsets = _BAND_SHARE * (lanes / max(len(analysis.present), 1) - 0.5)
    return cloud.values + np.outer(
        offsets, [1 if plane.levels[0] else 0, -1 if plane.levels[1] else 0]
    )


def point_marks(
    analysis: Analysis, viewport: Viewport, canvas: Canvas, lifted: int | None
) -> list[Mark]:
    """Draw the points, which are the same in every pane.

    The `lifted` point, which is being dragged, has a mark of its own so that the rest stay cached.
    """
    scene, cloud = analysis.scene, analysis.cloud

    def marks() -> list[Mark]:
        positions, kinds = drawn_positions(analysis), _kinds(analysis)
        symbols = _all_symbols(scene.classes, point_size(analysis, canvas), canvas)
        counts = analysis.counts
        rare = np.append(counts < _RARE_SHARE * counts.max(), False)  # the last is for UNLABELLED
        order = np.arange(len(cloud))
        if len(cloud) > _CROWD:
            opacity = min(max(1200 / len(cloud), 0.28), 0.6)
            common = np.flatnonzero(~rare[:-1]).tolist()
            symbols = tuple(
                replace(symbol, opacity=opacity, edge=None) if k in common else symbol
                for k, symbol in enumerate(symbols)
            )
            # In the file's order, whichever class comes last would cover the others.
            on_top = rare[cloud.labels]
            order = analysis.cached(
                "point order",
                (cloud.ids.tobytes(), on_top.tobytes()),
                lambda: np.argsort(on_top + _jitter(cloud.ids)),
            )
        elif rare.any():
            order = np.argsort(rare[cloud.labels], kind="stable")

        is_lifted = cloud.ids == lifted
        order = order[~is_lifted[order]]
        rest = counted_dots(positions.take(order, axis=0), kinds[order], symbols, viewport)
        if lifted is None:
            return [rest]
        larger = _all_symbols(scene.classes, 12 * canvas.stroke, canvas)
        return [rest, Dots(positions[is_lifted], kinds[is_lifted], larger, "lifted")]

    return analysis.cached("point marks", (cloud, scene.classes, viewport, canvas, lifted), marks)


def counted_dots(
    positions: Floats, kinds: Integers, symbols: tuple[Symbol, ...], viewport: Viewport
) -> Dots:
    """Draw coinciding points of one kind as one larger marker, and other kinds beside it."""
    if (ties := _ties(positions, kinds)) is None:
        return Dots(positions, kinds, symbols, "points")
    firsts, sites, counts = ties
    areas = 1 + (counts - 1) * min((_MAX_GROWTH**2 - 1) / max(counts.max() - 1, 1), 1)
    steps = np.ceil((np.sqrt(areas) - 1) / (_MAX_GROWTH - 1) * _GROWTH_STEPS - 0.01).astype(int)
    growths = np.linspace(1, _MAX_GROWTH, _GROWTH_STEPS + 1)

    # The kinds at one site stand in a circle around it, so that all of them show.
    n_kinds = np.bincount(sites)[sites]
    ranks = np.arange(len(sites)) - np.searchsorted(sites, sites)
    angles = 2 * np.pi * ranks / n_kinds
    radii = np.where(n_kinds > 1, 0.36 * symbols[0].size * growths[steps], 0)
    offsets = np.column_stack([-np.cos(angles), np.sin(angles)]) * radii[:, None] * viewport.pixel
    # Each combination of a kind and a size needs a symbol of its own.
    codes, symbol_indices = np.unique(
        kinds[firsts].astype(int) * len(growths) + steps, return_inverse=True
    )
    grown = tuple(
        replace(symbols[kind], size=symbols[kind].size * float(growths[step]))
        for kind, step in (divmod(code, len(growths)) for code in codes.tolist())
    )
    order = np.argsort(firsts)
    return Dots((positions[firsts] + offsets)[order], symbol_indices[order], grown, "points")


def largest_tie(analysis: Analysis) -> int:
    """Return the most points of a class in one place, or 0 if too few coincide to need a key."""
    if analysis.scene.dataset.is_canvas:
        return 0
    if (ties := _ties(drawn_positions(analysis), _kinds(analysis))) is None:
        return 0
    _, _, counts = ties
    return int(counts.max()) if counts.max() > 3 else 0


def prediction_marks(analysis: Analysis, key: str, canvas: Canvas) -> list[Mark]:
    """Ring the misclassified points, and show the predicted class of unlabelled points."""
    scene, size = analysis.scene, point_size(analysis, canvas)
    if (predicted := analysis.predicted(key)) is None:
        return []
    cloud, positions = analysis.cloud, drawn_positions(analysis)
    decided = predicted != REJECTED
    unlabelled = (cloud.labels == UNLABELLED) & decided
    marks: list[Mark] = []
    if unlabelled.any():
        grey = unlabelled_symbol(size, canvas).fill
        symbols = class_symbols(scene.classes, size, canvas)
        guesses = tuple(
            replace(symbol, fill=grey, edge=symbol.fill, edge_width=size / 5) for symbol in symbols
        )
        marks.append(Dots(positions[unlabelled], predicted[unlabelled], guesses, "predictions"))
    if scene.layers.rings:
        wrong = positions.compress((predicted != cloud.labels) & decided & ~unlabelled, axis=0)
        # Hundreds of full rings would merge into a dark mass and hide the boundary.
        ring = replace(ring_symbol(size, canvas), opacity=0.6 if scene.points.large else 1.0)
        marks.append(Dots.alike(wrong, ring, "rings"))
    return marks


def selection_marks(analysis: Analysis, ids: Integers, canvas: Canvas) -> list[Mark]:
    """Draw squares around the selected points, or around a sample if there are very many."""
    rows = analysis.scene.study.points.take(ids[:: len(ids) // 3000 + 1]).projected(
        analysis.scene.axes
    )
    size = max(1.7 * point_size(analysis, canvas), 11 * canvas.stroke)
    square = Symbol("square", size, None, canvas.theme.accent, 1.6 * canvas.stroke)
    return [Dots.alike(drawn_positions(analysis, rows), square, "selection")]


def _kinds(analysis: Analysis) -> Integers:
    """Return the index into `_all_symbols` of each point of the cloud."""
    cloud, count = analysis.cloud, len(analysis.scene.classes)
    return np.where(cloud.labels == UNLABELLED, 2 * count, cloud.labels + cloud.held_out * count)


def _ties(positions: Floats, kinds: Integers) -> tuple[Integers, Integers, Integers] | None:
    """Group the points by site and kind, or return None if no two coincide.

    Returns three arrays: each group's first point, the index of its site, and its size.
    """
    if np.diff(np.sort(positions[:, 0])).all():
        return None
    places, sites = np.unique(positions[:, 0] + 1j * positions[:, 1], return_inverse=True)
    if len(places) == len(positions):
        return None
    _, firsts, counts = np.unique(sites * 256 + kinds, return_index=True, return_counts=True)
    return firsts, sites[firsts], counts


def _jitter(ids: Integers) -> Floats:
    """Return a number from 0 to 1 for each point, which looks random but never changes."""
    return (ids * 0.6180339887498949) % 1


@lru_cache(maxsize=32)
def _all_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    """Return the classes' solid symbols, their hollow symbols, and the one for no class."""
    solid = class_symbols(classes, size, canvas)
    return (*solid, *(hollow(symbol, canvas) for symbol in solid), unlabelled_symbol(size, canvas))
