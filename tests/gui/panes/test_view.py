import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from pgm_explorer.scene.examples import example
from tests.scenes import blobs, scene_of

Kind = Qt.NativeGestureType


def test_a_pinch_zooms_about_the_fingers(open_window):
    app = open_window(scene_of(*blobs()))
    point, radius = app.positions[0], app.scene.view.bounds.radius
    at, device = QPointF(app.pixel(point)), QPointingDevice.primaryPointingDevice()

    def send(kind, value):
        event = QNativeGestureEvent(kind, device, 2, at, at, at, value, QPointF())
        QApplication.sendEvent(app.surface, event)
        app.draw()

    send(Kind.ZoomNativeGesture, 0.1)
    assert app.scene.view.bounds.radius == pytest.approx(radius / 1.1, rel=0.01)
    assert (QPointF(app.pixel(point)) - at).manhattanLength() <= 2
    send(Kind.RotateNativeGesture, 30)
    send(Kind.ZoomNativeGesture, -0.1)
    assert app.scene.view.bounds.radius == pytest.approx(radius)


def test_tooltips_explain_means_rings_and_the_card(open_window):
    app = open_window(example("three-classes"))
    view = app.window.panes
    corner = view.figure.plots[0].box[:2]
    for role, word in (("means", "mean of its class"), ("rings", "misclassifies")):
        assert word in view.explanation(QPointF(*app.marks(role)[0].positions[0] + corner))
    assert not view.explanation(QPointF(*corner) + QPointF(5, 5))
    formula = next(text for text in view.figure.texts if text.text == "2Kd")
    tip = view.explanation(QPointF(formula.x + 5, formula.y))
    assert all(words in tip for words in ("K is", "d is", "= repeats")) and "L is" not in tip


def test_the_keyboard_pointer_keeps_its_coordinates_and_goes_with_the_focus(open_window):
    app = open_window(example("three-classes"))
    for key in ("Right", "Right", "Up", "Return"):
        app.keys(key)
    app.run("tab-parameters")
    app.control("Add class").setFocus()
    app.window.panes.setFocus()
    app.keys("Right")  # the first arrow only shows the pointer
    added = app.positions[-1]
    assert app.window.panes._keyboard.pointer(
        app.window.panes.figure.plots[0]
    ).position == pytest.approx(added)
    app.settle()
    assert app.window.status.readout.text()
    app.control("Add class").setFocus()
    app.settle()
    assert not app.window.status.readout.text()
