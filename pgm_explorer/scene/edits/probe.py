"""Edits of the probe and the slice."""

from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import require_unambiguous, typed_number
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.readouts.probe import snapped
from pgm_explorer.scene.state import Scene


def pin_probe(scene: Scene, position: Floats | None) -> Scene:
    """Pin the probe at a position. With None, it follows the pointer again."""
    return _on_present_axes(scene).with_view(pinned=None if position is None else as_pair(position))


def place_slice(scene: Scene, start: Floats, end: Floats) -> Scene:
    scene = _on_present_axes(scene)
    return replace(scene, probe=replace(scene.probe, slice_ends=(as_pair(start), as_pair(end))))


def typed_position(text: str, count: int = 2) -> Floats:
    """Parse "1.5, 2", or "1,5; 2" with decimal commas. With a `count` of 1, y is 0."""
    plain = text.strip("() ")
    words = plain.replace(";" if ";" in plain or count == 1 else ",", " ").split()
    require_unambiguous(" ".join(words))
    values = [value for value in map(typed_number, words) if value is not None]
    if not len(words) == len(values) == count:
        wanted = "two numbers, such as 1.5, 2" if count == 2 else "one number"
        raise InputError(f"Type the probe's position as {wanted}.")
    return np.array([*values, 0][:2], float)


def pin_near(scene: Scene, position: Floats) -> Scene:
    """Pin the probe at the round position nearest to the pointer."""
    position = snapped(position, scene)
    if not scene.plane.has_categories:
        return pin_probe(scene, position)
    for j, value in zip((scene.axes.x, scene.axes.y), position.tolist(), strict=True):
        if levels := scene.dataset.variables[j].levels:
            value = min(max(round(value), 0), len(levels) - 1)
        scene = pick_value(scene, j, value)
    return scene


def pick_value(scene: Scene, column: int, value: float) -> Scene:
    """Set the value for a column's factor. For a category, give a level's index, or -1 for none."""
    values = tuple(sorted((dict(scene.probe.values) | {column: float(value)}).items()))
    return replace(scene, probe=replace(scene.probe, values=values))


def reset_slice(scene: Scene) -> Scene:
    return replace(scene, probe=replace(scene.probe, slice_ends=None))


def _on_present_axes(scene: Scene) -> Scene:
    if scene.probe.placed_on == scene.axes:
        return scene
    return replace(
        scene, probe=replace(scene.probe, slice_ends=None, placed_on=scene.axes)
    ).with_view(pinned=None)
