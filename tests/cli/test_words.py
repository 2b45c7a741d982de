import numpy as np
import pandas as pd
import pytest

from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.scenefile import write_scene
from tests.corpora import MANNING, MANNING_MESSAGE, flat, manning


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "china.tsv"
    path.write_text("".join(f"{k}\t{text}\n" for text, k in zip(*flat(MANNING), strict=True)))
    return path


def test_the_worked_example(report, table):
    result = report("words", table, "--classify", MANNING_MESSAGE + " Paris")
    assert result["posterior"]["yes"] == pytest.approx(4782969 / 6934265, abs=1e-15)
    assert result["rows"] == {"used": 4, "skipped": 0}
    assert (result["classes"], result["counts"], result["vocabulary"]) == (["no", "yes"], [1, 3], 6)
    assert (result["errors"], result["confusion"]) == (0, [[1, 0], [0, 3]])
    assert "paris" in result["notes"][0]
    vetoed = report("words", table, "--smoothing", 0, "--classify", MANNING_MESSAGE)
    assert vetoed["posterior"] == {"no": 1, "yes": 0}


def test_an_empty_or_impossible_text_gets_the_prior(report, table):
    for text, cause in (("", "no words"), ("Tokyo Macao", "impossible under every class")):
        result = report("words", table, "--smoothing", 0, "--classify", text)
        assert result["posterior"] == pytest.approx({"no": 0.25, "yes": 0.75})
        assert cause in result["notes"][0]


def test_a_folder_tested_on_a_table(report, tmp_path):
    for n, (text, name) in enumerate(zip(*flat(MANNING), strict=True)):
        (tmp_path / "train" / name).mkdir(parents=True, exist_ok=True)
        (tmp_path / "train" / name / f"{n}.txt").write_text(text)
    (tmp_path / "test.csv").write_text("text,label\nMacao Paris,YES\nTokyo Japan,YES\n")
    result = report("words", tmp_path / "train", "--test", tmp_path / "test.csv")
    assert result["test"] == {"errors": 1, "confusion": [[0, 0], [1, 1]]}


def test_a_scene_keeps_its_priors_and_smoothing(report, tmp_path):
    write_scene(set_priors(manning(smoothing=0.5), (0.1, 0.9)), tmp_path / "a.pgmscene")
    result = report("words", tmp_path / "a.pgmscene", "--classify", "")
    assert result["smoothing"] == 0.5
    assert result["posterior"] == pytest.approx({"yes": 0.1, "no": 0.9})


def test_the_report_for_a_reader(run, table):
    status, out, _ = run("words", table, "--classify", MANNING_MESSAGE)
    assert status == 0
    assert "10 parameters" in out and "0 errors in 4" in out and "yes  0.6898" in out


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("a\tsome words\na\tmore words\n", (), "second class"),
        ("label,text\na,!\nb,?\n", (), "vocabulary is empty"),
        ("a\tsome words\nb\tmore words\n", ("--smoothing", "-1"), "from 0 upward"),
        ("a\tsome words\nb\tmore words\n", ("--smoothing", "nan"), "from 0 upward"),
        ("a\tsome words\nb\tmore words\n", ("--text", "1", "--label", "1"), "both"),
        (None, (), "Cannot read"),
    ],
)
def test_a_fault_is_one_line(run, tmp_path, content, flags, cause):
    if content:
        (tmp_path / "a.txt").write_text(content)
    status, out, err = run("words", tmp_path / "a.txt", *flags)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err


def test_a_test_file_may_not_bring_a_new_class(run, table, tmp_path):
    (tmp_path / "test.tsv").write_text("maybe\tChinese Tokyo\n")
    status, _, err = run("words", table, "--test", tmp_path / "test.tsv")
    assert status == 1 and "maybe" in err


def test_a_scene_of_points_has_no_documents(run):
    status, _, err = run("words", "--example", "iris")
    assert status == 1 and "holds no documents" in err


def test_the_sheet_of_a_workbook_is_not_sought_in_a_text_file(report, tmp_path):
    frame = pd.DataFrame({"label": ["a", "b"], "text": ["red wine", "hot tea"]})
    frame.to_excel(book := tmp_path / "a.xlsx", index=False)
    frame.to_csv(test := tmp_path / "a.csv", index=False)
    assert report("words", book, "--sheet", 1, "--test", test)["test"]["errors"] == 0


def test_words_take_the_bernoulli_model_and_folds(report):
    got = report("words", "--example", "words-spam", "--bernoulli", "--folds", "loo")
    assert got["parameters"] == 2 * got["vocabulary"]
    assert (
        np.sum(got["cv"]["confusion"]) == got["rows"]["used"]
        and got["cv"]["errors"] > got["errors"]
    )
