"""Working sliders and lists, and reading a chart."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pgm_explorer.figures.marks import Text
from tests.driver import LEFT, PLAIN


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
