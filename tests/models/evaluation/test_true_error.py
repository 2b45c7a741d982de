import numpy as np
import pytest
from scipy import integrate, stats

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.families.gaussian import known_gaussians
from pgm_explorer.models.training import FitOptions, Training


def gaussians(priors, means, covariances):
    return known_gaussians(*(np.array(part, float) for part in (priors, means, covariances)))


def random_covariance(rng):
    factor = rng.normal(size=(2, 2)) * np.exp(rng.normal(0, 0.5, 2))
    return factor @ factor.T + 0.01 * np.eye(2)


@pytest.mark.parametrize("distance", [0, 1e-6, 1e-4, 0.01, 0.5, 1, 2, 4, 9, 100])
def test_the_bayes_error_is_the_closed_form(distance):
    rng = np.random.default_rng(0)
    for _ in range(10):
        covariance, angle = random_covariance(rng), rng.uniform(0, 2 * np.pi)
        gap = np.linalg.cholesky(covariance) @ [np.cos(angle), np.sin(angle)] * distance
        truth = gaussians([0.5, 0.5], [[0, 0], gap], [covariance] * 2)
        assert true_errors([truth], truth)[0] == pytest.approx(
            stats.norm.cdf(-distance / 2), abs=1e-6
        )


@pytest.mark.parametrize(("offset", "units"), [(1e9, (1, 1)), (0, (1e-9, 1e9)), (0, (1e140,) * 2)])
def test_offsets_and_units_change_nothing(offset, units):
    means = np.array([[0, 0], [2, 0]]) * units + offset
    truth = gaussians([0.5, 0.5], means, [np.diag(np.square(units))] * 2)
    assert true_errors([truth], truth)[0] == pytest.approx(stats.norm.cdf(-1), abs=1e-9)


@pytest.mark.parametrize("level", [-2.0, 0.7])
def test_priors_and_a_threshold_move_the_line(level):
    truth = gaussians([0.8, 0.2], [[0, 0], [0, 2]], [np.eye(2)] * 2)
    cut = 1 + (np.log(4) - level) / 2
    expected = 0.8 * stats.norm.sf(cut) + 0.2 * stats.norm.cdf(cut - 2)
    assert true_errors([truth], truth, np.array([0, level]))[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("variance", [0.5, 0.01, 1e-5])
@pytest.mark.parametrize("distance", [0, 0.3, 2.5])
def test_a_circular_boundary_however_small(variance, distance):
    means = [[0, 0], [0.6 * distance, 0.8 * distance]]
    truth = gaussians([0.5, 0.5], means, [np.eye(2), variance * np.eye(2)])
    centre = distance / (1 - variance)
    square = (distance * centre - 2 * np.log(variance)) * variance / (1 - variance)
    inside = stats.ncx2.cdf(square, 2, centre**2)
    outside = stats.ncx2.sf(square / variance, 2, (centre - distance) ** 2 / variance)
    assert true_errors([truth], truth)[0] == pytest.approx((inside + outside) / 2, abs=1e-8)


@pytest.mark.parametrize("n_classes", [3, 7])
def test_regions_that_meet_in_a_point(n_classes):
    """Classes on a ring own wedges, whose mass is one ordinary integral."""
    angles = 0.3 + 2 * np.pi * np.arange(n_classes) / n_classes
    means = 1.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    truth = gaussians(np.full(n_classes, 1 / n_classes), means, [np.eye(2)] * n_classes)
    slope = np.tan(np.pi / n_classes)
    wedge, _ = integrate.quad(
        lambda x: stats.norm.pdf(x - 1.5) * (2 * stats.norm.cdf(slope * x) - 1), 0, 15
    )
    assert true_errors([truth], truth)[0] == pytest.approx(1 - wedge, abs=1e-7)


@pytest.mark.parametrize("size", [1, 3, 12, 200])
def test_every_model_errs_as_often_as_on_a_large_sample(size):
    rng = np.random.default_rng(size)
    covariances = [random_covariance(rng) for _ in range(4)]
    truth = gaussians([0.4, 0.3, 0.2, 0.1], rng.normal(0, 1.5, (4, 2)), covariances)
    training = Training.of(*truth.sample(size, rng), "abcd")
    fits = [model.fit(training, FitOptions()) for model in MODELS.values()]
    points, labels = truth.sample(100_000, rng)
    counted = [np.mean(fit.predict(points) != labels) for fit in fits]
    errors = true_errors(fits, truth)
    assert errors == pytest.approx(counted, abs=0.006)
    assert errors == pytest.approx(true_errors(fits, truth, tolerance=1e-11), abs=1e-6)
    assert errors.min() > true_errors([truth], truth)[0]


def test_ties_go_to_the_first_class_as_in_predictions():
    truth = gaussians([0.3, 0.7], [[0, 0], [1, 0]], [np.eye(2)] * 2)
    undecided = gaussians([0.5, 0.5], [[0, 0]] * 2, [np.eye(2)] * 2)
    assert true_errors([undecided], truth)[0] == pytest.approx(0.7, abs=1e-9)
