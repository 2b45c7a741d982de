import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pgm_explorer.base.formatting import number
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.readouts.probe import slice_ends
from tests.gui.helpers import shown
from tests.scenes import WEATHER, blobs, opened_text, scene_of


@pytest.fixture
def app(open_window):
    return open_window(scene_of(*blobs(n_classes=2, spread=1)))


def test_hovering_shows_the_rule_in_every_pane_and_is_no_edit(app):
    app.keys("O")
    tab, before = app.control("Probe chart").parent(), app.scene
    QTest.mouseMove(app.surface, app.pixel((0.5, -0.5), "qda"))
    app.draw()
    title, place = shown(app, "Probe chart")[:2]
    position = [float(x) for x in place.replace("−", "-").strip("at x=()").split(",")]
    assert app.control("Probed model").currentText() == "QDA"
    assert title == "QDA" and position == pytest.approx([0.5, -0.5], abs=0.05)
    posterior = app.session.analysis.fit("qda").posterior(np.array([position]))[0]
    assert {*map(number, posterior)} <= {*shown(app, "Probe chart")}
    for item, model in zip(tab.crosshairs.items, app.scene.models, strict=True):
        middle = item.sceneBoundingRect().center().toPoint()
        assert item.isVisible() and (middle - app.pixel(position, model)).manhattanLength() <= 2
    assert app.scene is before and not app.window.document.modified
    app.run("tab-errors")
    assert not any(item.isVisible() for item in tab.crosshairs.items)


def test_pinning_is_an_edit(app):
    app.keys("O")
    app.click((0.5, -0.5), model="nb")
    assert app.scene.view.pinned == pytest.approx((0.5, -0.5), abs=0.05)
    assert app.scene.view.selected == "nb" and app.scene.points.count == 90
    assert all(app.marks("probe", model) for model in app.scene.models)
    app.run("undo")
    assert not app.marks("probe")


def test_the_probe_can_be_typed_and_a_bad_place_is_explained(app):
    app.run("view-rule")
    field = app.control("Probe position")
    for text in ("1.234, 2", "here"):
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        app.draw()
        assert app.scene.view.pinned == (1.234, 2)
    assert "two numbers" in app.message and field.text() == "1.234, 2.00"


def test_the_slice_is_dragged_by_handles_that_show_only_with_its_tab(app):
    app.run("view-slice")
    start, end = slice_ends(app.session.analysis)
    app.drag(end, (1, 1))
    assert np.array(app.scene.probe.slice_ends) == pytest.approx(
        np.array([start, (1, 1)]), abs=0.06
    )
    app.run("tab-errors")
    assert not app.marks("handles") and not app.marks("slice")
    app.run("undo")
    assert not app.marks("handles") and app.scene.probe.slice_ends is None
    app.keys("O")
    app.drag((-1, 1), (1, -1))
    assert np.ravel(app.scene.probe.slice_ends) == pytest.approx([-1, 1, 1, -1], abs=0.06)


def test_the_notes_of_a_scene_opened_under_the_probe_tab_stay(app):
    app.run("view-slice")
    app.window.document.open(example("iris"), ["Two rows were skipped."])
    app.draw()
    assert app.message == "Two rows were skipped." and app.scene.view.tabs.probing


def test_the_probe_multiplies_out_the_values_that_are_picked(open_window):
    app = open_window(opened_text(WEATHER))
    app.run("tab-probe")
    app.run("smoothing")
    app.enter("Smoothing λ", "0")
    QTest.keyClick(app.control("Value of heat"), Qt.Key.Key_Home)
    QTest.keyClick(app.control("Value of wind"), Qt.Key.Key_Down)
    app.settle()
    assert "486/611 = 0.795" in [mark.text for mark in app.control("Probe chart").figure.texts]
    columns = app.control("Columns")
    columns.present()
    columns.ticks.item(1).setCheckState(Qt.CheckState.Unchecked)
    app.settle()
    assert "Naive Bayes on 3 columns" in [
        mark.text for mark in app.control("Probe chart").figure.texts
    ]
