import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pgm_explorer import LDA, QDA
from pgm_explorer.base.formatting import number
from pgm_explorer.cli.console import prepare_streams
from tests.scenes import blobs


def write_table(path, values, labels):
    header = ",".join(f"f{j}" for j in range(values.shape[1]))
    rows = [
        ",".join(map(repr, row)) + f",{'abcd'[k]}"
        for row, k in zip(values.tolist(), labels, strict=True)
    ]
    path.write_text("\n".join([f"{header},kind", *rows]))
    return path


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "train.csv", *blobs(d=4, spread=0.7))


def test_fit_guesses_columns_and_reports_the_estimates(report, table):
    values, labels = blobs(d=4, spread=0.7)
    result, lda = report("fit", table), LDA().fit(values[:, :2], labels)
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


def test_fit_takes_every_flag(report, table, tmp_path):
    values, labels = blobs(d=4, spread=0.7)
    test = write_table(tmp_path / "test.csv", values[labels > 0] + 0.5, labels[labels > 0])
    flags = ["--features", "all", "--label", 5, "--models", "qda", "--unbiased"]
    flags += ["--priors", 0.2, 0.3, 0.5]
    (model,) = report("fit", table, *flags, "--test", test)["models"].values()
    qda = QDA([0.2, 0.3, 0.5], unbiased=True).fit(values, labels)
    np.testing.assert_allclose(model["covariances"], qda.covariances_)
    assert model["test"]["errors"] == (qda.predict(values + 0.5) != labels)[labels > 0].sum()
    assert np.sum(model["test"]["confusion"], axis=1).tolist() == [0, 30, 30]


def test_an_infinite_weight_is_null(report, table):
    assert report("fit", table, "--priors", 0, 0.5, 0.5)["models"]["lda"]["w0"][0] is None


def test_fit_prints_a_readable_report(run):
    status, out, _ = run("fit", "--example", "iris")
    assert status == 0 and "30 errors in 150 (80.0% correct)" in out


@pytest.mark.parametrize(
    ("name", "counts"),
    [("iris", [50, 50, 50]), ("penguins", [151, 68, 123]), ("wine", [59, 71, 48])],
)
def test_the_built_in_data_are_whole(report, name, counts):
    assert report("fit", "--example", name, "--features", "all")["counts"] == counts


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--label", "nope"], "no column nope"),
        (["--features", "kind", "f0", "--label", "kind"], "kind"),
        (["--priors", "0.5", "0.5"], "one prior for each class"),
        (["--test", "gone.csv"], "gone.csv"),
    ],
)
def test_bad_input_gives_status_1_and_one_line(run, table, flags, cause):
    status, out, err = run("fit", table, *flags)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err


@pytest.mark.parametrize(
    "call", ["fit", "fit a.csv --models svm", "export a.csv", "a.csv --example iris"]
)
def test_a_wrong_call_gives_status_2(run, call):
    assert run(*call.split())[0] == 2


def without_display(*arguments):
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-X", "importtime", "-m", "pgm_explorer", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def test_export_needs_neither_a_display_nor_qt(table, tmp_path):
    done = without_display("export", table, "-o", tmp_path / "a.png", "--models", "qda")
    assert done.returncode == 0 and "PySide6" not in done.stderr
    assert Image.open(tmp_path / "a.png").size == (1920, 1080)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_without_a_display_points_to_export():
    done = without_display()
    assert done.returncode == 1 and "pgm-explorer export" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_numbers_stay_readable_on_a_console_without_unicode(encoding):
    prepare_streams()
    printed = f"shared Σ {number(-2.5e-7)} 榆".encode(encoding, "plain").decode(encoding)
    assert printed.replace("×", "x") == "shared Sigma -2.50x10^-7 \\u6986"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_to_a_full_disk_gives_one_line():
    command = [sys.executable, "-m", "pgm_explorer", "examples"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_a_program_without_standard_output_still_runs(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert run("examples") == (0, "", "")
        sys.stdout.close()


def test_flags_that_do_nothing_are_named(run):
    status, _, err = run("fit", "--example", "iris", "--pooling", "0", "--sheet", "2")
    assert status == 0 and "Ignored --pooling" in err and "Ignored --sheet" in err


def test_a_scenes_columns_keep_their_numbers(run, report, tmp_path):
    table, scene = tmp_path / "a.csv", tmp_path / "a.pgmscene"
    table.write_text(
        "class,a,b,c\n" + "".join(f"{i % 2},{i}.5,{i % 3}.5,{i % 4}.5\n" for i in range(9))
    )
    assert run("export", table, "-o", scene)[0] == 0
    assert report("fit", scene, "--features", 2, 3, "--label", 1)["features"] == ["a", "b"]
