from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from pgm_explorer.export.pages import compose
from pgm_explorer.figures.marks import Text
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.scenefile import read_scene
from pgm_explorer.scene.settings import Slide
from tests.scenes import scene_of

CORNERS = [[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]]
LAYERS = ["points", "means", "ellipse", "heatmap", "boundary"]


@pytest.fixture
def app(open_window):
    return open_window(scene_of(CORNERS, [0, 0, 0, 1, 1, 1]))


def test_presenting_hides_the_panels_and_enlarges_text_and_lines(app):
    usual = app.marks("boundary")[0].width
    for keys in ("F9", "F10", "F5"):
        app.keys(keys)
    window, figure = app.window, app.window.panes.figure
    assert window.isFullScreen() and window.panes.size() == window.size()
    assert figure.canvas.text >= 16 and app.marks("boundary")[0].width > 1.25 * usual
    assert {"c0", "c1"} <= {mark.text for mark in figure.frames if isinstance(mark, Text)}
    app.keys("Esc")
    assert not window.isFullScreen() and window.tabs.isVisible() and not window.side.isVisible()
    assert app.marks("boundary")[0].width == usual


def test_a_clicker_steps_through_the_layers_without_moving_the_plots_or_editing(app):
    start = app.scene
    app.keys("F5")
    boxes = [plot.box for plot in app.window.panes.figure.plots]
    for count in range(1, 6):
        app.keys("PgDown")
        assert [role for role in LAYERS if app.marks(role)] == LAYERS[:count]
        assert [plot.box for plot in app.window.panes.figure.plots] == boxes
        assert any("training" in line for line in app.captions()) == (count == 5)
    app.keys("PgDown")
    assert app.marks("boundary")
    app.keys("Left")
    assert not app.marks("boundary") and app.scene is start
    app.drag((-3, 2), (0, 2))
    assert app.positions[2] == pytest.approx([0, 2], abs=0.1)
    app.keys("Esc")
    assert app.marks("boundary")


def test_a_clicker_turns_the_pages_of_the_derivation(app):
    app.keys("F10")
    usual = app.window.tabs.height()
    for keys in ("F5", "Alt+3", "PgDown", "PgDown"):
        app.keys(keys)
    assert app.scene.view.tabs.equations == "log-odds" and app.marks("boundary")
    assert app.window.tabs.height() >= 14 * app.session.canvas.text
    app.keys("Esc")
    assert app.window.tabs.height() == usual


def test_the_presenter_and_the_export_build_up_the_same_picture(open_window):
    scene = example("islr-4-9-right")
    pages = compose(replace(scene, slide=Slide(steps=True)), "pdf").pages
    app = open_window(scene)
    app.run("present")
    for page in pages:
        app.run("next-layer")
        shown, exported = (
            {mark.role for mark in figure.plots[0].marks} - {"handles"}
            for figure in (app.window.panes.figure, page.draw())
        )
        assert shown == exported
        assert ("bayes-boundary" in shown) == (page is pages[-1])


def test_f11_is_plain_full_screen(app, open_window):
    app.keys("F11")
    assert app.window.isFullScreen() and app.window.toolbar.isVisible()
    app.click((0, -3))
    app.keys("F11")
    assert not app.window.isFullScreen() and app.scene.points.count == 7 and not app.questions
    app.keys("F11")
    assert app.window.close() and app.questions == 1
    assert not open_window().window.isFullScreen()


@pytest.mark.parametrize("keys", ["Esc", "F5", "F11"])
@pytest.mark.parametrize(("button", "count"), [("Save", 7), ("Discard", 6)])
def test_leaving_asks_once_whether_to_keep_the_changes(app, monkeypatch, keys, button, count):
    answers = [QMessageBox.StandardButton[button]]
    monkeypatch.setattr(QMessageBox, "exec", lambda _: answers.pop())
    del app.window.document.ask_to_keep
    app.keys("F5")
    app.click((0, -3))
    app.keys(keys)
    assert not answers and not app.session.scratch and app.scene.points.count == count
    app.run("undo" if button == "Save" else "redo")
    assert app.scene.points.count == 13 - count


def test_quitting_while_presenting_asks_once_and_saves_the_changes(app, tmp_path):
    app.window.document.save_to(path := tmp_path / "a.pgmscene")
    app.settle()
    app.keys("F5")
    app.click((0, -3))
    app.answer = "cancel"
    assert not app.window.close() and app.session.scratch and app.scene.points.count == 7
    app.answer = "save"
    assert app.window.close() and app.questions == 2 and read_scene(path).points.count == 7


def test_escape_during_a_drag_cancels_only_the_drag(app):
    app.keys("F5")
    app.press((-3, 2))
    app.move((0, 2))
    app.keys("Esc")
    app.release((0, 2))
    assert app.session.scratch and app.positions[2].tolist() == [-3, 2]


def test_leaving_full_screen_through_the_system_ends_presenting(app):
    app.keys("F5")
    app.window.showMinimized()
    assert app.window.toolbar.isHidden()
    app.window.showMaximized()
    app.draw()
    assert app.window.toolbar.isVisible() and app.window.isMaximized()
    assert not app.window.commands.actions["present"].isChecked()
