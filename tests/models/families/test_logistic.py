import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn import linear_model
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from pgm_explorer import LogisticRegression
from pgm_explorer.base.progress import Cancelled
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.families import newton
from pgm_explorer.models.families.logistic import RIDGE
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.training import FitOptions, Training
from pgm_explorer.scene.analysis import Analysis
from tests.scenes import blobs, hard_scenes


def oracle(X, y, C=np.inf):
    return linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-12, max_iter=999).fit(
        X, y
    )


def ridged(model):
    return any("ridge of 0.001" in note for note in model.notes_)


def separable(X, y):
    """Test Albert and Anderson's condition: some weights raise a margin and lower none."""
    classes, X = np.eye(y.max() + 1), np.column_stack([np.ones(len(X)), X])
    margins = np.array(
        [np.kron(classes[k] - classes[j], x) for x, k in zip(X, y, strict=True) for j in set(y)]
    )
    best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return -best.fun > 1e-6


@pytest.mark.parametrize(
    ("n_classes", "d", "n"), [(2, 1, 80), (2, 2, 300), (3, 2, 300), (5, 7, 900), (3, 2, 30_000)]
)
def test_it_equals_scikit_learns_unpenalised_fit(n_classes, d, n):
    X, y = blobs(1, n, n_classes, d, spread=0.6)
    model, expected = LogisticRegression().fit(X, y), oracle(X, y)
    assert model.notes_ == []
    assert model.n_parameters_ == (n_classes - 1) * (d + 1)
    np.testing.assert_allclose(model.predict_proba(X), expected.predict_proba(X), rtol=0, atol=1e-6)
    w, w0 = (np.diff(a, axis=0) if n_classes == 2 else a for a in (model.w_, model.w0_))
    np.testing.assert_allclose(w, expected.coef_, rtol=0, atol=1e-6)
    np.testing.assert_allclose(w0, expected.intercept_, rtol=0, atol=1e-6)


@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    n=st.integers(4, 40),
    n_classes=st.integers(2, 4),
    grid=st.booleans(),
)
def test_the_ridge_is_used_exactly_when_a_linear_program_finds_a_separation(
    seed, n, n_classes, grid
):
    X, y = blobs(seed, n, n_classes, spread=1.0)
    X = np.round(X) if grid else X  # a grid puts points of two classes on the boundary itself
    model = LogisticRegression().fit(X, y)
    assert ridged(model) == separable(X, y)
    assert np.isfinite(model.w_).all()


def test_on_separable_data_the_ridge_is_the_one_stated():
    X, y = blobs(spread=9)
    model, standard = LogisticRegression().fit(X, y), (X - X.mean(axis=0)) / X.std(axis=0)
    assert ridged(model)
    assert model.score(X, y) == 1
    expected = oracle(standard, y, C=1 / RIDGE).coef_
    np.testing.assert_allclose(model.w_ * X.std(axis=0), expected, atol=1e-6)


@pytest.mark.parametrize("distance", [1e2, 1e4, 1e6])
def test_a_far_point_on_its_own_side_changes_nothing(distance):
    X, y = blobs(3, 100, 2, spread=0.6)
    near = LogisticRegression().fit(X, y)
    far = LogisticRegression().fit(np.vstack([X, near.w_[1] * distance]), [*y, 1])
    assert all("wild value" in note for note in far.notes_)
    np.testing.assert_allclose(far.w_, near.w_, atol=1e-6)


def test_units_and_offsets_change_nothing():
    X, y = blobs(spread=0.6)
    X = np.round(X * 1024) / 1024
    moved = (X + 2**30) * [2.0**-27, 2.0**27]
    np.testing.assert_allclose(
        LogisticRegression().fit(moved, y).predict_proba(moved),
        LogisticRegression().fit(X, y).predict_proba(X),
        atol=1e-9,
    )


def test_constant_and_collinear_features_are_noted_and_change_nothing():
    X, y = blobs(spread=0.6)
    wide = np.column_stack([X, np.full(len(X), 7), X @ [2, -1]])
    model = LogisticRegression().fit(wide, y)
    assert "same value" in model.notes_[0]
    assert "no spread" in model.notes_[1]
    expected = LogisticRegression().fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model.predict_proba(wide), expected, atol=1e-9)


def test_priors_move_only_the_intercepts():
    X, y = blobs(n_classes=2, spread=0.6)
    even, uneven = LogisticRegression().fit(X, y), LogisticRegression([0.9, 0.1]).fit(X, y)
    np.testing.assert_array_equal(even.w_, uneven.w_)
    np.testing.assert_allclose(uneven.w0_ - even.w0_, np.log([1.8, 0.2]))
    assert (LogisticRegression([1, 0]).fit(X, y).predict_proba(X)[:, 1] == 0).all()


@pytest.mark.parametrize("name", [name for name in hard_scenes() if name != "no points"])
def test_hard_scenes_give_posteriors_that_match_the_drawn_coefficients(name):
    scene = hard_scenes()[name]
    fit, view = Analysis(scene).fit("logistic"), scene.view.bounds
    corner = (view.centre + view.radius)[None]
    np.testing.assert_allclose(fit.posterior(np.vstack([corner, [1e300, -1e300]])).sum(axis=1), 1)
    drawn = fit.quadratics(Patch.over(view)).sum(axis=1)
    np.testing.assert_allclose(drawn, fit.scores(corner)[0], atol=1e-5)


@pytest.mark.parametrize("apart", [0, 50])
def test_without_a_stored_hessian_the_fit_is_the_same(monkeypatch, apart):
    X, y = blobs(2, 400, 4, 6, spread=0.5)
    X[y == 0] += apart
    dense = LogisticRegression().fit(X, y)
    monkeypatch.setattr(newton, "_MAX_DENSE_WEIGHTS", 0)
    free = LogisticRegression().fit(X, y)
    assert ridged(free) == ridged(dense) == bool(apart)
    np.testing.assert_allclose(free.predict_proba(X), dense.predict_proba(X), atol=1e-7)


def test_many_weights_need_little_memory():
    X, y = blobs(0, 320, 32, 120)
    tracemalloc.start()
    model = LogisticRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.score(X, y) == 1
    assert peak < 60e6  # the Hessian alone would take 120 MB


def test_a_fit_can_be_cancelled():
    def progress(share):
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        MODELS["logistic"].fit(Training.of(*blobs(spread=0.6), "abc"), FitOptions(), progress)


def test_scikit_learns_tools_accept_it_and_it_has_nothing_to_sample_from():
    assert cross_val_score(clone(LogisticRegression()), *blobs(spread=6)).mean() > 0.8
    assert not hasattr(LogisticRegression(), "sample")


def fitted(points, labels):
    return MODELS["logistic"].fit(Training.of(points, labels, "AB"), FitOptions())


@pytest.mark.parametrize("distance", [1e4, 1e8, 1e11, 1e30])
def test_an_outlier_on_its_own_side_does_not_move_logistic_regression(distance):
    points, labels = blobs(n=200, n_classes=2, spread=0.7)
    expected = oracle(points, labels)
    far = np.array([[np.sign(expected.coef_[0, 0]) * distance, 0]])
    fit = fitted(np.vstack([points, far]), np.append(labels, 1))
    np.testing.assert_allclose(fit.posterior(points), expected.predict_proba(points), atol=1e-5)
    assert not any("separates" in note for note in fit.notes)


@pytest.mark.parametrize("distance", [1e8, 1e11, 1e30])
def test_an_outlier_on_the_wrong_side_takes_the_weight_from_its_feature(distance):
    points, labels = blobs(n=200, n_classes=2, spread=0.7)
    slope = oracle(points, labels, C=1).coef_[0, 0]
    fit = fitted(np.vstack([points, [np.sign(slope) * distance, 0]]), np.append(labels, 0))
    expected = oracle(points[:, 1:], labels)
    np.testing.assert_allclose(
        fit.posterior(points), expected.predict_proba(points[:, 1:]), atol=1e-3
    )
    assert not any("separates" in note for note in fit.notes)
