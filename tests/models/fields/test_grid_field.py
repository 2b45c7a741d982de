"""The grid is held to the exact conics, and to scores that jump."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial import KDTree

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.fields.field import Patch, Resolution, many_boundaries
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs

PATCH = Patch(np.array([0.3, -0.2]), np.array([[6.0, 1.0], [-0.5, 5.0]]))
RESOLUTION = Resolution(400, 300)
PIXELS = np.array([200, 150])  # to a unit of u and of v
CLASS_COUNTS = pytest.mark.parametrize("n_classes", [2, 3, 6])


@dataclass(frozen=True, eq=False)
class ScoresOnly(Fit):
    priors: np.ndarray
    function: object
    notes: tuple = ()

    def scores(self, points):
        return self.function(points)


def both_kinds(n_classes, seed=0):
    """Return QDA's fit, and the same fit with its coefficients hidden."""
    training = Training.of(*blobs(seed, n_classes=n_classes), list("abcdef"[:n_classes]))
    fit = MODELS["qda"].fit(training, FitOptions())
    return fit, ScoresOnly(fit.priors, fit.scores)


def densely(paths):
    """Return pixel positions along the paths, a quarter of a pixel apart at most."""
    segments = (pair for path in paths for pair in pairwise(path * PIXELS))
    return np.concatenate([np.linspace(a, b, int(np.hypot(*(b - a)) * 4) + 2) for a, b in segments])


def length(paths):
    return np.hypot(*(paths.segments[:, 2:] - paths.segments[:, :2]).T).sum()


@CLASS_COUNTS
@pytest.mark.parametrize("seed", [0, 2])
def test_each_boundary_is_drawn_once_and_where_the_conic_is(n_classes, seed):
    bias = np.linspace(0, 1, n_classes)
    fields = [fit.field(PATCH, bias) for fit in both_kinds(n_classes, seed)]
    exact, traced = many_boundaries(fields, RESOLUTION)
    assert KDTree(densely(exact)).query(traced.vertices * PIXELS)[0].max() < 0.3
    # A wedge that is thinner than a cell loses its tip.
    assert np.quantile(KDTree(densely(traced)).query(densely(exact))[0], 0.95) < 0.5
    assert length(traced) == pytest.approx(length(exact), rel=0.04)


def test_three_regions_meet_in_one_point():
    angles, meeting = np.array([0.2, 2.1, 4.4]), np.array([0.1234, -0.4321])
    normals = np.array([np.cos(angles), np.sin(angles)])
    fit = ScoresOnly(np.ones(3) / 3, lambda points: (points - meeting) @ normals)
    paths = fit.field(Patch(np.zeros(2), np.eye(2))).boundaries(RESOLUTION)
    gaps = np.hypot(*((paths.segments.reshape(-1, 2) - meeting) * PIXELS).T)
    assert np.count_nonzero(gaps < 0.05) == 3


def test_scores_may_jump_to_minus_infinity():
    def votes(points):
        inside = np.hypot(*points.T) < 0.5
        return log_of(np.column_stack([inside, ~inside, inside & False]).astype(float))

    field = ScoresOnly(np.array([0.5, 0.5, 0]), votes).field(Patch(np.zeros(2), np.eye(2)))
    (circle,) = field.boundaries(RESOLUTION)
    np.testing.assert_allclose(np.hypot(*circle.T), 0.5, atol=1e-4)
    np.testing.assert_allclose(field.crossings().places, [-0.5, 0.5], atol=1e-12)
    assert np.isfinite(field.scores(np.linspace(-1, 1, 5), np.zeros(1))).all()


def test_one_region_has_no_boundary():
    field = ScoresOnly(np.ones(2) / 2, lambda points: points * 0 + (0, 1)).field(PATCH)
    assert not field.boundaries(RESOLUTION)
    assert field.crossings().winners.tolist() == [1]


@CLASS_COUNTS
def test_the_rasters_agree(n_classes):
    exact, grid = (fit.field(PATCH, np.arange(n_classes) / 2) for fit in both_kinds(n_classes))
    u, v = np.linspace(-1, 1, 7), np.linspace(1, -1, 5)
    np.testing.assert_array_equal(grid.winners(u, v), exact.winners(u, v))
    np.testing.assert_allclose(grid.scores(u, v, 2.0), exact.scores(u, v, 2.0), atol=0.01)


@CLASS_COUNTS
def test_the_regions_of_one_feature_agree(n_classes):
    bias = np.arange(n_classes) / 3
    exact, actual = (Regions.of(fit, np.zeros(2), 2.0, bias) for fit in both_kinds(n_classes))
    np.testing.assert_array_equal(actual.winners, exact.winners)
    np.testing.assert_allclose(actual.thresholds, exact.thresholds, atol=1e-10)


def test_a_class_that_wins_only_between_two_samples_is_found():
    fit = ScoresOnly(np.ones(3) / 3, lambda p: (p[:, :1] - 0.3) * (-1, 0, 1) + (0, 1e-7, 0))
    regions = Regions.of(fit, np.zeros(1), 1.0)
    assert regions.winners.tolist() == [0, 1, 2]
    np.testing.assert_allclose(regions.thresholds, [0.3 - 1e-7, 0.3 + 1e-7], rtol=1e-12)


@CLASS_COUNTS
@pytest.mark.parametrize("seed", [0, 2])
def test_the_true_errors_agree(n_classes, seed):
    fits = both_kinds(n_classes, seed)
    exact, actual = true_errors(fits, fits[0], np.arange(n_classes) / 3, tolerance=1e-6)
    assert actual == pytest.approx(exact, abs=1e-4)


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "logistic"])
@pytest.mark.parametrize("level", range(3))
def test_a_quadratic_fit_stays_exact_along_a_level_of_a_category(key, level):
    points, labels = blobs()
    points[:, 1] = np.digitize(points[:, 1], np.quantile(points[:, 1], [0.3, 0.7]))
    training = Training.of(points, labels, list("abc"), levels=((), ("x", "y", "z")))
    fit = MODELS[key].fit(training, FitOptions())
    field = fit.field(Patch(np.array([0.5, level + 0.2]), np.diag([3.0, 0.3])))
    assert field.coefficients is not None
    places = np.array([[-1.0, -1], [0.3, 0], [1, 1]])
    expected = fit.scores(np.column_stack([0.5 + 3 * places[:, 0], [level] * 3])).T
    actual = field.scores_at(places)
    np.testing.assert_allclose(actual - actual[0], expected - expected[0], rtol=1e-7, atol=1e-7)
