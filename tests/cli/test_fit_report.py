import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from tests.cli.samples import columns_of
from tests.scenes import WEATHER, mixed_table


def test_fit_gives_fractions_and_the_boundary(report, one_feature_table):
    models = report(
        "fit", one_feature_table, "--models", "lda", "logistic", "--exact", "--priors", 0.5, 0.5
    )["models"]
    variance = [["41/375"]]
    assert models["lda"]["exact"] == {
        "priors": ["1/2"] * 2,
        "means": [["2/15"], ["3/2"]],
        "covariances": [variance] * 2,
    }
    assert models["lda"]["boundary"] == pytest.approx([(2 / 15 + 3 / 2) / 2])
    assert models["logistic"]["exact"]["means"] is None


def test_fractions_stop_at_their_limit(run):
    status, _, err = run("fit", "--example", "penguins", "--exact")
    assert status == 1 and "too large for fractions" in err


def test_an_infinite_weight_is_null(report, blob_table):
    assert report("fit", blob_table, "--priors", 0, 0.5, 0.5)["models"]["lda"]["w0"][0] is None


def test_the_weather_example_gives_the_textbooks_posterior(report, file):
    at = "--at", "sun", "cool", "damp", "gale"
    model = report("fit", file(WEATHER), "--features", "all", "--smoothing", 0, *at)["models"]["nb"]
    assert model["posterior"]["no"] == pytest.approx(486 / 611, abs=1e-12)
    assert model["parameters"] == 2 * (2 + 2 + 1 + 1)


def test_a_missing_or_new_level_leaves_its_factor_out(report, file):
    def posterior(features, *values):
        return report("fit", file(WEATHER), "--features", *features, "--at", *values)["models"][
            "nb"
        ]["posterior"]

    without = posterior(["sky"], "sun")
    assert (
        posterior(["sky", "wind"], "sun", "?")
        == posterior(["sky", "wind"], "sun", "storm")
        == without
    )


def test_a_blank_cell_skips_no_row_and_counts_in_no_table(report, file):
    got = report("fit", file("a,class\nx,p\nx,p\n,p\ny,q\nx,q\n"), "--smoothing", 0, "--at", "x")
    assert got["rows"] == {"used": 5, "skipped": 0}
    assert got["models"]["nb"]["posterior"]["p"] == pytest.approx(0.6 / (0.6 + 0.4 * 0.5))
    assert len(got["models"]["lda"]["w"][0]) == 2  # y, and missing


def test_a_row_that_every_class_rules_out_gets_the_prior(report, file):
    got = report(
        "fit", file("a,b,class\nx,u,p\nx,u,p\ny,v,q\n"), "--smoothing", 0, "--at", "x", "v"
    )
    assert got["models"]["nb"]["posterior"]["p"] == pytest.approx(2 / 3)


def test_numbers_and_categories_together_equal_scikit_learn(report, file):
    data = columns_of(mixed_table())
    minutes, y = data["minutes"].astype(float)[:, None], data["status"]
    codes = np.unique(data["route"], return_inverse=True)[1][:, None]
    got = report("fit", file(mixed_table()), "--features", "minutes", "route", "--at", 33, "tunnel")

    gaussian = GaussianNB(var_smoothing=0).fit(minutes, y)
    joint = (
        gaussian.predict_proba([[33]])
        * CategoricalNB().fit(codes, y).predict_proba([[2]])
        / gaussian.class_prior_
    )
    assert got["models"]["nb"]["posterior"]["late"] == pytest.approx(joint[0, 0] / joint.sum())
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(np.hstack([minutes, codes == [1, 2]]), y)
    assert got["models"]["lda"]["posterior"]["late"] == pytest.approx(
        lda.predict_proba([[33, 0, 1]])[0, 0]
    )
    assert "each level but bridge" in " ".join(got["notes"])
    assert [got["models"][key]["parameters"] for key in ("lda", "qda", "nb")] == [12, 18, 8]


def test_logistic_regression_is_reported_without_gaussians(run, report):
    call = ("fit", "--example", "iris", "--features", "all", "--models", "logistic")
    model = report(*call)["models"]["logistic"]
    assert (model["means"], model["covariances"], model["parameters"]) == (None, None, 10)
    status, out, err = run(*call)
    assert status == 0 and "Logistic" in out and "ridge of 0.001" in err


def test_a_tie_goes_to_the_positive_class(report, tmp_path):
    (path := tmp_path / "a.csv").write_text("a,b,y\n" + "u,p,no\nv,q,no\nu,p,yes\nv,q,yes\n" * 2)
    got = report("fit", path, "--features", "a", "b", "--label", "y", "--models", "nb")
    assert got["models"]["nb"]["confusion"] == [[0, 4], [0, 4]]


def test_levels_are_listed_and_coded_by_name_whatever_their_scale(run, report, tmp_path):
    table = tmp_path / "a.csv"
    table.write_text("risk,kind\n" + "low,p\nlow,p\nmedium,p\nhigh,p\nlow,q\nhigh,q\n" * 2)
    result = report("fit", table, "--label", "kind", "--models", "lda")
    assert "each level but high" in " ".join(result["notes"])
    means = result["models"]["lda"]["means"]
    np.testing.assert_allclose(means, [[1 / 2, 1 / 4], [1 / 2, 0]], atol=1e-12)
    _, text, _ = run("fit", table, "--label", "kind", "--models", "nb")
    assert text.index("  high") < text.index("  low") < text.index("  medium")


def test_a_mixture_reports_its_components_and_neighbours_report_no_estimates(report):
    models = report("fit", "--example", "two-clusters", "--models", "knn", "mixture")["models"]
    unused = ("parameters", "means", "covariances", "components", "log_likelihoods")
    assert [models["knn"][key] for key in unused] == [None] * 5
    mixture, first = models["mixture"], models["mixture"]["components"][0]
    assert mixture["parameters"] == 22 and mixture["means"] is None
    np.testing.assert_allclose(first["weights"], [0.5, 0.5])
    np.testing.assert_allclose(first["means"], [[-2.9, 0.2], [2.7, 1.8]])
    np.testing.assert_allclose(first["covariances"], [np.diag([0.25, 0.36])] * 2, atol=1e-9)
    assert mixture["log_likelihoods"][0] == pytest.approx(40 * (np.log(0.5 / 0.6 / np.pi) - 1))


@pytest.mark.parametrize(
    "flags",
    [("--neighbours", 0), ("--neighbours", 2.5), ("--components", 9), ("--components", "nan")],
)
def test_k_and_m_are_whole_numbers_within_limits(run, flags):
    status, _, err = run("fit", "--example", "iris", "--models", "knn", "mixture", *flags)
    assert status == 1 and f"{flags[0]} must be a whole number from 1 to" in err
