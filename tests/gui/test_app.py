import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pgm_explorer.figures.theme import DARK, LIGHT
from pgm_explorer.scene.examples import example


@pytest.fixture
def app(open_window):
    return open_window(example("three-classes"))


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
    assert app.session.canvas.theme == LIGHT
    app.run("theme-dark")
    assert open_window().session.canvas.theme == DARK


def test_the_layout_is_remembered(open_window):
    first = open_window()
    first.window.columns.setSizes([300, 979])
    first.tick("Show")
    first.tick("Classes")
    first.window.close()
    second = open_window()
    assert second.window.side.width() == 300
    assert second.control("Classes").parent().folded and not second.control("Show").parent().folded


@pytest.mark.parametrize("workspace", ["points", "words"])
def test_no_key_has_two_meanings(app, workspace):
    app.run(f"workspace-{workspace}")
    app.run("present")
    actions = [action for action in app.window.commands.actions.values() if action.isEnabled()]
    keys = [keys.toString() for action in actions for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_every_toolbar_button_has_an_icon(app):
    buttons = [action for action in app.window.toolbar.actions() if action.objectName()]
    assert len(buttons) > 8 and not [action.text() for action in buttons if action.icon().isNull()]
