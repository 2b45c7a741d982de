import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pgm_explorer.base.progress import unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import Tally
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.fit import log_softmax
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs

KNN = MODELS["knn"]


def fitted(points, labels, **options):
    training = Training.of(np.array(points, float), np.array(labels), "abc")
    return KNN.fit(training, FitOptions(**options))


def on_a_lattice(n=400):
    """Return whole numbers, among which many distances are equal and many points coincide."""
    rng = np.random.default_rng(0)
    return rng.integers(0, 14, (n, 2)), rng.integers(0, 3, n)


@pytest.mark.parametrize("k", [1, 7, 60])
@pytest.mark.parametrize("standardise", [False, True])
def test_the_posterior_is_scikit_learns(k, standardise):
    points, labels = blobs(n=300, d=3)
    points *= 1, 30, 0.1
    scaler = StandardScaler(with_std=standardise)
    oracle = make_pipeline(scaler, KNeighborsClassifier(k)).fit(points, labels)
    fit, places = fitted(points, labels, neighbours=k, standardise=standardise), points[::3] * 1.1
    np.testing.assert_allclose(fit.posterior(places), oracle.predict_proba(places), atol=1e-15)


@pytest.mark.parametrize("k", [1, 4, 50])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 5.3), (1e-170, 0), (1e140, 0)])
def test_at_equal_distances_the_earlier_row_is_nearer(k, scale, offset):
    points, labels = on_a_lattice()
    order = ((points[:, None] - points) ** 2).sum(axis=2).argsort(axis=1, kind="stable")
    votes = (labels[order[:, :k], None] == np.arange(3)).sum(axis=1)
    fit = fitted(points * scale + offset, labels, neighbours=k)
    np.testing.assert_array_equal(fit.posterior(points * scale + offset), votes / k)
    np.testing.assert_array_equal(fit.predict(points * scale + offset), votes.argmax(axis=1))


def test_equal_votes_go_to_the_first_class_even_if_the_second_is_positive():
    fit, place = fitted([[0], [1], [5]], [1, 0, 1], neighbours=2), np.array([[0.2]])
    rule = DecisionRule(3, (1, 0))
    assert rule.decide(fit, place).tolist() == [0]
    tally = Tally(np.array([1, 2, 0]))
    tally.add(fit, place, np.array([0]))
    assert tally.result().confusion_at(rule)[0].tolist() == [1, 0, 0]


@pytest.mark.parametrize("k", range(3, 12))
def test_a_share_of_the_votes_reaches_a_threshold_or_reject_level_that_equals_it(k):
    for votes in range(1, k):
        fit = fitted(np.arange(k + 1.0)[:, None], np.arange(k + 1) < votes, neighbours=k)
        place, share = np.zeros((1, 1)), votes / k
        if share != 0.5:
            assert DecisionRule(3, (1, 0), threshold=share).decide(fit, place) == 1
        if share > 0.5:
            assert DecisionRule(3, (1, 0), reject=share).decide(fit, place) == 1


def test_priors_weight_the_votes():
    points, labels = [[0], [1], [2], [10], [11]], [0, 0, 1, 0, 0]
    fit = fitted(points, labels, neighbours=3, priors=(0.5, 0.5, 0))
    np.testing.assert_allclose(fit.posterior(np.zeros((1, 1))), [[1 / 3, 2 / 3, 0]])
    ruled_out = fitted(points, labels, neighbours=1, priors=(0, 1, 0))
    assert ruled_out.posterior(np.zeros((1, 1))).tolist() == [[0, 1, 0]]


def test_k_above_n_gives_the_prior_and_a_note():
    fit = fitted([[0], [1], [2], [3]], [0, 0, 0, 1], neighbours=9)
    assert fit.posterior(np.array([[3.0]])).tolist() == [[0.75, 0.25, 0]]
    assert "k is 9, which is more than the 4 points" in fit.notes[0]


def test_a_far_place_has_the_outermost_neighbour():
    fit = fitted([[0, 0], [1, 0], [2, 0.1]], [0, 1, 2], neighbours=1)
    assert fit.predict(np.array([[1e300, 0], [-1e300, 0]])).tolist() == [2, 0]


@pytest.mark.parametrize(
    "options",
    [
        {"neighbours": 1},
        {"neighbours": 4, "standardise": True},
        {"neighbours": 3, "standardise": True, "priors": (0.2, 0.3, 0.5)},
        {"neighbours": 149},
    ],
)
def test_leaving_out_equals_refitting(options):
    points, labels = on_a_lattice(150)
    points = points * (1.0, 7.0)
    points[0] = 60, 3  # without it, the first feature has a much smaller scale
    training = Training.of(points, labels, "abc")
    scores = KNN.left_out_scores(training, FitOptions(**options), unwatched)
    refits = [
        fitted(np.delete(points, i, 0), np.delete(labels, i), **options).posterior(points[[i]])[0]
        for i in range(len(labels))
    ]
    np.testing.assert_allclose(np.exp(log_softmax(scores)), refits, atol=1e-12)


def test_standardising_applies_to_a_canvas_too():
    points, labels = np.array([[0, 0], [1, 30], [0, 100], [1, -100.0]]), np.array([0, 1, 0, 1])
    training = Training.of(points, labels, "ab", same_units=True)
    fits = [KNN.fit(training, FitOptions(neighbours=1, standardise=on)) for on in (False, True)]
    assert [fit.predict(np.array([[0.9, 0]]))[0] for fit in fits] == [0, 1]


def test_one_feature_has_every_threshold_however_close():
    x = np.array([0, 1, 1.00001, 1.00002, 2, 9])
    fit = fitted(np.outer(x, (1, 0)), [0, 0, 1, 0, 0, 1], neighbours=1)
    regions = Regions.of(fit, np.array([2.0, 0]), 3.0)
    np.testing.assert_allclose(regions.thresholds, [1.000005, 1.000015, 5.5], rtol=1e-12)
    assert regions.winners.tolist() == [0, 1, 0, 1]
