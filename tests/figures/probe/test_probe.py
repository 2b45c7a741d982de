from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from pgm_explorer.base.formatting import from_log, number
from pgm_explorer.figures.probe.slice import slice_curves
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.readouts.probe import slice_ends
from tests.figures.charts import HARD, TWO, figure_of, marks, texts, words
from tests.scenes import blobs, scene_of


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda"])
def test_the_probe_shows_bayes_rule_rounded(key):
    scene = TWO.with_study(models=tuple(MODELS)).with_view(selected=key, pinned=(0.25, -0.5))
    scene = set_priors(scene, [0.3, 0.7])
    fit, figure = Analysis(scene).fit(key), figure_of(scene, "probe")
    gaussians = map(multivariate_normal, fit.means, fit.covariances)
    likelihoods = np.array([gaussian.pdf((0.25, -0.5)) for gaussian in gaussians])
    joints = likelihoods * (0.3, 0.7)
    posteriors = joints / joints.sum()
    assert posteriors == pytest.approx(fit.posterior(np.array([[0.25, -0.5]]))[0])
    assert texts(figure.plots[0], "cell")[4:] == [
        *("prior πₖ", "0.300", "0.700", "1.00"),
        *("likelihood p(x | Cₖ)", *map(number, likelihoods)),
        *("joint p(x, Cₖ)", *map(number, joints), f"p(x) = {number(joints.sum())}"),
        *("posterior P(Cₖ | x)", *map(number, posteriors), "1.00"),
    ]
    first, second = (np.ptp(bar.polygons[0][:, 0]) for bar in marks(figure.plots[0], "bar")[-2:])
    odds, sigmoid = joints[0] / joints[1], figure.plots[1]
    assert first / second == pytest.approx(odds)
    assert texts(sigmoid, "odds") == [
        f"odds {number(odds)}",
        f"a = {number(np.log(odds))}",
        f"σ(a) = {number(posteriors[0])}",
    ]
    dot = sigmoid.viewport.to_data(marks(sigmoid, "probe")[0].positions[0])
    assert dot == pytest.approx([np.log(odds), posteriors[0]])
    assert "x = (0.25, −0.50)" in words(figure)


def test_densities_too_small_for_a_float_keep_their_digits():
    assert f"{Decimal(-5000).exp():.2e}" == "3.37e-2172"
    assert from_log(-5000) == "3.37×10⁻²¹⁷²"
    assert [from_log(log) for log in (-np.inf, -1e200, np.inf)] == ["0", "< 10⁻⁹⁹⁹⁹⁹", "∞"]


def test_of_many_classes_the_probe_lists_the_most_probable():
    scene = HARD["32 classes"]
    place = Analysis(scene).fit("lda").means[20]
    cells = texts(figure_of(scene.with_view(pinned=tuple(place)), "probe").plots[0], "cell")
    assert "c20" in cells and "26 others" in cells


@pytest.mark.parametrize("key", ["lda", "qda"])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_posterior_crosses_a_half_where_the_weighted_densities_cross(key, offset):
    values, labels = blobs(n_classes=2)
    analysis = Analysis(set_priors(scene_of(values + offset, labels), [0.3, 0.7]))
    fit, ends = analysis.fit(key), slice_ends(analysis)
    curves = slice_curves(fit, ends)

    def joints(places):
        points = ends.mean(axis=0) + np.outer(places, ends[1] - ends[0]) / 2
        gaussians = map(multivariate_normal, fit.means, fit.covariances)
        return np.column_stack([np.atleast_1d(g.pdf(points)) for g in gaussians]) * (0.3, 0.7)

    expected = joints(curves.places)
    np.testing.assert_allclose(np.exp(curves.log_joints), expected, rtol=1e-4)
    np.testing.assert_allclose(curves.posteriors, expected / expected.sum(1)[:, None], atol=1e-5)
    assert len(curves.crossings) >= 1
    assert curves.crossings[:, 1] == pytest.approx(0.5, abs=1e-4)
    np.testing.assert_allclose(*joints(curves.crossings[:, 0]).T, rtol=1e-3)


def test_the_slice_begins_through_two_means_and_inside_the_view():
    analysis = Analysis(scene_of(*blobs()))
    start, end = ends = slice_ends(analysis)
    offsets = analysis.fit("lda").means[:2] - start
    assert [np.linalg.det([end - start, offset]) for offset in offsets] == pytest.approx(
        [0, 0], abs=1e-9
    )
    assert analysis.scene.view.bounds.holds(ends).all()


def test_a_narrow_class_does_not_slip_through_the_slice():
    values, labels = blobs(n_classes=2)
    values[labels == 0] *= 1e-5
    analysis = Analysis(scene_of(values, labels))
    assert len(slice_curves(analysis.fit("qda"), slice_ends(analysis)).crossings) == 2


@pytest.mark.parametrize("chart", ["probe", "slice"])
def test_logistic_regression_says_why_it_shows_no_densities(chart):
    scene = TWO.with_study(models=("logistic",)).with_view(selected="logistic")
    assert "fits the posterior directly" in words(figure_of(scene, chart))


@pytest.mark.parametrize("key", ["lda", "logistic"])
def test_the_slice_explains_the_threshold_beside_the_posterior(key):
    scene = scene_of(*blobs(n_classes=2), ["No", "Yes"], models=(key,)).with_view(selected=key)
    figure = figure_of(scene.with_decision(threshold=0.3), "slice")
    assert "posterior P(Cₖ | x); dashed: the threshold" in words(figure)
