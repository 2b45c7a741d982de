import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pgm_explorer.gui.features.axes.levels import LevelsDialog
from pgm_explorer.scene.examples import example
from tests.driver import LEFT, PLAIN
from tests.scenes import (
    WEATHER,
    blobs,
    csv_of,
    mixed_table,
    opened_text,
)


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
    assert (app.scene.dataset.class_column, app.scene.plane.names[0]) == ("sex", "Fisher axis")
    QTest.keyClick(app.control("y column"), Qt.Key.Key_Home)
    app.draw()
    assert app.scene.plane.names == ("bill depth (mm)", "bill length (mm)")


def test_the_levels_of_a_category_are_reordered_and_no_fit_changes(open_window):
    app = open_window(opened_text(mixed_table(), features=("minutes", "route")))
    app.run("model-nearest")
    before = [app.session.analysis.predicted(key).tolist() for key in app.scene.models]
    assert app.scene.plane.levels[1] == ("bridge", "ring", "tunnel")
    app.tick("Order of levels")
    app.tick("Move down")
    assert app.scene.plane.levels[1] == ("ring", "bridge", "tunnel")
    assert [app.session.analysis.predicted(key).tolist() for key in app.scene.models] == before
    app.run("undo")
    assert app.control("Levels").item(0).text() == "bridge"


def test_a_click_in_the_overview_chooses_that_pair(open_window):
    app = open_window(example("iris"))
    app.tick("All pairs")
    table = app.control("Pairs of columns")
    QTest.mouseClick(
        table.viewport(), LEFT, PLAIN, table.visualRect(table.model().index(0, 3)).center()
    )
    app.settle()
    assert app.scene.plane.names == ("petal width (cm)", "sepal length (cm)")


def test_a_close_second_for_the_class_is_one_click_away(open_window):
    values, labels = blobs()
    app = open_window(
        opened_text(csv_of(tree=labels, soil=np.arange(90) // 45, x=values[:, 0], y=values[:, 1]))
    )
    for wanted in ("soil", "tree"):
        app.tick("Suggested class column")
        assert app.scene.dataset.class_column == wanted


def test_columns_are_switched_in_the_side_panel(open_window):
    app = open_window(example("penguins"))
    for _ in range(2):
        QTest.keyClick(app.control("y column"), Qt.Key.Key_Down)
    QTest.keyClick(app.control("Class column"), Qt.Key.Key_Home)
    app.draw()
    assert app.scene.plane.names == ("bill length (mm)", "body mass (g)")
    assert app.scene.class_names == ("Biscoe", "Dream", "Torgersen")
    assert app.scene.view.bounds.holds(app.positions).all()


def test_the_order_of_levels_has_one_window(open_window):
    app = open_window(opened_text(WEATHER))
    for _ in range(2):
        app.run("order-levels")
    assert len(app.window.findChildren(LevelsDialog)) == 1
