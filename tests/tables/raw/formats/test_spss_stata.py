import pandas as pd
import pyreadstat
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables import options
from pgm_explorer.tables.raw.formats.spss_stata import read_spss_or_stata

LABELS = {"kind": {1: "oak", 2: "Föhre", 9: "unknown"}, "grade": {1: "poor", 5: "good"}}


def sav(path):
    frame = pd.DataFrame({"width": [1.5, 77, None], "grade": [1, 3, 5], "kind": [2, 1, 9]})
    missing = {"width": [77], "kind": [9]}
    pyreadstat.write_sav(frame, path, variable_value_labels=LABELS, missing_ranges=missing)
    return path.read_bytes()


def dta(path):
    frame = pd.DataFrame({"width": [1.5, "a", None], "grade": [1, 3, 5], "kind": [2, 1, "b"]})
    missing = {"width": ["a"], "kind": ["b"]}
    pyreadstat.write_dta(frame, path, variable_value_labels=LABELS, missing_user_values=missing)
    return path.read_bytes()


@pytest.mark.parametrize("write", [sav, dta])
def test_labels_replace_codes_and_declared_missing_values_are_blank(write, tmp_path):
    grid = read_spss_or_stata(write(tmp_path / "trees"), "trees", options.GUESS)
    assert list(grid.rows()) == [("1.5", "1", "Föhre"), ("", "3", "oak"), ("", "5", "")]
    assert [heading.nominal for heading in grid.headings] == [False, False, True]
    assert "grade (5 is good)" in grid.notes[0]


@pytest.mark.parametrize("write", [sav, dta])
def test_too_many_rows_are_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(options, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="limit of 2 rows"):
        read_spss_or_stata(write(tmp_path / "trees"), "trees", options.GUESS)


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_a_code_that_is_labelled_as_no_answer_is_missing_among_numbers(write, tmp_path):
    labels = {"score": {1: "poor", 8: "Don't know", 9: "Refused"}}
    write(pd.DataFrame({"score": [1, 3, 8, 9]}), tmp_path / "a", variable_value_labels=labels)
    grid = read_spss_or_stata((tmp_path / "a").read_bytes(), "a", options.GUESS)
    assert list(grid.columns[0]) == ["1", "3", "", ""] and not grid.headings[0].nominal
    assert "score (9 is Refused)" in grid.notes[0]
