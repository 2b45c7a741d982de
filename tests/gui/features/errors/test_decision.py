import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from pgm_explorer.base.formatting import percent
from pgm_explorer.figures.errors.curves import threshold_rates
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.flexibility import sweep
from tests.gui.helpers import X, Y, open_flagged_table, shown


@pytest.fixture
def app(open_window, tmp_path):
    return open_flagged_table(open_window, tmp_path)


def test_costs_set_the_threshold_and_a_reject_level_leaves_points_out(app):
    app.run("view-rates")
    app.tick("Costs and rejection")
    app.enter("Cost of a false negative", "4")
    posterior = app.session.analysis.fit("lda").posterior(X)[:, 1]
    assert app.control("Typed threshold").text() == "0.20"
    assert percent(np.mean(posterior[Y == 1] >= 0.2)) in shown(app, "Errors chart")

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
    assert sweep(analysis).training[[0, -1]] == pytest.approx(ends)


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
