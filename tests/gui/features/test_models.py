import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from tests.driver import LEFT, PLAIN, SHIFT
from tests.scenes import blobs, hard_scenes, scene_of


def blend(app):
    return app.scene.options.pooling, app.scene.options.shrinkage


def test_the_pad_shows_only_with_its_pane(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    with pytest.raises(StopIteration):
        app.control("Blend pad")
    app.run("model-rda")
    pad = app.control("Blend pad")
    app.control("Nearest mean").setFocus()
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
    assert app.message == "Keep at least one model."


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


def test_six_panes_keep_their_accuracy_whole(open_window):
    app = open_window(set_models(scene_of(*blobs()), tuple(MODELS)))
    app.settle()
    assert not [caption for caption in app.captions() if "…" in caption]
