from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import PolynomialFeatures

from pgm_explorer.base.formatting import number
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.panes.captions import columns_statement
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.formulas import set_column
from pgm_explorer.scene.edits.squares import add_squares, has_squares, remove_squares
from pgm_explorer.scene.edits.view import set_axes, set_models, set_one_feature
from pgm_explorer.scene.examples import example
from tests.figures.charts import figure_of, texts, words
from tests.scenes import blobs, scene_of

_NOT_DRAWN = ("words", "text", "learning-curves")  # the last would take too long


def with_chosen(scene, **formulas):
    for name, formula in formulas.items():
        scene = set_column(scene, name, formula)
    return scene.with_study(columns=tuple(range(len(scene.dataset.variables))), assess_chosen=True)


def test_lda_with_squares_is_scikit_learns_on_polynomial_features():
    points, labels = blobs(spread=1)
    expand = PolynomialFeatures(include_bias=False).fit_transform
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(expand(points), labels)
    places = np.random.default_rng(1).normal(0, 2, (50, 2))
    fit = Analysis(add_squares(scene_of(points, labels))).fit("lda")
    assert fit.posterior(places) == pytest.approx(expected.predict_proba(expand(places)), abs=1e-8)


@pytest.mark.parametrize("test", ["training", "folds", "loo"])
def test_the_panes_and_the_tables_count_the_same_errors(test):
    points, labels = blobs(n=45, spread=1)
    points[3, 0] = np.nan
    scene = with_chosen(scene_of(points, labels), a="x₁ - mean(x₁)", b="a * x₂ + abs(a)")
    scene = scene.with_study(columns=(1, 2, 3))
    analysis = Analysis(set_models(scene, [key for key in MODELS if key != "mixture"]))
    in_panes, in_tables = analysis.plotted.assess(test), analysis.assessed.assess(test)
    for key in analysis.scene.models:
        counts = [results[key].confusion_at(analysis.rule) for results in (in_panes, in_tables)]
        assert np.array_equal(*counts), key


@pytest.mark.parametrize("formula", ["ln(x₁)", "class == 'c0'", "where(x₁ > 0, 'a', 'b')"])
def test_the_panes_keep_to_the_axes_if_they_cannot_show_the_chosen_columns(formula):
    scene = with_chosen(scene_of(*blobs(spread=1)), new=formula)
    assert scene.study.expansion is None
    assert "These panes fit only" in columns_statement(Analysis(scene))


def test_the_posterior_is_the_prior_where_a_formula_has_no_value():
    points, labels = blobs()
    fit = Analysis(with_chosen(scene_of(points + 20, labels), new="ln(x₁)")).fit("lda")
    assert fit.posterior(np.array([[-1.0, 0.0]]))[0] == pytest.approx(fit.priors)


def test_removing_the_squares_restores_the_columns():
    scene = scene_of(*blobs())
    assert has_squares(add_squares(scene)) and not has_squares(scene)
    assert remove_squares(add_squares(scene)).dataset.variables == scene.dataset.variables


def test_swapping_the_axes_keeps_the_same_squares_and_product():
    swapped = set_axes(add_squares(scene_of(*blobs())), Axes(1, 0))
    assert has_squares(swapped) and remove_squares(swapped).dataset.variable_names == ("x₁", "x₂")


def test_one_feature_gains_only_its_square():
    scene = add_squares(set_one_feature(scene_of(*blobs()), True))
    assert scene.study.expansion.names == ("x₁", "x₁²")
    assert "boundary x" in words(figure_of(scene, "panes"))


@pytest.mark.parametrize("chart", [name for name in CHARTS if not name.startswith(_NOT_DRAWN)])
def test_every_chart_draws_or_says_why_not(chart):
    scene = set_models(example("esl-4-6"), ["lda"])
    assert words(figure_of(scene, chart))


def test_the_plotted_columns_stand_beside_the_squares_without_them():
    plain = set_models(scene_of(*blobs(n=45, spread=1)), ["lda"])
    expected = number(Analysis(plain).plotted.assess("folds")["lda"].log_loss)
    alone, squared = (
        texts(plot, "cell") for plot in figure_of(add_squares(plain), "columns").plots
    )
    assert {expected, "9"} <= {*alone} and "30" in squared and expected not in squared


@pytest.mark.parametrize("chart", ["slice", "panes"])
def test_lda_of_squares_is_not_called_discriminative(chart):
    scene = set_models(add_squares(scene_of(*blobs())), ["lda"])
    scene = replace(scene, layers=replace(scene.layers, heatmap_mode="density"))
    assert "is fitted to computed features" in words(figure_of(scene, chart))


def test_em_does_not_claim_to_use_the_squares():
    assert "fitted to" not in words(figure_of(add_squares(example("mixture")), "em"))
