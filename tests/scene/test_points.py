from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data import points
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.classes import add_class, remove_class, set_priors
from pgm_explorer.scene.edits.points import add_points, erase, move_class, move_point, remove_points
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.history import History
from pgm_explorer.scene.view import Bounds
from tests.scenes import blobs, run_next_job, scene_of


def assert_fit_is_fresh(scene):
    rows, fit = scene.points.rows(), Analysis(scene).fit("qda")
    for k in range(len(scene.classes)):
        own = rows.values[rows.labels == k]
        np.testing.assert_allclose(fit.means[k], own.mean(axis=0), rtol=1e-10, atol=1e-12)
        np.testing.assert_allclose(fit.covariances[k], np.cov(own.T, ddof=0), rtol=1e-9, atol=1e-12)


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10_000), steps=st.lists(st.sampled_from("pcare"), min_size=1, max_size=8)
)
def test_statistics_kept_through_edits_equal_a_fresh_fit(seed, steps):
    rng = np.random.default_rng(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(points, "_BLOCK_ROWS", 8)
        scene = scene_of(*blobs(seed, n=400))
        for step in steps:
            some, place = rng.choice(scene.points.rows().ids, 20), rng.normal(0, 3, 2)
            scene = {
                "p": move_point(scene, some[0], place),
                "c": move_class(scene, rng.integers(3), place),
                "a": add_points(scene, rng.normal(0, 3, (11, 2)), rng.integers(3)),
                "r": remove_points(scene, some),
                "e": erase(scene, place[None], np.array([0.3, 0.3])),
            }[step]
            assert_fit_is_fresh(scene)


@pytest.mark.parametrize("moved", range(4))
def test_a_move_carries_statistics_over_whatever_the_point_is(moved):
    values, labels = blobs(n=30)
    labels[0], values[1, 0] = points.UNLABELLED, np.nan
    rows = replace(Points.of(values, labels).rows(), held_out=np.arange(30) == 2)
    before = Points.from_rows(rows, 30)
    before.statistics(Axes(), 3)
    after = before.moved(moved, Axes(), np.array([7.0, -3]))
    carried, fresh = (p.statistics(Axes(), 3) for p in (after, after.rewritten(replace)))
    for name in ("counts", "means", "remainders", "roots", "lows", "highs"):
        np.testing.assert_array_equal(getattr(carried, name), getattr(fresh, name))


@given(seed=st.integers(0, 10_000), power=st.integers(3, 100))
def test_a_far_outlier_dragged_back_leaves_no_trace(seed, power):
    values, labels = blobs(seed, n=20_000)
    scene = scene_of(values, labels)
    away = move_point(scene, 9000, np.array([10.0**power, -(10.0**power)]))
    assert Analysis(away).fit("qda").covariances[0, 0, 0] > 100
    back = move_point(away, 9000, values[9000])
    np.testing.assert_array_equal(
        Analysis(back).fit("qda").covariances, Analysis(scene).fit("qda").covariances
    )


def test_an_edit_shares_all_the_blocks_it_does_not_touch():
    scene = scene_of(*blobs(n=100_000))
    moved = move_point(scene, 50_000, np.zeros(2))
    assert len(set(moved.points.blocks) - set(scene.points.blocks)) == 1
    assert move_class(scene, 0, np.ones(2)).points.blocks is scene.points.blocks


def test_in_a_wider_table_edits_touch_only_the_shown_columns():
    values, labels = blobs(d=3)
    variables = tuple(map(Variable, "abc"))
    scene = (
        scene_of(*blobs())
        .with_data(points=Points.of(values, labels), variables=variables)
        .with_study(axes=Axes(2, 0))
    )
    scene = add_points(move_point(scene, 0, np.array([7.0, 8.0])), np.array([[1.0, 2.0]]), 1)
    np.testing.assert_array_equal(
        scene.points.rows().values[[0, -1]], [[8, values[0, 1], 7], [2, np.nan, 1]]
    )
    assert Analysis(set_axes(scene, Axes(0, 1))).training.statistics.counts.sum() == 90


def test_classes_keep_their_look_when_another_is_removed():
    scene = set_priors(scene_of(*blobs()), [0.5, 0.3, 0.2])
    rest = remove_class(scene, 0)
    assert [(c.colour, c.marker) for c in rest.classes] == [
        (c.colour, c.marker) for c in scene.classes[1:]
    ]
    assert rest.priors == pytest.approx((0.6, 0.4))
    np.testing.assert_allclose(
        Analysis(rest).fit("qda").means, Analysis(scene).fit("qda").means[1:]
    )


def test_no_two_of_32_classes_look_alike():
    scene = scene_of(*blobs())
    for _ in range(29):
        scene = add_class(scene)
    assert len({(c.colour, c.marker) for c in scene.classes}) == len(set(scene.class_names)) == 32
    with pytest.raises(ValueError, match="at most 32"):
        add_class(scene)


def test_a_gesture_is_one_step_of_history():
    start = scene_of(*blobs())
    history = History(start)
    for x in range(5):
        history.record("Move point", move_point(start, 0, np.array([x, 0.0])), gesture="drag")
    end = history.scene
    history.undo()
    assert (history.scene, history.undo_label, history.redo_label) == (start, None, "Move point")
    history.redo()
    assert history.scene is end


def test_a_sample_keeps_isolated_points_and_small_classes():
    values, labels = blobs(n=200_000)
    values[123], labels[500:510] = (40, -35), 3
    scene = scene_of(values, labels)
    cloud = Analysis(scene).cloud
    assert len(cloud) < 6000
    assert {123, *range(500, 510)} <= set(cloud.ids)
    close = Bounds.about(values[7], np.array([0.05, 0.05]))
    inside = np.flatnonzero(close.holds(values))
    assert set(inside) <= set(Analysis(scene.with_view(bounds=close)).cloud.ids)


def test_slow_results_are_pending_and_never_stale():
    scene, memo = scene_of(*blobs(n=5000)), {}
    analysis = Analysis(scene, memo, blocking=False)
    assert analysis.confusion("lda") is None
    run_next_job(analysis)
    assert analysis.confusion("lda").sum() == 5000
    assert Analysis(move_class(scene, 0, np.ones(2)), memo, blocking=False).confusion("lda") is None


def test_undo_leaves_the_tabs_on_their_pages():
    start = scene_of(*blobs())
    history = History(start)
    history.record("Move point", move_point(start, 0, np.zeros(2)))
    history.scene = history.scene.with_tabs(equations="boundary")
    history.undo()
    assert history.scene.same_work(start) and history.scene.view.tabs.equations == "boundary"


def test_a_worker_leaves_the_memo_alone_until_its_results_are_adopted():
    memo = {}
    analysis = Analysis(scene_of(*blobs()), memo, blocking=False)
    assert analysis.deferred("errors", 1, lambda a: a.confusion("lda"), slow=True) is None
    results = analysis.detached(analysis.jobs["errors"])(lambda share: None)
    assert not memo and analysis.pending
    analysis.adopt(results)
    assert not analysis.pending and analysis.deferred("errors", 1, None, slow=True).any()


def test_a_result_is_not_cached_while_a_part_of_it_is_pending():
    analysis = Analysis(scene_of(*blobs()), blocking=False)

    def whole():
        return analysis.cached(
            "whole", 1, lambda: [analysis.deferred("part", 1, lambda _: 7, slow=True)]
        )

    assert whole() == [None]
    run_next_job(analysis)
    assert whole() == [7]
