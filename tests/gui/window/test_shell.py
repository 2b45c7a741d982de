"""The window stays calm, and everything in it can be reached."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollBar,
    QWidget,
)

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from pgm_explorer.scene.state import Scene
from tests.scenes import blobs, mixed_table, opened_text, scene_of

CONTROLS = QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit
TABS = ["Data", "Parameters", "Equations", "Probe", "Errors", "Experiments"]


@pytest.fixture
def app(open_window):
    return open_window(example(FIRST_EXAMPLE))


def controls(parent):
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if widget.isVisible()
        and isinstance(widget, CONTROLS)
        and not isinstance(widget, QScrollBar)
        and not isinstance(widget.parent(), CONTROLS)
    ]


def test_the_first_view_is_mostly_plots_with_their_counts(app):
    assert len(controls(app.window)) <= 40
    figure = app.window.panes.figure
    assert sum(plot.box.width * plot.box.height for plot in figure.plots) >= 0.4 * 1280 * 720
    texts = {text.text for text in figure.texts}
    assert {"9 parameters", "15 parameters", "12 parameters", "Kd(d+3)/2", "2Kd"} <= texts
    assert sum(mark.role == "entries" for mark in figure.frames) == 3 * 3 * 3


def test_no_menu_has_more_than_16_rows(app):
    for menu in app.window.findChildren(QMenu):
        assert sum(not action.isSeparator() for action in menu.actions()) <= 16, menu.title()


def test_the_toolbar_never_shifts(app):
    before = [button.geometry() for button in controls(app.window.toolbar)]
    for command in ("add-slide", "tool-note", "undo", "workspace-words"):
        app.run(command)
        assert [button.geometry() for button in controls(app.window.toolbar)] == before


def test_alt_and_a_digit_follow_the_tabs(app):
    assert [
        button.text() for button in sorted(controls(app.window.tabs.bar), key=QWidget.x)
    ] == TABS
    for digit, title in enumerate(TABS, 1):
        app.keys(f"Alt+{digit}")
        assert app.window.tabs.shown.title == title


def test_a_tab_unfolds_and_folds_without_moving_the_window_or_its_button(open_window):
    app = open_window(example("iris"), size=(800, 500))
    button, geometry = app.control("Errors"), app.window.geometry()
    place = button.mapToGlobal(QPoint())
    for shown in ("Errors", None):
        app.tick("Errors")
        assert getattr(app.window.tabs.shown, "title", None) == shown
        assert (app.window.geometry(), button.mapToGlobal(QPoint())) == (geometry, place)
    for keys in ("F9", "F9", "F10", "Ctrl+2"):
        app.keys(keys)
        assert app.window.geometry() == geometry


def test_many_classes_leave_the_other_sections_in_view(open_window):
    app = open_window(scene_of(*blobs(n=160, n_classes=32, spread=6)))
    app.tick("Priors")
    assert app.window.side.verticalScrollBar().maximum() == 0


def test_a_setting_that_is_not_at_its_default_shows(app):
    scene = set_priors(app.scene, [0.5, 0.25, 0.25]).with_options(unbiased=True)
    assert not any(isinstance(widget, QAbstractSlider) for widget in controls(app.window))
    app.session.edit("Settings", lambda _: scene.with_decision(reject=0.8))
    app.run("layer-ellipses")
    app.run("layer-rings")
    assert app.control("Prior of A").value() == 50
    assert "Unbiased covariances.  No class is chosen below 0.80." in app.captions()
    summary = "Hidden: ellipses. Misclassified points are not ringed."
    assert summary in [label.text() for label in app.window.side.findChildren(QLabel)]


@pytest.mark.parametrize("tab", TABS)
def test_every_control_is_named_explained_whole_and_within_reach_of_the_tab_key(open_window, tab):
    app = open_window(opened_text(mixed_table()))
    for fold in ("Priors", "Show", tab):
        app.tick(fold)
    app.settle()
    reached = set()
    for _ in range(150):
        app.window.focusNextChild()
        reached.add(app.window.focusWidget())
    for widget in controls(app.window.centralWidget()):
        name = widget.accessibleName()
        assert name and widget.toolTip(), widget
        assert widget in reached or not widget.isEnabled(), name
        assert widget.visibleRegion().boundingRect().width() == widget.width(), name


def test_an_empty_canvas_offers_the_ways_to_start(app):
    app.keys("Ctrl+N")
    boxes = [plot.box for plot in app.window.panes.figure.plots]
    assert app.control("Open a table") and app.control("Pick an example").menu().actions()
    app.click((0, 0))
    assert [plot.box for plot in app.window.panes.figure.plots] == boxes
    assert "Open a table" not in [widget.accessibleName() for widget in controls(app.window)]
    app.run("undo")
    app.tick("Type in Gaussians")
    app.settle()
    assert any("Bayes error 2.28%" in caption for caption in app.captions())


def test_the_ways_to_start_cover_no_caption_of_many_panes(open_window):
    assert not any(open_window(Scene().with_study(models=tuple(MODELS))).captions())


def test_a_choice_of_one_is_drawn_as_radio_buttons_and_follows_the_scene(app):
    actions = app.window.commands.actions
    assert actions["show-surface"].actionGroup().checkedAction() is actions["show-flat"]
    app.run("show-surface")
    app.run("undo")
    assert actions["show-flat"].isChecked() and not actions["show-surface"].isChecked()
    assert actions["one-feature"].actionGroup() is None
