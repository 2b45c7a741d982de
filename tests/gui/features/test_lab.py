"""The Data tab, test sets and the decision, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from pgm_explorer.base.formatting import percent
from pgm_explorer.figures.errors.curves import threshold_rates
from pgm_explorer.gui.features.errors.actions import open_test_file
from pgm_explorer.gui.features.words.actions import open_test
from pgm_explorer.models.estimators import LDA
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.rows import type_value
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.io.points_csv import write_points
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, csv_of

X, Y = blobs(n=60, n_classes=2, spread=0.8)
TABLE = csv_of(
    name=[f"row {n}" for n in range(60)],
    a=X[:, 0],
    b=X[:, 1],
    c=X.sum(axis=1) ** 2,
    is_train=1 * (np.arange(60) < 40),
    sold=np.array(["No", "Yes"])[Y],
)


@pytest.fixture
def app(open_window, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    app = open_window()
    app.window.open_path(tmp_path / "a.csv")
    app.settle()
    app.session.edit("Axes", lambda scene: set_axes(scene, Axes(0, 1)))
    app.settle()
    return app


def choose(app, box, text):
    control = app.control(box)
    control.activated.emit(control.findText(text))
    app.settle()


def cells(app, heading):
    model = app.control("Rows").model()
    place = [column.name for column in model.columns].index(heading)
    return [model.index(row, place) for row in range(model.rowCount())]


def texts(app, name="Errors chart"):
    return [mark.text for mark in app.control(name).figure.texts]


def test_a_click_in_a_table_adds_no_point(app):
    before = app.scene
    app.click(app.scene.view.bounds.centre)
    assert app.scene.same_work(before)


def test_rows_are_filtered_to_the_misclassified_and_sorted(app):
    app.run("tab-data")
    choose(app, "Rows shown", "Wrong in QDA")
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


def test_a_flag_is_offered_as_the_split_for_any_columns(app):
    app.run("tab-errors")
    choose(app, "Test on", "the rows where is_train = 0")
    choose(app, "Tested columns", "3 chosen columns")
    whole = np.column_stack([X, X.sum(axis=1) ** 2])
    errors = np.sum(LDA().fit(whole[:40], Y[:40]).predict(whole[40:]) != Y[40:])
    assert "test set, 3 columns" in texts(app) and any(
        f" {errors} error" in text for text in texts(app)
    )
    choose(app, "Test on", "5 folds (cross-validation)")
    assert app.session.analysis.training.statistics.counts.sum() == 40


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


def test_costs_set_the_threshold_and_a_reject_level_leaves_points_out(app):
    app.run("view-rates")
    app.tick("Costs and rejection")
    app.enter("Cost of a false negative", "4")
    posterior = app.session.analysis.fit("lda").posterior(X)[:, 1]
    assert app.control("Typed threshold").text() == "0.20"
    assert percent(np.mean(posterior[Y == 1] >= 0.2)) in texts(app)

    chart = app.control("Errors chart")
    (plot,) = chart.figure.plots
    term = next(mark for mark in plot.marks if getattr(mark, "text", "") == "sensitivity")
    assert "really are Yes" in chart.explanation(
        QPointF(plot.box.x + term.x - 5, plot.box.y + term.y)
    )

    app.enter("Reject level", "0.8")
    sure = np.maximum(posterior, 1 - posterior) >= 0.8
    counted = app.session.analysis.assessed.assess("training")["lda"].confusion_at(
        app.session.analysis.rule
    )
    assert (
        0 < counted.sum() == sure.sum() < 60
        and (counted == app.session.analysis.confusion("lda")).all()
    )
    assert counted[:, 1].sum() == np.sum(posterior >= 0.8)


def test_the_curves_agree_with_the_counts(app):
    analysis = Analysis(app.scene.with_study(models=("lda", "qda")))
    posterior, found = analysis.fit("lda").posterior(X)[:, 1], analysis.assessed.assess("training")
    missed, alarms, _ = threshold_rates(found["lda"], analysis.sides)[:, 50]
    assert (missed, alarms) == pytest.approx(
        (np.mean(posterior[Y == 1] < 0.202), np.mean(posterior[Y == 0] >= 0.202))
    )
    ends = [1 - found[key].confusion.trace() / 60 for key in ("qda", "lda")]
    assert analysis.assessed.pooling_errors()[[0, -1], 0] == pytest.approx(ends)


def test_words_list_the_mistakes_on_a_test_file(open_window, tmp_path):
    app = open_window(
        scene_of_documents({"ham": ["lunch today", "see you"], "spam": ["win cash", "win now"]})
    )
    (tmp_path / "test.tsv").write_text("ham\tlunch for you\nham\twe win the cup\nspam\tcash now\n")
    open_test(app.session, tmp_path / "test.tsv")
    app.settle()
    app.tick("Mistakes")
    app.settle()
    listed = app.control("Misclassified documents")
    assert listed.topLevelItemCount() == 1 and listed.topLevelItem(0).text(3) == "we win the cup"
    app.enter("Typed threshold", "0.22")
    assert listed.topLevelItemCount() == 0


def test_the_second_cost_is_typed_over_the_one_that_fills_itself_in(app):
    app.run("view-confusion")
    app.settle()
    app.tick("Costs and rejection")
    first, second = (app.control(f"Cost of a false {kind}") for kind in ("positive", "negative"))
    first.setFocus()
    QTest.keyClicks(first, "1")
    second.setFocus()
    app.draw()
    QTest.keyClicks(second, "4")
    app.keys("Return")
    assert app.scene.decision.costs == (1, 4)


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
