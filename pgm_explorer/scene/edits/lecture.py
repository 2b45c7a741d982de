"""Edits of a whole lecture: the order of its slides, and what they share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.edits.columns import delete_column
from pgm_explorer.scene.lecture import MOST_SLIDES, Lecture
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene

# The fields of `Slide` that a deck has once, and not for each slide.
LOOK = ("width", "height", "theme", "transparent", "text_size")
_COMPARED_ROWS = 200


def add_slides(lecture: Lecture, scenes: Sequence[Scene]) -> Lecture:
    """Insert scenes after the current slide, in its size and theme, and go to the first of them."""
    if len(lecture.scenes) + len(scenes) > MOST_SLIDES:
        raise InputError(f"A lecture holds at most {MOST_SLIDES} slides.")
    place, look = lecture.place + 1, lecture.scene
    added = (_in_look(sharing_points(scene, lecture.scenes), look) for scene in scenes)
    longer = Lecture((*lecture.scenes[:place], *added, *lecture.scenes[place:]), place)
    switched_off = len(lecture.scenes) > 1 and not any(s.slide.captions for s in lecture.scenes)
    return set_captions(longer, False) if switched_off else longer


def add_text_slide(lecture: Lecture) -> Lecture:
    slide = Slide(charts=("text",), title="Title", typeset_title=True)
    return add_slides(lecture, [Scene(slide=slide)])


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


def set_captions(lecture: Lecture, shown: bool) -> Lecture:
    """Switch the captions of every slide. They are not in `LOOK`, because slides may differ."""
    scenes = tuple(set_slide(scene, captions=shown) for scene in lecture.scenes)
    return replace(lecture, scenes=scenes)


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
        for name in ("ids", "labels", "held_out", "kept", "values")
    )


def delete_shared_column(lecture: Lecture, name: str, progress: Progress = unwatched) -> Lecture:
    """Delete a column from the current slide, and from every other that holds the same table."""
    scenes = list(lecture.scenes)
    scenes[lecture.place] = delete_column(lecture.scene, name, progress)
    for place in _slides_of_same_table(lecture):
        if name not in scenes[place].dataset.names_in_file_order:
            continue
        try:
            scene = delete_column(scenes[place], name, progress)
        except InputError as error:
            raise InputError(f"Slide {place + 1} needs {isolated(name)}. {error}") from error
        scenes[place] = sharing_points(scene, scenes)
    return replace(lecture, scenes=tuple(scenes))


def other_slides_with_rows(lecture: Lecture, ids: Integers) -> list[int]:
    """Return the places of the other slides that hold any of these rows of the current one."""
    places = _slides_of_same_table(lecture)
    return [place for place in places if len(lecture.scenes[place].points.take(ids))]


def _slides_of_same_table(lecture: Lecture) -> list[int]:
    return [
        place
        for place, scene in enumerate(lecture.scenes)
        if place != lecture.place and _is_same_table(lecture.scene.dataset, scene.dataset)
    ]


def _is_same_table(first: Dataset, second: Dataset) -> bool:
    """Tell whether two datasets began as one table. Either may have been edited since."""
    shared = {*second.variable_names} - {*first.formulas, *second.formulas}
    names = [name for name in first.variable_names if name in shared]
    if first.is_canvas or second.is_canvas or not names:
        return False
    if len(first.origin.columns) != len(second.origin.columns):
        return False
    ids = first.points.ids()
    rows = second.points.take(ids[:: len(ids) // _COMPARED_ROWS + 1])
    if not len(rows):  # each may have kept other rows
        return first.origin == second.origin
    pairs = zip(
        _cells(first, first.points.take(rows.ids), names), _cells(second, rows, names), strict=True
    )
    return any(row == other for row, other in pairs)


def _cells(dataset: Dataset, rows: Rows, names: list[str]) -> list[tuple[str, ...]]:
    """Return the rows as text, since two datasets may number a category's levels differently."""
    columns = []
    for j in map(dataset.variable_names.index, names):
        levels = dict(enumerate(dataset.variables[j].levels))
        columns.append([levels.get(v, f"{v:.15g}") for v in rows.values[:, j].tolist()])
    return list(zip(*columns, strict=True))
