import numpy as np
import pytest
from sklearn.base import clone

from pgm_explorer import LDA, QDA, RDA, GaussianNB
from tests.scenes import blobs


@pytest.mark.parametrize("n", [5, 90])  # with 5 points every class is singular
@pytest.mark.parametrize(("corner", "model"), [((0, 0), QDA), ((1, 0), LDA), ((0, 1), GaussianNB)])
def test_the_corners_are_the_three_models(corner, model, n):
    X, y = blobs(n=n, d=3)
    blend, expected = RDA(*corner).fit(X, y), model().fit(X, y)
    np.testing.assert_allclose(blend.predict_proba(X), expected.predict_proba(X), 0, 1e-9)
    assert blend.n_parameters_ == expected.n_parameters_


@pytest.mark.parametrize(
    ("pooling", "shrinkage"), [(1, 1), (0.3, 0.6), (1e-12, 1 - 1e-12), (1, 0.5)]
)
def test_covariances_follow_the_formula(pooling, shrinkage):
    X, y = blobs(n=100, d=3)
    per_class = np.array([np.cov(X[y == k].T, bias=True) for k in range(3)])
    mixed = (1 - pooling) * per_class + pooling * np.average(
        per_class, axis=0, weights=np.bincount(y)
    )
    expected = (1 - shrinkage) * mixed + shrinkage * mixed * np.eye(3)
    blend = clone(RDA(pooling, shrinkage)).fit(X, y)
    np.testing.assert_allclose(blend.covariances_, expected, atol=1e-12)
    assert blend.n_parameters_ == (12 if (pooling, shrinkage) == (1, 1) else None)
    assert hasattr(blend, "w_") == (pooling == 1)


@pytest.mark.parametrize("value", [-0.1, 1.1, np.nan, "half", None])
def test_a_share_out_of_range_is_refused(value):
    with pytest.raises(ValueError, match="shrinkage must be a number from 0 to 1"):
        RDA(shrinkage=value).fit(*blobs())
