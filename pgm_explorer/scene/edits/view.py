"""Edits of the axes, the view and the choice of panes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.pipeline.truth import given_statistics
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds, View

FEW_FOR_BINS = 60  # with more points than this, one feature starts with its histogram
_ELLIPSE_ROOM = 0.15  # how far past the points a table's view may reach, as a share of their range


def set_axes(scene: Scene, axes: Axes) -> Scene:
    if axes.one_feature and scene.dataset.variables[axes.x].levels:
        raise InputError("A picture of one feature needs a column of numbers.")
    return framed(scene.with_study(axes=axes))


def set_one_feature(scene: Scene, on: bool) -> Scene:
    """Make x the only feature, or plot y again."""
    if scene.axes.projection:
        raise InputError("Choose a column for x first, or copy these axes to the canvas.")
    if not on and scene.points.width < 2:
        raise InputError("This table has only one column to show.")
    y = scene.axes.y if scene.axes.y != scene.axes.x else (scene.axes.x + 1) % scene.points.width
    if on and not scene.axes.one_feature:
        scene = replace(
            scene, layers=replace(scene.layers, histogram=scene.points.kept_count > FEW_FOR_BINS)
        )
    return set_axes(scene, replace(scene.axes, y=y, one_feature=on, best=False))


def set_perspective(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, perspective=replace(scene.perspective, **changes))


def set_grid(scene: Scene, on: bool) -> Scene:
    """Switch snapping on or off. The step is the power of ten that gives 4 to 40 lines in view."""
    reach = float(scene.view.bounds.radius[: len(scene.plane.feature_names)].min())
    return replace(scene, grid=10.0 ** math.floor(math.log10(reach / 2)) if on else 0.0)


def set_models(scene: Scene, keys: Iterable[str]) -> Scene:
    """Show these panes, in the order of the model table."""
    wanted = set(keys)
    models = tuple(key for key in MODELS if key in wanted)
    if not models:
        raise InputError("Keep at least one model.")
    selected = scene.view.selected if scene.view.selected in models else models[0]
    return scene.with_study(models=models).with_view(selected=selected, enlarged=False)


def add_pane(scene: Scene, key: str) -> Scene:
    models = tuple(dict.fromkeys([*scene.models, key]))
    return scene.with_study(models=models).with_view(enlarged=False)


def close_pane(scene: Scene, key: str) -> Scene:
    models = tuple(other for other in scene.models if other != key)
    return set_models(scene, models).with_study(models=models)


def replace_pane(scene: Scene, old: str, new: str) -> Scene:
    """Give a pane another model. If that model has a pane already, the two change places."""
    if old not in scene.models:
        raise InputError("That pane is no longer open.")
    models = tuple({old: new, new: old}.get(key, key) for key in scene.models)
    return scene.with_study(models=models).with_view(selected=new)


def use_column(scene: Scene, column: int, on: bool) -> Scene:
    """Add a column to the chosen columns, or take it out of them."""
    chosen = scene.study.chosen_columns
    if (column in chosen) == on:
        return scene
    if not (columns := tuple(sorted({*chosen} ^ {column}))):
        raise InputError("Keep at least one column.")
    return scene.with_study(columns=columns)


def framed(scene: Scene) -> Scene:
    """Fit the view around every point and ellipse. A table's view cuts an ellipse that runs far."""
    planes = (chunk.projected(scene.axes).values.T.copy() for chunk in scene.study.points.chunks())
    ranges = np.array([(xy.min(axis=1), xy.max(axis=1)) for xy in planes if xy.size])
    if statistics := given_statistics(scene.study):
        ranges = np.array([(statistics.lows.min(axis=0), statistics.highs.max(axis=0))])
    if not len(ranges):
        return scene.with_view(bounds=View.bounds)
    lows, highs = ranges[:, 0].min(axis=0), ranges[:, 1].max(axis=0)
    if scene.dataset.is_canvas and (highs > lows).any():
        # Both axes have one unit, so a flat row of points takes its height from its width.
        spare = np.maximum((highs - lows).max() / 4 - (highs - lows), 0) / 2
        lows, highs = lows - spare, highs + spare
    bounds = Bounds.around(
        lows, highs, 0.1 if scene.dataset.is_canvas and scene.points.count else 0.05
    )
    floors, ceilings = np.full(2, -np.inf), np.full(2, np.inf)
    if scene.points.count and not scene.dataset.is_canvas:
        # A few points cover less of their distribution, so their ellipses get more room.
        room = max(_ELLIPSE_ROOM, 2 / math.sqrt(scene.points.count)) * (highs - lows)
        # A column with no negative value, such as a price, gets no negative ticks.
        floors, ceilings = np.maximum(lows - room, np.where(lows >= 0, 0, -np.inf)), highs + room
    lows, highs = bounds.lows, bounds.highs
    for mean, reach in _ellipse_extents(scene):
        lows = np.where(mean - reach >= floors, np.minimum(lows, mean - reach), lows)
        highs = np.where(mean + reach <= ceilings, np.maximum(highs, mean + reach), highs)
    for j, levels in enumerate(scene.plane.levels):
        if levels:
            lows[j], highs[j] = -0.5, len(levels) - 0.5
    return scene.with_view(bounds=Bounds.around(lows, highs, 0))


def _ellipse_extents(scene: Scene) -> Iterator[tuple[Floats, Floats]]:
    """Yield the centre and half-widths of each class's widest ellipse, with a small margin."""
    if scene.plane.has_categories or not (scene.layers.ellipses and scene.layers.drawable_masses):
        return
    statistics = scene.study.points.statistics(scene.axes, len(scene.classes))
    counts, spreads = statistics.counts, np.hypot.reduce(statistics.roots, axis=1)
    pooled = np.hypot.reduce(spreads, axis=0) / np.sqrt(max(counts.sum(), 1))
    radius = 1.08 * np.sqrt(-2 * np.log1p(-max(scene.layers.drawable_masses)))
    for k in np.flatnonzero(counts):
        yield statistics.means[k], radius * np.maximum(spreads[k] / np.sqrt(counts[k]), pooled)


def keep_in_view(scene: Scene, positions: Floats, visible: Bounds) -> Scene:
    """Grow the view to hold these positions, but no further than the `visible` rectangle.

    A pane may show more than the view, but a slide has another shape and would cut that part off.
    Keeping the centre and staying within the visible rectangle keeps the pane from jumping.
    """
    bounds = scene.view.bounds
    if bounds.holds(positions).all():
        return scene
    reach = np.abs(positions - bounds.centre).max(axis=0)
    radius = np.where(
        reach > bounds.radius, np.minimum(1.15 * reach, visible.radius), bounds.radius
    )
    return scene.with_view(bounds=Bounds.about(bounds.centre, radius))
