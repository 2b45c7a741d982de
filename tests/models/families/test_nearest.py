import numpy as np
from sklearn.neighbors import NearestCentroid

from pgm_explorer import LDA, NearestMean
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.exact import ExactClasses
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs


def test_nearest_mean_with_equal_priors_chooses_the_nearest_mean():
    X, y = blobs(n=90, spread=2.0)
    model = NearestMean(priors=[1 / 3] * 3).fit(X, y)
    assert (model.predict(X) == NearestCentroid().fit(X, y).predict(X)).all()
    pooled = LDA().fit(X, y).covariances_[0]
    np.testing.assert_allclose(model.covariances_[1], np.eye(2) * pooled.trace() / 2)
    assert model.n_parameters_ == 7


def test_standardising_is_the_same_as_scaling_the_features_first():
    X, y = blobs(n=30)
    X, options = (X * (1, 50)).round(1), FitOptions(standardise=True)
    training, scaled = Training.of(X, y, "abc"), X / X.std(axis=0)
    fit = MODELS["nearest"].fit(training, options)
    np.testing.assert_allclose(fit.posterior(X), NearestMean().fit(scaled, y).predict_proba(scaled))
    exact = MODELS["nearest"].exact_covariances(ExactClasses.of(training, options), options)
    np.testing.assert_allclose(exact.astype(float), fit.covariances)
