"""Edits of the probe and the slice."""

from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import require_unambiguous, typed_number
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.readouts.probe import blank_axis, snapped
from pgm_explorer.scene.state import Scene


def pin_probe(scene: Scene, position: Floats | None) -> Scene:
    """Pin the probe at a position. With None, it follows the pointer again.

    A coordinate that is NaN is left blank.
    """
    scene = _on_present_axes(scene)
    if position is None:
        return scene.with_view(pinned=None, blank=None)
    gaps = np.isnan(position)
    pinned = as_pair(np.where(gaps, snapped(scene.view.bounds.centre, scene), position))
    return scene.with_view(pinned=pinned, blank="x" if gaps[0] else "y" if gaps[1] else None)


def place_slice(scene: Scene, start: Floats, end: Floats) -> Scene:
    scene = _on_present_axes(scene)
    return replace(scene, probe=replace(scene.probe, slice_ends=(as_pair(start), as_pair(end))))


def typed_position(text: str, count: int = 2) -> Floats:
    """Parse "1.5, 2", or "1,5; 2" with decimal commas. With a `count` of 1, y is 0.

    One of two coordinates may be left out or typed as ?, which gives NaN.
    """
    plain = text.strip("() ")
    parts = plain.split(";" if ";" in plain or count == 1 else ",")
    words = [word for part in parts for word in part.split() or ["?"]]
    require_unambiguous(" ".join(words))
    values = [np.nan if word == "?" else typed_number(word) for word in words]
    if len(values) != count or None in values or words.count("?") == count:
        wanted = "two numbers, such as 1.5, 2. One may be ?" if count == 2 else "one number"
        raise InputError(f"Type the probe's position as {wanted}.")
    return np.array([*values, 0][:2], float)


def pin_near(scene: Scene, position: Floats) -> Scene:
    """Pin the probe at the round position nearest to the pointer. A blank stays blank."""
    position = snapped(position, scene)
    if not scene.plane.has_categories:
        if (blank := blank_axis(scene)) is not None:
            position[blank] = np.nan
        return pin_probe(scene, position)
    for j, value in zip((scene.axes.x, scene.axes.y), position.tolist(), strict=True):
        if levels := scene.dataset.variables[j].levels:
            value = min(max(round(value), 0), len(levels) - 1)
        scene = pick_value(scene, j, value)
    return scene


def pick_value(scene: Scene, column: int, value: float) -> Scene:
    """Set the value for a column's factor. NaN leaves a number out.

    For a category, give a level's index, or -1 for none.
    """
    values, unknown = dict(scene.probe.values), {*scene.probe.unknown} - {column}
    if np.isnan(value):
        unknown.add(column)
    else:
        values[column] = float(value)
    probe = replace(scene.probe, values=(*sorted(values.items()),), unknown=(*sorted(unknown),))
    return replace(scene, probe=probe)


def reset_slice(scene: Scene) -> Scene:
    return replace(scene, probe=replace(scene.probe, slice_ends=None))


def _on_present_axes(scene: Scene) -> Scene:
    if scene.probe.placed_on == scene.axes:
        return scene
    return replace(
        scene, probe=replace(scene.probe, slice_ends=None, placed_on=scene.axes)
    ).with_view(pinned=None, blank=None)
