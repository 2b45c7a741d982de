from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import scale

from pgm_explorer import QDA
from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits import derived_axes
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.derived_axes import best_pair, fisher_axes, principal_components
from pgm_explorer.scene.edits.points import clear_points, move_point
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.state import Scene
from tests.scenes import blobs

every_finder = pytest.mark.parametrize("find", [best_pair, fisher_axes, principal_components])


def table(X, y):
    classes = named_classes(map(str, range(y.max() + 1)))
    variables = tuple(Variable(f"v{j}") for j in range(X.shape[1]))
    return Scene.of(Dataset(Points.of(X, y), classes, variables, is_canvas=False))


def shown(scene):
    return scene.points.plane(scene.axes).values


def assert_equal_but_for_sign(got, expected):
    np.testing.assert_allclose(got * np.sign((got * expected).sum(axis=0)), expected, atol=1e-7)


@pytest.mark.parametrize("n", [90, 20_000])
def test_principal_components_equal_scikit_learns(n):
    X, y = blobs(n=n, d=5)
    scene, _ = principal_components(table(X * [1, 1e6, 1, 1e-6, 1], y))
    pca = PCA(2).fit(scale(X))
    assert_equal_but_for_sign(shown(scene), pca.transform(scale(X)))
    assert scene.plane.names[0] == f"PC 1 ({pca.explained_variance_ratio_[0]:.1%})"
    assert scene.view.bounds.holds(shown(scene)).all()


def test_fishers_axes_equal_scikit_learns():
    X, y = blobs(n=203, n_classes=4, d=5)
    scene, _ = fisher_axes(table(X, y))
    lda = LinearDiscriminantAnalysis(solver="eigen").fit(X, y)
    assert_equal_but_for_sign(shown(scene), (X - X.mean(axis=0)) @ lda.scalings_[:, :2])
    assert scene.plane.names[1] == f"Fisher axis 2 ({lda.explained_variance_ratio_[1]:.1%})"


def test_with_two_classes_the_one_fisher_axis_holds_all_of_lda():
    X, y = blobs(n_classes=2, d=5, spread=0.7)
    scene, said = fisher_axes(table(X, y))
    lda = Analysis(scene).fit("lda")
    assert "one Fisher axis" in said
    np.testing.assert_allclose(lda.covariances[0], np.eye(2), atol=1e-9)
    np.testing.assert_allclose(lda.means[:, 1], 0, atol=1e-9)
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).predict_proba(X)
    np.testing.assert_allclose(lda.posterior(shown(scene)), expected, atol=1e-9)


def test_the_best_pair_is_the_one_that_qda_does_best_on():
    X, y = blobs(4, n=150, d=6, spread=0.8)
    axes = best_pair(table(X, y))[0].axes
    scores = {p: QDA().fit(X[:, p], y).score(X[:, p], y) for p in combinations(range(6), 2)}
    assert scores[axes.x, axes.y] == max(scores.values())


def test_among_many_columns_a_pair_that_works_only_together_is_found():
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    X = rng.normal(size=(200, 80))
    X[:, 61] = X[:, 17] + 0.2 * y + rng.normal(0, 0.03, 200)
    axes = best_pair(table(X, y))[0].axes
    assert (axes.x, axes.y) == (17, 61)


@every_finder
def test_offsets_and_constant_or_repeated_columns_do_no_harm(find):
    X, y = blobs(d=3, spread=3)
    X = np.column_stack([X, X[:, 0]])
    near, far = (shown(find(table(Z, y))[0]) for Z in (X, np.insert(X, 0, 0.1, axis=1) + 1e9))
    np.testing.assert_allclose(pdist(far), pdist(near), atol=1e-5)


@every_finder
def test_a_sparse_column_is_left_out_and_missing_values_hide_only_their_rows(find):
    X, y = blobs(d=4)
    X[:, 3] = np.nan
    X[:6, 3], X[10, :3] = y[:6], np.nan
    scene, said = find(table(X, y))
    assert len(shown(scene)) == 89
    assert find is best_pair or ("1 row." in said and "mostly empty: v3" in said)


def test_with_more_columns_than_rows_fishers_axes_come_with_a_warning():
    scene, said = fisher_axes(
        table(np.random.default_rng(0).normal(size=(12, 500)), np.arange(12) % 3)
    )
    assert np.isfinite(shown(scene)).all()
    assert "any classes would look separate" in said


@pytest.mark.parametrize(
    ("find", "X", "y", "cause"),
    [
        (fisher_axes, blobs(d=3)[0], np.zeros(90, int), "two or more classes"),
        (best_pair, blobs(d=3)[0], np.zeros(90, int), "two or more classes"),
        (best_pair, np.ones((6, 3)), np.arange(6) % 2, "No two columns vary"),
        (best_pair, np.full((6, 3), np.nan), np.arange(6) % 2, "No two columns vary"),
        (principal_components, np.outer(range(6), [1.0, 2, 3]), np.arange(6) % 2, "one line"),
        (principal_components, np.eye(3)[:2], np.arange(2), "3 or more rows"),
        (fisher_axes, np.full((6, 3), np.nan), np.arange(6) % 2, "most rows have a value"),
    ],
)
def test_what_is_lacking_is_named(find, X, y, cause):
    with pytest.raises(InputError, match=cause):
        find(table(X, y))


@every_finder
def test_no_points_are_refused(find):
    with pytest.raises(InputError, match="needs points"):
        find(clear_points(example("iris")))


def test_fishers_axes_follow_the_class_column_or_give_way():
    scene, _ = fisher_axes(example("penguins"))
    assert regroup(scene, "sex").plane.names[0] == "Fisher axis"
    alike = Variable("kind", levels=("bird",), can_be_class=True)
    dataset = scene.dataset.with_new_variable(alike, lambda rows: np.zeros(len(rows)))
    assert regroup(scene.with_study(dataset=dataset), "kind").axes == example("penguins").axes


def test_a_copy_on_the_canvas_shows_the_same_and_can_be_edited():
    scene, _ = principal_components(example("penguins"))
    with pytest.raises(InputError, match="read-only"):
        move_point(scene, 0, np.zeros(2))
    canvas, _ = derived_axes.copy_to_canvas(scene)
    np.testing.assert_array_equal(shown(canvas), shown(scene))
    assert canvas.plane.names == ("PC 1", "PC 2")
    assert shown(move_point(canvas, 0, np.zeros(2)))[0].tolist() == [0, 0]
