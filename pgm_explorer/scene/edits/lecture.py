"""Edits of the order of the slides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.lecture import MOST_SLIDES, Lecture
from pgm_explorer.scene.state import Scene

# The fields of `Slide` that a deck has once, and not for each slide.
LOOK = ("width", "height", "theme", "transparent", "text_size")


def add_slides(lecture: Lecture, scenes: Sequence[Scene]) -> Lecture:
    """Insert scenes after the current slide, in its size and theme, and go to the first of them."""
    if len(lecture.scenes) + len(scenes) > MOST_SLIDES:
        raise InputError(f"A lecture holds at most {MOST_SLIDES} slides.")
    place, look = lecture.place + 1, lecture.scene
    added = (_in_look(sharing_points(scene, lecture.scenes), look) for scene in scenes)
    return Lecture((*lecture.scenes[:place], *added, *lecture.scenes[place:]), place)


def remove_slide(lecture: Lecture) -> Lecture:
    if len(lecture.scenes) == 1:
        raise InputError("The last slide cannot be deleted.")
    place = lecture.place
    return Lecture(lecture.scenes[:place] + lecture.scenes[place + 1 :]).at(place)


def move_slide(lecture: Lecture, place: int) -> Lecture:
    """Move the current slide to another place."""
    scenes, place = list(lecture.scenes), lecture.at(place).place
    scenes.insert(place, scenes.pop(lecture.place))
    return Lecture(tuple(scenes), place)


def set_slide(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, slide=replace(scene.slide, **changes))


def with_one_look(lecture: Lecture) -> Lecture:
    """Give every slide the size, theme and prior notation of the current one."""
    return replace(
        lecture, scenes=tuple(_in_look(scene, lecture.scene) for scene in lecture.scenes)
    )


def _in_look(scene: Scene, template: Scene) -> Scene:
    look = {name: getattr(template.slide, name) for name in LOOK}
    return replace(set_slide(scene, **look), priors_as_p=template.priors_as_p)


def sharing_points(scene: Scene, others: Sequence[Scene]) -> Scene:
    """Reuse the points of another scene if they are equal, so that a table is stored only once."""
    for other in others:
        if other.points is not scene.points and _same_points(scene.points, other.points):
            texts, other_texts = scene.dataset.texts, other.dataset.texts
            shared = other_texts if other_texts == texts else texts
            return scene.with_data(points=other.points, texts=shared)
    return scene


def _same_points(a: Points, b: Points) -> bool:
    if (a.next_id, len(a.blocks)) != (b.next_id, len(b.blocks)):
        return False
    return np.array_equal(a.shifts, b.shifts) and all(
        np.array_equal(getattr(x, name), getattr(y, name), equal_nan=name == "values")
        for x, y in zip(a.blocks, b.blocks, strict=True)
        for name in ("ids", "labels", "held_out", "values")
    )
