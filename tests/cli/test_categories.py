import csv
from io import StringIO

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from pgm_explorer.base.resources import resource
from tests.scenes import WEATHER, csv_of, mixed_table


@pytest.fixture
def file(tmp_path):
    def written(text, name="table.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


def columns_of(text):
    return {key: np.array(values) for key, *values in zip(*csv.reader(StringIO(text)), strict=True)}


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


def test_all_names_the_categories_that_it_leaves_out(report, file):
    got = report("fit", file(mixed_table()), "--features", "all")
    assert got["features"] == ["minutes", "load"] and "route" in " ".join(got["notes"])


def test_numbers_can_be_taken_as_categories_in_both_files(report, file):
    table = file(csv_of(floor=[1, 2, 3] * 4, kind=list("aab") * 4))
    test = file("floor,kind\n3.0,b\n7,a\n", "test.csv")
    got = report("fit", table, "--features", "floor", "--categorical", "floor", "--test", test)
    assert got["models"]["nb"]["test"]["errors"] == 0 and "never saw 7" in " ".join(got["notes"])


def test_a_test_file_without_classes_is_predicted(run, file, tmp_path):
    test, out = (
        file("who,minutes,load\n=Ann,45,2\nBo,20,1\nCy,,1\n", "test.csv"),
        tmp_path / "out.csv",
    )
    status, text, _ = run("fit", file(mixed_table()), "--test", test, "--predictions", out)
    assert status == 0 and "predicted: late 1, ok 1" in text
    written = columns_of(out.read_text("utf-8-sig"))
    assert written["who"].tolist() == ["'=Ann", "Bo", "Cy"]
    assert written["QDA predicted"].tolist() == ["late", "ok", ""]


def test_a_scene_fits_as_its_table_does(run, report, file, tmp_path):
    flags = "--features", "minutes", "route", "--smoothing", 0.5
    assert run("export", file(mixed_table()), "-o", tmp_path / "a.pgmscene", *flags)[0] == 0
    assert (
        report("fit", tmp_path / "a.pgmscene")["models"]
        == report("fit", file(mixed_table()), *flags)["models"]
    )


def test_best_is_the_same_pair_for_fit_and_export(run, report, tmp_path):
    table = resource("data/iris.csv")
    assert run("export", table, "-o", tmp_path / "a.pgmscene", "--features", "best")[0] == 0
    pair = report("fit", table, "--features", "best")["features"]
    assert pair == report("fit", tmp_path / "a.pgmscene")["features"] and "petal width (cm)" in pair
