import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.view import set_models
from tests.figures.charts import TAB, figure_of
from tests.scenes import WEATHER, blobs, csv_of, opened_text

X, Y = blobs(n=200, n_classes=2, d=5, spread=0.3)
SCENE = opened_text(csv_of(**dict(zip("abcde", X.T, strict=True)), kind=Y), features=(*"abcde",))


def tables_of(scene, model):
    return CHARTS["equations-numbers"].build(Analysis(set_models(scene, [model])), TAB).tables()


def columns_of(model):
    headings, *rows = tables_of(SCENE, model)[1].rows
    return dict(zip(headings, zip(*rows, strict=True), strict=True))


def test_means_variances_and_coefficients_of_five_columns():
    qda, lda, logistic = map(columns_of, ("qda", "lda", "logistic"))
    np.testing.assert_allclose(qda["mean, 1"], X[Y == 1].mean(axis=0))
    np.testing.assert_allclose(qda["variance, 0"], X[Y == 0].var(axis=0))
    pooled = sum(np.cov(X[k == Y].T, bias=True) for k in (0, 1)) / 2
    np.testing.assert_allclose(lda["variance, shared"][1:], pooled.diagonal())
    w = np.linalg.solve(pooled, X[Y == 1].mean(axis=0) - X[Y == 0].mean(axis=0))
    np.testing.assert_allclose(lda["coefficient, log-odds of 1"][1:], w)
    oracle = LogisticRegression(C=np.inf, tol=1e-10).fit(X, Y)
    expected = [*oracle.intercept_, *oracle.coef_[0]]
    np.testing.assert_allclose(logistic["coefficient, log-odds of 1"], expected, atol=1e-4)
    assert logistic[""] == ("constant", *"abcde")


def test_a_mixture_has_a_column_for_each_component():
    weights = [row[2] for row in tables_of(SCENE, "mixture")[0].rows[1:3]]
    columns = columns_of("mixture")
    mean = np.dot(weights, [columns["mean, 0 #1"], columns["mean, 0 #2"]])
    np.testing.assert_allclose(mean, X[Y == 0].mean(axis=0))


def test_naive_bayes_on_categories_has_its_priors():
    scene = set_models(opened_text(WEATHER), ["nb"])
    assert tables_of(scene, "nb")[0].rows[1] == ("no", pytest.approx(5 / 14))
    assert "Count tables" in figure_of(scene, "equations-numbers").texts[-1].text
