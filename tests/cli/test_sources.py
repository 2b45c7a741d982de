import pytest

from pgm_explorer.base.reading import unreadable
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.derived_axes import principal_components
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.scenefile import write_scene
from tests.cli.samples import X
from tests.scenes import csv_of, mixed_table
from tests.tables.books import xlsx
from tests.tables.trees import PLAIN, TREES, body

DOUBTFUL = "x;y;kind\n1,125;2,500;a\n1,375;2,250;a\n4,125;5,500;b\n4,375;5,750;b\n"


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


def test_a_guessed_missing_code_can_be_overruled(report, file):
    path = file(PLAIN + "999,1,oak\n2,-999,elm\n")
    assert report("fit", path)["counts"] == [4, 4]
    assert report("fit", path, "--not-missing", "-999")["counts"] == [5, 4]


def test_all_names_the_categories_that_it_leaves_out(report, file):
    got = report("fit", file(mixed_table()), "--features", "all")
    assert got["features"] == ["minutes", "load"] and "route" in " ".join(got["notes"])


def test_numbers_can_be_taken_as_categories_in_both_files(report, file):
    table = file(csv_of(floor=[1, 2, 3] * 4, kind=list("aab") * 4))
    test = file("floor,kind\n3.0,b\n7,a\n", "test.csv")
    got = report("fit", table, "--features", "floor", "--categorical", "floor", "--test", test)
    assert got["models"]["nb"]["test"]["errors"] == 0 and "never saw 7" in " ".join(got["notes"])


def test_a_scenes_columns_keep_their_numbers(run, report, tmp_path):
    blob_table, scene = tmp_path / "a.csv", tmp_path / "a.pgmscene"
    blob_table.write_text(
        "class,a,b,c\n" + "".join(f"{i % 2},{i}.5,{i % 3}.5,{i % 4}.5\n" for i in range(9))
    )
    assert run("export", blob_table, "-o", scene)[0] == 0
    assert report("fit", scene, "--features", 2, 3, "--label", 1)["features"] == ["a", "b"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.pgmscene"])
def test_a_folder_is_called_a_folder(run, tmp_path, name):
    (tmp_path / name).mkdir()
    status, _, error = run("fit", tmp_path / name)
    assert status == 1 and "it is a folder" in error
    assert "a folder" in str(unreadable(tmp_path, PermissionError(13, "Permission denied")))


def test_a_scenes_class_column_is_numbered_among_its_categories(run, report, file, tmp_path):
    table = file(csv_of(sky=list("aabb") * 3, size=X[:12, 0], kind=list("pq") * 6))
    assert run("export", table, "-o", scene := tmp_path / "a.pgmscene")[0] == 0
    assert report("fit", scene, "--features", 1, 2, "--label", 3)["features"] == ["size", "sky"]
    assert "by name: sky" in report("fit", scene, "--features", "all")["notes"][0]


def test_numbers_taken_as_a_category_do_not_become_the_class(report, file):
    kinds = [1] * 30 + [2] * 20 + [3] * 6 + [5] * 4
    table = file(csv_of(a=X[:60, 0], b=X[:60, 1], floor=[0, 1, 4] * 20, v=kinds))
    assert report("fit", table, "--features", "a", "b", "--categorical", "floor")["label"] == "v"


def test_computed_axes_can_be_named_and_another_class_column_drops_the_threshold(report, tmp_path):
    scene, _ = principal_components(regroup(example("penguins"), "sex"))
    scene = scene.with_study(assess_chosen=True).with_decision(threshold=0.1)
    write_scene(scene, path := tmp_path / "a.pgmscene")
    names = [*scene.plane.feature_names]
    assert report("fit", path, "--features", *names)["features"] == names
    assert regroup(scene, "island").decision.threshold == 0.5
