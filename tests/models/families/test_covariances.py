import numpy as np
import pytest
from sklearn.datasets import load_iris

from pgm_explorer.base.formatting import number
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.training import FitOptions, Training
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
