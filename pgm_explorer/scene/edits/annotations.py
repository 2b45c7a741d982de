"""Edits of the notes on the picture."""

from dataclasses import replace
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.annotations import MOST_ANNOTATIONS, Annotation
from pgm_explorer.scene.state import Scene


def add_annotation(scene: Scene, note: Annotation) -> Scene:
    if len(scene.annotations) >= MOST_ANNOTATIONS:
        raise InputError(f"A picture holds at most {MOST_ANNOTATIONS} notes.")
    return replace(
        scene,
        annotations=(*scene.annotations, note if note.chart else replace(note, axes=scene.axes)),
    )


def change_annotation(scene: Scene, index: int, **changes: Any) -> Scene:
    notes = (replace(n, **changes) if i == index else n for i, n in enumerate(scene.annotations))
    return replace(scene, annotations=tuple(notes))


def remove_annotation(scene: Scene, index: int) -> Scene:
    return replace(scene, annotations=scene.annotations[:index] + scene.annotations[index + 1 :])
