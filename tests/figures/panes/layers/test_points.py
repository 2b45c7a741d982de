import numpy as np
import pytest

from tests.figures.charts import pane_marks, slide_of, table_scene, words
from tests.scenes import blobs


def test_rings_start_off_where_they_would_be_many():
    assert (
        table_scene(*blobs(n=60, spread=0.5)).layers.rings
        and not table_scene(*blobs(n=600, spread=0.5)).layers.rings
    )


def test_rings_that_would_form_a_knot_shrink():
    values = np.column_stack(
        [[*np.linspace(-3, -1, 40), *np.linspace(1, 3, 40)], np.tile([-1, 1], 40)]
    )
    strays = [[-2, 0], [-2.01, 0.01], [-2, 0.02], [2, 0]]
    scene = table_scene([*values, *strays], [0] * 40 + [1] * 40 + [1, 1, 1, 0])
    (rings,) = pane_marks(slide_of(scene), "rings")
    *knot, single = (rings.symbols[kind].size for kind in rings.kinds)
    assert knot == [pytest.approx(1.3 * 9)] * 3 and single == pytest.approx(1.75 * 9)


def test_points_in_one_place_are_one_pie_at_that_place():
    figure = slide_of(table_scene([[0, 0]] * 4 + [[1, 1], [2, 0]], [0, 0, 0, 1, 0, 1]))
    (dots,) = pane_marks(figure, "points")
    first, second, *singles = (dots.symbols[kind] for kind in dots.kinds)
    np.testing.assert_allclose(figure.plots[0].viewport.to_data(dots.positions[:2]), 0, atol=1e-12)
    assert (first.sector, second.sector) == ((0, 0.75), (0.75, 1))
    assert [(symbol.size, symbol.sector) for symbol in singles] == [(first.size / 2, None)] * 2
    assert "= 4 points" in words(figure)


def test_one_point_among_hundreds_in_its_place_keeps_a_slice():
    figure = slide_of(table_scene([[0, 0]] * 400 + [[1, 1], [2, 0]], [0] * 399 + [1, 0, 1]))
    (dots,) = pane_marks(figure, "points")
    assert dots.symbols[dots.kinds[1]].sector == (11 / 12, 1)


def test_in_a_crowd_the_rare_class_is_on_top_and_dense_parts_are_lighter():
    values = np.random.default_rng(0).normal(size=(2500, 2))
    figure = slide_of(table_scene(values, np.arange(2500) >= 50))
    (dots,) = pane_marks(figure, "points")
    opacities = np.array([dots.symbols[kind].opacity for kind in dots.kinds])
    assert (opacities[-50:] == 1).all() and (opacities[:-50] < 1).all()
    radii = np.hypot(*figure.plots[0].viewport.to_data(dots.positions).T)
    assert opacities[radii < 0.5].mean() < 0.5 and opacities[radii > 3].min() == 0.8
