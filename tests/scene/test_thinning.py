import numpy as np

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from tests.scenes import blobs, scene_of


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
