from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from pgm_explorer.base.wording import number, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.layout import lay_out
from pgm_explorer.figures.marks import Curves, Text
from pgm_explorer.figures.study.charts import CHARTS
from pgm_explorer.figures.study.numbers import from_log
from pgm_explorer.figures.study.places import slice_ends
from pgm_explorer.figures.study.section import section
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.validation import stratified_folds
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.class_edits import set_priors
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.study import Study
from pgm_explorer.scene.study_edits import set_test
from tests.scenes import blobs, hard_scenes, scene_of

TAB, SLIDE = Canvas(880, 195), Canvas(960, 540, text=18, slide=True)
TWO = scene_of(*blobs(n_classes=2, spread=0.8))
STRANGE = Study(probe=(1e300, np.nan), slice_ends=((1, 1), (1, 1)), folds=-4, threshold=7, seed=-1)
HARD = {
    **hard_scenes(),
    "a prior of 0": set_priors(TWO, [0, 1]),
    "edited by hand": replace(TWO, study=STRANGE),
    "nothing held out": replace(TWO, study=Study(test="held_out")),
    "iris": example("iris"),
}


def figure_of(scene, chart, canvas=TAB):
    return lay_out(CHARTS[chart].build(Analysis(scene), canvas), canvas)


def marks(plot, role):
    return [mark for mark in plot.marks if mark.role == role]


def texts(plot, role):
    return [mark.text for mark in marks(plot, role)]


def words(figure):
    every = [*figure.decor, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return " ".join(mark.text for mark in every if isinstance(mark, Text))


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda"])
def test_the_probe_shows_bayes_rule_rounded(key):
    scene = replace(TWO, models=tuple(MODELS), selected=key, study=Study(probe=(0.25, -0.5)))
    scene = set_priors(scene, [0.3, 0.7])
    fit, figure = Analysis(scene).fit(key), figure_of(scene, "probe")
    gaussians = map(multivariate_normal, fit.means, fit.covariances)
    likelihoods = np.array([gaussian.pdf((0.25, -0.5)) for gaussian in gaussians])
    joints = likelihoods * (0.3, 0.7)
    posteriors = joints / joints.sum()
    assert posteriors == pytest.approx(fit.posterior(np.array([[0.25, -0.5]]))[0])
    assert texts(figure.plots[0], "cell")[4:] == [
        *("prior πₖ", "0.300", "0.700", "1.00"),
        *("likelihood p(x | Cₖ)", *map(number, likelihoods)),
        *("joint p(x, Cₖ)", *map(number, joints), f"p(x) = {number(joints.sum())}"),
        *("posterior P(Cₖ | x)", *map(number, posteriors), "1.00"),
    ]
    first, second = (np.ptp(bar.polygons[0][:, 0]) for bar in marks(figure.plots[0], "bar")[-2:])
    odds, sigmoid = joints[0] / joints[1], figure.plots[1]
    assert first / second == pytest.approx(odds)
    assert texts(sigmoid, "odds") == [
        f"odds {number(odds)}",
        f"a = {number(np.log(odds))}",
        f"σ(a) = {number(posteriors[0])}",
    ]
    dot = sigmoid.viewport.to_data(marks(sigmoid, "probe")[0].positions[0])
    assert dot == pytest.approx([np.log(odds), posteriors[0]])
    assert "x = (0.25, −0.50)" in words(figure)


def test_densities_too_small_for_a_float_keep_their_digits():
    assert f"{Decimal(-5000).exp():.2e}" == "3.37e-2172"
    assert from_log(-5000) == "3.37×10⁻²¹⁷²"
    assert [from_log(log) for log in (-np.inf, -1e200, np.inf)] == ["0", "< 10⁻⁹⁹⁹⁹⁹", "∞"]


def test_of_many_classes_the_probe_lists_the_most_probable():
    scene = HARD["32 classes"]
    place = Analysis(scene).fit("lda").means[20]
    cells = texts(
        figure_of(replace(scene, study=Study(probe=tuple(place))), "probe").plots[0], "cell"
    )
    assert "c20" in cells and "26 others" in cells


@pytest.mark.parametrize("key", ["lda", "qda"])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_posterior_crosses_a_half_where_the_weighted_densities_cross(key, offset):
    values, labels = blobs(n_classes=2)
    analysis = Analysis(set_priors(scene_of(values + offset, labels), [0.3, 0.7]))
    fit, ends = analysis.fit(key), slice_ends(analysis)
    cut = section(fit, ends)

    def joints(places):
        points = ends.mean(axis=0) + np.outer(places, ends[1] - ends[0]) / 2
        gaussians = map(multivariate_normal, fit.means, fit.covariances)
        return np.column_stack([np.atleast_1d(g.pdf(points)) for g in gaussians]) * (0.3, 0.7)

    expected = joints(cut.places)
    np.testing.assert_allclose(np.exp(cut.log_joints), expected, rtol=1e-4)
    np.testing.assert_allclose(cut.posteriors, expected / expected.sum(1)[:, None], atol=1e-5)
    assert len(cut.crossings) >= 1
    assert cut.crossings[:, 1] == pytest.approx(0.5, abs=1e-4)
    np.testing.assert_allclose(*joints(cut.crossings[:, 0]).T, rtol=1e-3)


def test_the_slice_begins_through_two_means_and_inside_the_view():
    analysis = Analysis(scene_of(*blobs()))
    start, end = ends = slice_ends(analysis)
    offsets = analysis.fit("lda").means[:2] - start
    assert [np.linalg.det([end - start, offset]) for offset in offsets] == pytest.approx(
        [0, 0], abs=1e-9
    )
    assert analysis.scene.view.holds(ends).all()


def test_a_narrow_class_does_not_slip_through_the_slice():
    values, labels = blobs(n_classes=2)
    values[labels == 0] *= 1e-5
    analysis = Analysis(scene_of(values, labels))
    assert len(section(analysis.fit("qda"), slice_ends(analysis)).crossings) == 2


@pytest.mark.parametrize("chart", ["probe", "slice"])
def test_logistic_regression_says_why_it_shows_no_densities(chart):
    scene = replace(TWO, models=("logistic",), selected="logistic")
    assert "fits the posterior directly" in words(figure_of(scene, chart))


def test_the_held_out_numbers_on_show_are_scikit_learns():
    scene = set_test(replace(TWO, models=("nb",)), test="held_out", threshold=0.3)
    rows = scene.points.rows()
    train, test = rows[~rows.held_out], rows[rows.held_out]
    oracle = GaussianNB(var_smoothing=0).fit(train.values, train.labels)
    figure = figure_of(scene, "confusion")
    for part, caption in zip((train, test), figure.captions, strict=True):
        posteriors = oracle.predict_proba(part.values)
        chosen = 1 * (posteriors[:, 0] < 0.3)
        assert percent(metrics.accuracy_score(part.labels, chosen)) in caption.text
        assert f"log loss {number(metrics.log_loss(part.labels, posteriors))}" in caption.text
    matrix = metrics.confusion_matrix(test.labels, chosen)
    assert texts(figure.plots[0], "count") == list(map(str, matrix.ravel()))
    roc = figure_of(scene, "roc").plots[0]
    area = metrics.roc_auc_score(test.labels == 0, posteriors[:, 0])
    assert texts(roc, "rates")[0] == f"area {area:.3f}"
    dot = roc.viewport.to_data(marks(roc, "threshold")[0].positions[0])
    assert dot == pytest.approx((matrix[:, 0] / matrix.sum(axis=1))[::-1])


def test_all_columns_stand_beside_the_plotted_two():
    scene = replace(example("penguins"), models=("nb",))
    figure, rows = figure_of(scene, "columns"), scene.points.rows()
    for plot, columns in zip(
        figure.plots, [(scene.axes.x, scene.axes.y), scene.features], strict=True
    ):
        complete = rows[~np.isnan(rows.values[:, columns]).any(axis=1)]
        values, labels = complete.values[:, columns], complete.labels
        split = PredefinedSplit(stratified_folds(labels, 5, 0))
        chosen = cross_val_predict(GaussianNB(var_smoothing=0), values, labels, cv=split)
        assert {percent((chosen == labels).mean()), str(6 * len(columns))} <= {*texts(plot, "cell")}
    assert "The 2 plotted columns" in words(figure)
    assert f"All {len(scene.features)} columns" in words(figure)


@pytest.mark.parametrize(
    ("name", "chart", "needed"),
    [
        ("no points", "probe", "Place some points"),
        ("one class", "roc", "exactly two classes"),
        ("one point", "confusion", "too few points"),
        ("nothing held out", "confusion", "No point is held out"),
        ("two points", "columns", "already show every column"),
    ],
)
def test_a_chart_says_what_it_needs(name, chart, needed):
    assert needed in words(figure_of(HARD[name], chart))


@pytest.mark.parametrize("name", HARD)
def test_hard_scenes_give_finite_charts_with_no_text_cut_off(name):
    analysis = Analysis(replace(HARD[name], models=tuple(MODELS), selected="qda"))
    for canvas in (TAB, SLIDE):
        for chart in CHARTS.values():
            figure = lay_out(chart.build(analysis, canvas), canvas)
            assert "undefined" not in words(figure) and "pending" not in words(figure)
            for plot, mark in ((p, m) for p in figure.plots for m in p.marks):
                if isinstance(mark, Curves):
                    assert all(np.isfinite(path).all() for path in mark.paths)
                elif isinstance(mark, Text):
                    left = mark.x - mark.align * mark.width
                    assert -1 <= left <= plot.box.width - mark.width + 1, mark.text
                    assert 0.35 * mark.size <= mark.y <= plot.box.height - 0.35 * mark.size
                    assert mark.size >= 18 or not canvas.slide


@pytest.mark.parametrize("width", [960, 720])
@pytest.mark.parametrize("models", [("lda", "qda", "nb"), tuple(MODELS)])
@pytest.mark.parametrize("chart", ["probe", "columns"])
def test_a_table_on_a_slide_cuts_no_word(chart, models, width):
    scene = replace(example("penguins"), models=models)
    figure = figure_of(scene, chart, replace(SLIDE, width=width))
    cells = [text for plot in figure.plots for text in texts(plot, "cell")]
    assert cells and not [text for text in cells if "…" in text]


def test_a_small_confusion_matrix_stands_in_the_middle_of_a_slide():
    plot = figure_of(TWO, "confusion", SLIDE).plots[0]
    counts = marks(plot, "count")
    assert np.mean([count.y for count in counts]) == pytest.approx(plot.box.height / 2, abs=30)
    assert min(count.size for count in counts) > SLIDE.text
