from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pgm_explorer.figures.marks import Text


def type_into(app, name, text, replace=False):
    """Through the window, so that its shortcuts get their chance at each key."""
    widget = app.control(name)
    widget.setFocus()
    if replace:
        widget.selectAll()
    for character in text:
        key = Qt.Key.Key_Return if character == "\n" else character
        QTest.keyClick(app.window.windowHandle(), key)
    app.draw()


def winner(app):
    return app.control("Verdict").text()


def written(app, name):
    figure = app.control(name).figure
    marks = [*figure.frames, *(mark for plot in figure.plots for mark in plot.marks)]
    return [mark.text for mark in marks if isinstance(mark, Text)]
