from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from pgm_explorer.scene.examples import example
from tests.driver import PLAIN


def test_scrolling_over_a_box_does_not_change_it(open_window):
    app = open_window(example("penguins"))
    app.tick("Show")
    before, at = app.scene, QPointF(5, 5)
    for name in ("x column", "Class column", "Heatmap mode"):
        still = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        event = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *still)
        QApplication.sendEvent(app.control(name), event)
        app.settle()
    assert app.scene == before
