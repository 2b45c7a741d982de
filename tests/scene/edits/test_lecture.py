import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.lecture import delete_shared_column, other_slides_with_rows
from pgm_explorer.scene.edits.points import move_class
from pgm_explorer.scene.edits.rows import delete_rows
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture, write_scene


def people(shift=0):
    rows = (f"p{i % 5}@example.org,{i + shift}.5,{i % 7}.5,{'ab'[i % 2]}\n" for i in range(20))
    return open_file(Request("email,x,y,class\n" + "".join(rows))).scene


PEOPLE = people()


def test_a_column_leaves_every_slide_of_the_same_table_and_no_other(tmp_path):
    edited = move_class(delete_rows(PEOPLE, np.arange(5)), 0, np.ones(2))
    write_scene(Lecture((PEOPLE, PEOPLE, edited, people(shift=1))), tmp_path / "a.pgmscene")
    scenes = delete_shared_column(read_lecture(tmp_path / "a.pgmscene"), "email").scenes
    assert ["email" in s.dataset.names_in_file_order for s in scenes] == [False] * 3 + [True]
    assert scenes[0].points is scenes[1].points


def test_slides_that_keep_different_rows_hold_the_same_table():
    halves = (delete_rows(PEOPLE, np.arange(start, start + 10)) for start in (0, 10))
    lecture = delete_shared_column(Lecture(tuple(halves)), "email")
    assert lecture.scenes[1].dataset.names_in_file_order == ["x", "y", "class"]


def test_a_column_that_gives_another_slide_its_classes_stays():
    with pytest.raises(InputError, match="Slide 2 needs email"):
        delete_shared_column(Lecture((PEOPLE, regroup(PEOPLE, "email"))), "email")


def test_the_slides_that_still_hold_some_rows():
    ids = np.array([3, 4])
    lecture = Lecture((PEOPLE, delete_rows(PEOPLE, ids), people(shift=1), PEOPLE))
    assert other_slides_with_rows(lecture, ids) == [3]
