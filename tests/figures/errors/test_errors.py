from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from pgm_explorer.base.formatting import number, percent
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.scene.edits.errors import set_costs, set_test
from pgm_explorer.scene.examples import example
from tests.figures.charts import SLIDE, TAB, TWO, figure_of, marks, texts, words


def test_the_held_out_numbers_on_show_are_scikit_learns():
    scene = set_test(TWO.with_study(models=("nb",)), test="held_out").with_decision(threshold=0.3)
    rows = scene.points.rows()
    train, test = rows[~rows.held_out], rows[rows.held_out]
    oracle = GaussianNB(var_smoothing=0).fit(train.values, train.labels)
    figure = figure_of(scene, "confusion")
    for part, caption in zip((train, test), figure.captions, strict=True):
        posteriors = oracle.predict_proba(part.values)
        chosen = np.where(posteriors[:, 0] < 0.3, 1, 0)
        assert percent(metrics.accuracy_score(part.labels, chosen)) in caption.text
        assert f"log loss {number(metrics.log_loss(part.labels, posteriors))}" in caption.text
    matrix = metrics.confusion_matrix(test.labels, chosen)
    assert texts(figure.plots[0], "count") == list(map(str, matrix.ravel()))
    roc = figure_of(scene, "roc", SLIDE).plots[0]
    area = metrics.roc_auc_score(test.labels == 0, posteriors[:, 0])
    assert texts(roc, "rates")[0] == f"area {area:.3f}"
    assert f"area {area:.3f}" in words(figure_of(scene, "roc"))
    dot = roc.viewport.to_data(marks(roc, "threshold")[0].positions[0])
    assert dot == pytest.approx((matrix[:, 0] / matrix.sum(axis=1))[::-1])


@pytest.mark.parametrize("scene", [TWO, example("three-classes")], ids=["two", "three"])
def test_the_rejected_share_is_scikit_learns(scene):
    scene = set_test(scene.with_study(models=("nb",)), test="held_out").with_decision(reject=0.95)
    rows = scene.points.rows()
    train, test = rows[~rows.held_out], rows[rows.held_out]
    oracle = GaussianNB(var_smoothing=0).fit(train.values, train.labels)
    for part, caption in zip((train, test), figure_of(scene, "confusion").captions, strict=True):
        unsure = oracle.predict_proba(part.values).max(axis=1) < 0.95
        assert unsure.any()
        assert f"{percent(unsure.mean())} rejected" in caption.text


def test_all_columns_stand_beside_the_plotted_two():
    scene = example("penguins").with_study(models=("nb",))
    figure, rows = figure_of(scene, "columns"), scene.points.rows()
    for plot, columns in zip(
        figure.plots, [(scene.axes.x, scene.axes.y), scene.dataset.numeric_columns], strict=True
    ):
        complete = rows[~np.isnan(rows.values[:, columns]).any(axis=1)]
        values, labels = complete.values[:, columns], complete.labels
        split = PredefinedSplit(stratified_folds(labels, 5, 0))
        chosen = cross_val_predict(GaussianNB(var_smoothing=0), values, labels, cv=split)
        assert {percent((chosen == labels).mean()), str(6 * len(columns))} <= {*texts(plot, "cell")}
    assert "The 2 plotted columns" in words(figure)
    assert f"All {len(scene.dataset.numeric_columns)} columns" in words(figure)


def test_a_small_confusion_matrix_stands_in_the_middle_of_a_slide():
    plot = figure_of(TWO, "confusion", SLIDE).plots[0]
    counts = marks(plot, "count")
    assert np.mean([count.y for count in counts]) == pytest.approx(plot.box.height / 2, abs=30)
    assert min(count.size for count in counts) > SLIDE.text


@pytest.mark.parametrize("canvas", [TAB, SLIDE, replace(SLIDE, width=480)])
@pytest.mark.parametrize("models", [("lda",), ("lda", "qda", "nb")])
def test_a_roc_plot_is_square(canvas, models):
    for plot in figure_of(TWO.with_study(models=models), "roc", canvas).plots:
        assert plot.box.width == plot.box.height > 80
        assert plot.viewport.pixel[0] == plot.viewport.pixel[1]


def test_the_rates_slide_states_the_costs():
    statement = "A false positive costs 2 and a false negative costs 0.5."
    assert statement in words(figure_of(set_costs(TWO, 2, 0.5), "rates", SLIDE))
    assert "cost" not in words(figure_of(TWO, "rates", SLIDE))
