from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pgm_explorer.scene.examples.words import spam, tiny
from tests.driver import LEFT, PLAIN
from tests.gui.features.words.helpers import type_into, written


def test_clicking_a_dot_shows_its_document(open_window):
    app = open_window(tiny().with_tabs(words="plot"))
    view = app.control("Document plot")
    plot = view.figure.plots[1]
    dots = next(mark for mark in plot.marks if mark.role == "points")
    x, y = dots.positions[dots.positions[:, 0].argmax()] + plot.box[:2]
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, QPoint(round(x), round(y)))
    app.draw()
    assert app.control("Document").toPlainText() == "vote tax tax team"
    assert any(mark.role == "picked" for mark in view.figure.plots[1].marks)
    assert not app.window.document.modified


def test_a_generated_document_can_be_drawn_again_and_classified(open_window):
    app = open_window(spam().with_tabs(words="generate"))
    first = written(app, "Generated document")
    app.tick("Generate a document")
    assert written(app, "Generated document") != first
    type_into(app, "Length", "5\n", replace=True)
    app.tick("Classify generated")
    words = app.scene.words.message.split()
    assert len(words) == 5 and set(words) <= set(written(app, "Generated document"))
