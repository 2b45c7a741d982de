"""Steps that several tests of the window share."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pgm_explorer.figures.marks import Text
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.view import set_axes
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, csv_of

X, Y = blobs(n=60, n_classes=2, spread=0.8)
TABLE = csv_of(
    name=[f"row {n}" for n in range(60)],
    a=X[:, 0],
    b=X[:, 1],
    c=X.sum(axis=1) ** 2,
    is_train=1 * (np.arange(60) < 40),
    sold=np.array(["No", "Yes"])[Y],
)


def shown(app, chart):
    figure = app.control(chart).figure
    marks = [*figure.frames, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return [mark.text for mark in marks if isinstance(mark, Text)]


def slide(app, name, *shares):
    slider = app.control(name)
    places = [QPoint(round(share * slider.width()), slider.height() // 2) for share in shares]
    QTest.mousePress(slider, LEFT, PLAIN, places[0])
    for place in places[1:]:
        QTest.mouseMove(slider, place)
        app.draw()
    QTest.mouseRelease(slider, LEFT, PLAIN, places[-1])
    app.draw()


def choose(app, name, text):
    box = app.control(name)
    box.activated.emit(box.findText(text))
    app.draw()


def focus_first_number(app):
    """Give the focus to the Data tab's cell for the first point's x, and return the table."""
    app.run("tab-data")
    table = app.control("Rows")
    column = [column.kind for column in table.model().columns].index("value")
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, column))
    app.draw()
    return table


def open_flagged_table(open_window, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    app = open_window()
    app.window.open_path(tmp_path / "a.csv")
    app.settle()
    app.session.edit("Axes", lambda scene: set_axes(scene, Axes(0, 1)))
    app.settle()
    return app


def heading_menu(app, name):
    app.tick(f"{name} pane")
    return QApplication.activePopupWidget()
