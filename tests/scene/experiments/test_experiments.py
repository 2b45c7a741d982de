from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled
from pgm_explorer.models.evaluation.resampling import (
    balanced_order,
    bootstrap,
    disagreement,
)
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.classes import add_class, change_class, remove_class, set_priors
from pgm_explorer.scene.edits.experiments import (
    change_truth,
    configure,
    draw_from_truth,
    extend_truth,
    keep_sample,
    remove_truth,
    start_truth,
    turn_axis,
)
from pgm_explorer.scene.edits.points import move_point, remove_points
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.experiments.curves import learning_curves, why_no_curves
from pgm_explorer.scene.experiments.samples import shown_sample
from pgm_explorer.scene.experiments.truth import bayes_error, model_errors
from pgm_explorer.scene.experiments.variance import refits
from pgm_explorer.scene.pipeline.truth import true_model, why_truth_inactive
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.scene.state import Scene
from tests.scenes import QUADRATIC, blobs, scene_of
from tests.truths import ALIKE, CROSSED, truth_scene


def refitted_sample(scene, key):
    """Fit QDA to nothing but a large sample from one of the scene's models."""
    kept = keep_sample(configure(scene.with_view(selected=key), model_samples=100_000))
    return Analysis(remove_points(kept, np.arange(scene.points.count))).fit("qda")


def assert_close(fit, model):
    assert fit.priors == pytest.approx(model.priors, abs=0.005)
    assert fit.means == pytest.approx(model.means, abs=0.02)
    assert fit.covariances == pytest.approx(model.covariances, abs=0.04)


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda"])
def test_a_large_sample_refits_to_its_model(key):
    scene = truth_scene(CROSSED, 200)
    assert_close(refitted_sample(scene, key), Analysis(scene).fit(key))


def test_a_large_sample_refits_to_the_truth():
    scene = truth_scene(CROSSED, 100_000)
    assert_close(Analysis(scene).fit("qda"), true_model(scene.study))


def test_naive_bayes_loses_the_correlation_and_lda_the_separate_shapes():
    scene = truth_scene(CROSSED, 200)
    qda, nb, lda = (refitted_sample(scene, k).covariances[:, 0, 1] for k in ("qda", "nb", "lda"))
    assert qda[0] > 1 and qda[1] < -0.5
    assert nb == pytest.approx([0, 0], abs=0.03)
    assert lda[0] == pytest.approx(lda[1], abs=0.04)


@pytest.mark.parametrize("count", [30, 1500])
def test_the_samples_that_are_kept_are_those_shown(count):
    scene = truth_scene(CROSSED, model_samples=count)
    points, labels = shown_sample(Analysis(scene), "lda")
    kept = keep_sample(scene).points.rows()[40:]
    assert len(kept) == count
    assert np.array_equal(kept.values[:1000], points)
    assert np.array_equal(kept.labels[:1000], labels)


def test_samples_move_smoothly_as_a_point_goes_round():
    scene, angles = truth_scene(ALIKE, 12), np.linspace(0, 2 * np.pi, 120)
    path = 4 * np.column_stack([np.cos(angles), np.sin(angles)])
    frames = [shown_sample(Analysis(move_point(scene, 0, p)), "qda")[0] for p in path]
    assert np.abs(np.diff(frames, axis=0)).max() < 0.6


def test_logistic_regression_has_nothing_to_sample_from():
    scene = truth_scene(ALIKE, models=("logistic",))
    assert shown_sample(Analysis(scene), "logistic") is None
    with pytest.raises(InputError, match="discriminative"):
        keep_sample(scene)


def test_a_seed_gives_one_sample_and_survives_saving(tmp_path):
    scene = draw_from_truth(start_truth(Scene()), 25, seed=7)
    write_scene(scene, tmp_path / "a.pgmscene")
    again, other = (
        draw_from_truth(read_scene(tmp_path / "a.pgmscene")),
        draw_from_truth(scene, 25, 8),
    )
    assert np.array_equal(again.points.rows().values, scene.points.rows().values)
    assert not np.array_equal(other.points.rows().values, scene.points.rows().values)


def test_the_truth_starts_as_the_qda_fit():
    scene = start_truth(scene_of(*blobs()))
    analysis, truth = Analysis(scene), true_model(scene.study)
    assert truth.covariances == pytest.approx(analysis.fit("qda").covariances)
    assert model_errors(analysis, truth)["qda"] == pytest.approx(bayes_error(analysis, truth))


def test_a_threshold_changes_the_true_errors_and_not_the_bayes_error():
    scene = truth_scene(ALIKE, 2000)
    analysis, truth = Analysis(scene), true_model(scene.study)
    analysis.rule = replace(analysis.rule, threshold=1 / (1 + np.exp(-2)))
    expected = (stats.norm.sf(0) + stats.norm.cdf(-2)) / 2
    assert model_errors(analysis, truth)["lda"] == pytest.approx(expected, abs=0.03)
    assert bayes_error(analysis, truth) == pytest.approx(stats.norm.cdf(-1), abs=1e-9)


@pytest.mark.parametrize(
    ("covariance", "reason"),
    [
        ((1, 2, 1), "not positive definite.*correlation would be 2.00.*±1.00"),
        ((4, -2, 1), "not positive definite"),
        ((0, 0, 1), "variances, which must be above 0"),
        ((1, np.nan, 1), "finite"),
        ((1e308, 0, 1), "too large"),
    ],
)
def test_an_invalid_covariance_is_explained(covariance, reason):
    scene = truth_scene(ALIKE)
    with pytest.raises(InputError, match=reason):
        change_truth(scene, 0, covariance=covariance)
    edited = change_class(scene, 0, truth=replace(ALIKE[0], covariance=covariance))
    assert true_model(edited.study) is None
    assert "class A is not valid" in why_truth_inactive(edited.study)


def test_the_truth_is_inactive_while_other_axes_show():
    scene = start_truth(scene_of(*blobs(), is_canvas=False))
    swapped = set_axes(scene, Axes(1, 0))
    assert true_model(swapped.study) is None
    with pytest.raises(InputError, match="apply only to x₁ and x₂"):
        draw_from_truth(swapped)
    assert true_model(set_axes(swapped, Axes()).study) is true_model(scene.study)


def test_the_truth_does_not_pass_to_a_canvas_with_other_axes():
    copied = truth_scene(ALIKE).with_data(variables=(Variable("PC 1"), Variable("PC 2")))
    assert "apply only to x₁ and x₂" in why_truth_inactive(copied.study)


def test_a_new_class_is_outside_the_truth_until_it_is_brought_in():
    scene = add_class(truth_scene(CROSSED))
    assert true_model(scene.study).priors == pytest.approx([0.6, 0.4, 0])
    extended = extend_truth(scene, 2)
    assert true_model(extended.study).priors == pytest.approx([0.4, 4 / 15, 1 / 3])
    assert true_model(remove_class(extended, 0).study).priors == pytest.approx([4 / 9, 5 / 9])


def test_turning_an_axis_keeps_the_length_of_the_other():
    scene = turn_axis(truth_scene(ALIKE), 0, 1, np.array([2.0, 2.0]))
    assert scene.classes[0].truth.covariance == pytest.approx((4.5, 3.5, 4.5))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("has_truth", [True, False])
def test_at_small_n_the_fan_of_qda_is_wider_than_that_of_lda(seed, has_truth):
    scene = truth_scene(ALIKE, 20, seed=seed)
    analysis = Analysis(scene if has_truth else remove_truth(scene))
    lda, qda = refits(analysis, "lda"), refits(analysis, "qda")
    assert len(lda.fits) == len(qda.fits) == 30
    assert qda.disagreement > 1.1 * lda.disagreement


@pytest.mark.parametrize("key", QUADRATIC)
def test_every_fan_narrows_as_n_grows(key):
    small, large = (refits(Analysis(truth_scene(ALIKE, n)), key) for n in (20, 2000))
    assert large.disagreement < small.disagreement / 5
    assert large.errors == pytest.approx(np.full(30, stats.norm.cdf(-1)), abs=0.003)


def test_resampling():
    rng, labels = np.random.default_rng(0), np.repeat([0, 2, 3], [60, 30, 2])
    drawn, order = bootstrap(labels, rng), balanced_order(labels, rng)
    assert np.array_equal(labels[drawn], labels) and len(set(drawn)) < 75
    assert sorted(order) == list(range(92)) and set(labels[order[:3]]) == {0, 2, 3}
    assert np.bincount(labels[order[:31]]) == pytest.approx([20, 0, 10, 1], abs=1)
    assert disagreement(np.array([[0, 0], [0, 1], [0, 1]])) == pytest.approx(1 / 3)


def test_lda_learns_sooner_when_its_assumption_holds():
    curves = learning_curves(Analysis(truth_scene(ALIKE, models=("lda", "qda"), repeats=15)))
    lda, qda = curves.errors.mean(axis=2)
    assert curves.floor == pytest.approx(stats.norm.cdf(-1))
    assert (curves.errors > curves.floor - 1e-5).all()
    assert (lda < qda).all()
    assert qda[-1] == pytest.approx(curves.floor, abs=0.003)


@pytest.mark.parametrize("has_truth", [True, False])
def test_only_qda_comes_down_to_the_bayes_error_when_the_shapes_differ(has_truth):
    scene = truth_scene(CROSSED, 3000, QUADRATIC, repeats=3)
    floor = bayes_error(Analysis(scene), true_model(scene.study))
    curves = learning_curves(Analysis(scene if has_truth else remove_truth(scene)))
    last = dict(zip(curves.models, curves.errors[:, -1].mean(axis=1), strict=True))
    assert (curves.floor is not None) == has_truth
    assert last["qda"] == pytest.approx(floor, abs=0.003 if has_truth else 0.025)
    assert min(last["lda"], last["nb"], last["logistic"]) > floor + 0.08


def test_curves_from_the_data_never_test_on_training_points():
    """The labels are noise, so only a leak could beat a coin at the smallest N."""
    points = np.random.default_rng(0).normal(size=(40, 2))
    curves = learning_curves(Analysis(scene_of(points, np.arange(40) % 2, models=("qda",))))
    assert curves.sizes[-1] == 28
    assert curves.errors.mean() > 0.44


def test_curves_say_how_many_points_they_need():
    assert "about 13 points" in why_no_curves(Analysis(scene_of(*blobs(n=8, n_classes=2))))
    assert why_no_curves(Analysis(scene_of(*blobs(n=13, n_classes=2)))) is None


def test_curves_report_progress_and_can_be_cancelled():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        learning_curves(Analysis(truth_scene(ALIKE), progress=progress))
    assert np.diff(shares).min() > -1e-12 and shares[-1] < 0.11


def test_a_truth_starts_from_the_fit_even_where_the_prior_is_0():
    scene = set_priors(scene_of(*blobs()), (0, 0.25, 0.75))
    truths, fit = [info.truth for info in start_truth(scene).classes], Analysis(scene).fit("qda")
    assert [truth.weight for truth in truths] == [0, 0.25, 0.75]
    np.testing.assert_allclose(truths[0].matrix, fit.covariances[0])
