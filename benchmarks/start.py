"""A process that ends at its first finished frame: the product's, or a bare pyqtgraph plot's."""

import os
import sys
import tempfile


def leave_after_painting() -> None:
    import pyqtgraph as pg
    from PySide6.QtCore import QTimer

    paint = pg.GraphicsView.paintEvent

    def paint_then_leave(view: pg.GraphicsView, event: object) -> None:
        paint(view, event)
        QTimer.singleShot(0, lambda: os._exit(0))

    pg.GraphicsView.paintEvent = paint_then_leave


class Watcher:
    """It waits until the product needs pyqtgraph: the order of imports affects the time."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pgm_explorer.gui.controls.figure_view":
            leave_after_painting()


if sys.argv[1] == "app":
    sys.meta_path.insert(0, Watcher())
    from pgm_explorer.cli import main

    os.environ["PGM_EXPLORER_TEST_HOME"] = f"{tempfile.gettempdir()}/pgm-explorer-benchmark"
    main([])
else:
    leave_after_painting()
    import pyqtgraph as pg

    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.plot([1, 3, 2])
    plot.resize(1600, 900)
    plot.show()
    app.exec()
sys.exit("No frame was painted.")
