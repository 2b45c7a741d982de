import numpy as np
import pytest
from scipy.stats import multivariate_normal

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import remove_class
from pgm_explorer.scene.edits.em import clusters_as_classes, place_start, random_start, set_em
from pgm_explorer.scene.edits.view import set_one_feature
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.experiments.em import EmRun, em_class, em_run
from tests.figures.charts import HARD, figure_of, marks, slide_of, words
from tests.scenes import blobs, scene_of

GEYSER = example("em")


def run_of(scene):
    return em_run(Analysis(scene))


def test_each_round_is_the_textbooks():
    run, points = run_of(GEYSER), GEYSER.points.rows().values
    weights, means = np.full(2, 0.5), run.means[0]
    covariances = [np.diag(0.16 * points.var(axis=0))] * 2
    for rounds in range(4):
        np.testing.assert_allclose(run.weights[rounds], weights)
        np.testing.assert_allclose(run.means[rounds], means)
        np.testing.assert_allclose(run.gaussians(rounds).covariances, covariances, atol=1e-9)
        densities = [
            multivariate_normal(*pair).pdf(points) for pair in zip(means, covariances, strict=True)
        ]
        joints = weights * np.column_stack(densities)
        assert run.log_likelihoods[rounds] == pytest.approx(np.log(joints.sum(axis=1)).sum())
        shares = joints / joints.sum(axis=1, keepdims=True)
        for step in (2 * rounds + 1, 2 * rounds + 2):
            np.testing.assert_allclose(run.responsibilities(step, points), shares, atol=1e-12)
        weights, means = shares.mean(axis=0), shares.T @ points / shares.sum(axis=0)[:, None]
        covariances = [np.cov(points.T, aweights=share, bias=True) for share in shares.T]


def test_on_one_class_it_ends_at_the_mixtures_fit():
    scene = set_em(example("mixture"), label=0)
    expected = Analysis(scene).fit("mixture").log_likelihoods[0]
    assert run_of(scene).log_likelihoods[-1] == pytest.approx(expected)
    assert em_class(remove_class(scene, 0)) is None


@pytest.mark.parametrize("start", [(40, 40), (1e150, -1e150)])
def test_it_stops_before_a_component_collapses(start):
    points = np.vstack([example("nested").points.rows().values, [[40, 40]]])
    scene = place_start(scene_of(points, [0] * len(points)), np.array([(0, 0), start]))
    run = run_of(scene)
    assert run.ending == "collapsed" and np.isfinite(run.log_likelihoods).all()
    assert "a component would collapse" in words(slide_of(scene, "em"))


@pytest.mark.parametrize("name", HARD)
def test_a_hard_scene_gives_a_run_or_a_reason(name):
    scene = set_em(HARD[name].with_view(experiment="em"), step=3)
    run = run_of(scene)
    assert np.isfinite(run.log_likelihoods).all() if isinstance(run, EmRun) else run.endswith(".")
    assert "undefined" not in words(figure_of(scene, "panes"))


def test_it_says_what_it_needs():
    assert run_of(HARD["two points"]) == "EM needs at least 6 points for 2 components."
    assert "one line" in run_of(HARD["collinear"])
    assert "two features" in run_of(set_one_feature(GEYSER, True))


def test_a_new_start_is_seeded_and_picks_points():
    first, second = random_start(GEYSER), random_start(random_start(GEYSER))
    assert first.em.start == random_start(GEYSER).em.start != second.em.start
    gaps = np.abs(GEYSER.points.rows().values - first.em.start[0]).max(axis=1)
    assert gaps.min() < 1e-9


def test_a_new_start_never_puts_two_components_in_one_place():
    scene = scene_of([[0, 0]] * 40 + [[1, 0], [0, 1]], [0] * 42).with_options(components=3)
    assert sorted(np.round(random_start(scene).em.start, 6).tolist()) == [[0, 0], [0, 1], [1, 0]]
    with pytest.raises(InputError, match="only 3 places"):
        random_start(scene.with_options(components=4))


def test_a_point_whose_gap_has_a_median_joins_a_cluster():
    points, labels = blobs(n=30)
    points[3, 0] = np.nan
    scene = clusters_as_classes(scene_of(points, labels, missing="median"))
    assert Analysis(scene).counts.sum() == 30


@pytest.mark.parametrize("step", [0, 1000])
def test_clusters_of_points_with_no_class_become_the_classes(step):
    scene = clusters_as_classes(set_em(GEYSER, step=step))
    assert scene.class_names == ("1", "2") and scene.view.experiment == "none"
    assert scene.dataset.column_names == ["eruption (min)", "wait (min)", "cluster"]
    assert Analysis(scene).counts.tolist() == pytest.approx([95, 175], abs=2)


def test_the_clusters_of_one_class_divide_it_and_the_old_classes_stay_as_a_column():
    scene = clusters_as_classes(set_em(example("mixture"), label=0, step=1000))
    assert scene.class_names == ("A 1", "A 2", "B")
    assert Analysis(scene).counts.tolist() == [20, 20, 35]
    assert scene.dataset.other_class_columns == ["class"]


def test_a_slide_has_six_steps_that_are_grey_only_at_the_start():
    plots = slide_of(GEYSER, "em").plots
    colours = [len(marks(plot, "points")[0].symbols) for plot in plots]
    assert len(plots) == 6 and colours[0] == 1 < min(colours[1:])
    start, e_step, m_step = (marks(plot, "means")[0].positions.tolist() for plot in plots[:3])
    assert start == e_step != m_step
