from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.edits.lecture import add_slides, move_slide, remove_slide, set_slide
from pgm_explorer.scene.edits.points import move_point
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.history import History
from pgm_explorer.scene.lecture import MOST_SLIDES, Lecture
from pgm_explorer.scene.scenefile import read_lecture, write_scene
from tests.scene.scenefile.exact import bits
from tests.scenes import blobs, scene_of


def titled(*titles):
    return Lecture(tuple(set_slide(example("nested"), title=title) for title in titles))


def order(lecture):
    return "".join(scene.slide.title for scene in lecture.scenes), lecture.place


def test_one_history_covers_every_slide_and_shows_where_it_acts():
    history = History(titled(*"abc"))
    history.record("Move", move_slide(history.lecture, 2))
    history.record("Rename", set_slide(history.scene, title="x"))
    history.lecture = history.lecture.at(0)
    history.record("Delete", remove_slide(history.lecture))
    seen = []
    for act in [history.undo] * 3 + [history.redo] * 3:
        act()
        seen.append(order(history.lecture))
    assert seen == [("bcx", 0), ("bca", 2), ("abc", 0), ("bca", 2), ("bcx", 2), ("cx", 0)]


def test_slides_share_a_table_in_memory_and_in_the_file(tmp_path):
    table = scene_of(*blobs(n=40_000))
    again = scene_of(*blobs(n=40_000))
    lecture = add_slides(Lecture((table,)), [again, move_point(table, 0, np.zeros(2))])
    assert lecture.scenes[1].points is table.points
    for name, content in (("one", table), ("three", lecture)):
        write_scene(content, tmp_path / name)
    assert (tmp_path / "three").stat().st_size < 1.3 * (tmp_path / "one").stat().st_size
    read = read_lecture(tmp_path / "three")
    assert bits(read) == bits(lecture.at(0))
    assert read.scenes[2].points.blocks[1] is read.scenes[0].points.blocks[1]


def test_slides_share_their_documents_in_the_file(tmp_path):
    spam = example("words-spam")
    write_scene(Lecture((spam, replace(spam, title="Again"))), tmp_path / "a")
    first, second = read_lecture(tmp_path / "a").scenes
    assert first.classes[0].documents is second.classes[0].documents == spam.classes[0].documents


def test_a_lecture_has_at_least_one_slide_and_at_most_its_limit():
    with pytest.raises(InputError, match="last slide"):
        remove_slide(titled("a"))
    with pytest.raises(InputError, match="at most 200"):
        add_slides(titled("a"), titled("b").scenes * MOST_SLIDES)


def test_what_a_slide_shows_is_work_and_outlasts_an_undo_on_another():
    history = History(saved := titled(*"ab"))
    history.record("Rename", set_slide(history.scene, title="x"))
    history.lecture = history.lecture.at(1)
    history.scene = history.scene.with_view(enlarged=True)
    history.undo()
    assert order(history.lecture) == ("ab", 0) and history.lecture.scenes[1].view.enlarged
    assert not history.lecture.same_work(saved)
    assert Lecture(history.lecture.scenes[1:]).same_work(Lecture(saved.scenes[1:]))
