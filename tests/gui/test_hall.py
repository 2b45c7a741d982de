import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLabel

from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.theme import DARK, LIGHT
from tests.scenes import scene_of

CORNERS = [[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]]
LAYERS = ["points", "means", "ellipse", "heatmap", "boundary"]


@pytest.fixture
def app(open_window):
    return open_window(scene_of(CORNERS, [0, 0, 0, 1, 1, 1]))


def test_presenting_hides_the_panels_and_enlarges_text_and_lines(app):
    usual = app.marks("boundary")[0].width
    app.keys("F9")
    app.keys("F5")
    window, figure = app.window, app.window.panes.figure
    assert window.isFullScreen() and window.panes.size() == window.size()
    assert figure.canvas.text >= 16 and app.marks("boundary")[0].width > 1.25 * usual
    assert {"c0", "c1"} <= {mark.text for mark in figure.decor if isinstance(mark, Text)}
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
        assert any("correct" in line for line in app.captions()) == (count == 5)
    app.keys("PgDown")
    assert app.marks("boundary")
    app.keys("Left")
    assert not app.marks("boundary") and app.scene is start
    app.drag((-3, 2), (0, 2))
    assert app.positions[2] == pytest.approx([0, 2], abs=0.1)
    app.keys("Esc")
    assert app.marks("boundary")


def test_a_clicker_turns_the_pages_of_the_derivation(app):
    usual = app.window.tabs.height()
    for keys in ("F5", "Alt+2", "PgDown", "PgDown"):
        app.keys(keys)
    assert app.scene.what_if.page == "log-odds" and app.marks("boundary")
    assert app.window.tabs.height() >= 14 * app.session.style.text
    app.keys("Esc")
    assert app.window.tabs.height() == usual


def test_a_new_scene_starts_with_the_point_tool_and_the_first_class(app):
    for keys in ("E", "2", "Ctrl+N"):
        app.keys(keys)
    assert (app.session.tool, app.session.active_class) == ("point", 0)


def test_the_theme_follows_the_system_until_one_is_chosen(app, open_window):
    changed = QGuiApplication.styleHints().colorSchemeChanged
    changed.emit(Qt.ColorScheme.Dark)
    app.draw()
    assert app.surface.grab().toImage().pixelColor(1, 1).name() == DARK.background
    app.run("theme-light")
    changed.emit(Qt.ColorScheme.Dark)
    assert app.session.style.theme == LIGHT
    app.run("theme-dark")
    assert open_window().session.style.theme == DARK


def test_the_layout_is_remembered(open_window):
    first = open_window()
    first.window.columns.setSizes([300, 979])
    first.keys("F10")
    first.tick("Layers")
    first.window.close()
    second = open_window()
    assert second.window.side.width() == 300 and not second.window.tabs.isVisible()
    assert second.control("Layers").parent().folded


@pytest.mark.parametrize("workspace", ["points", "words"])
def test_no_key_has_two_meanings(app, workspace):
    app.run(f"workspace-{workspace}")
    app.run("present")
    actions = [action for action in app.window.commands.actions.values() if action.isEnabled()]
    keys = [keys.toString() for action in actions for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_the_shortcut_sheet_fits_a_projector(app):
    app.keys("F1")
    sheet = app.window.findChild(QDialog, "Keys and mouse")
    assert "Ctrl+E" in sheet.findChild(QLabel).text()
    assert sheet.width() < 1280 and sheet.height() < 690


def test_every_toolbar_button_has_an_icon(app):
    buttons = [action for action in app.window.toolbar.actions() if action.objectName()]
    assert len(buttons) > 8 and not [action.text() for action in buttons if action.icon().isNull()]
