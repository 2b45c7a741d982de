"""A process that ends at its first finished frame: the product's, or a bare pyqtgraph plot's."""

import os
import sys
import tempfile

import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent

paint = pg.GraphicsView.paintEvent


def paint_then_leave(view: pg.GraphicsView, event: QPaintEvent) -> None:
    paint(view, event)
    QTimer.singleShot(0, lambda: os._exit(0))


pg.GraphicsView.paintEvent = paint_then_leave
if sys.argv[1] == "app":
    from pgm_explorer.cli import main

    os.environ["PGM_EXPLORER_TEST_HOME"] = f"{tempfile.gettempdir()}/pgm-explorer-benchmark"
    main([])
else:
    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.plot([1, 3, 2])
    plot.resize(1600, 900)
    plot.show()
    app.exec()
sys.exit("No frame was painted.")
