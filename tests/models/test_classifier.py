"""scikit-learn's conventions, on every public estimator."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import config_context
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import accuracy_score, get_scorer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, StandardScaler
from sklearn.utils.estimator_checks import (
    check_estimator,
    check_global_output_transform_pandas,
    check_set_output_transform_pandas,
)

import pgm_explorer
from pgm_explorer import LDA, QDA, RDA, LogisticRegression, MultinomialNB
from tests.scenes import blobs

PUBLIC = [getattr(pgm_explorer, name) for name in pgm_explorer.__all__]
ESTIMATORS = [item for item in PUBLIC if isinstance(item, type)]
every_estimator = pytest.mark.parametrize("model", ESTIMATORS)
two_and_more = pytest.mark.parametrize("n_classes", [2, 4])


def positive_blobs(n_classes=3):
    X, y = blobs(n=120, d=3, n_classes=n_classes)
    return X - X.min(), y


@every_estimator
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
def test_it_passes_scikit_learns_checks(model):
    results = check_estimator(model(), on_fail=None, on_skip=None)
    assert len(results) > 50
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@every_estimator
def test_what_is_refused_is_a_value_error(model):
    X, y = positive_blobs()
    with pytest.raises(ValueError, match="not fitted"):
        model().predict(X)
    for measured in (X[:, 0], X[:, 0].astype(object)):
        with pytest.raises(ValueError, match="continuous"):
            model().fit(X, measured)
    with pytest.raises(ValueError, match="dict"):
        model().fit([[{}]], [0])
    assert model().fit(X, y.astype(float)).classes_.tolist() == [0, 1, 2]


@every_estimator
def test_a_frame_must_have_the_columns_of_the_fit(model):
    X, y = positive_blobs()
    frame = pd.DataFrame(X, columns=["mass", "span", "age"])
    fitted = model().fit(frame, y)
    assert fitted.feature_names_in_.tolist() == ["mass", "span", "age"]
    with pytest.raises(ValueError, match="height where the fit had span"):
        fitted.predict(frame.rename(columns={"span": "height"}))
    assert fitted.score(pd.DataFrame(X), y) == fitted.score(frame, y)
    assert not hasattr(fitted.fit(X, y), "feature_names_in_")


@pytest.mark.parametrize("model", [kind for kind in ESTIMATORS if kind is not MultinomialNB])
@two_and_more
def test_the_decision_function_gives_the_posterior(model, n_classes):
    X, y = positive_blobs(n_classes)
    fitted = model().fit(X, y)
    scores = fitted.decision_function(X)
    if n_classes == 2:
        scores = np.column_stack([np.zeros(len(X)), scores])
    np.testing.assert_allclose(softmax(scores, axis=1), fitted.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("model", [LDA(), RDA(1, 0.5), LogisticRegression()])
@two_and_more
def test_the_coefficients_give_the_decision_function(model, n_classes):
    X, y = positive_blobs(n_classes)
    fitted = clone(model).fit(X, y)
    expected = (X @ fitted.coef_.T + fitted.intercept_).squeeze()
    np.testing.assert_allclose(fitted.decision_function(X), expected, atol=1e-9)
    assert not hasattr(QDA().fit(X, y), "coef_")


def test_a_class_that_is_ruled_out_can_still_be_scored():
    X, y = positive_blobs(2)
    assert get_scorer("roc_auc")(LDA(priors=[1, 0]).fit(X, y), X, y) == 0.5


@two_and_more
def test_lda_has_scikit_learns_coefficients_and_axes(n_classes):
    X, y = (part[7:] for part in positive_blobs(n_classes))
    ours, theirs = LDA().fit(X, y), LinearDiscriminantAnalysis().fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_)
    np.testing.assert_allclose(np.abs(ours.transform(X)), np.abs(theirs.transform(X)))


def test_lda_works_in_a_pipeline_of_data_frames():
    X, y = positive_blobs()
    frame = pd.DataFrame(X, columns=[*"abc"], index=range(5, len(X) + 5))
    pipeline = clone(make_pipeline(StandardScaler(), LDA()).set_output(transform="pandas"))
    result = pipeline.fit_transform(frame, y)
    assert list(result.columns) == ["lda0", "lda1"] and result.index.equals(frame.index)


def test_lda_follows_the_global_output_setting_unless_it_has_its_own():
    X, y = positive_blobs()
    frame = pd.DataFrame(X, columns=[*"abc"], index=range(5, len(X) + 5))
    values = LDA().fit_transform(frame, y)
    with config_context(transform_output="pandas"):
        result = LDA().fit_transform(frame, y)
        assert type(LDA().set_output(transform="default").fit_transform(frame, y)) is np.ndarray
    pd.testing.assert_frame_equal(result, pd.DataFrame(values, frame.index, ["lda0", "lda1"]))
    check_global_output_transform_pandas("LDA", LDA())
    check_set_output_transform_pandas("LDA", LDA())


@every_estimator
def test_a_pipeline_is_scored_with_metadata_routing(model):
    X, y = positive_blobs()
    y[::4], weights = 0, np.arange(len(y))
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(MaxAbsScaler(), model()).fit(X, y)
        predicted = pipeline.predict(X)
        assert pipeline.score(X, y) == accuracy_score(y, predicted)
        with pytest.raises(ValueError, match="set_score_request"):
            pipeline.score(X, y, sample_weight=weights)
        pipeline[-1].set_score_request(sample_weight=True)
        weighted = clone(pipeline).fit(X, y).score(X, y, sample_weight=weights)
    assert weighted == pytest.approx(accuracy_score(y, predicted, sample_weight=weights))


def test_a_search_routes_weights_as_it_does_for_scikit_learns_lda():
    X, y = positive_blobs()
    y[::4] = 0

    def best_score(model):
        model.set_score_request(sample_weight="importance")
        search = GridSearchCV(model, {"priors": [None]}, cv=KFold(3, shuffle=True, random_state=0))
        return search.fit(X, y, importance=np.arange(len(y))).best_score_

    with config_context(enable_metadata_routing=True):
        assert best_score(LDA()) == pytest.approx(best_score(LinearDiscriminantAnalysis()))


@pytest.mark.parametrize("weights", [[1, 1], [0] * 4, [1, 1, 1, -1], [1, 1, 1, np.nan], [*"abcd"]])
def test_unusable_weights_are_refused(weights):
    X, y = [[0], [2], [4], [6]], [0, 0, 1, 1]
    with pytest.raises(ValueError, match="sample_weight must"):
        LDA().fit(X, y).score(X, y, weights)


def test_scikit_learn_is_not_needed():
    code = """
import sys
sys.modules["sklearn"] = None
from pgm_explorer import LDA
try:
    LDA().predict([[0]])
except ValueError:
    print(LDA().fit_transform([[0], [2], [4], [6]], [0, 0, 1, 1]).round().tolist())
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == "[[-3.0], [-1.0], [1.0], [3.0]]"
