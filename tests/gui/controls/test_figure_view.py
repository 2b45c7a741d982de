import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyqtgraph as pg
import pytest
from pyqtgraph.exporters import ImageExporter
from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QImage

from tests.scenes import blobs, scene_of

MOVE = """
from pgm_explorer.gui.app import application, build_window
from pgm_explorer.scene.state import Scene

app = application()
window = build_window(Scene())
window.show()
for screen in app.screens():
    window.move(screen.geometry().x() + 100, 100)
    for _ in range(5):
        app.processEvents()
    print(window.devicePixelRatioF(), window.panes.figure.canvas.density)
window.close()
"""


def test_a_window_on_a_denser_screen_is_redrawn_at_once(tmp_path):
    screens = [
        {"name": str(x), "x": x, "y": 0, "width": 4000, "height": 2400, "logicalDpi": dpi}
        for x, dpi in ((0, 96), (4000, 192))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",  # a colon would end the name
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[3]), *sys.path]),
    }
    command = [sys.executable, "-c", MOVE]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.splitlines() == ["1.0 1.0", "2.0 2.0"]


class Events(QObject):
    """Of one kind, to one widget: for a repaint, its bounding rectangle."""

    def __init__(self, widget, kind):
        super().__init__(widget)
        self.kind, self.seen = kind, []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == self.kind:
            self.seen.append(event.rect() if self.kind == QEvent.Type.Paint else None)
        return False


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


@pytest.fixture
def dragging(open_window):
    """Three classes far apart, with the first point in hand and no pause to come."""
    values, labels = blobs(spread=0)
    app = open_window(scene_of(values + 12 * np.eye(3, 2)[labels], labels))
    app.settle()
    for timer in (app.session.scheduler.rest, app.window.panes._rest):
        timer.setInterval(600_000)
    start = app.positions[0]
    app.press(start)
    app.move(start + 0.5)
    yield app, start
    app.release(start)


def test_a_drag_that_changes_no_caption_repaints_only_the_plots(dragging):
    app, start = dragging
    captions, painted = app.captions(), Events(app.surface, QEvent.Type.Paint)
    layouts = Events(app.window, QEvent.Type.LayoutRequest)
    app.move(start + 1)
    first, *_, last = (QRect(*map(int, plot.box)) for plot in app.window.panes.figure.plots)
    assert app.captions() == captions
    assert painted.seen == [first | last] and not layouts.seen


@pytest.mark.parametrize("far", [False, True])
def test_partial_repaints_leave_no_stale_pixel(dragging, far):
    app, start = dragging
    captions, window = app.captions(), app.window
    app.move(app.positions[app.scene.points.rows().labels == 1][0] if far else start + 1)
    assert (app.captions() != captions) == far
    place = QRect(app.surface.mapTo(window, app.surface.rect().topLeft()), app.surface.size())
    on_screen = window.screen().grabWindow(window.winId()).copy(place)
    # Qt's antialiasing depends a little on where a line is clipped.
    assert np.abs(pixels(on_screen) - pixels(window.panes.grab())).max() < 30


def test_a_script_can_add_an_item_to_a_pane_and_it_stays_inside(open_window):
    app = open_window(scene_of(*blobs()))
    line = pg.PlotCurveItem([-1000, 1000], [0, 0], pen=pg.mkPen("#ff00ff", width=5))
    app.window.findChild(pg.ViewBox, "pane-qda").addItem(line)
    app.settle()
    columns = (pixels(app.surface.grab()) == (255, 0, 255, 255)).all(axis=2).nonzero()[1]
    box = app.window.panes.figure.plots[1].box
    assert [columns.min(), columns.max()] == pytest.approx([box.x, box.x + box.width], abs=2)


def test_a_script_can_export_a_pane_with_pyqtgraph(open_window):
    app = open_window(scene_of(*blobs()))
    image = ImageExporter(app.window.findChild(pg.ViewBox, "pane-qda")).export(toBytes=True)
    assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 100
