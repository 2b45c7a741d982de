"""Things that happen while something else is under way."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pgm_explorer.gui.controls.figure_view import FigureView
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, scene_of


def test_a_slider_lets_go_when_a_file_takes_its_class_away(open_window):
    app = open_window(scene_of(*blobs(n_classes=4)))
    app.tick("Priors")
    slider, opened = app.control("Prior of c3"), scene_of(*blobs(n_classes=2))
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(30, 4))
    app.window.document.open(opened)
    QTest.mouseMove(slider, QPoint(60, 4))
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(60, 4))
    assert app.scene.same_work(opened)


def test_a_slow_model_joins_the_errors_tab_once_it_is_fitted(open_window):
    app = open_window(scene_of(*blobs(n=180, n_classes=9)))
    app.run("tab-errors")
    app.settle()
    app.run("model-logistic")
    app.settle()
    (view,) = [v for v in app.window.tabs.findChildren(FigureView) if v.isVisible()]
    assert view.figure.plots[-1].key == "confusion-logistic"
    assert sum(mark.role == "count" for mark in view.figure.plots[-1].marks) == 81


def test_the_readout_follows_a_drag(open_window):
    app = open_window(scene_of([[-3, 0], [-2, 2], [3, 0], [2, -2]], [0, 0, 1, 1]))
    app.press((-3, 0))
    app.move((1, 1))
    x, y = app.window.status.readout.text().splitlines()[0].strip("()").split(", ")
    assert (float(x), float(y)) == pytest.approx((1, 1), abs=0.05)
