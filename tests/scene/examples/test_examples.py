"""Each example's text makes claims. Here they are checked, the exercises included."""

import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist, pdist
from scipy.special import softmax

from pgm_explorer import LDA, QDA, MultinomialNB
from pgm_explorer.models.estimators import NearestMean
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits import derived_axes
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.em import place_start
from pgm_explorer.scene.edits.experiments import draw_from_truth
from pgm_explorer.scene.edits.points import move_class, move_point, remove_points
from pgm_explorer.scene.edits.squares import remove_squares
from pgm_explorer.scene.examples import EXAMPLES, example
from pgm_explorer.scene.experiments.em import em_run
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from pgm_explorer.scene.scenefile import read_scene, write_scene

THREE = ("lda", "qda", "nb")
SIDE = np.linspace(-6, 6, 121)
GRID = np.stack(np.meshgrid(SIDE, SIDE), axis=-1).reshape(-1, 2)


def fit(scene, key):
    return Analysis(scene).fit(key)


def data(scene):
    return Analysis(scene).training.rows()


def accuracy(scene, key):
    confusion = Analysis(scene).confusion(key)
    return confusion.trace() / confusion.sum()


def true_error(scene, model):
    """Return the error of a fit or a model's key, by summing the true densities over a grid."""
    joint = (
        np.exp(true_model(scene.study).log_likelihood(GRID * 1.5)) * true_model(scene.study).priors
    )
    predicted = (fit(scene, model) if isinstance(model, str) else model).predict(GRID * 1.5)
    return 1 - joint[np.arange(len(GRID)), predicted].sum() / joint.sum()


def excess(scene, key):
    return true_error(scene, key) - true_error(scene, true_model(scene.study))


def mean_excess(scene, key, size):
    return np.mean([excess(draw_from_truth(scene, size, seed), key) for seed in range(20)])


def bend(model, i=0, j=1):
    """Return the largest quadratic coefficient of the boundary between two classes."""
    coefficients = model.quadratics(Patch(np.zeros(2), np.eye(2)))
    return np.abs(coefficients[i, :3] - coefficients[j, :3]).max()


def normal(model):
    w = model.weights[0]
    return w[0] - w[1]


def angle(u, v):
    return np.degrees(np.arccos(np.clip(u @ v / np.hypot(*u) / np.hypot(*v), -1, 1)))


def enclosed(model, label):
    region = (model.predict(GRID) == label).reshape(len(SIDE), -1)
    return region.any() and region.sum() == region[1:-1, 1:-1].sum()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_has_notes_a_claim_and_a_view_that_holds_it(name):
    scene = example(name)
    assert scene.title and scene.exercise
    assert len(re.findall(r"\.(?: |$)", scene.story)) in (2, 3)
    assert scene.view.bounds.holds(scene.points.plane(scene.axes).values).all()
    assert f"test_{name.replace('-', '_')}" in globals()
    assert f"`{name}`" in (Path(__file__).parents[3] / "docs/examples.md").read_text("utf-8")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_an_ordinary_scene(name, tmp_path):
    scene = example(name)
    write_scene(scene, tmp_path / "lesson.pgmscene")
    read = read_scene(tmp_path / "lesson.pgmscene")
    assert read.with_data(points=scene.points) == scene
    np.testing.assert_array_equal(read.points.rows().values, example(name).points.rows().values)


def test_listing_them_and_showing_the_first_loads_no_reader():
    code = (
        "import sys; from pgm_explorer.scene.examples import *; example(FIRST_EXAMPLE);"
        "print([m for m in sys.modules if m.startswith(('scipy', 'pgm_explorer.tables'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_three_classes():
    scene = example("three-classes")
    lda, qda, nb = fits = [fit(scene, key) for key in THREE]
    assert (lda.covariances == lda.covariances[0]).all()
    assert pdist(qda.covariances.reshape(3, 4)).min() > 0.5
    assert (nb.covariances[:, 0, 1] == 0).all()
    assert not fit(scene, "logistic").notes  # a newcomer who ticks it meets no warning
    regions = [model.predict(GRID).reshape(len(SIDE), -1) for model in fits]
    for k in range(3):
        assert (regions[k] != regions[k - 1]).mean() > 0.05
        assert [ndimage.label(regions[k] == label, np.ones((3, 3)))[1] for label in range(3)] == [
            1,
            1,
            1,
        ]


def test_equal_covariances():
    scene = example("equal-covariances")
    lda, qda = (fit(scene, key).posterior(GRID) for key in ("lda", "qda"))
    np.testing.assert_allclose(qda, lda, atol=1e-9)
    pulled = move_point(scene, 0, np.array([-4.5, 4.5]))
    assert bend(fit(pulled, "qda")) > 0.05
    assert bend(fit(pulled, "lda")) == 0


def test_unequal_covariances():
    scene = example("unequal-covariances")
    tight, broad = np.linalg.det(fit(scene, "qda").covariances)
    assert 3 * tight < np.linalg.det(fit(scene, "lda").covariances[0]) < broad / 2
    assert enclosed(fit(scene, "qda"), 0)
    assert accuracy(scene, "qda") >= accuracy(scene, "lda") + 0.04


def test_correlated():
    scene = example("correlated")
    X, y = data(scene)
    assert max(QDA().fit(X[:, [j]], y).score(X[:, [j]], y) for j in range(2)) < 0.75
    assert LDA().fit(np.diff(X), y).score(np.diff(X), y) > 0.95
    assert min(accuracy(scene, "lda"), accuracy(scene, "qda")) > 0.95
    assert accuracy(scene, "nb") == pytest.approx(2 / 3, abs=0.05)


def test_nested():
    scene = example("nested")
    assert accuracy(scene, "lda") < 0.65
    opposite = move_class(scene, 0, -2 * np.subtract(*fit(scene, "lda").means))
    assert angle(normal(fit(scene, "lda")), normal(fit(opposite, "lda"))) > 170
    for key in ("qda", "nb"):
        assert accuracy(scene, key) > 0.8
        assert enclosed(fit(scene, key), 0) and enclosed(fit(opposite, key), 0)


def test_unequal_priors():
    scene = example("unequal-priors")
    lda, before = fit(scene, "lda"), Analysis(scene).confusion("lda")
    assert lda.priors.tolist() == [0.9, 0.1]
    assert lda.posterior(lda.means)[1, 1] == pytest.approx(0.5, abs=0.1)
    assert accuracy(scene, "lda") > 0.9
    assert before[1, 0] / before[1].sum() == pytest.approx(0.5, abs=0.1)
    even = set_priors(scene, [0.5, 0.5])
    np.testing.assert_allclose(fit(even, "lda").posterior(lda.means.mean(axis=0)[None]), 0.5)
    np.testing.assert_array_equal(normal(fit(even, "lda")), normal(lda))
    assert Analysis(even).confusion("lda")[1, 1] > before[1, 1]
    assert accuracy(even, "lda") < accuracy(scene, "lda")


def test_few_points():
    scene = example("few-points")
    assert np.bincount(data(scene)[1]).tolist() == [5, 5]
    assert accuracy(scene, "qda") == 1
    assert true_error(scene, "qda") > 1.5 * true_error(scene, "lda")
    assert mean_excess(scene, "qda", 10) > 1.5 * mean_excess(scene, "lda", 10)


def test_nearly_singular():
    scene = example("nearly-singular")
    qda, blend = fit(scene, "qda"), fit(scene, "rda")
    variances, directions = np.linalg.eigh(qda.covariances[1])
    assert variances[1] > 100 * variances[0] and not qda.notes
    beside = qda.means[1] + np.outer([-0.8, 0.8], directions[:, 0])
    assert qda.predict(beside).tolist() == [0, 0]
    assert blend.predict(beside).tolist() == [1, 1]
    assert np.linalg.cond(blend.covariances[1]) < 4


def test_outlier():
    scene = example("outlier")
    X, y = data(scene)
    without = remove_points(scene, np.array([len(y) - 1]))
    assert np.hypot(*X[-1]) > 2 * np.hypot(*X[:-1].T).max()
    assert fit(without, "lda").predict(X[-1:]) == y[-1]
    assert not fit(scene, "logistic").notes  # the classes overlap
    assert angle(normal(fit(scene, "lda")), normal(fit(without, "lda"))) > 20
    np.testing.assert_allclose(
        fit(scene, "logistic").posterior(GRID), fit(without, "logistic").posterior(GRID), atol=1e-6
    )


def test_two_clusters():
    scene = example("two-clusters")
    X, y = data(scene)
    distances = cdist(X, X) + np.diag(np.full(len(X), np.inf))
    assert (y[distances.argmin(axis=1)] == y).all()
    for key in THREE:
        assert cdist(fit(scene, key).means[:1], X[y == 0]).min() > 1
        assert accuracy(scene, key) < 0.95


def test_separable():
    scene = example("separable")
    assert accuracy(scene, "logistic") == 1
    assert "ridge" in fit(scene, "logistic").notes[0]
    assert not fit(scene, "lda").notes
    mixed = fit(move_point(scene, 0, fit(scene, "lda").means[1]), "logistic")
    assert not mixed.notes
    assert np.hypot(*normal(mixed)) < np.hypot(*normal(fit(scene, "logistic"))) / 2


def test_bishop_4_11():
    scene = example("bishop-4-11")
    qda = fit(scene, "qda")
    assert bend(qda, 0, 1) < 1e-12
    assert min(bend(qda, 0, 2), bend(qda, 1, 2)) > 0.2
    assert bend(fit(move_class(scene, 0, np.array([1, 2])), "qda")) < 1e-12
    assert bend(fit(move_point(scene, 0, np.array([-5, 4])), "qda")) > 0.05


def test_esl_4_5():
    scene = example("esl-4-5")
    truth = true_model(scene.study)
    assert np.bincount(data(scene)[1]).tolist() == [30, 30, 30]
    assert truth.weights is not None
    assert excess(scene, "lda") < 0.01
    assert angle(normal(truth), truth.means[0] - truth.means[1]) > 5


def test_esl_4_6():
    scene = example("esl-4-6")
    assert len(scene.study.expansion.names) == 5
    for key in scene.models:
        assert excess(scene, key) < excess(remove_squares(scene), key)


def test_islr_4_9_left():
    scene = example("islr-4-9-left")
    assert bend(true_model(scene.study)) == 0
    assert bend(fit(scene, "qda")) > 0.1
    assert excess(scene, "lda") < 0.01 < excess(scene, "qda")
    assert mean_excess(scene, "lda", 40) < mean_excess(scene, "qda", 40)
    assert mean_excess(scene, "qda", 1000) < 0.001


def test_islr_4_9_right():
    scene = example("islr-4-9-right")
    assert np.prod(true_model(scene.study).covariances[:, 0, 1]) < 0
    assert excess(scene, "qda") < 0.01 < excess(scene, "lda")
    plenty = draw_from_truth(scene, 5000)
    assert excess(plenty, "qda") < 0.001 and excess(plenty, "lda") > 0.03


def test_iris():
    scene = example("iris")
    petals, _ = derived_axes.best_pair(scene)
    assert petals.plane.names == ("petal length (cm)", "petal width (cm)")
    for key in THREE:
        assert Analysis(scene).confusion(key)[0, 0] >= 49
        assert accuracy(scene, key) == pytest.approx(0.8, abs=0.03)
        assert accuracy(petals, key) > 0.95


def test_penguins():
    scene = example("penguins")
    assert (fit(scene, "qda").covariances[:, 0, 1] > 0).all()
    assert np.corrcoef(data(scene)[0].T)[0, 1] < -0.2
    assert accuracy(scene, "lda") == pytest.approx(accuracy(scene, "qda"), abs=0.01)
    assert derived_axes.fisher_axes(regroup(scene, "sex"))[0].axes.projection


def test_wine():
    scene = example("wine")
    assert len(scene.dataset.numeric_columns) == 13
    pair, components, fisher = (
        find(scene)[0]
        for find in (
            derived_axes.best_pair,
            derived_axes.principal_components,
            derived_axes.fisher_axes,
        )
    )
    assert max(accuracy(view, key) for view in (pair, components) for key in THREE) < 1
    assert accuracy(fisher, "lda") == 1


def message_odds(scene, smoothing, message):
    """Return the odds of the first class against the second."""
    texts = [(text, k) for k, info in enumerate(scene.classes) for text in info.documents]
    words = [re.findall(r"\w\w+", text.lower()) for text, _ in [*texts, (message, None)]]
    vocabulary = sorted({word for bag in words[:-1] for word in bag})
    counts = np.array([[bag.count(word) for word in vocabulary] for bag in words])
    model = MultinomialNB(smoothing).fit(counts[:-1], [k for _, k in texts])
    return np.divide(*model.predict_proba(counts[-1:])[0])


def test_words_tiny():
    scene = example("words-tiny")
    assert scene.class_names[0] == "sport"
    claimed = Fraction(re.search(r"= (\d+/\d+)\.", scene.story)[1])
    assert message_odds(scene, 1, scene.words.message) == pytest.approx(float(claimed))
    assert message_odds(scene, 0, scene.words.message) == 0


def test_words_spam():
    scene = example("words-spam")
    message, harmless = scene.words.message, " see you at the meeting tomorrow"
    assert scene.class_names == ("not spam", "spam")
    empty, plain, padded = (message_odds(scene, 1, t) for t in ("", message, message + harmless))
    assert plain < 1 < padded
    assert padded == pytest.approx(plain * message_odds(scene, 1, harmless) / empty)


def test_one_feature():
    analysis = Analysis(example("one-feature"))
    model, regions = analysis.fit("qda"), analysis.regions("qda")
    errors = [
        replace(regions, thresholds=regions.thresholds + step).error(model.priors, model.components)
        for step in (0, -0.05, 0.05)
    ]
    assert errors[0] == min(errors)


def test_given():
    scene = example("given")
    assert excess(scene, "qda") == pytest.approx(0, abs=1e-6)
    assert min(excess(scene, "lda"), excess(scene, "nb")) > 0.003


def test_by_hand():
    scene = example("by-hand")
    assert scene.points.count == 7 and not (data(scene)[0] % 1).any() and scene.equations.fractions


def test_worksheet():
    assert example("worksheet").slide.sheet == "questions"


def test_nearest_mean():
    scene = example("nearest-mean")
    gap = -np.diff(fit(scene, "lda").means, axis=0)[0]
    assert (
        angle(normal(fit(scene, "nearest")), gap) < 1e-5
        and angle(normal(fit(scene, "lda")), gap) > 30
    )


def test_surface():
    scene = example("surface")
    model = fit(scene, "qda")
    line = np.linspace(*model.means, 201)
    heights = model.scores(line).max(axis=1)
    assert abs(heights.argmin() - np.diff(model.predict(line)).argmax()) <= 1


def test_projection():
    pooled = PooledGaussians(Analysis(example("projection")))
    best, means = pooled.directions((0, 1)).values()
    gap = pooled.means[0] - pooled.means[1]
    assert abs(best @ gap) < abs(means @ gap) and pooled.criterion(
        best, (0, 1)
    ) > 3 * pooled.criterion(means, (0, 1))


def test_whitened():
    scene = example("whitened")
    pooled, (points, labels) = PooledGaussians(Analysis(scene)), data(scene)
    whitened = pooled.local(points) @ pooled.power(-0.5)
    np.testing.assert_allclose(
        NearestMean().fit(whitened, labels).predict_proba(whitened),
        fit(scene, "lda").posterior(points),
        atol=1e-12,
    )


def test_mixture():
    scene = example("mixture")
    assert accuracy(scene, "mixture") == accuracy(scene, "knn") == 1 > accuracy(scene, "qda")


def test_em():
    run = em_run(Analysis(example("em")))
    assert run.ending == "converged" and np.diff(run.log_likelihoods).min() > -1e-9
    np.testing.assert_allclose(run.means[-1], [[2.05, 54.5], [4.3, 80]], rtol=0.03)


def test_local_optimum():
    scene = example("local-optimum")
    poor = em_run(Analysis(scene))
    assert poor.ending == "converged" and (poor.means[-1, :, 0] < 0).tolist() == [True, True, False]
    better = em_run(Analysis(place_start(scene, np.array([(3, 2), *scene.em.start[1:]]))))
    assert better.log_likelihoods[-1] > poor.log_likelihoods[-1] + 30


def test_neighbours():
    scene = example("neighbours")
    one, ten, hundred = (excess(scene.with_options(neighbours=k), "knn") for k in (1, 10, 100))
    assert min(one, hundred) > 2 * ten


def test_missing_number():
    scene = example("missing-number")
    lda = fit(scene, "lda")
    blank = softmax(lda.marginal_scores(np.array([[0.5, np.nan]]))[0])
    assert round(blank[1], 2) == 0.64 and not fit(scene, "logistic").marginalises
    assert abs(np.median(data(scene)[0][:, 1])) < 0.1 and not fit(scene, "logistic").notes
    assert round(lda.posterior(np.array([[0.5, 0]]))[0, 1], 2) == 0.86
