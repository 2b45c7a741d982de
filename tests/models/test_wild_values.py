import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from pgm_explorer.base.formatting import number
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import FitOptions, Training
from tests.scenes import blobs


def fitted(key, points, labels):
    names = "setosa", "versicolor", "virginica"
    return MODELS[key].fit(Training.of(points, labels, names[: labels.max() + 1]), FitOptions())


@pytest.mark.parametrize("key", ["qda", "nb"])
@pytest.mark.parametrize("value", [1e6, 1e11, -1e15, 1e40])
def test_a_wild_value_leaves_the_other_classes_alone_and_is_named(key, value):
    points, labels = load_iris(return_X_y=True)
    clean = fitted(key, points, labels)
    points[0, 2] = value
    fit = fitted(key, points, labels)
    assert fit.covariances[1, 2, 2] == pytest.approx(0.2164)
    np.testing.assert_allclose(fit.covariances[1:], clean.covariances[1:], rtol=1e-9, atol=1e-14)
    np.testing.assert_allclose(
        fit.log_likelihood(points[1:])[:, 1:],
        clean.log_likelihood(points[1:])[:, 1:],
        rtol=1e-9,
        atol=1e-9,
    )
    (note,) = fit.notes
    assert f"setosa has a wild value of 3: {number(value)}" in note


def test_a_wide_or_distant_class_is_not_called_wild():
    points, labels = blobs()
    points[labels == 0] *= 1e5
    points[labels == 1] += 1e9
    assert not fitted("qda", points, labels).notes


@pytest.mark.parametrize("distance", [1e4, 1e8, 1e11, 1e30])
def test_an_outlier_on_its_own_side_does_not_move_logistic_regression(distance):
    points, labels = blobs(n=200, n_classes=2, spread=0.7)
    oracle = LogisticRegression(C=np.inf, tol=1e-12).fit(points, labels)
    far = np.array([[np.sign(oracle.coef_[0, 0]) * distance, 0]])
    fit = fitted("logistic", np.vstack([points, far]), np.append(labels, 1))
    np.testing.assert_allclose(fit.posterior(points), oracle.predict_proba(points), atol=1e-5)
    assert not any("separates" in note for note in fit.notes)


@pytest.mark.parametrize("distance", [1e8, 1e11, 1e30])
def test_an_outlier_on_the_wrong_side_takes_the_weight_from_its_feature(distance):
    points, labels = blobs(n=200, n_classes=2, spread=0.7)
    slope = LogisticRegression().fit(points, labels).coef_[0, 0]
    fit = fitted(
        "logistic", np.vstack([points, [np.sign(slope) * distance, 0]]), np.append(labels, 0)
    )
    oracle = LogisticRegression(C=np.inf, tol=1e-12).fit(points[:, 1:], labels)
    np.testing.assert_allclose(
        fit.posterior(points), oracle.predict_proba(points[:, 1:]), atol=1e-3
    )
    assert not any("separates" in note for note in fit.notes)
