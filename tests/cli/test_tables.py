import sys

import numpy as np
import pytest

from pgm_explorer.cli import console
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.classes import rename_class
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import write_scene
from pgm_explorer.tables.columns import unused
from pgm_explorer.tables.reading import read_table
from tests.tables.books import xlsx
from tests.tables.trees import PLAIN, TREES, body

DOUBTFUL = "x;y;kind\n1,125;2,500;a\n1,375;2,250;a\n4,125;5,500;b\n4,375;5,750;b\n"


@pytest.fixture
def file(tmp_path):
    def written(content, name="train.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return written


def test_a_doubt_names_the_flag_that_settles_it(report, file):
    guessed = report("fit", file(DOUBTFUL))
    assert guessed["models"]["lda"]["means"][0][0] == 1.25 and "--decimal" in guessed["notes"][0]
    chosen = report("fit", file(DOUBTFUL), "--decimal", "point")
    assert (chosen["models"]["lda"]["means"][0][0], chosen["notes"]) == (1250, [])


def test_the_encoding_and_the_sheet_can_be_given(report, file):
    russian = file(PLAIN.replace("oak", "дуб").encode("cp1251"))
    assert report("fit", russian, "--encoding", "cp1251")["classes"] == ["elm", "дуб"]
    book = file(xlsx(May=TREES, June=TREES[1:]), "trees.xlsx")
    result = report("fit", book, "--sheet", "June", "--test", file(body(), "test.csv"))
    assert result["counts"] == [4, 3]


@pytest.mark.parametrize(
    ("train", "test", "flags"),
    [
        (PLAIN, "kind;height;width\n" + body("{k};{y};{x}"), []),
        (PLAIN, "kind;height;width\n" + body("{k};{y};{x}"), ["--features", 1, 2]),
        (PLAIN, "a,b,c\n" + body(), ["--features", 1, 2, "--label", 3]),
        (PLAIN, body(), ["--features", "width", "height"]),
        (body(), PLAIN, []),
        (body(), body("{x},{y},{k}."), []),
        ("id," + PLAIN.replace("\n", "\n7,")[:-2], body(), []),
    ],
)
def test_the_test_file_has_the_same_columns_by_name_or_by_place(report, file, train, test, flags):
    result = report("fit", file(train), "--test", file(test, "test.csv"), *flags)
    assert result["models"]["qda"]["test"] == {"errors": 0, "confusion": [[4, 0], [0, 4]]}


def test_the_test_file_takes_its_decimal_mark_from_the_training_file(report, file):
    train = file("x\ty\tkind\n" + body("{x}\t{y}\t{k}").replace(".", ","))
    test = file("x\ty\tkind\n1,125\t2\toak\n1\t1,375\toak\n", "test.csv")
    result = report("fit", train, "--test", test)
    assert (result["models"]["lda"]["test"]["errors"], result["notes"]) == (0, [])


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("a,b,c\n" + body(), "no column width"),
        (body("{x},{y},{x},{k}"), "4 columns"),
        (PLAIN.replace("oak", "ash"), "lack: ash"),
    ],
)
def test_a_test_file_that_does_not_match_is_refused(run, file, test, cause):
    status, _, err = run("fit", file(PLAIN), "--test", file(test, "test.csv"))
    assert status == 1 and cause in err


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


def test_exported_points_open_as_the_same_data(tmp_path):
    scene = set_axes(example("penguins"), Axes(3, 1)).with_data(class_column="=kind")
    for k, name in enumerate(["+a", "1", "1.0"]):
        scene = rename_class(scene, k, name)
    write_points(scene, tmp_path / "points.csv")
    again = open_file(Request(tmp_path / "points.csv")).scene
    assert (again.plane.names, again.dataset.class_column) == (scene.plane.names, "=kind")
    assert (again.class_names, len(again.dataset.numeric_columns)) == (
        scene.class_names,
        len(scene.dataset.numeric_columns),
    )
    before, after = scene.points.plane(scene.axes), again.points.plane(again.axes)
    assert (before.values == after.values).all() and (before.labels == after.labels).all()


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


def test_a_terminal_sees_the_progress_of_slow_fits(run, monkeypatch):
    monkeypatch.setattr(console, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = run("fit", "--example", "iris", "--models", "logistic", "--folds", "3")
    assert "Fitting: " in err and "Cross-validating: " in err and "Fitting" not in out


def test_a_guessed_missing_code_can_be_overruled(report, file):
    path = file(PLAIN + "999,1,oak\n2,-999,elm\n")
    assert report("fit", path)["counts"] == [4, 4]
    assert report("fit", path, "--not-missing", "-999")["counts"] == [5, 4]
