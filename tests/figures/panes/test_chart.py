import numpy as np
import pytest

from pgm_explorer import LDA
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Curves, Dots, Text
from pgm_explorer.figures.theme import LIGHT, channels
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from tests.figures.charts import SLIDE, figure_of, marks, pane_marks, slide_of, table_scene
from tests.scenes import blobs, hard_scenes, scene_of

SCREEN = Canvas(1060, 430)
HARD = hard_scenes()


def panes_of(scene, canvas=SCREEN):
    return figure_of(scene, "panes", canvas)


@pytest.mark.parametrize("canvas", [SCREEN, SLIDE], ids=["screen", "slide"])
@pytest.mark.parametrize("name", HARD)
def test_hard_scenes_give_finite_pictures_that_stay_on_the_page(name, canvas):
    figure = panes_of(HARD[name], canvas)
    for plot in figure.plots:
        count = 2 if name == "identical" else HARD[name].points.count
        assert sum(len(dots.positions) for dots in marks(plot, "points")) == count
        assert len(marks(plot, "heatmap")) == (name != "no points")
        for mark in plot.marks:
            if isinstance(mark, Curves):
                assert all(np.isfinite(path).all() for path in mark.paths)
            elif isinstance(mark, Dots):
                assert np.isfinite(mark.positions).all()
    for text in figure.frames + figure.captions:
        if isinstance(text, Text) and not text.upright:
            assert 0 <= text.x - text.align * text.width <= canvas.width - text.width
            assert "undefined" not in text.text
            assert text.size >= 18 or canvas.style.live


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_heatmap_is_the_posterior_blend(offset):
    values, labels = blobs()
    scene = scene_of(values + offset, labels)
    plot = panes_of(scene).plots[1]
    pixels = marks(plot, "heatmap")[0].pixels
    assert pixels.shape[:2] == (plot.box.height, plot.box.width)
    places = np.random.default_rng(0).integers(0, (plot.box.width, plot.box.height), (300, 2))
    posteriors = Analysis(scene).fit("qda").posterior(plot.viewport.to_data(places + 0.5))
    expected = posteriors @ [list(channels(tint)) for tint in LIGHT.tints(scene.classes)]
    np.testing.assert_allclose(pixels[places[:, 1], places[:, 0], :3], expected, atol=0.6)


def test_rings_mark_exactly_the_misclassified():
    values, labels = blobs(spread=1)
    plot = panes_of(scene_of(values, labels)).plots[0]
    wrong = values[LDA().fit(values, labels).predict(values) != labels]
    assert len(wrong) > 3
    np.testing.assert_allclose(plot.viewport.to_data(marks(plot, "rings")[0].positions), wrong)


def test_two_classes_show_w_and_the_equation():
    values, labels = blobs(n_classes=2)
    lda, figure = LDA().fit(values, labels), panes_of(scene_of(values, labels))
    w, w0 = lda.w_[0] - lda.w_[1], lda.w0_[0] - lda.w0_[1]
    equation = figure.captions[1].text
    assert all(
        part in equation for part in ("w·x + w₀ = 0", number(w[0]), number(w[1]), number(w0))
    )
    tail, tip = figure.plots[0].viewport.to_data(marks(figure.plots[0], "w")[0].paths[0])
    assert tail @ w + w0 == pytest.approx(0, abs=1e-9)
    np.testing.assert_allclose((tip - tail) / np.hypot(*(tip - tail)), w / np.hypot(*w))
    assert not marks(figure.plots[1], "w")


def test_far_from_the_origin_the_equation_is_centred():
    assert "w·(x − c) + b = 0" in panes_of(HARD["far"]).captions[1].text


def test_a_repaired_ellipse_is_dashed():
    scene = scene_of([[0, 0], [1, 0], [0, 1], [4, 4], [5, 5]], [0, 0, 0, 1, 1])
    assert [bool(mark.dashes) for mark in marks(panes_of(scene).plots[1], "ellipse")] == [
        False,
        True,
    ]


def test_a_canvas_has_equal_scales_and_a_table_keeps_its_own():
    scene = scene_of(*blobs()).with_view(bounds=Bounds(0, 10, 0, 2))
    assert np.divide(*panes_of(scene).plots[0].viewport.pixel) == pytest.approx(1)
    assert panes_of(scene.with_data(is_canvas=False)).plots[0].viewport.bounds == scene.view.bounds


def test_a_table_of_prices_has_no_room_for_negative_ones():
    prices = np.random.default_rng(0).lognormal(3, 1, size=(400, 2))
    bounds = table_scene(prices, np.arange(400) % 2).view.bounds
    np.testing.assert_allclose(bounds.lows, prices.min(axis=0) - 0.05 * np.ptp(prices, axis=0))


def test_the_first_view_holds_the_ellipses():
    figure = slide_of(table_scene(*blobs(n=12, n_classes=2)))
    for pane, plot in enumerate(figure.plots):
        vertices = np.concatenate(
            [path for mark in pane_marks(figure, "ellipse", pane) for path in mark.paths]
        )
        assert (vertices >= 0).all() and (vertices <= plot.box[2:]).all()
