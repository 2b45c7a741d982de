import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from pgm_explorer import LDA, QDA
from pgm_explorer.base.resources import resource
from pgm_explorer.scene.edits.experiments import start_given
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.tables.columns import unused
from pgm_explorer.tables.reading import read_table
from tests.cli.samples import NAMES, X, Y, columns_of, write_table
from tests.scenes import blobs, csv_of, mixed_table


def test_fit_guesses_columns_and_reports_the_estimates(report, blob_table):
    values, labels = blobs(d=4, spread=0.7)
    result, lda = report("fit", blob_table), LDA().fit(values[:, :2], labels)
    assert (result["features"], result["label"], result["classes"]) == (
        ["f0", "f1"],
        "kind",
        list("abc"),
    )
    assert (result["rows"], result["counts"]) == ({"used": 90, "skipped": 0}, [30, 30, 30])
    assert [model["parameters"] for model in result["models"].values()] == [9, 15, 12]
    for field in ("priors", "means", "covariances", "w", "w0"):
        np.testing.assert_allclose(result["models"]["lda"][field], getattr(lda, field + "_"))
    assert result["models"]["lda"]["errors"] == (lda.predict(values[:, :2]) != labels).sum()
    assert "w" not in result["models"]["qda"]


def test_fit_takes_every_flag(report, blob_table, tmp_path):
    values, labels = blobs(d=4, spread=0.7)
    test = write_table(tmp_path / "test.csv", values[labels > 0] + 0.5, labels[labels > 0])
    flags = ["--features", "all", "--label", 5, "--models", "qda", "--unbiased"]
    flags += ["--priors", 0.2, 0.3, 0.5]
    (model,) = report("fit", blob_table, *flags, "--test", test)["models"].values()
    qda = QDA([0.2, 0.3, 0.5], unbiased=True).fit(values, labels)
    np.testing.assert_allclose(model["covariances"], qda.covariances_)
    assert model["test"]["errors"] == (qda.predict(values + 0.5) != labels)[labels > 0].sum()
    assert np.sum(model["test"]["confusion"], axis=1).tolist() == [0, 30, 30]


def test_fit_prints_a_readable_report(run):
    status, out, _ = run("fit", "--example", "iris")
    assert status == 0 and "30 errors in 150 (80.0% correct)" in out


@pytest.mark.parametrize(
    ("name", "counts"),
    [("iris", [50, 50, 50]), ("penguins", [151, 68, 123]), ("wine", [59, 71, 48])],
)
def test_the_built_in_data_are_whole(report, name, counts):
    assert report("fit", "--example", name, "--features", "all")["counts"] == counts


def test_leave_one_out_equals_scikit_learn(report, sales_table):
    wanted = cross_val_predict(LinearDiscriminantAnalysis(solver="lsqr"), X, Y, cv=LeaveOneOut())
    got = report("fit", sales_table, "--features", "a", "b", "--folds", "loo")
    assert got["models"]["lda"]["cv"]["confusion"] == confusion_matrix(Y, wanted).tolist()


def test_fit_names_small_classes_and_test_rows_that_lack_a_number(report, tmp_path):
    late = [0] * 20 + [1] * 4
    b = [*X[:20, 1], "", "", *X[22:24, 1]]
    (path := tmp_path / "a.csv").write_text(
        csv_of(a=X[:24, 0], b=b, late=late, kind=["rare"] * 3 + ["usual"] * 21)
    )
    notes = " ".join(report("fit", path, "--test-where", "late=1", "--folds", 5)["notes"])
    assert "2 test rows with a number missing" in notes and "fewer rows of rare than folds" in notes


@pytest.mark.parametrize("way", ["table", "scene", "window"])
def test_identifiers_come_out_as_they_went_in(run, tmp_path, way):
    identifiers = {
        "id": [f"{90071992547409930 + i}" if i % 2 else f"0{2130 + i}" for i in range(120)],
        "ticket": [f"A/5 {i}" if i % 5 == 0 else f"{i * 7}" for i in range(120)],
        "name": [f"n{i}" for i in range(120)],
    }
    table, scene, out = (tmp_path / name for name in ("a.csv", "a.pgmscene", "out.csv"))
    table.write_text(csv_of(a=X[:, 0], b=X[:, 1], **identifiers, sold=NAMES[Y]))
    write_scene(open_file(Request(table)).scene, scene)
    if way == "window":
        write_points(read_scene(scene), out)
    else:
        run("fit", table if way == "table" else scene, "--predictions", out)
    written = pd.read_csv(out, dtype=str)
    assert {name: written[name].tolist() for name in identifiers} == identifiers


def test_a_fit_takes_only_so_many_features(run, file, monkeypatch):
    wide = file("".join("1.5," * 1001 + f"{kind}\n" for kind in "aabb"))
    assert "at most 1,000 features, not 1,001" in run("fit", wide, "--features", "all")[2]
    monkeypatch.setattr("pgm_explorer.scene.pipeline.design._MAX_COVARIANCE_ENTRIES", 2 * 3**2)
    assert "with 2 classes takes at most 3" in run("fit", wide, "--features", 1, 2, 3, 4)[2]


def test_a_scene_file_is_a_source(report, run, tmp_path):
    write_scene(example("iris"), path := tmp_path / "iris.pgmscene")
    result = report("fit", path, "--test", path)
    assert result["models"]["lda"]["test"]["errors"] == result["models"]["lda"]["errors"] == 30
    status, _, err = run("fit", "--example", "words-tiny")
    assert status == 1 and "pgm-explorer words" in err


@pytest.mark.parametrize("flags", ["", "--features g30 41", "--test-where g25=7.5"])
def test_a_wide_table_gives_the_same_fit_with_its_unused_columns_unparsed(
    report, tmp_path, monkeypatch, flags
):
    cells = np.random.default_rng(0).normal(size=(120, 60)).round(4).astype(str)
    cells[:9, 25], cells[3, 35] = "7.5", "NA"
    cells[:, 50], cells[:, 0] = np.resize(["a", "b", "NA"], 120), np.arange(120)
    lines = [[f"g{j}" for j in range(60)], *cells.tolist()]
    (path := tmp_path / "wide.csv").write_text("\n".join(map(",".join, lines)))
    assert read_table(path, only=()).columns[35].numbers is None
    quick = report("fit", path, *flags.split())
    monkeypatch.setattr(unused, "_LEADING", 60)
    assert quick == report("fit", path, *flags.split())
    assert quick["classes"] == ["a", "b"]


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


def test_predictions_have_the_test_files_columns_in_its_order(run, sales_table, file, tmp_path):
    test = file("id,b,remark,a\n7,0.5,,1.5\n9,2.5,,0.5\n", "test.csv")
    out = tmp_path / "out.csv"
    assert (
        run("fit", sales_table, "--features", "a", "b", "--test", test, "--predictions", out)[0]
        == 0
    )
    written = columns_of(out.read_text("utf-8-sig"))
    assert list(written)[:2] == ["id", "b"] and written["id"].tolist() == ["7", "9"]
    assert "year" not in written and "sold" not in written


def test_a_scenes_note_names_the_columns_that_have_gaps(report):
    notes = report("fit", "--example", "penguins", "--features", "island", "bill depth (mm)")[
        "notes"
    ]
    assert "Skipped 2 rows with a number missing in bill depth (mm)." in notes


def test_given_parameters_apply_to_the_axes_even_if_more_columns_were_chosen(report, tmp_path):
    iris = example("iris")
    write_scene(start_given(iris.with_study(assess_chosen=True)), path := tmp_path / "a.pgmscene")
    result = report("fit", path)
    assert result["features"] == ["sepal length (cm)", "sepal width (cm)"]
    assert result["models"]["qda"]["means"][0] == pytest.approx([5.006, 3.428])


def test_predictions_replace_only_an_empty_file_or_earlier_predictions(run, file, sales_table):
    scene, out = sales_table.with_suffix(".pgmscene"), file("", "out.csv")
    before = sales_table.read_bytes()
    run("export", sales_table, "-o", scene)
    status, _, error = run("fit", scene, "--predictions", sales_table)
    assert status == 1 and "earlier predictions" in error and sales_table.read_bytes() == before
    for model in ("LDA", "QDA"):
        assert run("fit", scene, "--models", model.lower(), "--predictions", out)[0] == 0
        assert f"{model} predicted" in out.read_text("utf-8-sig")
