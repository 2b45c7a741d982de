"""Working the real window with mouse and keyboard events."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from pgm_explorer.gui.app import build_window
from pgm_explorer.scene.state import Scene

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Driver:
    """Positions are in the data's coordinates."""

    def __init__(self, qtbot, scene, size):
        self.qtbot = qtbot
        self.window = build_window(scene or Scene())
        self.session = self.window.session
        self.answer, self.questions = "discard", 0  # about unsaved work
        self.window.document.ask_to_save = self._answer
        self.keep = False  # the answer about changes made while presenting
        self.window.document.ask_to_keep = self._keep
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)
        self.surface = self.window.panes.viewport()
        self.draw()

    @property
    def scene(self):
        return self.session.scene

    @property
    def positions(self):
        return self.scene.points.plane(self.scene.axes).values

    @property
    def message(self):
        return self.window.status.message.text()

    def _answer(self):
        self.questions += 1
        return self.answer

    def _keep(self):
        self.questions += 1
        return self.keep

    def close(self):
        self.window.close_guards.clear()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, 52)  # QEvent.DeferredDelete

    def draw(self):
        """Let the coalesced redraw happen, but no work that waits for a pause."""
        for _ in range(3):
            QApplication.processEvents()

    def settle(self):
        self.qtbot.waitUntil(lambda: self.session.settled, timeout=60_000)
        self.draw()

    def pixel(self, position, model="lda"):
        box = self.window.findChild(pg.ViewBox, f"pane-{model}")
        return self.window.panes.mapFromScene(box.mapViewToScene(QPointF(*position)))

    def marks(self, role, model="lda"):
        plot = next(p for p in self.window.panes.figure.plots if p.key == f"pane-{model}")
        return [mark for mark in plot.marks if mark.role == role]

    def captions(self):
        return [mark.text for mark in self.window.panes.figure.captions]

    def control(self, name):
        """Return the visible widget with this accessible name."""
        widgets = self.window.findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def click(self, position, button=LEFT, model="lda"):
        QTest.mouseClick(self.surface, button, PLAIN, self.pixel(position, model))
        self.draw()

    def press(self, position, modifiers=PLAIN):
        QTest.mousePress(self.surface, LEFT, modifiers, self.pixel(position))
        self.draw()

    def move(self, position):
        QTest.mouseMove(self.surface, self.pixel(position))
        self.draw()

    def release(self, position):
        QTest.mouseRelease(self.surface, LEFT, PLAIN, self.pixel(position))
        self.draw()

    def drag(self, start, stop, modifiers=PLAIN):
        path = [self.pixel(position) for position in np.linspace(start, stop, 6)]
        QTest.mousePress(self.surface, LEFT, modifiers, path[0])
        for pixel in path[1:]:
            QTest.mouseMove(self.surface, pixel)
            self.draw()
        QTest.mouseRelease(self.surface, LEFT, modifiers, path[-1])
        self.draw()

    def lasso(self, *corners):
        self.press(corners[0])
        for corner in corners[1:]:
            self.move(corner)
        self.release(corners[-1])

    def wheel(self, position, notches):
        plot = self.window.panes.figure.plots[0]
        at = QPointF(*np.round(plot.viewport.to_pixels(np.array(position)) + plot.box[:2]))
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            at, at, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN, phase, False
        )
        QApplication.sendEvent(self.surface, event)
        self.draw()

    def keys(self, sequence):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
        self.draw()

    def run(self, command):
        self.window.commands.actions[command].trigger()
        self.draw()

    def tick(self, name):
        """Click a check box or button."""
        widget = self.control(name)
        QTest.mouseClick(widget, LEFT, PLAIN, QPoint(8, widget.height() // 2))
        self.draw()

    def enter(self, name, text):
        """Type over a field, and press Enter."""
        field = self.control(name)
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()
        return field
