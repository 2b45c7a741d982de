import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QScrollArea

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.experiments import remove_truth
from pgm_explorer.scene.experiments.curves import MEASURING
from tests.scenes import blobs, scene_of
from tests.truths import ALIKE, truth_scene


def tab_text(app):
    labels = app.window.tabs.currentWidget().findChildren(QLabel)
    return " ".join(label.text() for label in labels if label.isVisible())


def enter(app, name, text):
    field = app.control(name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.draw()


def curves(app):
    figure = app.control("Learning curves chart").figure
    return [mark for mark in figure.plots[0].marks if mark.role == "curve"]


def test_one_key_samples_and_the_ghosts_can_be_kept_and_undone(open_window):
    app = open_window(scene_of(*blobs()))
    assert app.scene.view.experiment == "none" and not app.marks("ghosts")
    app.keys("G")
    first = app.marks("ghosts", "nb")[0].positions
    app.keys("G")
    assert not np.array_equal(first, app.marks("ghosts", "nb")[0].positions)
    app.tick("Keep ghosts as data")
    assert app.scene.points.count == 90 + 150 and not app.marks("ghosts")
    app.run("undo")
    assert app.scene.points.count == 90 and app.marks("ghosts")


def test_the_tab_says_why_logistic_regression_has_no_ghosts(open_window):
    app = open_window(truth_scene(ALIKE, models=("logistic",), active="sample"))
    assert "never p(x | class)" in tab_text(app)
    assert not app.control("Keep ghosts as data").isEnabled()


def test_from_an_empty_canvas_to_a_sample_and_back(open_window):
    app = open_window()
    app.run("experiment-truth")
    app.tick("Start the truth")
    enter(app, "Sample size", "25")
    enter(app, "Sample seed", "3")
    app.tick("Draw sample")
    first = app.positions
    assert len(first) == 25 and app.marks("bayes-boundary", "qda")
    app.tick("Draw another")
    assert not np.array_equal(first, app.positions) and "replaced 25 points" in app.message
    enter(app, "Sample seed", "3")
    app.tick("Draw sample")
    assert np.array_equal(first, app.positions)
    app.tick("No experiment")
    assert app.marks("bayes-boundary") and not app.marks("handles")
    app.tick("Ground truth")
    app.tick("Remove the truth")
    assert not app.marks("bayes-boundary") and len(app.positions) == 25


def test_dragging_a_true_mean_is_one_step_and_moves_no_point(open_window):
    app = open_window(truth_scene(ALIKE, active="truth"))
    before = app.scene
    app.drag((-1, 0), (-3, 0))
    assert app.scene.classes[0].truth.mean == pytest.approx((-3, 0), abs=0.06)
    assert app.scene.points is before.points
    assert app.control("True mean of x").text().startswith(("−3", "−2.9"))
    assert any("Bayes error 2." in line for line in app.captions())
    app.run("undo")
    assert app.scene == before


def test_an_invalid_covariance_is_explained_and_can_be_mended(open_window):
    app = open_window(truth_scene(ALIKE, active="truth"))
    enter(app, "True covariance", "3")
    assert "not positive definite" in app.message
    assert app.control("True covariance, mirrored").text() == "3"
    assert app.scene.classes[0].truth == ALIKE[0]
    enter(app, "True variance of x", "9")
    assert app.scene.classes[0].truth.covariance == (9, 3, 2)
    assert "positive definite" not in app.message
    enter(app, "True prior", "<b>")
    assert "“<b>” is not a number" in app.message
    enter(app, "True prior", "1/4")
    assert [info.truth.weight for info in app.scene.classes] == [0.25, 0.75]


def test_a_new_class_can_join_the_truth(open_window):
    app = open_window(truth_scene(ALIKE, active="truth"))
    app.run("add-class")
    assert "No true Gaussian is set for C" in tab_text(app)
    app.tick("Give it a true Gaussian")
    assert app.control("True prior").text() == "1/3"


def test_bootstrap_fans_wait_for_a_drag_to_rest(open_window):
    scene = truth_scene(ALIKE, models=("lda", "rda", "logistic"), active="variance")
    app = open_window(remove_truth(scene))
    app.settle()
    assert all(len(app.marks("fan", key)[0].paths) >= 30 for key in scene.models)
    app.click((3, 3))
    assert not app.marks("fan") and "pending" in app.marks("note")[0].text
    app.settle()
    assert app.marks("fan")
    assert len(app.control("Variance of the fits").figure.plots) == 2


def test_learning_curves_can_be_cancelled_and_run_again(open_window, qtbot):
    app = open_window(truth_scene(ALIKE, active="curves", repeats=500))
    running = app.session.tasks.running
    qtbot.waitUntil(lambda: MEASURING in running and running[MEASURING].share > 0, timeout=20_000)
    app.tick("Cancel the curves")
    app.click((3, 3))
    app.settle()
    assert not curves(app)
    app.tick("Run")
    assert MEASURING in running
    enter(app, "Repeats", "2")
    qtbot.waitUntil(lambda: len(curves(app)) == 3, timeout=20_000)


def test_hidden_learning_curves_do_no_work(open_window, qtbot):
    app = open_window(truth_scene(ALIKE, active="curves", repeats=500))
    qtbot.waitUntil(lambda: MEASURING in app.session.tasks.running, timeout=20_000)
    app.window.show_tab("Parameters")
    assert MEASURING not in app.session.tasks.running
    app.window.show_tab("Experiments")
    qtbot.waitUntil(lambda: MEASURING in app.session.tasks.running, timeout=20_000)


def test_every_page_fits_a_small_projector(open_window):
    app = open_window(truth_scene(ALIKE, models=tuple(MODELS), active="truth"))
    for kind in ("sample", "truth", "variance", "curves"):
        app.run(f"experiment-{kind}")
        scroller = app.window.tabs.currentWidget().findChild(QScrollArea)
        assert scroller.widget().size() == scroller.maximumViewportSize()


def test_a_refused_entry_stays_in_its_field_and_does_not_stop_later_commands(open_window):
    app = open_window(truth_scene(ALIKE, active="truth"))
    enter(app, "True variance of x", "-1")
    assert app.control("True variance of x").text() == "-1"
    assert app.scene.classes[0].truth == ALIKE[0]
    app.run("add-class")
    assert len(app.scene.classes) == 3
