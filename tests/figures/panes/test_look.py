"""The look of real data: categories, ties, crowds and many classes."""

from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.edits.probe import pick_value
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.readouts.factors import factors, naive_bayes_on_chosen
from tests.scenes import WEATHER, blobs, mixed_table, opened_text, scene_of


def drawn(scene, key="panes"):
    canvas = slide_canvas(scene)
    return lay_out(CHARTS[key].build(Analysis(scene), canvas), canvas)


def marks(figure, role, pane=0):
    return [mark for mark in figure.plots[pane].marks if mark.role == role]


def said(figure):
    return " ".join(mark.text for mark in figure.texts)


def table(values, labels, names=None):
    return first_look(scene_of(values, labels, names, is_canvas=False))


def test_two_categories_give_cells_with_counts_and_posteriors():
    scene = opened_text(WEATHER).with_options(smoothing=0.0)
    figure = drawn(scene)
    assert (scene.plane.names, scene.models) == (("sky", "air"), ("nb",))
    assert sum(int(mark.text) for mark in marks(figure, "count")) == 14
    assert [mark.text for mark in marks(figure, "posterior")][8:10] == ["78%", "22%"]  # sun, damp


@pytest.mark.parametrize("pane", range(3))
def test_in_a_band_the_boundary_lies_where_the_posterior_is_a_half(pane):
    scene = opened_text(mixed_table(), features=("minutes", "route"))
    figure = drawn(scene)
    (boundary,) = marks(figure, "boundary", pane)
    places = figure.plots[pane].viewport.to_data(np.concatenate(boundary.paths))
    assert set(places[:, 1].round()) == {0, 1, 2}
    posteriors = (
        Analysis(scene)
        .fit(scene.models[pane])
        .posterior(np.column_stack([places[:, 0], places[:, 1].round()]))
    )
    np.testing.assert_allclose(posteriors, 0.5, atol=1e-6)


def test_the_factors_multiply_out_to_the_exact_posterior():
    scene = opened_text(WEATHER).with_options(smoothing=0.0)
    for j, level in enumerate(("sun", "cool", "damp", "gale")):
        scene = pick_value(scene, j, scene.dataset.variables[j].levels.index(level))
    assert "486/611 = 0.795" in said(drawn(scene, "factors"))
    assert "sky cloud" not in said(drawn(scene)) and "0/5 4/9" in said(
        drawn(scene, "equations-tables")
    )


def test_the_factors_of_numbers_multiply_out_to_the_fit():
    analysis = Analysis(opened_text(mixed_table()))
    training, fit = naive_bayes_on_chosen(analysis)
    row = np.array([31.0, 2.5, 1])
    joints = np.exp(sum(each.logs for each in factors(analysis.scene, training, fit, row)))
    np.testing.assert_allclose(joints / joints.sum(), fit.posterior(row[None])[0])


@pytest.mark.parametrize("key", [key for key, kind in CHARTS.items() if kind.workspace == "points"])
@pytest.mark.parametrize("features", [("route", "minutes"), ("route", "route")])
def test_every_chart_copes_with_categories(key, features):
    scene = set_models(opened_text(mixed_table(), features=features), MODELS)
    figure = drawn(configure(scene, repeats=2, largest_size=30), key)
    assert figure.texts and "nan" not in said(figure).split()


def test_the_first_view_holds_the_ellipses():
    figure = drawn(table(*blobs(n=12, n_classes=2)))
    for pane, plot in enumerate(figure.plots):
        vertices = np.concatenate(
            [path for mark in marks(figure, "ellipse", pane) for path in mark.paths]
        )
        assert (vertices >= 0).all() and (vertices <= plot.box[2:]).all()


def test_rings_start_off_where_they_would_be_many():
    assert (
        table(*blobs(n=60, spread=0.5)).layers.rings
        and not table(*blobs(n=600, spread=0.5)).layers.rings
    )


def test_points_in_one_place_show_their_classes_and_their_number():
    figure = drawn(table([[0, 0]] * 5 + [[1, 1], [2, 0]], [0, 0, 0, 0, 1, 0, 1]))
    (dots,) = marks(figure, "points")
    sizes = [dots.symbols[kind].size for kind in dots.kinds]
    assert sizes[0] == pytest.approx(2 * sizes[1], rel=0.05) and len(set(sizes[1:])) == 1
    assert (dots.positions[0] != dots.positions[1]).any() and "1 to 4 points" in said(figure)


def test_in_a_crowd_the_rare_class_is_on_top_and_the_common_one_lighter():
    values, _ = blobs(n=3000)
    (dots,) = marks(drawn(table(values, np.arange(3000) >= 50)), "points")
    assert not dots.kinds[-50:].any() and dots.symbols[1].opacity < dots.symbols[0].opacity == 1


def test_many_classes_are_named_at_their_means():
    names = [
        mark.text
        for mark in marks(drawn(table(*blobs(n=220, n_classes=11, spread=9))), "names")[1:]
    ]
    assert len(set(names)) >= 9


def test_w_has_an_arrow_only_on_equal_scales():
    scene = table(*blobs(n_classes=2))
    assert not marks(drawn(scene), "w") and marks(drawn(replace(scene, equal_scales=True)), "w")


def test_a_slide_of_two_classes_is_mostly_plots_and_says_what_moves_the_boundary():
    scene = table(*blobs(n_classes=2), ["No", "Yes"]).with_data(class_column="default")
    figure = drawn(scene)
    area = sum(plot.box.width * plot.box.height for plot in figure.plots)
    assert area > figure.canvas.width * figure.canvas.height / 2
    assert "default:" in said(figure) and any(
        "w = (" in t.text and "w₀ =" in t.text for t in figure.texts
    )
    bare = drawn(
        set_priors(replace(scene, layers=replace(scene.layers, boundary=False)), (0.2, 0.8))
    )
    assert "Priors: P(No) = 0.2, P(Yes) = 0.8" in said(bare) and "w₀" not in said(bare)


def test_a_boundary_out_of_view_is_said_to_be():
    scene = set_priors(table(*blobs(n_classes=2, spread=0.2)), (1e-30, 1))
    assert "c1 wins everywhere" in said(drawn(scene))
