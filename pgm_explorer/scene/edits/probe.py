"""Edits of the probe and the slice."""

from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.scene.axes import Pair
from pgm_explorer.scene.probe import snapped
from pgm_explorer.scene.state import Scene


def change_study(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, study=replace(scene.study, **changes))


def pin_probe(scene: Scene, position: Floats) -> Scene:
    return _placed(scene, probe=_pair(position))


def place_slice(scene: Scene, start: Floats, end: Floats) -> Scene:
    return _placed(scene, slice_ends=(_pair(start), _pair(end)))


def typed_position(text: str) -> Floats:
    """From "1.5, 2", or "1,5; 2" with decimal commas."""
    plain = text.replace(MINUS, "-").strip("() ")
    plain = plain.replace(",", ".").replace(";", " ") if ";" in plain else plain.replace(",", " ")
    try:
        position = np.array([float(word) for word in plain.split()])
    except ValueError:
        position = np.empty(0)
    if len(position) != 2 or not np.abs(position).max() <= MAX_MAGNITUDE:
        raise InputError("Give the probe's place as two numbers, such as 1.5, 2.")
    return position


def _placed(scene: Scene, **changes: Any) -> Scene:
    if scene.study.placed_on != scene.axes:
        scene = change_study(scene, probe=None, slice_ends=None, placed_on=scene.axes)
    return change_study(scene, **changes)


def _pair(position: Floats) -> Pair:
    x, y = position.tolist()
    return x, y


def pin_near(scene: Scene, position: Floats) -> Scene:
    """For a place that a pointer gave."""
    return pin_probe(scene, snapped(position, scene.view))
