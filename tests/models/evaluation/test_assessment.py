import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import Tally, cross_validate
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import roc_area, roc_curve
from pgm_explorer.models.evaluation.resampling import (
    LabelledPoints,
    stratified_folds,
    stratified_share,
)
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs

ORACLES = {
    "lda": LinearDiscriminantAnalysis(solver="lsqr"),
    "qda": QuadraticDiscriminantAnalysis(),
    "nb": GaussianNB(var_smoothing=0),
    "logistic": LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12),
}
LABELS = st.lists(st.integers(0, 4), min_size=1, max_size=60).map(np.array)


def assessment_of(values, labels, priors=None):
    training = Training.of(values, labels, ["a", "b"])
    fit, tally = MODELS["qda"].fit(training, FitOptions(priors)), Tally(training.statistics.counts)
    tally.add(fit, values, labels)
    return fit, tally.result()


@given(LABELS, st.integers(2, 10), st.integers(-5, 5))
def test_folds_are_even_in_all_and_within_each_class(labels, n_folds, seed):
    folds = stratified_folds(labels, n_folds, seed)
    for group_folds in (folds, *(folds[labels == k] for k in range(5))):
        assert np.ptp(np.bincount(group_folds, minlength=n_folds)) <= 1


@given(LABELS, st.floats(0, 1))
def test_a_held_out_share_leaves_every_class_a_point(labels, share):
    held = stratified_share(labels - 1, share, 0)
    assert not held[labels == 0].any()
    assert set(labels[~held]) == set(labels)
    assert all(abs(held[labels == k].sum() - share * (labels == k).sum()) <= 1 for k in range(1, 5))
    assert (held >= stratified_share(labels - 1, share / 2, 0)).all()


def test_the_seed_alone_decides_the_folds():
    first, again, other = (stratified_folds(np.arange(50) % 2, 5, seed) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("key", ORACLES)
@pytest.mark.parametrize(("n_classes", "d"), [(2, 2), (3, 4)])
def test_cross_validation_equals_scikit_learn(key, n_classes, d):
    values, labels = blobs(n=153, n_classes=n_classes, d=d, spread=0.5)
    data = LabelledPoints(values, labels, "abc"[:n_classes], "wxyz"[:d])
    result = cross_validate([MODELS[key]], data, FitOptions(), 5, 7)[key]
    split = PredefinedSplit(stratified_folds(labels, 5, 7))
    expected = cross_val_predict(ORACLES[key], values, labels, cv=split, method="predict_proba")
    assert (result.confusion == metrics.confusion_matrix(labels, expected.argmax(axis=1))).all()
    assert result.log_loss == pytest.approx(metrics.log_loss(labels, expected), rel=1e-7)
    if n_classes == 2:
        assert result.roc.area == pytest.approx(metrics.roc_auc_score(labels == 0, expected[:, 0]))


@given(*[st.lists(st.integers(0, 6), min_size=1, max_size=20)] * 2)
def test_the_roc_curve_equals_scikit_learn_even_with_ties(positives, negatives):
    truth, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    curve = roc_curve(np.sort(positives), np.sort(negatives))
    expected = metrics.roc_curve(truth, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(curve.T, expected, atol=1e-12)
    area = roc_area(np.sort(positives), np.sort(negatives))
    assert area == pytest.approx(metrics.roc_auc_score(truth, scores))


@pytest.mark.parametrize(("count", "error"), [(80, 1e-12), (40_000, 3e-3)])
def test_the_drawn_roc_curve_is_short_and_keeps_its_area(count, error):
    _, result = assessment_of(*blobs(n=count, n_classes=2, spread=0.5))
    assert len(result.roc.curve) <= 602
    assert result.roc.curve[[0, -1]].tolist() == [[0, 0], [1, 1]]
    assert metrics.auc(*result.roc.curve.T) == pytest.approx(result.roc.area, abs=error)


@pytest.mark.parametrize("threshold", [0.01, 0.3, 0.9])
def test_a_threshold_gives_the_confusion_of_deciding_again(threshold):
    values, labels = blobs(n_classes=2, spread=0.5)
    fit, result = assessment_of(values, labels)
    expected = metrics.confusion_matrix(labels, fit.posterior(values)[:, 0] < threshold)
    assert (result.confusion_at(DecisionRule(2, (0, 1), threshold)) == expected).all()


def test_a_prior_of_zero_gives_scikit_learns_finite_loss():
    values, labels = blobs(n_classes=2)
    fit, result = assessment_of(values, labels, priors=(0, 1))
    assert result.log_loss == pytest.approx(metrics.log_loss(labels, fit.posterior(values)))
    assert result.roc.area == 0.5


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_tally_takes_more_points_than_were_trained_on(n_classes):
    rng = np.random.default_rng(0)
    posteriors, truth = rng.dirichlet(np.ones(n_classes), 90), rng.integers(n_classes, size=90)
    tally = Tally(np.full(n_classes, 4))
    for rows in np.split(np.arange(90), 9):
        tally.add_posteriors(np.log(posteriors[rows]), truth[rows])
    sure = posteriors.max(axis=1) >= 0.6
    rule = DecisionRule(n_classes, tuple(range(n_classes)), reject=0.6)
    expected = metrics.confusion_matrix(truth[sure], posteriors[sure].argmax(axis=1))
    np.testing.assert_array_equal(tally.result().confusion_at(rule), expected)
