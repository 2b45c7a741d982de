import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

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
