import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import read_scene, write_scene
from tests.scenes import blobs, csv_of

X, Y = blobs(n=120, n_classes=2, spread=0.6)
LATE = np.arange(120) >= 90
NAMES = np.array(["No", "Yes"])


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a.csv").write_text(csv_of(year=2004 + LATE, a=X[:, 0], b=X[:, 1], sold=NAMES[Y]))
    return tmp_path / "a.csv"


def test_a_threshold_applies_to_the_positive_class_on_rows_chosen_by_a_column(report, table):
    oracle = (
        LinearDiscriminantAnalysis(solver="lsqr").fit(X[~LATE], Y[~LATE]).predict_proba(X[LATE])
    )
    got = report("fit", table, "--test-where", "year=2005", "--threshold", 0.2)
    assert (got["features"], got["rows"]["used"], got["positive"]) == (["a", "b"], 90, "Yes")
    assert (
        got["models"]["lda"]["test"]["confusion"]
        == confusion_matrix(Y[LATE], oracle[:, 1] >= 0.2).tolist()
    )
    got = report("fit", table, "--test-where", "year=2005", "--threshold", 0.2, "--positive", "no")
    assert (
        got["models"]["lda"]["test"]["confusion"]
        == confusion_matrix(Y[LATE], oracle[:, 0] < 0.2).tolist()
    )


def test_leave_one_out_equals_scikit_learn(report, table):
    wanted = cross_val_predict(LinearDiscriminantAnalysis(solver="lsqr"), X, Y, cv=LeaveOneOut())
    got = report("fit", table, "--features", "a", "b", "--folds", "loo")
    assert got["models"]["lda"]["cv"]["confusion"] == confusion_matrix(Y, wanted).tolist()


def test_a_scene_keeps_its_test_set_whether_rows_or_a_file_gave_it(run, report, table, tmp_path):
    header, *rows = table.read_text().splitlines()
    (tmp_path / "train.csv").write_text("\n".join([header, *rows[:90]]))
    (tmp_path / "test.csv").write_text("\n".join([header, *rows[90:]]))
    wanted = report("fit", table, "--test-where", "year=2005")["models"]["qda"]["test"]
    for source in (
        [table, "--test-where", "year=2005"],
        [tmp_path / "train.csv", "--test", tmp_path / "test.csv"],
    ):
        assert run("export", *source, "-o", tmp_path / "a.pgmscene")[0] == 0
        assert report("fit", tmp_path / "a.pgmscene")["models"]["qda"]["test"] == wanted


@pytest.mark.parametrize("command", ["fit", "export"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--test-where", "year=1999"], "2004 and 2005"),
        (["--positive", "Maybe"], "No and Yes"),
        (["--threshold", "1"], "below 1"),
    ],
)
def test_a_wrong_flag_names_its_cause(run, table, command, flags, cause):
    status, _, error = run(
        command, table, *flags, *["-o", table.with_suffix(".png")] * (command == "export")
    )
    assert status == 1 and cause in error


def test_words_take_the_bernoulli_model_and_folds(report):
    got = report("words", "--example", "words-spam", "--bernoulli", "--folds", "loo")
    assert got["parameters"] == 2 * got["vocabulary"]
    assert (
        np.sum(got["cv"]["confusion"]) == got["rows"]["used"]
        and got["cv"]["errors"] > got["errors"]
    )


def test_a_tie_goes_to_the_positive_class(report, tmp_path):
    (path := tmp_path / "a.csv").write_text("a,b,y\n" + "u,p,no\nv,q,no\nu,p,yes\nv,q,yes\n" * 2)
    got = report("fit", path, "--features", "a", "b", "--label", "y", "--models", "nb")
    assert got["models"]["nb"]["confusion"] == [[0, 4], [0, 4]]


def test_a_flag_replaces_the_test_set_of_a_scene(run, report, table):
    scene = table.with_suffix(".pgmscene")
    run("export", table, "--threshold", 0.2, "--test-where", "year=2005", "-o", scene)
    got = report("fit", scene, "--test-where", "year=2004", "--at", "-1/2", "-1e-3")
    assert got["rows"]["used"] == 30


@pytest.mark.parametrize("way", ["table", "scene", "window"])
def test_identifiers_come_out_as_they_went_in(run, tmp_path, way):
    own = {
        "id": [f"{90071992547409930 + i}" if i % 2 else f"0{2130 + i}" for i in range(120)],
        "ticket": [f"A/5 {i}" if i % 5 == 0 else f"{i * 7}" for i in range(120)],
        "name": [f"n{i}" for i in range(120)],
    }
    table, scene, out = (tmp_path / name for name in ("a.csv", "a.pgmscene", "out.csv"))
    table.write_text(csv_of(a=X[:, 0], b=X[:, 1], **own, sold=NAMES[Y]))
    write_scene(open_file(Request(table)).scene, scene)
    if way == "window":
        write_points(read_scene(scene), out)
    else:
        run("fit", table if way == "table" else scene, "--predictions", out)
    written = pd.read_csv(out, dtype=str)
    assert {name: written[name].tolist() for name in own} == own


def test_fit_names_small_classes_and_test_rows_that_lack_a_number(report, tmp_path):
    late = [0] * 20 + [1] * 4
    b = [*X[:20, 1], "", "", *X[22:24, 1]]
    (path := tmp_path / "a.csv").write_text(
        csv_of(a=X[:24, 0], b=b, late=late, kind=["rare"] * 3 + ["usual"] * 21)
    )
    notes = " ".join(report("fit", path, "--test-where", "late=1", "--folds", 5)["notes"])
    assert "2 test rows with a number missing" in notes and "fewer rows of rare than folds" in notes
