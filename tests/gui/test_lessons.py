from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pgm_explorer.gui.panels.side import Section
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits import set_models
from pgm_explorer.scene.examples import EXAMPLES, FIRST_EXAMPLE, example
from tests.driver import LEFT, PLAIN, SHIFT
from tests.scenes import AWKWARD_NAME, blobs, hard_scenes, scene_of


def blend(app):
    return app.scene.pooling, app.scene.shrinkage


def notes(app):
    labels = app.window.findChild(Section, "section-notes").findChildren(QLabel)
    return [label.text() for label in labels if label.isVisible()]


def test_the_pad_shows_only_with_its_pane(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    with pytest.raises(StopIteration):
        app.control("Blend pad")
    app.run("model-rda")
    pad = app.control("Blend pad")
    app.control("Logistic").setFocus()
    app.keys("Tab")
    assert QApplication.focusWidget() is pad
    app.tick("RDA blend")
    assert not pad.isVisible()


def test_a_drag_on_the_pad_snaps_to_a_corner_and_is_one_step(open_window):
    app = open_window(set_models(example(FIRST_EXAMPLE), MODELS))
    pad = app.control("Blend pad")
    QTest.mousePress(pad, LEFT, PLAIN, pad.place(0.3, 0.7).toPoint())
    assert blend(app) == pytest.approx((0.3, 0.7), abs=0.011)
    QTest.mouseMove(pad, pad.place(0, 1).toPoint() + QPoint(3, -3))
    QTest.mouseRelease(pad, LEFT)
    app.draw()
    assert blend(app) == (0, 1)
    drawn, expected = (np.vstack(app.marks("ellipse", key)[0].paths) for key in ("rda", "nb"))
    np.testing.assert_allclose(drawn, expected, atol=1e-9)
    app.run("undo")
    assert blend(app) == (0.5, 0)
    assert app.session.history.undo_label is None


def test_the_pad_follows_the_keys_and_escape_takes_a_drag_back(open_window):
    app = open_window(example("nearly-singular"))
    pad = app.control("Blend pad")
    for _ in range(7):
        QTest.keyClick(pad, Qt.Key.Key_Right)
    QTest.keyClick(pad, Qt.Key.Key_Down, SHIFT)
    assert blend(app) == (1, 0.01)
    QTest.mousePress(pad, LEFT, PLAIN, pad.rect().center())
    QTest.keyClick(pad, Qt.Key.Key_Escape)
    QTest.mouseRelease(pad, LEFT)
    assert blend(app) == (1, 0.01)


def test_the_last_model_stays_ticked(open_window):
    app = open_window(set_models(example(FIRST_EXAMPLE), ["lda"]))
    for _ in range(3):
        app.tick("LDA")
        assert app.control("LDA").isChecked()
    assert app.message == "At least one model must stay."


def test_logistic_regression_has_no_ellipses_and_the_window_says_why(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    app.tick("Logistic")
    assert app.marks("boundary", "logistic")
    assert not app.marks("ellipse", "logistic")
    assert "no ellipses and nothing to sample from" in app.message


def test_all_five_panes_draw_the_hard_scenes(open_window):
    app = open_window()
    for scene in hard_scenes().values():
        app.window.document.open(set_models(scene, MODELS))
        app.settle()
        assert bool(app.marks("heatmap", "logistic")) == bool(scene.points.count)


def test_on_large_data_logistic_regression_waits_for_a_pause(open_window):
    app = open_window(scene_of(*blobs(n=30_000, spread=1)))
    app.settle()
    app.run("model-logistic")
    assert not app.marks("boundary", "logistic")
    app.settle()
    assert app.marks("boundary", "logistic")


def test_derived_axes_are_read_only_until_copied(open_window):
    app = open_window(example("wine"))
    assert app.control("Find axes").menu().actions()
    app.run("fisher-axes")
    app.settle()
    assert app.control("x column").currentText().startswith("Fisher axis 1")
    app.click((0, 3.5))
    assert "read-only" in app.message
    app.tick("Copy to canvas")
    app.settle()
    app.click((0, 3.5))
    assert app.scene.points.count == 179
    assert not app.window.commands.actions["fisher-axes"].isEnabled()


def test_fishers_axes_follow_the_class_column_and_a_column_replaces_them(open_window):
    app = open_window(example("penguins"))
    app.run("fisher-axes")
    app.settle()
    assert "2 rows" in app.message
    QTest.keyClick(app.control("Class column"), Qt.Key.Key_Up)
    app.settle()
    assert (app.scene.label_name, app.scene.axis_names[0]) == ("sex", "Fisher axis")
    QTest.keyClick(app.control("y column"), Qt.Key.Key_Up)
    app.draw()
    assert app.scene.axis_names == ("bill length (mm)", "body mass (g)")


def test_every_example_opens_from_the_menu_with_its_notes(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    assert notes(app) == []
    side = app.window.side
    widths = side.width(), side.viewport().width()
    for name, each in EXAMPLES.items():
        app.run(f"example-{name}")
        assert notes(app)[:2] == [each.title, app.scene.story]
        section = app.window.findChild(Section, "section-notes")
        assert section.visibleRegion().boundingRect() == section.rect(), "they are cut off"
        assert (side.width(), side.viewport().width()) == widths
        side.verticalScrollBar().setValue(1000)
        assert side.widget().width() <= side.viewport().width()


def test_with_the_side_panel_folded_away_an_example_says_its_exercise(open_window):
    app = open_window()
    app.run("side-panel")
    app.run("example-penguins")
    assert app.scene.exercise in app.message and app.scene.credit in app.message


def test_a_lecturer_writes_notes_and_can_undo_them(open_window):
    app = open_window(replace(scene_of(*blobs()), title="Week 3"))
    assert notes(app) == []
    app.run("edit-notes")
    story = app.control("What to notice")
    QTest.keyClicks(story, f"{AWKWARD_NAME} ")
    app.draw()
    QTest.keyClicks(story, "x" * 80)
    app.draw()
    assert notes(app) == ["Week 3", f"{AWKWARD_NAME} {'x' * 80}"]
    assert app.window.side.widget().width() <= app.window.side.viewport().width()
    app.run("undo")
    assert (app.scene.story, story.toPlainText()) == ("", "")
