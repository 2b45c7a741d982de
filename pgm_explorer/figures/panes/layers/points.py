"""The points, and the marks that show each model's predictions for them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.geometry.crowding import Ties, neighbour_counts, overlap_depths
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.symbols import (
    Symbol,
    class_symbols,
    hollow,
    ring_symbol,
    unlabelled_symbol,
)
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.evaluation.decision import REJECTED
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES, ClassInfo
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.thinning import MOST_RINGS

# Each is (up to this many points, marker size).
_SIZES = ((150, 9.0), (400, 7.5), (1000, 6.0), (2500, 4.6), (6000, 3.8))
_MIN_SIZE = 3.0
_CROWD = 600  # with more points than this, a common class is drawn lighter
# In a crowd, a marker takes the next opacity each time that its overlap passes one of these depths.
_DEPTHS, _OPACITIES = (0.35, 1.0, 2.6), (0.8, 0.58, 0.42, 0.3)
_RARE_SHARE = 0.2  # a class is rare below this share of the largest class
_RARE_SIZE = 5.5  # the smallest marker of a rare class
_MAX_GROWTH = 2.0  # how much larger than usual the marker for the most coinciding points is
_GROWTH_STEPS = 8
_PANE_AREA = 160_000  # on a slide with less room than this for each pane, markers shrink
STRIP = (-0.05, -0.31)  # the heights between which the points of one feature lie
_FEW_POINTS = 40  # up to this many points of one feature need no jitter
_BAND_SHARE = 0.84  # the share of a category's band that its points spread over


def marker_scale(analysis: Analysis, canvas: Canvas) -> float:
    if canvas.style.live:
        return canvas.stroke
    room = canvas.width * canvas.height / len(analysis.scene.panes) / _PANE_AREA
    return canvas.stroke * min(max(round(math.sqrt(room), 1), 0.7), 1)


def point_size(analysis: Analysis, canvas: Canvas) -> float:
    size = _SIZES[-1][1] if analysis.sampled else _size_for(analysis.scene.points.kept_count)
    if len(analysis.present) >= MANY_CLASSES:  # their many means and lines need the room
        size = min(size, _SIZES[2][1])
    return marker_scale(analysis, canvas) * size


def _size_for(count: int) -> float:
    return next((size for limit, size in _SIZES if count <= limit), _MIN_SIZE)


def drawn_positions(analysis: Analysis, rows: Rows | None = None) -> Floats:
    """Return where `rows` are drawn, by default those of `analysis.cloud`.

    On a line or in a band, each class is spread over a lane of its own.
    """
    cloud = analysis.cloud if rows is None else rows
    plane = analysis.scene.plane
    if plane.kind == "line":
        lanes = np.searchsorted(analysis.present, cloud.labels) + 0.5
        if analysis.scene.points.kept_count > _FEW_POINTS:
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
    size = point_size(analysis, canvas)

    def marks() -> list[Mark]:
        positions, kinds = drawn_positions(analysis), _kinds(analysis)
        points, is_rare = _Drawn(cloud.ids, positions, kinds), _rare_classes(analysis)
        if lifted is None:
            return [_dots(analysis, points, ties_of(analysis), is_rare, viewport, canvas)]
        is_lifted = cloud.ids == lifted
        rest = points.take(np.flatnonzero(~is_lifted))
        still = analysis.cached(
            "still points",
            ([array.tobytes() for array in rest], is_rare, scene.classes, viewport, canvas, size),
            lambda: _dots(
                analysis, rest, Ties.of(rest.positions, rest.kinds), is_rare, viewport, canvas
            ),
        )
        larger = _all_symbols(scene.classes, 12 * canvas.stroke, canvas)
        return [still, Dots(positions[is_lifted], kinds[is_lifted], larger, "lifted")]

    inputs = cloud, scene.classes, viewport, canvas, lifted, size
    return analysis.cached("point marks", inputs, marks)


class _Drawn(NamedTuple):
    ids: Integers
    positions: Floats
    kinds: Integers  # indices into `_all_symbols`

    def take(self, rows: Integers) -> "_Drawn":
        return _Drawn(self.ids[rows], self.positions.take(rows, axis=0), self.kinds[rows])


def _dots(
    analysis: Analysis,
    points: _Drawn,
    ties: Ties | None,
    is_rare: tuple[bool, ...],
    viewport: Viewport,
    canvas: Canvas,
) -> Dots:
    """Draw rare classes on top, crowds lighter, and coinciding points as one marker."""
    drawn = points.take(ties.firsts) if ties else points
    kinds, symbols, priorities = _looks(analysis, drawn, len(points.ids), is_rare, viewport, canvas)
    if ties:
        steps = _growth_steps(ties)[ties.sites[ties.firsts]]
        priorities -= 2 * steps  # or large markers would hide small ones
        kinds, symbols = _tie_symbols(ties, kinds, steps, symbols, tie_size(analysis, ties, canvas))
    order = analysis.cached(
        "point order", priorities.tobytes(), lambda: np.argsort(priorities, kind="stable")
    )
    return Dots(drawn.positions.take(order, axis=0), kinds[order], symbols, "points")


def row_symbols(
    analysis: Analysis, viewport: Viewport, canvas: Canvas
) -> tuple[Integers, list[Symbol]]:
    """Return the order in which the cloud's rows are drawn, and their symbols in that order.

    Rows that coincide each get the symbol that they would have alone.
    """
    cloud, ties = analysis.cloud, ties_of(analysis)
    points = _Drawn(cloud.ids, drawn_positions(analysis), _kinds(analysis))
    drawn, groups = points, np.arange(len(cloud))
    if ties:
        drawn, codes = points.take(ties.firsts), ties.sites * 256 + points.kinds
        groups = np.searchsorted(codes[ties.firsts], codes)
    is_rare = _rare_classes(analysis)
    kinds, symbols, priorities = _looks(analysis, drawn, len(cloud), is_rare, viewport, canvas)
    order = np.argsort(priorities[groups], kind="stable")
    return order, [symbols[kind] for kind in kinds[groups[order]]]


def _rare_classes(analysis: Analysis) -> tuple[bool, ...]:
    return tuple((analysis.counts < _RARE_SHARE * analysis.counts.max()).tolist())


def _looks(
    analysis: Analysis,
    drawn: _Drawn,
    n_points: int,
    is_rare: tuple[bool, ...],
    viewport: Viewport,
    canvas: Canvas,
) -> tuple[Integers, tuple[Symbol, ...], Floats]:
    """Return each marker's index among some symbols, those symbols, and how high each lies."""
    ids, positions, kinds = drawn
    size = point_size(analysis, canvas)
    symbols = _all_symbols(analysis.scene.classes, size, canvas)
    priorities = np.array([*is_rare, *is_rare, False], float)[kinds]
    if n_points > _CROWD:
        # In the file's order, whichever class comes last would cover the others.
        priorities += (jitter := _jitter(ids))
        # The jitter blurs the steps between opacities, which would otherwise show as a grid.
        depths = overlap_depths(positions, size, viewport) * (0.5 + jitter)
        # Among thousands, a dark fringe would hide how the density falls away.
        levels = np.maximum(sum(depths > depth for depth in _DEPTHS), min(len(ids) // 3000, 2))
        kinds, symbols = kinds + len(symbols) * levels, _crowd_symbols(symbols, is_rare, canvas)
    return kinds, symbols, priorities


@lru_cache(maxsize=8)
def _crowd_symbols(
    symbols: tuple[Symbol, ...], is_rare: tuple[bool, ...], canvas: Canvas
) -> tuple[Symbol, ...]:
    """Repeat `_all_symbols` at each opacity. A rare class stays opaque, and gets a dark edge."""
    n_classes = len(is_rare)

    def faded(index: int, opacity: float) -> Symbol:
        symbol = symbols[index]
        if index < 2 * n_classes and is_rare[index % n_classes]:
            size = max(symbol.size, min(1.7 * symbol.size, _RARE_SIZE * canvas.stroke))
            edge = mix(symbol.fill or canvas.theme.ink, canvas.theme.ink, 0.55)
            return replace(symbol, size=size, edge=edge, edge_width=size / 11)
        return replace(symbol, opacity=opacity, edge=None if index < n_classes else symbol.edge)

    return tuple(faded(index, opacity) for opacity in _OPACITIES for index in range(len(symbols)))


def ties_of(analysis: Analysis) -> Ties | None:
    """Return the drawn points grouped by their place, or None if no two coincide."""
    inputs = analysis.cloud, analysis.present.tobytes(), len(analysis.scene.classes)
    return analysis.cached(
        "ties", inputs, lambda: Ties.of(drawn_positions(analysis), _kinds(analysis))
    )


def tie_size(analysis: Analysis, ties: Ties | None, canvas: Canvas) -> float:
    """Return the size of the marker for the most points in one place.

    Its area is in proportion to their number, as far as there is room between the places.
    """
    size = point_size(analysis, canvas)
    if ties is None:
        return size
    room = _MAX_GROWTH * _size_for(len(ties.totals)) * marker_scale(analysis, canvas)
    return min(size * math.sqrt(ties.totals.max()), room)


def _growth_steps(ties: Ties) -> Integers:
    """Return how large each site's marker is, from 0 for one point to `_GROWTH_STEPS`."""
    return np.ceil(_GROWTH_STEPS * (ties.totals - 1) / (ties.totals.max() - 1)).astype(int)


def _grown(size: float, largest: float, step: int) -> float:
    return math.sqrt(size**2 + max(largest**2 - size**2, 0) * step / _GROWTH_STEPS)


def _tie_symbols(
    ties: Ties, kinds: Integers, steps: Integers, symbols: tuple[Symbol, ...], largest: float
) -> tuple[Integers, tuple[Symbol, ...]]:
    """Replace each group's index into `symbols` by one into new symbols, which show the counts.

    A site with one kind has that kind's marker, and a site with several is a pie.
    """
    starts, ends, n_slices = ties.slices()
    shape = len(symbols), _GROWTH_STEPS + 1, n_slices + 1, n_slices + 1
    codes = np.ravel_multi_index((kinds, steps, starts, ends), shape)
    codes, indices = np.unique(codes, return_inverse=True)
    return indices, _decoded_symbols(tuple(codes.tolist()), shape, symbols, largest)


@lru_cache(maxsize=4)
def _decoded_symbols(
    codes: tuple[int, ...], shape: tuple[int, ...], symbols: tuple[Symbol, ...], largest: float
) -> tuple[Symbol, ...]:
    n_slices, smallest, decoded = shape[-1] - 1, min(symbol.size for symbol in symbols), []
    for kind, step, start, end in np.transpose(np.unravel_index(codes, shape)).tolist():
        symbol = symbols[kind]
        if end - start == n_slices:
            decoded.append(replace(symbol, size=_grown(symbol.size, largest, step)))
        else:
            size, sector = _grown(smallest, largest, step), (start / n_slices, end / n_slices)
            opacity = max(symbol.opacity, 0.8)  # or a thin slice would not show
            decoded.append(Symbol("circle", size, symbol.fill, opacity=opacity, sector=sector))
    return tuple(decoded)


def prediction_marks(
    analysis: Analysis, key: str, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Ring the misclassified points, and show the predicted class of unlabelled points."""
    scene, size = analysis.scene, point_size(analysis, canvas)
    if (predicted := analysis.predicted(key)) is None:
        return []
    cloud, positions = analysis.cloud, drawn_positions(analysis)
    decided = predicted != REJECTED
    unlabelled = (cloud.labels == UNLABELLED) & decided
    marks: list[Mark] = []
    if unlabelled.any():
        guesses = guess_symbols(scene.classes, size, canvas)
        marks.append(Dots(positions[unlabelled], predicted[unlabelled], guesses, "predictions"))
    if scene.layers.rings:
        wrong = np.flatnonzero((predicted != cloud.labels) & decided & ~unlabelled)
        marks.append(_rings(analysis, wrong, positions, viewport, canvas))
    return marks


def _rings(
    analysis: Analysis, rows: Integers, positions: Floats, viewport: Viewport, canvas: Canvas
) -> Dots:
    """Ring these rows of the cloud. Rings that would form a knot hug their points."""
    size, steps = point_size(analysis, canvas), np.zeros(len(rows), int)
    if ties := ties_of(analysis):
        rows = rows[np.sort(np.unique(ties.sites[rows], return_index=True)[1])]
        steps = _growth_steps(ties)[ties.sites[rows]]
    places = positions.take(rows, axis=0)
    symbols = ring_symbols(size, tie_size(analysis, ties, canvas), canvas)
    if len(rows) > MOST_RINGS:
        return Dots(places, 2 * steps + 1, symbols, "rings")
    is_crowded = neighbour_counts(places / viewport.pixel, symbols[0].size) > 1
    return Dots(places, 2 * steps + is_crowded, symbols, "rings")


@lru_cache(maxsize=8)
def ring_symbols(size: float, largest: float, canvas: Canvas) -> tuple[Symbol, ...]:
    """Return a full ring and a tight one for each size of marker."""
    ring, symbols = ring_symbol(size, canvas), []
    for step in range(_GROWTH_STEPS + 1 if largest > size else 1):
        marker = _grown(size, largest, step)
        symbols += [
            replace(ring, size=marker + ring.size - size),
            replace(ring, size=marker + 0.3 * size, edge_width=0.8 * ring.edge_width, opacity=0.7),
        ]
    return tuple(symbols)


def guess_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    """Return the symbols for a point with no class, by the class that is predicted for it."""
    grey = unlabelled_symbol(size, canvas).fill
    return tuple(
        replace(symbol, fill=grey, edge=symbol.fill, edge_width=size / 5)
        for symbol in class_symbols(classes, size, canvas)
    )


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


def _jitter(ids: Integers) -> Floats:
    """Return a number from 0 to 1 for each point, which looks random but never changes."""
    turns = ids * 0.6180339887498949
    return turns - np.floor(turns)


@lru_cache(maxsize=32)
def _all_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    """Return the classes' solid symbols, their hollow symbols, and the one for no class."""
    solid = class_symbols(classes, size, canvas)
    return (*solid, *(hollow(symbol, canvas) for symbol in solid), unlabelled_symbol(size, canvas))
