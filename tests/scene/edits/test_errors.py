from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.errors import set_test
from tests.scenes import blobs, scene_of


def test_held_out_points_leave_the_fit_and_come_back():
    scene = scene_of(*blobs())
    held = set_test(scene, test="held_out", held_out_share=0.2)
    assert Analysis(held).training.statistics.counts.tolist() == [24, 24, 24]
    reshuffled = set_test(held, seed=1)
    assert (reshuffled.points.rows().held_out != held.points.rows().held_out).any()
    back = set_test(held, test="folds").points.rows()
    assert not back.held_out.any() and (back.values == scene.points.rows().values).all()
    assert set_test(scene, test="folds").points is scene.points
