"""Categories, the settings of the axes and the order of the classes, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pgm_explorer.scene.examples import example
from tests.driver import LEFT, PLAIN
from tests.scenes import WEATHER, blobs, csv_of, mixed_table, opened_text, scene_of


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


def test_an_axis_takes_a_range_a_name_and_a_logarithm(open_window):
    app = open_window(opened_text(mixed_table()))
    before = app.positions
    app.tick("Axis settings")
    app.enter("Lowest x", "10,5")
    app.enter("Name of y", "load (t)")
    assert app.scene.view.bounds.left == 10.5
    assert app.enter("Lowest x", "low").text() == "10.5" and "must be a number" in app.message
    app.tick("Logarithm of y")
    assert app.scene.plane.names[1] == "ln load (t)"
    labels = app.scene.points.rows().labels
    assert app.session.analysis.fit("qda").means[0, 1] == pytest.approx(
        np.log(before[labels == 0, 1]).mean()
    )


def test_a_logarithm_of_zero_is_refused(open_window):
    app = open_window(scene_of([[0, 1], [2, 3], [-1, 2]], [0, 1, 1], is_canvas=False))
    app.tick("Axis settings")
    app.tick("Logarithm of x")
    assert "0 or less in 2 rows" in app.message and not app.control("Logarithm of x").isChecked()


def test_a_click_in_the_overview_chooses_that_pair(open_window):
    app = open_window(example("iris"))
    app.tick("All pairs")
    table = app.control("Pairs of columns")
    QTest.mouseClick(
        table.viewport(), LEFT, PLAIN, table.visualRect(table.model().index(0, 3)).center()
    )
    app.settle()
    assert app.scene.plane.names == ("petal width (cm)", "sepal length (cm)")


def test_a_close_second_for_the_class_is_one_click_away(open_window):
    values, labels = blobs()
    app = open_window(
        opened_text(csv_of(tree=labels, soil=np.arange(90) // 45, x=values[:, 0], y=values[:, 1]))
    )
    for wanted in ("soil", "tree"):
        app.tick("Suggested class column")
        assert app.scene.dataset.class_column == wanted


def test_dragging_a_class_reorders_the_list_in_one_step(open_window):
    app = open_window(scene_of(*blobs()))
    start, button = app.scene, app.control("c0")
    QTest.mousePress(button, LEFT, PLAIN, QPoint(20, 8))
    for rows in (1, 2):
        QTest.mouseMove(button, QPoint(20, 8 + rows * button.parent().height()))
        app.draw()
    QTest.mouseRelease(button, LEFT, PLAIN, QPoint(20, 8 + 2 * button.parent().height()))
    assert (
        app.scene.classes == (*start.classes[1:], start.classes[0])
        and app.session.active_class == 2
    )
    np.testing.assert_array_equal(app.scene.points.rows().labels, (blobs()[1] + 2) % 3)
    app.run("undo")
    assert app.scene.same_work(start)


@pytest.mark.parametrize("place", [(0.3, 0.8), (-0.4, 1.4)])
def test_the_readout_names_the_cell_and_gives_its_posteriors(open_window, place):
    app = open_window(opened_text(WEATHER))
    model, (x, y) = app.scene.panes[-1], app.scene.plane.levels
    QTest.mouseMove(app.surface, app.pixel(place, model))
    app.draw()
    cell, shares = app.window.status.readout.text().splitlines()
    fit = app.session.analysis.fit(model)
    posterior = fit.posterior(np.array([[0.0, 1]]))[0]
    assert cell == f"({x[0]}, {y[1]})" and abs(posterior[0] - fit.priors[0]) > 0.05
    assert [word for word in shares.split() if "%" in word] == [f"{p:.0%}" for p in posterior]
