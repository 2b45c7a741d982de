import numpy as np
from sklearn.neighbors import NearestCentroid

from pgm_explorer import LDA, NearestMean
from tests.scenes import blobs


def test_nearest_mean_with_equal_priors_chooses_the_nearest_mean():
    X, y = blobs(n=90, spread=2.0)
    model = NearestMean(priors=[1 / 3] * 3).fit(X, y)
    assert (model.predict(X) == NearestCentroid().fit(X, y).predict(X)).all()
    pooled = LDA().fit(X, y).covariances_[0]
    np.testing.assert_allclose(model.covariances_[1], np.eye(2) * pooled.trace() / 2)
    assert model.n_parameters_ == 7
