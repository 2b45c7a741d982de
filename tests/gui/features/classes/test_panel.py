import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.driver import LEFT, PLAIN
from tests.scenes import (
    AWKWARD_NAME,
    blobs,
    scene_of,
)

CORNERS = [[-4, -1], [-2, -1], [-3, 2], [2, 0], [4, 0], [3, 3]]


@pytest.fixture
def app(open_window):
    return open_window(scene_of(CORNERS, [0, 0, 0, 1, 1, 1]))


def test_dragging_a_class_reorders_the_list_in_one_step(open_window):
    app = open_window(scene_of(*blobs()))
    start, button = app.scene, app.control("c0")
    QTest.mousePress(button, LEFT, PLAIN, QPoint(20, 8))
    for rows in (1, 2):
        QTest.mouseMove(button, QPoint(20, 8 + rows * button.parent().height()))
        app.draw()
    QTest.mouseRelease(button, LEFT, PLAIN, QPoint(20, 8 + 2 * button.parent().height()))
    assert (
        app.scene.classes == (*start.classes[1:], start.classes[0])
        and app.session.active_class == 2
    )
    np.testing.assert_array_equal(app.scene.points.rows().labels, (blobs()[1] + 2) % 3)
    app.run("undo")
    assert app.scene.same_work(start)


def test_classes_are_added_renamed_recoloured_and_removed(app):
    start = app.scene
    app.tick("Add class")
    QTest.mouseDClick(app.control("A"), LEFT)
    QTest.keyClicks(app.control("Class name"), AWKWARD_NAME)
    QTest.keyClick(app.control("Class name"), Qt.Key.Key_Return)
    app.draw()
    assert app.scene.class_names == ("c0", "c1", AWKWARD_NAME)
    assert app.control(AWKWARD_NAME).text() == AWKWARD_NAME.replace("&", "&&")
    assert AWKWARD_NAME in app.message

    menu = app.control(AWKWARD_NAME).parent().menu
    menu.aboutToShow.emit()
    colours = menu.actions()[1]  # PySide 6.9 drops a submenu with its action's wrapper
    colours.menu().actions()[4].trigger()
    assert app.scene.classes[2].colour == "#d55e00"
    app.keys("1")
    app.run("remove-class")
    assert app.scene.class_names == ("c1", AWKWARD_NAME) and app.scene.points.count == 3
    for _ in range(4):
        app.run("undo")
    assert app.scene is start


def test_a_taken_name_is_refused(app):
    app.keys("F2")
    QTest.keyClicks(app.control("Class name"), "c1\r")
    app.draw()
    assert app.scene.class_names == ("c0", "c1") and "already a class named c1" in app.message


def test_the_list_fits_its_rows_after_priors_were_unfolded_while_presenting(app):
    app.run("present")
    app.keys("F9")
    app.settle()
    app.tick("Priors")
    app.run("present")
    app.settle()
    for name in app.scene.class_names:
        slider = app.control(f"Prior of {name}")
        assert slider.visibleRegion().boundingRect() == slider.rect()
