"""The points, and what each model says of them."""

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

_SIZES = ((150, 9.0), (500, 7.5), (2000, 6.0))  # by the number of points
_SMALLEST = 4.5
_CROWD = 600  # with more points than this, a common class is drawn lighter
_RARE = 0.2  # of the largest class
_MOST_GROWTH = 2.6  # of the marker for the most points in one place
_STEPS = 8  # sizes in between
STRIP = (-0.05, -0.31)  # the heights between which the points of one feature lie
_FEW = 40  # points, which need no spreading
_BAND = 0.84  # the share of a category's band that its points spread over


def point_size(analysis: Analysis, canvas: Canvas) -> float:
    count = analysis.scene.points.count
    return canvas.stroke * next((size for most, size in _SIZES if count <= most), _SMALLEST)


def drawn_positions(analysis: Analysis, rows: Rows | None = None) -> Floats:
    """Of rows in the plane, or of the `cloud`. In a band each class spreads over its own lane."""
    cloud, levels = analysis.cloud if rows is None else rows, analysis.scene.plane.levels
    if analysis.scene.axes.one_feature:
        lanes = np.searchsorted(analysis.present, cloud.labels) + 0.5
        if analysis.scene.points.count > _FEW:
            lanes += 0.7 * (_scattered(cloud.ids) - 0.5)
        top, bottom = STRIP
        heights = top + (bottom - top) * (lanes / max(len(analysis.present), 1)).clip(max=0.95)
        return np.column_stack([cloud.values[:, 0], heights])
    if not any(levels):
        return cloud.values
    lanes = np.searchsorted(analysis.present, cloud.labels) + 0.1 + 0.8 * _scattered(cloud.ids)
    offsets = _BAND * (lanes / max(len(analysis.present), 1) - 0.5)
    return cloud.values + np.outer(offsets, [bool(levels[0]), -bool(levels[1])])


def point_marks(
    analysis: Analysis, viewport: Viewport, canvas: Canvas, lifted: int | None
) -> list[Mark]:
    """The same in every pane. A `lifted` point has its own mark, so that the rest stay cached."""
    scene, cloud = analysis.scene, analysis.cloud

    def marks() -> list[Mark]:
        size, positions, kinds = (
            point_size(analysis, canvas),
            drawn_positions(analysis),
            _kinds(analysis),
        )
        symbols, order = _all_symbols(scene.classes, size, canvas), np.arange(len(cloud))
        counts = analysis.counts
        rare = np.append(counts < _RARE * counts.max(), False)
        if len(cloud) > _CROWD:
            symbols = tuple(
                replace(s, opacity=min(max(1200 / len(cloud), 0.28), 0.6), edge=None)
                if k < len(counts) and not rare[k]
                else s
                for k, s in enumerate(symbols)
            )
            # In the file's order, whichever class comes last would cover the others.
            on_top = rare[cloud.labels]
            order = analysis.cached(
                "point order",
                (cloud.ids.tobytes(), on_top.tobytes()),
                lambda: np.argsort(on_top + _scattered(cloud.ids)),
            )
        elif rare.any():
            order = np.argsort(rare[cloud.labels], kind="stable")

        held = cloud.ids == lifted
        order = order[~held[order]]
        rest = counted_dots(positions.take(order, axis=0), kinds[order], symbols, viewport)
        if lifted is None:
            return [rest]
        larger = _all_symbols(scene.classes, 12 * canvas.stroke, canvas)
        return [rest, Dots(positions[held], kinds[held], larger, "lifted")]

    return analysis.cached("point marks", (cloud, scene.classes, viewport, canvas, lifted), marks)


def counted_dots(
    positions: Floats, kinds: Integers, symbols: tuple[Symbol, ...], viewport: Viewport
) -> Dots:
    """Points of a kind that coincide become one larger marker, and kinds stand side by side."""
    if (ties := _ties(positions, kinds)) is None:
        return Dots(positions, kinds, symbols, "points")
    firsts, sites, counts = ties
    areas = 1 + (counts - 1) * min((_MOST_GROWTH**2 - 1) / max(counts.max() - 1, 1), 1)
    steps = np.ceil((np.sqrt(areas) - 1) / (_MOST_GROWTH - 1) * _STEPS - 0.01).astype(int)
    growths = np.linspace(1, _MOST_GROWTH, _STEPS + 1)

    # Around the true place, each at a distance that lets the others show.
    company, rank = np.bincount(sites)[sites], np.arange(len(sites)) - np.searchsorted(sites, sites)
    angles, reach = (
        2 * np.pi * rank / company,
        0.36 * symbols[0].size * growths[steps] * (company > 1),
    )
    offsets = np.column_stack([-np.cos(angles), np.sin(angles)]) * reach[:, None] * viewport.pixel
    used, sized = np.unique(kinds[firsts].astype(int) * len(growths) + steps, return_inverse=True)
    grown = tuple(
        replace(symbols[kind], size=symbols[kind].size * float(growths[step]))
        for kind, step in (divmod(each, len(growths)) for each in used.tolist())
    )
    order = np.argsort(firsts)
    return Dots((positions[firsts] + offsets)[order], sized[order], grown, "points")


def largest_tie(analysis: Analysis) -> int:
    """The most points of a class in one place, if enough coincide to need a key. Otherwise 0."""
    if analysis.scene.dataset.is_canvas or not (
        ties := _ties(drawn_positions(analysis), _kinds(analysis))
    ):
        return 0
    return int(ties[2].max()) if ties[2].max() > 3 else 0


def prediction_marks(analysis: Analysis, key: str, canvas: Canvas) -> list[Mark]:
    """Rings on the misclassified, and the predicted class on points that have none."""
    scene, size = analysis.scene, point_size(analysis, canvas)
    if (labels := analysis.predicted(key)) is None:
        return []
    cloud, positions = analysis.cloud, drawn_positions(analysis)
    decided = labels != REJECTED
    unknown = (cloud.labels == UNLABELLED) & decided
    marks: list[Mark] = []
    if unknown.any():
        grey = unlabelled_symbol(size, canvas).fill
        symbols = class_symbols(scene.classes, size, canvas)
        guesses = tuple(replace(s, fill=grey, edge=s.fill, edge_width=size / 5) for s in symbols)
        marks.append(Dots(positions[unknown], labels[unknown], guesses, "predictions"))
    if scene.layers.rings:
        wrong = positions.compress((labels != cloud.labels) & decided & ~unknown, axis=0)
        # Hundreds of full rings would merge into a dark mass and hide the boundary.
        ring = replace(ring_symbol(size, canvas), opacity=0.6 if scene.points.large else 1.0)
        marks.append(Dots.alike(wrong, ring, "rings"))
    return marks


def selection_marks(analysis: Analysis, ids: Integers, canvas: Canvas) -> list[Mark]:
    """Squares about the selected points, or about a sample of very many."""
    rows = analysis.scene.points.take(ids[:: len(ids) // 3000 + 1]).projected(analysis.scene.axes)
    size = max(1.7 * point_size(analysis, canvas), 11 * canvas.stroke)
    square = Symbol("square", size, None, canvas.theme.accent, 1.6 * canvas.stroke)
    return [Dots.alike(drawn_positions(analysis, rows), square, "selection")]


def _kinds(analysis: Analysis) -> Integers:
    """Of the `cloud`, as places among `_all_symbols`."""
    cloud, count = analysis.cloud, len(analysis.scene.classes)
    return np.where(cloud.labels == UNLABELLED, 2 * count, cloud.labels + cloud.held_out * count)


def _ties(positions: Floats, kinds: Integers) -> tuple[Integers, Integers, Integers] | None:
    """For each kind in each place: its first point, the place's number and its count."""
    if np.diff(np.sort(positions[:, 0])).all():
        return None
    places, sites = np.unique(positions[:, 0] + 1j * positions[:, 1], return_inverse=True)
    if len(places) == len(positions):
        return None
    _, firsts, counts = np.unique(sites * 256 + kinds, return_index=True, return_counts=True)
    return firsts, sites[firsts], counts


def _scattered(ids: Integers) -> Floats:
    """A number from 0 to 1 that stays with each point, and looks random."""
    return (ids * 0.6180339887498949) % 1


@lru_cache(maxsize=32)
def _all_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    solid = class_symbols(classes, size, canvas)
    return (*solid, *(hollow(s, canvas) for s in solid), unlabelled_symbol(size, canvas))
