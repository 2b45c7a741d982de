"""One feature, nearest mean, given parameters and fractions, against outside answers."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from sklearn.neighbors import NearestCentroid

from pgm_explorer import LDA, QDA, GaussianNB, NearestMean
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.exact import ExactClasses, fraction_of
from pgm_explorer.models.families.gaussian import known_gaussians
from pgm_explorer.models.fit import FitOptions, Training
from pgm_explorer.models.one_feature import Regions
from tests.scenes import blobs

MEANS = np.array([[0.0, 1], [2, -1]])
COVARIANCES = np.array([[[2.0, 1], [1, 1]], [[1, 0], [0, 3]]])


def test_nearest_mean_with_equal_priors_chooses_the_nearest_mean():
    X, y = blobs(n=90, spread=2.0)
    model = NearestMean(priors=[1 / 3] * 3).fit(X, y)
    assert (model.predict(X) == NearestCentroid().fit(X, y).predict(X)).all()
    pooled = LDA().fit(X, y).covariances_[0]
    np.testing.assert_allclose(model.covariances_[1], np.eye(2) * pooled.trace() / 2)
    assert model.n_parameters_ == 7


def test_given_parameters_are_used_as_each_model_assumes():
    priors, points = [0.25, 0.75], blobs()[0]
    pooled = np.tensordot(priors, COVARIANCES, 1)
    wanted = {
        QDA: COVARIANCES,
        LDA: [pooled] * 2,
        GaussianNB: COVARIANCES * np.eye(2),
        NearestMean: [np.eye(2) * pooled.trace() / 2] * 2,
    }
    for kind, covariances in wanted.items():
        model = kind.from_parameters(MEANS, COVARIANCES, priors, ["no", "yes"])
        joints = np.column_stack(
            [
                priors[k] * stats.multivariate_normal(MEANS[k], covariances[k]).pdf(points)
                for k in (0, 1)
            ]
        )
        np.testing.assert_allclose(
            model.predict_proba(points), joints / joints.sum(1)[:, None], atol=1e-12
        )
        assert model.predict(MEANS[1:]).tolist() == ["yes"]


@pytest.mark.parametrize(
    ("covariances", "cause"),
    [
        ([[1, 2], [2, 1]], "positive definite"),
        ([[1, 0.5], [0, 1]], "symmetric"),
        ([1, 1], "shape"),
        ([[np.nan, 0], [0, 1]], "numbers"),
    ],
)
def test_parameters_that_are_no_gaussian_are_refused(covariances, cause):
    with pytest.raises(ValueError, match=cause):
        LDA.from_parameters(MEANS, covariances)


@pytest.mark.parametrize("key", MODELS)
@pytest.mark.parametrize("offset", [0, 1e7])
def test_the_chosen_class_changes_at_the_thresholds_and_nowhere_else(key, offset):
    rng, labels = np.random.default_rng(1), np.arange(90) % 3
    x = offset + rng.normal(labels * 1.5, 0.4 + labels)[:, None]
    fit = MODELS[key].fit(Training.of(x, labels, "ABC"), FitOptions())
    regions = Regions.of(fit, x.mean(axis=0), x.std())
    places = np.concatenate(
        [offset + np.linspace(-30, 30, 999), *(regions.thresholds + step for step in (-1e-6, 1e-6))]
    )
    wanted = regions.winners[np.searchsorted(regions.thresholds, places)]
    assert len(regions.thresholds) >= 2 and (fit.predict(places[:, None]) == wanted).all()


def test_the_error_of_one_feature_is_the_normal_tail():
    truth = known_gaussians(np.full(2, 0.5), np.array([[-1.0], [2]]), np.full((2, 1, 1), 4.0))
    regions = Regions.of(truth, np.zeros(1), 1.0)
    assert regions.thresholds == pytest.approx([0.5])
    assert regions.error(truth.priors, truth.components) == pytest.approx(
        stats.norm.cdf(-0.75), abs=1e-14
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1, "1/10"),
        (1 / 3, "1/3"),
        (0.1 + 0.2, "3/10"),
        (-2.0, "-2"),
        (0.1234567, "1234567/10000000"),
    ],
)
def test_a_float_is_read_as_what_was_typed(value, text):
    assert fraction_of(value) == Fraction(text)


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda", "nearest"])
@pytest.mark.parametrize("unbiased", [False, True])
def test_the_fractions_are_the_fit(key, unbiased):
    X, y = blobs(n=20)
    training, options = (
        Training.of(X.round(1), y, "ABC"),
        FitOptions(unbiased=unbiased, shrinkage=0.2),
    )
    exact = MODELS[key].exact_covariances(ExactClasses.of(training, options), options)
    assert all(isinstance(each, Fraction) for each in exact.ravel())
    np.testing.assert_allclose(
        exact.astype(float), MODELS[key].fit(training, options).covariances, atol=1e-13
    )
