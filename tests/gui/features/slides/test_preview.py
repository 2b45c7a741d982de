"""Slides of text, the slide's preview, and the notes that are made on a pane or a chart."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pgm_explorer.base.formatting import plain_maths
from pgm_explorer.export.pages import compose
from pgm_explorer.export.titles import without_title
from pgm_explorer.figures.marks import Text
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, scene_of

SCENE = scene_of(*blobs(n=600, n_classes=2, spread=0.5))


def preview(app):
    app.draw()
    picture = app.control("Slide preview")
    app.qtbot.waitUntil(lambda: picture.settled and picture.figure is not None, timeout=30_000)
    return picture


def type_note(app, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    app.keys("Return")


def notes_by_plot(figure):
    return {
        plot.key: [mark for mark in plot.marks if isinstance(mark, Text) and mark.role == "note"]
        for plot in figure.plots
    }


def test_the_first_slide_has_a_title_and_a_preview(open_window):
    app = open_window(SCENE)
    app.tick("Slide")
    app.enter("Slide title", "One line")
    app.keys("F6")
    picture = preview(app)
    assert "One line" in [text.text for text in picture.figure.texts]
    QTest.mouseClick(picture, LEFT)
    app.draw()
    assert app.window.panes.isVisible()


def test_a_slide_of_text_holds_no_data_and_builds_up_line_by_line(open_window):
    app = open_window(SCENE)
    app.run("add-text-slide")
    app.control("Slide text").setPlainText("- costs <b>5</b>\n$\\frac{1}{2}$\nlast")
    texts = [text.text for text in preview(app).figure.texts]
    assert {"Title", "•", "costs <b>5</b>", "last"} <= {*texts} and "frac" not in " ".join(texts)
    assert not app.scene.points.count and not app.window.commands.actions["tool-point"].isEnabled()
    pages = compose(set_slide(app.scene, steps=True), "pdf").pages
    assert ["last" in [text.text for text in page.draw().texts] for page in pages] == [0, 0, 1]


def test_a_note_keeps_to_its_pane_its_size_and_the_boundary(open_window):
    app = open_window(SCENE)
    app.keys("T")
    plot = app.window.panes.figure.plots[0]
    boundary = plot.viewport.to_data(np.mean(app.marks("boundary")[0].paths[0][[0, -1]], axis=0))
    app.drag(boundary, boundary + 2)
    type_note(app, "straight")
    (note,) = app.scene.annotations
    assert (note.point, note.mean) == (None, None)
    figures = app.window.panes.figure, compose(app.scene, "pdf").pages[0].draw()
    shares = []
    for figure in figures:
        notes = notes_by_plot(figure)
        assert [key for key in notes if notes[key]] == ["pane-lda"]
        shares.append(notes["pane-lda"][0].size / figure.canvas.width)
    assert shares[0] == pytest.approx(shares[1], rel=0.05)
    app.click(boundary + 2)
    app.tick("All panes")
    assert all(notes_by_plot(app.window.panes.figure).values())


def test_a_note_on_a_chart_is_exported_where_it_was_made(open_window):
    app = open_window(set_slide(SCENE, charts=("roc",)))
    app.keys("T")
    picture = preview(app)
    place = picture.page.center().toPoint() + QPoint(30, -40)
    QTest.mouseClick(picture, LEFT, PLAIN, place)
    app.draw()
    type_note(app, "the knee")
    figure = compose(app.scene, "pptx").pages[0].draw()
    (text,) = (text for text in figure.texts if text.role == "note")
    scale = picture.page.width() / figure.canvas.width
    middle = picture.page.x() + scale * (text.x + text.width / 2), picture.page.y() + scale * text.y
    assert middle == pytest.approx(place.toTuple(), abs=2)
    assert not any(notes_by_plot(app.window.panes.figure).values())


def test_typing_replaces_the_title_of_each_new_slide_of_text(open_window):
    app = open_window(SCENE)
    for title in ("First", "Second"):
        app.run("add-text-slide")
        app.qtbot.waitUntil(lambda: app.control("Slide title").selectedText() == "Title")
        QTest.keyClicks(QApplication.focusWidget(), title)
        assert app.scene.slide.title == title


def test_the_hint_and_the_focus_follow_the_preview(open_window):
    app = open_window(SCENE)
    app.keys("F6")
    app.keys("F6")
    assert QApplication.focusWidget() is app.window.panes
    app.run("add-text-slide")
    app.run("previous-slide")
    app.draw()
    assert app.message.startswith("Click to add a point")


def test_double_dollars_make_a_formula_and_greek_is_written_as_itself_in_plain_titles():
    scene = set_slide(SCENE, charts=("text",), typeset_title=True, text="$$a + b$$\n$c$$d$")
    assert not [text for text in compose(scene, "pdf").pages[0].draw().texts if text.role == "text"]
    assert plain_maths(r"$\Sigma$, $\lambda \mathbf{w}$ for $5 or $6") == "Σ, λ w for $5 or $6"


def test_no_note_is_made_on_panes_that_the_slide_leaves_out(open_window):
    app = open_window(SCENE)
    app.keys("T")
    app.session.edit("Chart", lambda scene: set_slide(scene, charts=("roc",)))
    app.click((0, 0))
    assert not app.scene.annotations and preview(app)


def test_a_note_below_the_view_widens_the_slide_only_as_far_as_it_needs(open_window):
    app = open_window(example("three-classes"))
    before = app.scene.view.bounds
    app.keys("T")
    app.click((0, 1.05 * before.bottom))
    assert app.scene.view.bounds.radius / before.radius == pytest.approx([1, 1.2], abs=0.02)


def with_arrow(at, offset):
    note = Annotation("", at, offset=offset, arrow=True, chart="confusion", plot="confusion-lda")
    return replace(set_slide(SCENE, charts=("confusion",)), annotations=(note,))


def test_a_presented_note_lies_over_the_chart(open_window):
    app = open_window(Lecture((with_arrow((0.4, 0.4), (0.3, 0.3)), SCENE)))
    app.run("present")
    app.settle()
    view = app.window.panes
    head = [mark for mark in view.figure.captions if mark.role == "note"][-1]
    x, y = head.polygons[0].mean(axis=0).astype(int).tolist()
    assert view.grab().toImage().pixelColor(x, y).lightness() < 80


@pytest.mark.parametrize(("y", "cut"), [(0.3, True), (-0.2, False)])
def test_a_deck_keeps_the_title_in_the_picture_if_a_note_is_beside_it(y, cut):
    figure = compose(with_arrow((0.9, y), (0, 0.4)), "pptx").pages[0].draw()
    assert bool(without_title(figure)[1]) == cut
