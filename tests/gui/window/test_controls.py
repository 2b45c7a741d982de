from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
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


def test_arrow_keys_turn_the_pages_of_every_tab(open_window):
    app = open_window(example("penguins"))
    for tab, first in (("probe", "Bayes' rule"), ("experiments", "None")):
        app.run(f"tab-{tab}")
        QTest.keyClick(app.control(first), Qt.Key.Key_Up)
        QTest.keyClick(app.control(first), Qt.Key.Key_Down)
        app.draw()
        assert QApplication.focusWidget().isChecked() and not app.control(first).isChecked()
    assert app.scene.view.tabs.probe == "slice"
    assert app.scene.view.experiment == "sample"


def test_a_number_being_typed_survives_a_redraw_and_is_a_step_of_its_own(open_window):
    app = open_window(example("words-spam"))
    app.run("words-tab-generate")
    box = app.control("Length")
    for text in ("20", "35"):
        box.selectAll()
        QTest.keyClicks(box, text)
        app.session.redraw()
        app.draw()
        QTest.keyClick(box, Qt.Key.Key_Return)
    assert app.scene.words.generated_length == 35
    app.run("undo")
    assert app.scene.words.generated_length == 20
