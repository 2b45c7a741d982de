import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from scipy import stats

from pgm_explorer import LDA
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from tests.driver import LEFT, PLAIN
from tests.scenes import csv_of


def swipe(app, right, down=0):
    box = app.window.panes.figure.plots[0].box
    start = QPoint(int(box.x + 0.2 * box.width), int(box.y + 0.15 * box.height))
    QTest.mousePress(app.surface, LEFT, PLAIN, start)
    QTest.mouseMove(app.surface, start + QPoint(right, down))
    QTest.mouseRelease(app.surface, LEFT, PLAIN, start + QPoint(right, down))
    app.settle()


def test_a_table_with_one_column_of_numbers_opens_with_every_tab_working(open_window, tmp_path):
    rng, labels = np.random.default_rng(0), np.arange(100) % 2
    (tmp_path / "a.csv").write_text(
        csv_of(height=rng.normal(170 + 9 * labels, 7), team=np.array(["x", "y"])[labels])
    )
    app = open_window()
    app.window.open_path(tmp_path / "a.csv")
    app.settle()
    assert app.control("y column").currentText() == "none" and app.marks("histogram")
    for key, action in app.window.commands.actions.items():
        if key.startswith(("tab-", "view-", "equations-", "experiment-")) and action.isEnabled():
            app.run(key)
            app.draw()
    app.run("view-rule")
    app.enter("Probe position", "175,5")
    assert app.scene.view.pinned == (175.5, 0)


def test_the_shaded_areas_add_up_to_the_error(open_window):
    app = open_window(example("one-feature").with_view(selected="qda"))
    fit = app.session.analysis.fit("qda")
    x = np.linspace(-12, 12, 200_001)
    joints = fit.priors * stats.norm.pdf(
        x[:, None], fit.means[:, 0], fit.covariances[:, 0, 0] ** 0.5
    )
    assert f"shaded {joints.min(axis=1).sum() * (x[1] - x[0]):.2%}" in " ".join(app.captions())
    assert all(mark.polygons for mark in app.marks("error area", "qda"))


def test_the_surface_turns_and_has_the_boundary_on_its_floor(open_window):
    app = open_window(example("surface"))
    before = app.scene
    swipe(app, 100, 20)
    assert app.scene.perspective.turn == pytest.approx(340) and app.scene.points is before.points
    marks = {mark.role: mark for mark in app.window.panes.figure.plots[1].marks}
    opacity = marks["surface"].pixels[..., 3]
    assert 0.2 < (opacity > 0).mean() < 0.9 and marks["boundary"].paths and marks["ridge"].paths
    app.run("undo")
    assert app.scene.perspective == before.perspective


def test_the_projection_is_dragged_and_snaps_to_the_best_direction(open_window):
    app = open_window(example("projection"))
    rows, pooled = app.scene.points.rows(), PooledGaussians(app.session.analysis)
    lda = LDA().fit(rows.values, rows.labels)
    app.drag((-4, 4), (0.05, 4))
    assert app.scene.perspective.direction == pytest.approx(89.3, abs=0.5)
    w = lda.coef_[0] / np.hypot(*lda.coef_[0])
    app.drag((-4, 4), -4 * w + 0.05)
    assert app.scene.perspective.direction == "best"
    best = lda.coef_[0] @ (lda.means_[1] - lda.means_[0])
    assert pooled.criterion(pooled.direction(app.scene, (0, 1)), (0, 1)) == pytest.approx(best)
    app.tick("Direction: means")
    assert f"at best {best:.1f}" in [text.text for text in app.window.panes.figure.texts]


def test_whitening_makes_lda_nearest_mean(open_window):
    app = open_window(example("whitened"))

    def gap():
        marks = {mark.role: mark for mark in app.window.panes.figure.plots[0].marks}
        own, other = (
            np.sort(np.concatenate(marks[r].paths), axis=0)[[0, -1]]
            for r in ("boundary", "nearest")
        )
        return np.abs(own - other).max(), np.ptp(marks["ellipse"].paths[0], axis=0)

    assert gap()[0] > 50
    swipe(app, 700)
    distance, (width, height) = gap()
    assert app.scene.perspective.whitening == 1 and distance < 0.01
    assert width == pytest.approx(height, rel=0.01)
