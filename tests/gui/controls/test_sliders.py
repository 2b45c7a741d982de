from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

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
