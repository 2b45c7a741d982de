"""A presentation on two screens. `test_displays.py` runs this in a process that has them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from pgm_explorer.gui.app import application, build_window
from pgm_explorer.gui.features.present.displays import Displays
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture

app, scene = application(), example("three-classes")
window = build_window(Lecture((set_slide(scene, notes="Ask first."), scene)))
window.show()
laptop, projector = QGuiApplication.screens()
window.commands.actions["present"].trigger()
for _ in range(10):  # each turn of the event loop settles one more step of the layout
    QTest.qWait(20)
speaker = window.findChild(Displays).speaker
assert (window.screen(), speaker.screen()) == (projector, laptop)
assert speaker.notes.toPlainText() == "Ask first."

plot, mirror = window.panes.figure.plots[0], speaker.live
pixel = plot.viewport.to_pixels(scene.points.rows().values[0]) + plot.box[:2]
start = (mirror.page.topLeft() + QPointF(*pixel) * mirror.page.width() / window.width()).toPoint()
QTest.mousePress(mirror, Qt.MouseButton.LeftButton, pos=start)
QTest.mouseMove(mirror, start + QPointF(20, 0).toPoint())
QTest.mouseRelease(mirror, Qt.MouseButton.LeftButton, pos=start + QPointF(20, 0).toPoint())
moved = window.session.scene.points.rows().values != scene.points.rows().values
assert np.count_nonzero(moved.any(axis=1)) == 1

QTest.keyClick(mirror, Qt.Key.Key_X)
QTest.qWait(50)
assert (window.screen(), speaker.screen()) == (laptop, projector)
window.commands.actions["next-layer"].trigger()
QTest.qWait(50)
assert (speaker.place.text(), speaker.next.message) == ("Slide 2 of 2", "This is the last slide.")

clock, QGuiApplication.screens = speaker._elapsed, lambda: [laptop]
app.screenRemoved.emit(app.primaryScreen().virtualSiblings()[1])
QTest.qWait(50)
assert window.findChild(Displays).speaker is None and window.isFullScreen()
assert window.session.scratch_edited and window.session.lecture.place == 1
window.commands.refresh()
QGuiApplication.screens = lambda: [laptop, projector]
app.screenAdded.emit(projector)
QTest.qWait(50)
assert window.commands.actions["swap-screens"].isEnabled()
assert window.findChild(Displays).speaker._elapsed is clock
window.close_guards.clear()
window.close()
print("done")
