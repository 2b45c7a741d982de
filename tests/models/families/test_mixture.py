import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from pgm_explorer.base.progress import Cancelled
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.families.em import SpheredPoints, climb, seeded_starts
from pgm_explorer.models.families.mixture import _remembered
from pgm_explorer.models.training import FitOptions, Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.examples import example
from tests.figures.charts import HARD
from tests.scenes import blobs

MIXTURE = MODELS["mixture"]


def clumps(n=240, d=2):
    """Return two classes, each of two clusters."""
    points, clusters = blobs(seed=4, n=n, n_classes=4, d=d, spread=5)
    return points, clusters % 2


def fitted(points, labels, **options):
    return MIXTURE.fit(Training.of(points, labels, "ab"), FitOptions(**options))


@pytest.mark.parametrize(("n", "d"), [(240, 1), (240, 2), (240, 4), (12_000, 2)])
def test_it_reaches_scikit_learns_maximum(n, d):
    points, labels = clumps(n, d)
    fit = fitted(points, labels)
    for k in (0, 1):
        rows = points[labels == k]
        oracle = GaussianMixture(2, reg_covar=0, tol=1e-12, max_iter=2000, random_state=0).fit(rows)
        order, members = oracle.means_[:, 0].argsort(), fit.components.labels == k
        assert fit.log_likelihoods[k] == pytest.approx(oracle.score(rows) * len(rows), rel=1e-7)
        np.testing.assert_allclose(fit.components.weights[members], oracle.weights_[order], 1e-2)
        np.testing.assert_allclose(fit.log_likelihood(rows)[:, k], oracle.score_samples(rows), 1e-2)
    assert not fit.notes


@pytest.mark.parametrize("name", sorted({*HARD} - {"no points"}))
def test_with_one_component_it_is_qda_and_with_more_it_is_finite(name):
    scene = HARD[name]
    points, labels = scene.points.training_rows(scene.axes)
    training = Training.of(points, labels, scene.class_names, same_units=scene.dataset.is_canvas)
    options = FitOptions(scene.priors, components=1)
    single, qda = MIXTURE.fit(training, options), MODELS["qda"].fit(training, options)
    np.testing.assert_allclose(single.posterior(points), qda.posterior(points), atol=1e-9)
    assert single.notes == qda.notes
    assert np.isfinite(MIXTURE.fit(training, FitOptions(components=3)).posterior(points)).all()


@pytest.mark.parametrize(("scales", "offset"), [((1e-8, 1e8), 0), ((1, 1), 1e9)])
def test_the_fit_does_not_depend_on_the_units(scales, offset):
    points, labels = clumps()
    moved = points * scales + offset
    posteriors = fitted(moved, labels).posterior(moved)
    np.testing.assert_allclose(posteriors, fitted(points, labels).posterior(points), atol=1e-5)


def test_the_same_points_always_give_the_same_fit():
    points, labels = blobs(n_classes=2)
    first = fitted(points, labels, components=3)
    _remembered.cache_clear()
    np.testing.assert_array_equal(
        first.scores(points), fitted(points, labels, components=3).scores(points)
    )


def test_the_log_likelihood_never_falls():
    sphered = SpheredPoints.of(clumps()[0])
    responsibilities, history = seeded_starts(sphered, 3, 5, np.random.default_rng(1)), []
    for _ in range(40):
        _, responsibilities, log_likelihoods = climb(sphered.columns, responsibilities, rounds=1)
        history.append(log_likelihoods)
    assert np.diff(history, axis=0).min() > -1e-12


def test_a_small_class_gets_fewer_components():
    points, labels = clumps()
    kept = (labels == 0) | (np.arange(len(labels)) < 10)
    fit = fitted(points[kept], labels[kept])
    assert np.bincount(fit.components.labels).tolist() == [2, 1]
    assert fit.notes == (
        "Class b gets only 1 component, because 2 components need at least 6 points.",
    )


def test_points_in_two_places_get_two_components():
    points = np.array([[0, 0], [1, 1], [5, 0], [5, 3.0]]).repeat(10, axis=0)
    fit = fitted(points, np.arange(40) // 20, components=3)
    assert fit.components.weights.tolist() == [0.5] * 4
    assert "its points lie in too few places" in fit.notes[0]
    assert fit.predict(points).tolist() == [0] * 20 + [1] * 20


def test_a_collapsed_component_is_repaired_and_the_sound_one_is_not():
    points, labels = blobs(n_classes=2)
    spike = np.tile([40.0, 40.0], (8, 1))
    fit = fitted(np.vstack([points, spike]), np.append(labels, [0] * 8))
    assert fit.components.repaired.tolist() == [False, True, False, False]
    sound = np.cov(points[labels == 0].T, bias=True)
    np.testing.assert_allclose(fit.components.covariances[0], sound, rtol=1e-10)
    assert fit.notes[0].startswith("Class a has a component that collapsed")


def test_a_start_that_does_not_collapse_is_preferred():
    points, labels = clumps()
    points[[0, 2]] = points[labels == 0].max(axis=0) + 3
    assert not fitted(points, labels).components.repaired.any()


def test_a_sliver_through_a_few_points_is_not_preferred():
    components = Analysis(example("two-clusters")).fit("mixture").components
    assert components.weights.min() > 0.15


def test_samples_come_from_each_component_by_its_weight():
    points, labels = clumps()
    kept = (np.arange(len(labels)) % 4 != 0) | (np.arange(len(labels)) < 80)
    fit = fitted(points[kept], labels[kept])
    refit = fitted(*fit.sampler(8000, np.random.default_rng(0)))
    np.testing.assert_allclose(refit.components.weights, fit.components.weights, atol=0.03)
    np.testing.assert_allclose(refit.components.means, fit.components.means, atol=0.15)


def test_a_draft_follows_a_dragged_class_and_leaves_the_other_alone():
    points, labels = clumps()
    before = fitted(points, labels)
    moved = points + np.outer(labels == 0, (30, 0))
    draft = MIXTURE.draft(Training.of(moved, labels, "ab"), FitOptions(), before).components
    np.testing.assert_allclose(draft.means[:2] - (30, 0), before.components.means[:2], atol=1e-3)
    np.testing.assert_array_equal(draft.means[2:], before.components.means[2:])


def test_a_large_fit_reports_progress_and_can_be_cancelled():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        MIXTURE.fit(Training.of(*clumps(12_000), "ab"), FitOptions(), progress)
    assert len(shares) > 5 and shares == sorted(shares)
