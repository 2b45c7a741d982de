"""Preparing a lecture, and giving it."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QPushButton

from pgm_explorer.export.settings import available_charts
from pgm_explorer.gui.features.files.slots import Slot
from pgm_explorer.gui.features.slides import add_files
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.words import add_document
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture
from tests.driver import LEFT, PLAIN
from tests.scenes import WEATHER, scene_of

CORNERS = scene_of([[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]], [0, 0, 0, 1, 1, 1])


@pytest.fixture
def app(open_window):
    slides = (
        set_slide(CORNERS, title="a", steps=True),
        set_slide(CORNERS, title="b", charts=("parameters",)),
        set_slide(example("words-tiny"), title="c", steps=True),
    )
    return open_window(Lecture(slides))


def titles(app):
    return [scene.slide.title for scene in app.session.lecture.scenes]


def test_the_button_above_the_slides_offers_their_commands(app):
    offered = app.control("Slide commands").menu().actions()
    assert app.window.commands.actions["delete-slide"] in offered


def test_the_list_of_slides_appears_with_the_second_slide(open_window, tmp_path):
    app = open_window(CORNERS)
    with pytest.raises(StopIteration):
        app.control("Slides")
    app.run("add-slide")
    app.enter("Slide title", "Second")
    (tmp_path / "a.csv").write_text(WEATHER)
    add_files(app.session, [tmp_path / "a.csv"])
    app.settle()
    assert app.control("Slides").count() == 3
    assert (
        titles(app) == ["", "Second", ""] and app.scene.plane.has_categories and not app.questions
    )

    app.window.document.save_to(tmp_path / "a.pgmscene")
    app.settle()
    assert (
        len(read_lecture(tmp_path / "a.pgmscene").scenes) == 3 and not app.window.document.modified
    )
    app.run("previous-slide")
    assert not app.window.document.modified


def test_slides_are_chosen_dragged_and_deleted_in_the_strip(app):
    strip = app.control("Slides")
    app.qtbot.waitUntil(lambda: strip.parent().thumbnails.settled, timeout=60_000)
    places = [strip.visualItemRect(strip.item(row)).center() for row in range(3)]
    QTest.mousePress(strip.viewport(), LEFT, PLAIN, places[0])
    for place in places[1:]:
        QTest.mouseMove(strip.viewport(), place)
        app.draw()
    QTest.mouseRelease(strip.viewport(), LEFT, PLAIN, places[2])
    assert titles(app) == [*"bca"] and app.session.lecture.place == 2
    QTest.mouseClick(strip.viewport(), LEFT, PLAIN, places[1])
    app.draw()
    assert app.scene.view.workspace == "words" and strip.hasFocus()
    app.keys("Delete")
    assert titles(app) == [*"ba"]
    app.run("undo")
    app.run("undo")
    assert titles(app) == [*"abc"]


def test_autosave_holds_every_slide(app, monkeypatch):
    written = []
    monkeypatch.setattr(Slot, "write", lambda _, content, *rest: written.append(content))
    app.run("add-slide")
    app.qtbot.waitUntil(lambda: bool(written), timeout=20_000)
    assert len(written[0].scenes) == 4


def test_the_arrow_keys_lead_through_every_step_and_back(app):
    def shown():
        step = app.session.analysis.scene.layers.step
        return app.session.lecture.place, step, app.window.panes.figure.plots[-1].key

    app.keys("F5")
    seen = [shown()]
    for _ in range(10):
        app.keys("Right")
        seen.append(shown())
    assert seen == [
        *((0, step, "pane-nb") for step in (0, 1, 2, 3, None)),
        (1, None, "parameters"),
        *((2, step, "waterfall") for step in (0, 1, 2, 3, None)),
    ]
    for wanted in seen[-2::-1]:
        app.keys("Left")
        assert shown() == wanted and app.window.panes.size() == app.window.size()


def test_what_is_changed_in_front_of_the_class_is_scratch_until_it_is_kept(app):
    prepared = app.session.lecture
    app.keys("F5")
    app.drag((-3, 2), (0, 2))
    assert app.positions[2] == pytest.approx([0, 2], abs=0.1) and app.window.document.modified
    app.keys("R")
    assert app.scene.same_work(prepared.scene) and not app.window.document.modified
    app.drag((-3, 2), (0, 2))
    app.keys("Esc")
    assert app.session.lecture.same_work(prepared) and app.questions == 1
    app.run("redo")
    assert app.positions[2] == pytest.approx([0, 2], abs=0.1)
    app.run("undo")

    app.keys("F5")
    app.drag((3, 3), (1, 3))
    app.keys("K")
    app.keys("Esc")
    assert app.positions[5] == pytest.approx([1, 3], abs=0.1) and app.window.document.modified
    assert app.questions == 1


def test_a_message_is_typed_on_a_slide_of_words(app):
    app.keys("F5")
    app.keys("End")
    QTest.mouseClick(app.surface, LEFT, PLAIN, QPoint(50, 100))
    QTest.keyClicks(QApplication.focusWidget(), "vote tax rk")
    app.keys("Return")
    assert app.scene.words.message == "vote tax rk" and app.window.panes.hasFocus()


def test_what_is_called_up_is_large_and_has_no_copy_button(open_window):
    app = open_window(CORNERS)
    usual = app.control("Classes").fontInfo().pixelSize()
    for keys in ("F5", "Z", "Alt+3"):
        app.keys(keys)
    app.settle()
    assert app.window.panes.height() == app.window.height()
    assert not any(
        "Copy" in b.text() and b.isVisible() for b in app.window.findChildren(QPushButton)
    )
    app.keys("F9")
    assert app.control("Classes").fontInfo().pixelSize() > usual
    app.keys("Esc")
    app.settle()
    assert app.control("Classes").fontInfo().pixelSize() == usual
    app.keys("Alt+3")
    assert app.control("Copy as LaTeX")
    assert app.window.tabs.width() == app.window.panes.width()


def test_a_note_is_drawn_typed_and_follows_its_point(open_window):
    app = open_window(CORNERS)
    app.keys("T")
    app.drag((-3, 2), (0, 4))
    QTest.keyClicks(QApplication.focusWidget(), "an outlier")
    app.keys("Return")
    (note,) = app.scene.annotations
    assert (note.text, note.point, note.arrow) == ("an outlier", 2, True)

    def text_place():
        (text,) = (mark for mark in app.marks("note") if hasattr(mark, "text"))
        return np.array([text.x, text.y])

    before = text_place()
    app.keys("P")
    app.drag((-3, 2), (-3, 1))
    assert text_place()[1] > before[1] + 10
    app.run("undo")
    app.run("undo")
    assert not app.scene.annotations
    app.keys("T")
    app.click((0, -3))
    app.keys("Esc")
    assert not app.scene.annotations


def test_the_dialog_exports_the_whole_lecture_in_one_look(app):
    app.run("export")
    dialog = QApplication.activeModalWidget()
    assert dialog.form.whole and dialog.form.kind == "pptx"
    app.control("Theme").activated.emit(1)
    app.qtbot.waitUntil(lambda: dialog.preview.settled, timeout=60_000)
    assert len(dialog.preview.composition.pages) == 11
    dialog.reject()
    assert {scene.slide.theme for scene in app.session.lecture.scenes} == {"dark"}
    assert titles(app) == [*"abc"]


def test_pages_turned_before_the_class_leave_the_lecture_saved(app):
    app.keys("F5")
    app.session.set_tab(sorted_by=1)
    app.run("zoom-in")
    app.keys("Esc")
    assert not app.window.document.modified and not app.questions


@pytest.mark.parametrize("name", ["iris", "words-tiny"])
def test_choosing_slides_leaves_the_lecture_saved(open_window, name):
    scene = example(name)
    slides = [set_slide(scene, charts=(key,)) for key in available_charts(scene)]
    if name == "words-tiny":
        slides.append(add_document(scene, 0, "one more"))
    app = open_window(Lecture(tuple(slides)))
    for place in [*range(len(slides)), 0]:
        app.session.go_to(place)
        app.draw()
        assert not app.window.document.modified, slides[place].slide.charts


def test_a_slide_with_a_table_takes_the_tool_that_adds_no_point(open_window):
    app = open_window(Lecture((CORNERS, example("penguins"))))
    tools = []
    for place in (1, 0):
        app.session.go_to(place)
        tools.append(app.session.tool)
    assert tools == ["select", "point"]


def test_a_slow_edit_does_not_land_on_a_copy_of_its_slide(open_window):
    app = open_window(CORNERS)
    before = app.scene
    app.run("add-slide")
    assert not app.session.finish_edit("Slow", before, set_slide(before, title="late"))


def test_deleting_reaches_or_names_the_other_slides_of_the_table(open_window, monkeypatch):
    iris = example("iris")
    app, name = open_window(Lecture((iris, CORNERS, iris))), iris.dataset.variable_names[0]
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_, **__: (name, True))
    app.run("delete-column")
    app.settle()
    assert [scene.points.width for scene in app.session.lecture.scenes] == [3, 2, 3]
    assert app.message == f"Deleted {name} from slides 1 and 3."
    app.session.undo()
    assert [scene.points.width for scene in app.session.lecture.scenes] == [4, 2, 4]
    app.session.select(np.array([7]))
    app.draw()
    app.run("delete-rows")
    assert app.message == "The deleted rows are still on slide 3."
