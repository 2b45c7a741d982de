"""Edits of the probe, the slice and the way that models are tested."""

from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.wording import MINUS
from pgm_explorer.models.validation import stratified_share
from pgm_explorer.scene.rows import UNLABELLED
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Pair


def change_study(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, study=replace(scene.study, **changes))


def pinned_probe(scene: Scene) -> Floats | None:
    return _on_these_axes(scene, scene.study.probe)


def drawn_slice(scene: Scene) -> Floats | None:
    """The (2, 2) ends of the line, if the user has placed it."""
    return _on_these_axes(scene, scene.study.slice_ends)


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


def set_test(scene: Scene, progress: Progress = unwatched, **changes: Any) -> Scene:
    """Change how models are tested, and hold out the points that this asks for, or none."""
    scene = change_study(scene, **changes)
    study, points = scene.study, scene.points
    labels, held = np.full(points.next_id, UNLABELLED, np.int8), np.zeros(points.next_id, bool)
    if study.test == "held_out":
        for chunk in points.chunks(progress):
            labels[chunk.ids] = chunk.labels
        held = stratified_share(labels, min(1.0, max(0.0, study.held_out_share)), study.seed)
    if all(np.array_equal(block.held_out, held[block.ids]) for block in points.blocks):
        return scene
    return replace(scene, points=points.rewritten(lambda r: replace(r, held_out=held[r.ids])))


def _on_these_axes(scene: Scene, place: Pair | tuple[Pair, Pair] | None) -> Floats | None:
    if place is None or scene.study.placed_on != scene.axes:
        return None
    return np.nan_to_num(place).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE).astype(float)


def _placed(scene: Scene, **changes: Any) -> Scene:
    if scene.study.placed_on != scene.axes:
        scene = change_study(scene, probe=None, slice_ends=None, placed_on=scene.axes)
    return change_study(scene, **changes)


def _pair(position: Floats) -> Pair:
    x, y = position.tolist()
    return x, y
