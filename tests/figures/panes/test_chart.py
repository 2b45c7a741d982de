import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgm_explorer import LDA
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Curves, Dots, Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.plotting.ticks import round_ticks
from pgm_explorer.figures.theme import LIGHT, channels
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from tests.scenes import blobs, hard_scenes, scene_of

SCREEN, SLIDE = Canvas(1060, 430), Canvas(960, 540, text=18, style=SLIDE)
HARD = hard_scenes()


def figure_of(scene, canvas=SCREEN, chart="panes"):
    return lay_out(CHARTS[chart].build(Analysis(scene), canvas), canvas)


def marks(plot, role):
    return [mark for mark in plot.marks if mark.role == role]


@pytest.mark.parametrize("canvas", [SCREEN, SLIDE], ids=["screen", "slide"])
@pytest.mark.parametrize("name", HARD)
def test_hard_scenes_give_finite_pictures_that_stay_on_the_page(name, canvas):
    figure = figure_of(HARD[name], canvas)
    for plot in figure.plots:
        count = 2 if name == "identical" else HARD[name].points.count
        assert sum(len(dots.positions) for dots in marks(plot, "points")) == count
        assert len(marks(plot, "heatmap")) == (name != "no points")
        for mark in plot.marks:
            arrays = (
                mark.paths
                if isinstance(mark, Curves)
                else [mark.positions]
                if isinstance(mark, Dots)
                else []
            )
            assert all(np.isfinite(array).all() for array in arrays)
    for text in figure.frames + figure.captions:
        if isinstance(text, Text) and not text.upright:
            assert 0 <= text.x - text.align * text.width <= canvas.width - text.width
            assert "undefined" not in text.text
            assert text.size >= 18 or canvas.style.live


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_heatmap_is_the_posterior_blend(offset):
    values, labels = blobs()
    scene = scene_of(values + offset, labels)
    plot = figure_of(scene).plots[1]
    pixels = marks(plot, "heatmap")[0].pixels
    assert pixels.shape[:2] == (plot.box.height, plot.box.width)
    places = np.random.default_rng(0).integers(0, (plot.box.width, plot.box.height), (300, 2))
    posteriors = Analysis(scene).fit("qda").posterior(plot.viewport.to_data(places + 0.5))
    expected = posteriors @ [list(channels(tint)) for tint in LIGHT.tints(scene.classes)]
    np.testing.assert_allclose(pixels[places[:, 1], places[:, 0], :3], expected, atol=0.6)


def test_rings_mark_exactly_the_misclassified():
    values, labels = blobs(spread=1)
    plot = figure_of(scene_of(values, labels)).plots[0]
    wrong = values[LDA().fit(values, labels).predict(values) != labels]
    assert len(wrong) > 3
    np.testing.assert_allclose(plot.viewport.to_data(marks(plot, "rings")[0].positions), wrong)


def test_two_classes_show_w_and_the_equation():
    values, labels = blobs(n_classes=2)
    lda, figure = LDA().fit(values, labels), figure_of(scene_of(values, labels))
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
    assert "w·(x − c) + b = 0" in figure_of(HARD["far"]).captions[1].text


def test_a_repaired_ellipse_is_dashed():
    scene = scene_of([[0, 0], [1, 0], [0, 1], [4, 4], [5, 5]], [0, 0, 0, 1, 1])
    assert [bool(mark.dashes) for mark in marks(figure_of(scene).plots[1], "ellipse")] == [
        False,
        True,
    ]


def test_a_canvas_has_equal_scales_and_a_table_keeps_its_own():
    scene = scene_of(*blobs()).with_view(bounds=Bounds(0, 10, 0, 2))
    assert np.divide(*figure_of(scene).plots[0].viewport.pixel) == pytest.approx(1)
    assert figure_of(scene.with_data(is_canvas=False)).plots[0].viewport.bounds == scene.view.bounds


@given(centre=st.floats(-1e12, 1e12), power=st.floats(-12, 12), most=st.integers(2, 12))
def test_tick_labels_are_short_and_distinct(centre, power, most):
    low, high, *_ = Bounds.about(np.array([centre, 0]), np.array([10**power, 1]))
    ticks, _ = round_ticks(low, high, most)
    assert len({label for _, label in ticks}) == len(ticks)
    assert all(low <= value <= high and len(label) <= 5 for value, label in ticks)


def test_ticks_move_an_offset_or_a_scale_into_the_axis_name():
    assert round_ticks(1e9 - 1, 1e9 + 1, 2) == (
        [(1e9 - 1, "−1"), (1e9, "0"), (1e9 + 1, "1")],
        " − 10⁹",
    )
    assert round_ticks(0, 2.1e-8, 3) == ([(0, "0"), (1e-8, "1"), (2e-8, "2")], "  (×10⁻⁸)")
