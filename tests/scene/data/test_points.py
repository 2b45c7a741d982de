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
from pgm_explorer.scene.edits.points import add_points, erase, move_class, move_point, remove_points
from pgm_explorer.scene.edits.view import set_axes
from tests.scenes import blobs, scene_of


def assert_fit_is_fresh(scene):
    rows, fit = scene.points.rows(), Analysis(scene).fit("qda")
    for k in range(len(scene.classes)):
        class_rows = rows.values[rows.labels == k]
        np.testing.assert_allclose(fit.means[k], class_rows.mean(axis=0), rtol=1e-10, atol=1e-12)
        np.testing.assert_allclose(
            fit.covariances[k], np.cov(class_rows.T, ddof=0), rtol=1e-9, atol=1e-12
        )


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
