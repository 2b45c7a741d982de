import numpy as np
import pytest

from tests.figures.charts import pane_marks, slide_of, table_scene, words
from tests.scenes import blobs


def test_rings_start_off_where_they_would_be_many():
    assert (
        table_scene(*blobs(n=60, spread=0.5)).layers.rings
        and not table_scene(*blobs(n=600, spread=0.5)).layers.rings
    )


def test_points_in_one_place_show_their_classes_and_their_number():
    figure = slide_of(table_scene([[0, 0]] * 5 + [[1, 1], [2, 0]], [0, 0, 0, 0, 1, 0, 1]))
    (dots,) = pane_marks(figure, "points")
    sizes = [dots.symbols[kind].size for kind in dots.kinds]
    assert sizes[0] == pytest.approx(2 * sizes[1], rel=0.05) and len(set(sizes[1:])) == 1
    assert (dots.positions[0] != dots.positions[1]).any() and "1 to 4 points" in words(figure)


def test_in_a_crowd_the_rare_class_is_on_top_and_the_common_one_lighter():
    values, _ = blobs(n=3000)
    (dots,) = pane_marks(slide_of(table_scene(values, np.arange(3000) >= 50)), "points")
    assert not dots.kinds[-50:].any() and dots.symbols[1].opacity < dots.symbols[0].opacity == 1
