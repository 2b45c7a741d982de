import numpy as np
import pytest
from PySide6.QtTest import QTest

from pgm_explorer.gui.features.errors.actions import open_test_file
from pgm_explorer.scene.edits.formulas import set_column
from pgm_explorer.scene.edits.rows import type_value
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.points_csv import write_points
from tests.driver import LEFT, PLAIN
from tests.gui.helpers import X, Y, choose, open_flagged_table


@pytest.fixture
def app(open_window, tmp_path):
    return open_flagged_table(open_window, tmp_path)


def cells(app, heading):
    model = app.control("Rows").model()
    place = [column.name for column in model.columns].index(heading)
    return [model.index(row, place) for row in range(model.rowCount())]


def test_a_click_in_a_table_adds_no_point(app):
    before = app.scene
    app.click(app.scene.view.bounds.centre)
    assert app.scene.same_work(before)


def test_rows_are_filtered_to_the_misclassified_and_sorted(app):
    app.run("tab-data")
    choose(app, "Rows shown", "Wrong in QDA")
    app.settle()
    wrong = np.flatnonzero(app.session.analysis.predicted("qda") != Y)
    assert len(wrong) and [cell.data() for cell in cells(app, "name")] == [
        f"row {n}" for n in wrong
    ]
    for sign in (1, -1):
        app.control("Rows").horizontalHeader().sectionClicked.emit(cells(app, "a")[0].column())
        app.settle()
        np.testing.assert_allclose(
            [float(cell.data()) for cell in cells(app, "a")], sign * np.sort(sign * X[wrong, 0])
        )


def test_the_table_and_the_panes_share_a_selection_that_can_be_held_out_or_deleted(app):
    app.run("tab-data")
    table = app.control("Rows")
    QTest.mouseClick(
        table.viewport(), LEFT, PLAIN, table.visualRect(cells(app, "name")[2]).center()
    )
    app.draw()
    assert app.session.selection.tolist() == [2] and len(app.marks("selection")[0].positions) == 1

    left, _, bottom, top = app.scene.view.bounds.zoomed(1.03, app.scene.view.bounds.centre)
    edge = np.sort(X[:, 0])[9:11].mean()
    app.lasso((left, bottom), (edge, bottom), (edge, top), (left, top))
    chosen = np.flatnonzero(X[:, 0] < edge)
    assert sorted(index.row() for index in table.selectionModel().selectedRows()) == chosen.tolist()
    app.run("hold-out")
    assert app.session.analysis.training.statistics.counts.sum() == 50
    app.run("delete-rows")
    assert app.scene.points.rows().ids.tolist() == np.delete(np.arange(60), chosen).tolist()


def test_a_row_is_added_typed_in_exported_and_undone(app, tmp_path):
    start = app.scene
    app.run("add-row")
    app.settle()
    for heading, text in (
        ("name", "=new"),
        ("a", "1,5"),
        ("b", "2"),
        ("sold", "Maybe"),
        ("b", "two"),
    ):
        app.control("Rows").model().setData(cells(app, heading)[-1], text)
        app.settle()
    assert "needs a number" in app.message and app.positions[-1].tolist() == [1.5, 2]
    write_points(app.scene, tmp_path / "out.csv")
    assert '"\'=new","Maybe"' in (tmp_path / "out.csv").read_text().splitlines()[-1]
    for _ in range(5):
        app.run("undo")
    assert app.scene.same_work(start)


def test_a_test_file_without_classes_is_predicted_and_can_be_removed(app, tmp_path):
    (tmp_path / "test.csv").write_text("b,a,name\n0.5,1.5,Ann\n-1.5,0.25,Bo\n")
    fit = app.session.analysis.fit("lda")
    open_test_file(app.session, tmp_path / "test.csv")
    app.run("tab-data")
    app.settle()
    wanted = [app.scene.class_names[k] for k in fit.predict(np.array([[1.5, 0.5], [0.25, -1.5]]))]
    assert [cell.data() for name in ("name", "LDA") for cell in cells(app, name)[60:]] == [
        "Ann",
        "Bo",
        *wanted,
    ]
    app.run("drop-test-set")
    assert app.scene.points.count == 60


def test_a_changed_cell_is_repainted_and_a_new_row_comes_into_view(app):
    app.run("add-row")
    app.settle()
    table = app.control("Rows")
    assert table.viewport().rect().contains(table.visualRect(table.model().index(60, 0)).center())
    updated = []
    table.update = updated.append
    app.session.edit("Type", lambda scene: type_value(scene, 60, 0, "1.5"))
    app.draw()
    assert "1.5" in [index.data() for index in updated] and len(updated) < 5


def test_a_new_column_comes_into_view_and_the_selection_stays(open_window):
    app = open_window(example("wine"))
    app.run("tab-data")
    app.session.select(np.array([2]))
    table = app.control("Rows")
    table.horizontalScrollBar().setValue(table.horizontalScrollBar().maximum())
    app.session.edit("New column", lambda scene: set_column(scene, "one", "1"))
    app.settle()
    place = [column.name for column in table.model().columns].index("one")
    assert table.columnViewportPosition(place) >= 0
    assert [index.row() for index in table.selectionModel().selectedRows()] == [2]
