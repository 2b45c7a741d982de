import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import csr_array
from sklearn import discriminant_analysis, naive_bayes
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pgm_explorer import LDA, QDA, GaussianNB, NearestMean
from tests.scenes import blobs

ORACLES = {
    LDA: discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr"),
    QDA: discriminant_analysis.QuadraticDiscriminantAnalysis(tol=1e-14),
    GaussianNB: naive_bayes.GaussianNB(var_smoothing=0),
}
every_model = pytest.mark.parametrize("model", ORACLES)
seeds = st.integers(0, 10_000)


@every_model
@pytest.mark.parametrize("d", [1, 2, 7])
def test_posteriors_equal_scikit_learns(model, d):
    X, y = blobs(d, n=200, d=d)
    expected = clone(ORACLES[model]).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model().fit(X, y).predict_proba(X), expected, rtol=0, atol=1e-9)


@every_model
@given(seed=seeds, n=st.integers(1, 12), power=st.integers(-8, 8), offset=st.sampled_from([0, 1e9]))
def test_posteriors_sum_to_one_from_the_first_click(model, seed, n, power, offset):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 3, (n, 2)) * 10.0**power + offset
    posteriors = model().fit(X, rng.integers(0, 3, n)).predict_proba(np.vstack([X, X * 1e6 + 5]))
    np.testing.assert_allclose(posteriors.sum(axis=1), 1)


@every_model
@given(seed=seeds, powers=st.tuples(st.integers(-27, 27), st.integers(-27, 27)))
def test_units_offsets_and_row_order_change_nothing(model, seed, powers):
    X, y = blobs(seed, n=30)
    X = np.round(X * 1024) / 1024  # so that the offset is added without rounding
    order = np.random.default_rng(seed).permutation(len(X))
    moved = (X + 2**30) * 2.0 ** np.array(powers)
    np.testing.assert_allclose(
        model().fit(moved[order], y[order]).predict_proba(moved),
        model().fit(X, y).predict_proba(X),
        atol=1e-9,
    )


def test_lda_weights_follow_the_textbook():
    X, y = blobs()
    lda = LDA().fit(X, y)
    w = np.linalg.solve(lda.covariances_[0], lda.means_.T).T
    np.testing.assert_allclose(lda.w_, w)
    np.testing.assert_allclose(lda.w0_, -0.5 * (w * lda.means_).sum(axis=1) + np.log(lda.priors_))
    assert not hasattr(QDA().fit(X, y), "w_")


def test_a_prior_slides_the_lda_boundary_without_turning_it():
    X, y = blobs(n_classes=2)
    even, uneven = LDA().fit(X, y), LDA(priors=[0.9, 0.1]).fit(X, y)
    np.testing.assert_array_equal(even.w_, uneven.w_)
    np.testing.assert_allclose(uneven.w0_ - even.w0_, np.log([1.8, 0.2]))
    assert (LDA(priors=[1, 0]).fit(X, y).predict_proba(X)[:, 1] == 0).all()


def test_a_great_many_sorted_points_far_from_the_origin_give_numpys_estimates():
    y = np.repeat([0, 1, 2], [70_000, 5, 30_000])  # so that some batches lack a class
    spread = np.random.default_rng(0).normal(size=(len(y), 3)) + y[:, None]
    fit, by_class = QDA().fit(spread + 1e6, y), [spread[y == k] for k in range(3)]
    np.testing.assert_allclose(
        fit.means_ - 1e6, [rows.mean(axis=0) for rows in by_class], atol=1e-9
    )
    expected = [np.cov(rows.T, bias=True) for rows in by_class]
    np.testing.assert_allclose(fit.covariances_, expected, atol=1e-9)


def test_unbiased_covariances_equal_numpys():
    X, y = blobs()
    expected = [np.cov(X[y == k].T) for k in range(3)]
    np.testing.assert_allclose(QDA(unbiased=True).fit(X, y).covariances_, expected)
    np.testing.assert_allclose(LDA(unbiased=True).fit(X, y).covariances_[0], np.mean(expected, 0))


@pytest.mark.parametrize(("model", "count"), [(LDA, 85), (QDA, 195), (GaussianNB, 60)])
def test_parameter_counts(model, count):
    assert model().fit(*blobs(d=10)).n_parameters_ == count


def test_a_repair_is_explained():
    X, _y = blobs(n=20, n_classes=1)
    qda = QDA().fit(np.vstack([X, [[9, 9], [9, 10]]]), [*"A" * 20, "B", "B"])
    assert qda.notes_ == [
        "Class B has 2 points, so its covariance is singular; add a third point off their line."
    ]
    assert qda.predict([[9, 9.5]]).tolist() == ["B"]


@every_model
def test_scikit_learns_tools_accept_it(model):
    X, y = blobs(spread=6)
    scores = cross_val_score(
        make_pipeline(StandardScaler(), clone(model())), X, np.array(list("abc"))[y]
    )
    assert scores.mean() > 0.8


@pytest.mark.parametrize(
    ("X", "y", "priors", "cause"),
    [
        ([[1, np.nan]], [0], None, "NaN"),
        ([1, 2], [0, 1], None, "shape"),
        ([[1], [2]], [0], None, "one label for each"),
        ([[1], [2]], [0, 1], [0.5, 0.9], "sum to 1"),
        ([[1], [2]], [0, 1], [1], "one prior for each"),
    ],
)
def test_bad_input_names_its_cause(X, y, priors, cause):
    with pytest.raises(ValueError, match=cause):
        LDA(priors=priors).fit(X, y)


def test_importing_the_package_loads_no_window_or_plotting_library():
    code = (
        "import sys, pgm_explorer; print({'PySide6', 'matplotlib', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@every_model
def test_a_frame_with_its_columns_in_another_order_is_refused(model):
    X, y = blobs()
    frame = pd.DataFrame(X, columns=["mass", "span"])
    fitted = model().fit(frame, y)
    assert fitted.score(frame, y) == fitted.score(X, y)
    with pytest.raises(ValueError, match="span where the fit had mass"):
        fitted.predict(frame[["span", "mass"]])


@pytest.mark.parametrize(
    "names", [[frozenset("a"), frozenset("b"), frozenset("c")], [np.str_("a"), 1, 2]]
)
def test_labels_with_no_order_come_back_as_they_were(names):
    X, y = blobs()
    predicted = QDA().fit(X, [names[k] for k in y]).predict(X)
    assert predicted.tolist() == [names[k] for k in QDA().fit(X, y).predict(X)]


def test_masked_and_sparse_points_are_refused():
    X, y = blobs()
    with pytest.raises(ValueError, match="NaN"):
        LDA().fit(np.ma.masked_equal(X, X[0, 0]), y)
    with pytest.raises(ValueError, match="sparse"):
        LDA().fit(csr_array(X), y)


MEANS = np.array([[0.0, 1], [2, -1]])


COVARIANCES = np.array([[[2.0, 1], [1, 1]], [[1, 0], [0, 3]]])


def test_given_parameters_are_used_as_each_model_assumes():
    priors, points = [0.25, 0.75], blobs()[0]
    pooled = np.tensordot(priors, COVARIANCES, 1)
    wanted = {
        QDA: COVARIANCES,
        LDA: [pooled] * 2,
        GaussianNB: COVARIANCES * np.eye(2),
        NearestMean: [np.eye(2) * pooled.trace() / 2] * 2,
    }
    for kind, covariances in wanted.items():
        model = kind.from_parameters(MEANS, COVARIANCES, priors, ["no", "yes"])
        joints = np.column_stack(
            [
                priors[k] * stats.multivariate_normal(MEANS[k], covariances[k]).pdf(points)
                for k in (0, 1)
            ]
        )
        np.testing.assert_allclose(
            model.predict_proba(points), joints / joints.sum(1)[:, None], atol=1e-12
        )
        assert model.predict(MEANS[1:]).tolist() == ["yes"]


@pytest.mark.parametrize(
    ("covariances", "cause"),
    [
        ([[1, 2], [2, 1]], "positive definite"),
        ([[1, 0.5], [0, 1]], "symmetric"),
        ([1, 1], "shape"),
        ([[np.nan, 0], [0, 1]], "numbers"),
    ],
)
def test_parameters_that_are_no_gaussian_are_refused(covariances, cause):
    with pytest.raises(ValueError, match=cause):
        LDA.from_parameters(MEANS, covariances)
