import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

from tests.cli.samples import LATE, NAMES, X, Y
from tests.scenes import csv_of


def test_a_threshold_applies_to_the_positive_class_on_rows_chosen_by_a_column(report, sales_table):
    oracle = (
        LinearDiscriminantAnalysis(solver="lsqr").fit(X[~LATE], Y[~LATE]).predict_proba(X[LATE])
    )
    got = report("fit", sales_table, "--test-where", "year=2005", "--threshold", 0.2)
    assert (got["features"], got["rows"]["used"], got["positive"]) == (["a", "b"], 90, "Yes")
    assert (
        got["models"]["lda"]["test"]["confusion"]
        == confusion_matrix(Y[LATE], oracle[:, 1] >= 0.2).tolist()
    )
    got = report(
        "fit", sales_table, "--test-where", "year=2005", "--threshold", 0.2, "--positive", "no"
    )
    assert (
        got["models"]["lda"]["test"]["confusion"]
        == confusion_matrix(Y[LATE], oracle[:, 0] < 0.2).tolist()
    )


def test_a_scene_keeps_its_test_set_whether_rows_or_a_file_gave_it(
    run, report, sales_table, tmp_path
):
    header, *rows = sales_table.read_text().splitlines()
    (tmp_path / "train.csv").write_text("\n".join([header, *rows[:90]]))
    (tmp_path / "test.csv").write_text("\n".join([header, *rows[90:]]))
    wanted = report("fit", sales_table, "--test-where", "year=2005")["models"]["qda"]["test"]
    for source in (
        [sales_table, "--test-where", "year=2005"],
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
def test_a_wrong_flag_names_its_cause(run, sales_table, command, flags, cause):
    output = ["-o", sales_table.with_suffix(".png")] if command == "export" else []
    status, _, error = run(command, sales_table, *flags, *output)
    assert status == 1 and cause in error


def test_a_flag_replaces_the_test_set_of_a_scene(run, report, sales_table):
    scene = sales_table.with_suffix(".pgmscene")
    run("export", sales_table, "--threshold", 0.2, "--test-where", "year=2005", "-o", scene)
    got = report("fit", scene, "--test-where", "year=2004", "--at", "-1/2", "-1e-3")
    assert got["rows"]["used"] == 30


def test_the_blend_flags_reach_a_corner(report):
    call = "fit --example iris --models rda nb --pooling 0 --shrinkage 1"
    models = report(*call.split())["models"]
    assert models["rda"] == models["nb"]


def test_a_scenes_blend_stays_unless_a_flag_changes_it(report):
    call = ("fit", "--example", "nearly-singular")
    assert report(*call)["models"]["rda"]["parameters"] is None
    assert report(*call, "--pooling", 1)["models"]["rda"]["parameters"] == 7


def test_a_blend_out_of_range_is_refused(run):
    status, _, err = run("fit", "--example", "iris", "--models", "rda", "--pooling", 2)
    assert (status, err) == (1, "pgm-explorer: --pooling must be a number from 0 to 1.\n")


def test_flags_that_do_nothing_are_named(run):
    status, _, err = run("fit", "--example", "iris", "--pooling", "0", "--sheet", "2")
    assert status == 0 and "Ignored --pooling" in err and "Ignored --sheet" in err


def test_a_note_names_the_best_pair_of_the_training_rows(report, file):
    noise, kind, late = np.random.default_rng(0).normal(size=(4, 120)), Y, np.arange(120) >= 30
    # Only c and d separate the training rows, and only a and b the many test rows.
    a, b = noise[:2] + 3 * kind * late
    c, d = noise[2:] + 3 * kind * ~late
    table = file(csv_of(a=a, b=b, c=c, d=d, late=late.astype(int), sold=NAMES[kind]))
    result = report("fit", table, "--features", "best", "--test-where", "late=1")
    pair = " and ".join(result["features"])
    assert {"c", "d"} & {*result["features"]} and f"best pair is {pair}" in result["notes"][-1]
