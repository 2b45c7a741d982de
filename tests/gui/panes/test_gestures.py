import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from pgm_explorer import LDA
from pgm_explorer.scene.state import Scene
from tests.driver import LEFT, PLAIN, RIGHT, SHIFT
from tests.scenes import blobs, hard_scenes, scene_of

CORNERS = [[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]]

NEAR = {"abs": 0.06}  # two pixels


@pytest.fixture
def app(open_window):
    return open_window(scene_of(CORNERS, [0, 0, 0, 1, 1, 1]))


def upright(mark, app):
    view = app.window.panes.figure.plots[0].viewport
    return [view.to_data(path)[0, 0] for path in mark.paths]


def test_clicks_add_points_to_the_active_class_in_any_pane(open_window):
    app = open_window()
    app.click((-2, 1))
    assert "only one point" in app.message
    app.keys("2")
    app.click((3, -1), model="nb")
    assert app.positions == pytest.approx(np.array([[-2, 1], [3, -1]]), **NEAR)
    assert app.scene.points.rows().labels.tolist() == [0, 1]
    assert all(app.marks("boundary", model)[0].paths for model in ("lda", "qda", "nb"))


def test_all_panes_refit_during_a_drag_which_is_one_undo_step(app):
    start, view = app.scene, app.scene.view.bounds
    before = {m: np.concatenate(app.marks("boundary", m)[0].paths)[:2] for m in start.models}
    app.press((-3, 2))
    app.move((-2, 2.5))
    app.move((0, 3))
    for model, vertices in before.items():
        assert not np.allclose(np.concatenate(app.marks("boundary", model)[0].paths)[:2], vertices)
    app.release((0, 3))
    assert app.positions[2] == pytest.approx([0, 3], **NEAR)
    assert app.scene.view.bounds == view
    app.keys("Ctrl+Z")
    assert app.scene is start
    app.keys("Ctrl+Shift+Z")
    assert app.positions[2] == pytest.approx([0, 3], **NEAR)


@pytest.mark.parametrize(("grip", "modifiers"), [((-3, 0), PLAIN), ((-3, 2), SHIFT)])
def test_dragging_a_mean_or_shift_dragging_a_point_moves_the_class(app, grip, modifiers):
    app.drag(grip, np.add(grip, (1, 0.5)), modifiers)
    assert app.positions - CORNERS == pytest.approx(
        np.repeat([[1, 0.5], [0, 0]], 3, axis=0), **NEAR
    )


def test_escape_takes_a_drag_back(app):
    start = app.scene
    app.press((-3, 2))
    app.move((0, 3))
    app.keys("Esc")
    app.release((0, 3))
    assert app.scene is start and app.session.history.undo_label is None


def test_undo_in_the_middle_of_a_drag_ends_the_drag(app):
    start = app.scene
    app.press((-3, 2))
    app.move((0, 3))
    app.keys("Ctrl+Z")
    app.move((1, 1))
    app.release((1, 1))
    assert app.scene is start


def test_right_click_deletes_a_point(app):
    app.click((4, 0), RIGHT)
    assert app.positions.tolist() == CORNERS[:4] + CORNERS[5:]


def test_pan_and_zoom_move_all_panes_and_undo(app):
    start = app.scene
    app.drag((0, -1), (1, 0))
    assert app.scene.view.bounds.centre - start.view.bounds.centre == pytest.approx(
        [-1, -1], **NEAR
    )
    anchor = app.pixel((2, 0))
    app.wheel((2, 0), 2)
    app.wheel((2, 0), 1)
    assert (app.pixel((2, 0)) - anchor).manhattanLength() <= 2
    assert start.view.bounds.radius / app.scene.view.bounds.radius == pytest.approx(1.2**3)
    assert len({plot.viewport for plot in app.window.panes.figure.plots}) == 1
    app.keys("Ctrl+Z")
    app.keys("Ctrl+Z")
    assert app.scene is start


def test_spray_and_erase(app):
    app.keys("S")
    app.drag((-1, 1), (1, 1))
    assert app.scene.points.count > 12
    sprayed = app.scene
    app.keys("E")
    app.drag((-4, -1), (-2, -1))
    assert app.positions[0].tolist() == [-3, 2]
    app.keys("Ctrl+Z")
    assert app.scene is sprayed


def test_a_title_selects_its_model(app):
    heading = app.window.panes.figure.plots[1].heading
    title = QPoint(int(heading.x + 10), int(heading.y + 10))
    QTest.mouseClick(app.surface, LEFT, PLAIN, title)
    assert app.scene.view.selected == "qda"


@pytest.mark.parametrize("name", hard_scenes())
def test_hard_scenes_take_a_click(open_window, name):
    app = open_window(hard_scenes()[name])
    count, view = app.scene.points.count, app.scene.view.bounds
    app.click(view.centre + view.radius * (0.93, -0.93))
    app.settle()
    assert app.scene.points.count == count + 1 and app.marks("heatmap")


def test_on_large_data_an_isolated_point_drags_and_accuracy_waits(open_window):
    values, labels = blobs(n=150_000)
    values[77] = (25, 25)
    app = open_window(scene_of(values, labels))
    app.settle()
    assert "sample" in app.message and "training accuracy" in app.captions()[0]
    app.press((25, 25))
    QTest.mouseMove(app.surface, app.pixel((20, 5)))
    app.window.panes.refresh()
    assert "pending" in app.captions()[0] and not app.marks("rings")
    app.release((20, 5))
    app.settle()
    assert app.positions[77] == pytest.approx([20, 5], abs=0.3)
    assert "training accuracy" in app.captions()[0] and app.marks("rings")


def test_erasing_large_data_also_takes_the_points_that_are_not_drawn(open_window):
    values, labels = blobs(n=150_000)
    app = open_window(scene_of(values, labels))
    start, centre = app.scene, values.mean(axis=0)
    app.keys("E")
    app.click(centre)
    app.settle()
    assert np.hypot(*(app.positions - centre).T).min() > 0.5
    app.run("undo")
    assert app.scene is start


def test_the_heatmap_sharpens_at_rest(app):
    app.settle()
    box = app.window.panes.figure.plots[0].box
    assert app.marks("heatmap")[0].pixels.shape == (box.height, box.width, 4)


def test_points_are_placed_dragged_and_deleted_by_keyboard(open_window):
    app = open_window()
    for keys in ("Left", "Left", "Left", "Return"):
        app.keys(keys)
    pixel = app.window.panes.figure.plots[0].viewport.pixel[0]
    assert app.positions == pytest.approx(np.array([[-16 * pixel, 0]]))
    app.keys("Shift+Up")
    app.keys("Shift+Up")
    assert app.positions == pytest.approx(np.array([[-16 * pixel, 16 * pixel]]))
    app.keys("Del")
    assert not app.scene.points.count


def test_changing_tab_leaves_the_keys_to_the_window(app):
    app.run("view-roc")
    app.window.tabs.currentWidget().findChild(QComboBox).setFocus()
    app.keys("Alt+1")
    app.keys("S")
    assert app.session.tool == "spray"


def test_points_are_clicked_and_dragged_along_one_feature(open_window):
    app = open_window(Scene())
    app.run("one-feature")
    app.run("snap")
    for label, places in enumerate([(-3.1, -1.9, -0.8), (1.2, 2.9)]):
        app.run(f"class-{label + 1}")
        for x in places:
            app.click((x, 0.6))
    assert app.positions.tolist() == [[-3, 0], [-2, 0], [-1, 0], [1, 0], [3, 0]]
    app.drag((3, -0.245), (4.2, 0.5))
    x, labels = np.array([[-3], [-2], [-1], [1], [4]]), [0, 0, 0, 1, 1]
    lda = LDA().fit(x, labels)
    assert upright(app.marks("boundary")[0], app) == pytest.approx(-lda.intercept_ / lda.coef_[0])
    assert len(app.marks("density", "qda")) == 4 and not app.session.analysis.notes
    assert "3 parameters" in [text.text for text in app.window.panes.figure.texts]
