"""Text that is typed but not confirmed, and text that is refused."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture, read_scene
from tests.gui.helpers import focus_first_number
from tests.scenes import scene_of

CORNERS = scene_of([[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]], [0, 0, 0, 1, 1, 1])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.pgmscene"


@pytest.fixture
def open_saved(open_window, path):
    def opened(content=CORNERS):
        app = open_window(content)
        app.window.document.save_to(path)
        app.settle()
        return app

    return opened


def type_in(widget, text):
    widget.setFocus()
    widget.selectAll()
    QTest.keyClicks(widget, text)


def type_in_first_cell(app, text):
    focus_first_number(app)
    app.keys("F2")
    type_in(editor := QApplication.focusWidget(), text)
    return editor


def save(app):
    app.keys("Ctrl+S")
    app.settle()


def test_save_takes_the_value_in_an_open_cell(open_saved, path):
    app = open_saved()
    type_in_first_cell(app, "7.5")
    save(app)
    assert read_scene(path).points.plane(app.scene.axes).values[0, 0] == 7.5
    assert not app.window.document.modified and app.control("Rows").hasFocus()


def test_closing_asks_about_the_value_in_an_open_cell(open_saved):
    app = open_saved()
    type_in_first_cell(app, "7.5")
    app.answer = "cancel"
    assert not app.window.close() and app.questions == 1 and app.positions[0, 0] == 7.5


def test_an_export_has_the_value_in_an_open_cell(open_saved):
    app = open_saved()
    type_in_first_cell(app, "7.5")
    app.run("export")
    dialog = QApplication.activeModalWidget()
    assert dialog.form.scene.points.plane(app.scene.axes).values[0, 0] == 7.5
    dialog.reject()


def test_a_typed_value_stays_on_its_own_slide(open_saved):
    app = open_saved(Lecture((CORNERS, CORNERS)))
    type_in_first_cell(app, "7.5")
    app.run("next-slide")
    assert app.positions[0, 0] == -4
    app.run("previous-slide")
    assert app.positions[0, 0] == 7.5


def test_save_takes_a_class_name_a_slide_name_and_a_field(open_saved, path):
    app = open_saved(Lecture((CORNERS, CORNERS)))
    app.keys("F2")
    type_in(app.control("Class name"), "cats")
    save(app)
    assert read_scene(path).class_names[0] == "cats"
    app.control("Slides").setFocus()
    app.keys("F2")
    type_in(QApplication.focusWidget(), "First")
    app.qtbot.waitUntil(lambda: app.control("Slides").parent().thumbnails.settled, timeout=60_000)
    save(app)
    assert read_lecture(path).scenes[0].slide.title == "First"
    app.run("tab-errors")
    type_in(app.control("Typed threshold"), "0.2")
    save(app)
    assert read_scene(path).decision.threshold == 0.2


def test_save_takes_the_number_in_a_spin_box(open_saved, path):
    app = open_saved()
    app.run("experiment-sample")
    save(app)
    before = read_scene(path).experiment
    box = next(box for box in app.window.findChildren(QSpinBox) if box.isVisible())
    type_in(box, "17")
    save(app)
    assert box.value() == 17 and read_scene(path).experiment == app.scene.experiment != before


def test_save_takes_a_new_document_that_was_not_added(open_saved, path):
    app = open_saved(example("words-tiny"))
    app.run("words-tab-documents")
    type_in(app.control("New document"), "one more")
    save(app)
    assert read_scene(path).classes[0].documents[-1] == "one more"


@pytest.mark.parametrize("keys", ["Return", "Tab", "Ctrl+S", "Ctrl+Q"])
def test_an_ambiguous_number_keeps_its_cell_open(open_saved, keys):
    app = open_saved()
    editor = type_in_first_cell(app, "12,000")
    app.keys(keys)
    app.settle()
    assert "could mean 12000 or 12" in app.message and app.positions[0, 0] == -4
    assert editor.hasFocus() and editor.text() == "12,000"
    type_in(editor, "12000")
    app.keys("Return")
    assert app.positions[0, 0] == 12000 and app.control("Rows").hasFocus()


def test_escape_gives_up_a_refused_cell(open_saved):
    app = open_saved()
    type_in_first_cell(app, "twelve")
    app.keys("Return")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    app.keys("Esc")
    assert app.control("Rows").hasFocus() and app.scene.points is CORNERS.points


def test_an_ambiguous_number_stays_in_its_field(open_saved):
    app = open_saved()
    app.run("costs")
    type_in(field := app.control("Cost of a false negative"), "1,000")
    app.keys("Return")
    assert "could mean 1000 or 1" in app.message and field.text() == "1,000"
    assert not app.window.document.modified
