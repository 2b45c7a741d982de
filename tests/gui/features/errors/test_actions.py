import numpy as np
import pytest

from pgm_explorer.models.estimators import LDA
from tests.gui.helpers import X, Y, choose, open_flagged_table, shown


@pytest.fixture
def app(open_window, tmp_path):
    return open_flagged_table(open_window, tmp_path)


def test_a_flag_is_offered_as_the_split_for_any_columns(app):
    app.run("tab-errors")
    choose(app, "Test on", "the rows where is_train = 0")
    app.settle()
    choose(app, "Tested columns", "all 3 numeric columns")
    app.settle()
    whole = np.column_stack([X, X.sum(axis=1) ** 2])
    errors = np.sum(LDA().fit(whole[:40], Y[:40]).predict(whole[40:]) != Y[40:])
    assert "test set, 3 columns" in shown(app, "Errors chart") and any(
        f" {errors} error" in text for text in shown(app, "Errors chart")
    )
    choose(app, "Test on", "5 folds (cross-validation)")
    app.settle()
    assert app.session.analysis.training.statistics.counts.sum() == 40
