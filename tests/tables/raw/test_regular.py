"""A large table, which pandas parses, must give the same result as a small one."""

import numpy as np
import pytest

from pgm_explorer.tables.cells import DeferredRun
from pgm_explorer.tables.raw import collecting, decoding, regular
from pgm_explorer.tables.reading import read_table

ROWS = 6000
LATE = 4000  # a row in the middle of the parsed part


@pytest.fixture
def read_both(tmp_path, monkeypatch):
    """Return a function that reads lines with and without the parser, and compares the tables."""
    monkeypatch.setattr(decoding, "_PIECE", 2**14)
    monkeypatch.setattr(regular, "_BLOCK_PIECES", 3)
    monkeypatch.setattr(regular, "LARGE_TABLE", 20_000)

    def read(lines):
        path = tmp_path / "large.csv"
        path.write_text("\n".join(lines) + "\n", "utf-8")
        table = read_table(path)
        with monkeypatch.context() as patch:
            patch.setattr(collecting.RowCollector, "_regular_lines", lambda *_: None)
            np.testing.assert_equal(contents(table), contents(read_table(path)))
        return table

    return read


def contents(table):
    columns = [
        {**vars(column), "cells": list(column.cells), "levels": levels and vars(levels)}
        for column in table.columns
        for levels in [column.levels]
    ]
    return {**vars(table), "columns": columns}


def is_parsed(column):
    """Only the parser sets `absent`. It leaves out the one run that it samples."""
    runs = [run for run in column.cells.runs if isinstance(run, DeferredRun)]
    return sum(bool(run.absent) for run in runs) == len(runs) - 1 > 2


def table_rows(names=("ash", "elm", "oak")):
    rng = np.random.default_rng(0)
    return [
        [repr(rng.normal() * 10.0 ** (i % 9 - 6)), str(rng.integers(5000)), names[i % len(names)]]
        for i in range(ROWS)
    ]


def lines_of(rows, separator=","):
    return [separator.join(row) for row in [["x", "n", "kind"], *rows]]


@pytest.mark.parametrize("separator", ",\t;|")
def test_every_digit_of_a_parsed_number_is_kept(read_both, separator):
    rows = table_rows()
    table = read_both(lines_of(rows, separator))
    assert all(map(is_parsed, table.columns))
    assert table.columns[0].numbers.tolist() == [float(row[0]) for row in rows]


@pytest.mark.parametrize(
    "names", [("01", "1", "02"), ("0", "1", ""), ("True", "true", "False"), ("é", " é", "NA", "名")]
)
def test_parsed_classes_keep_their_spellings(read_both, names):
    assert is_parsed(read_both(lines_of(table_rows(names))).columns[2])


@pytest.mark.parametrize("gap", ["", "NA", "?", " N/A", "nan", "."])
def test_a_column_with_gaps_is_parsed(read_both, gap):
    rows = table_rows(("ash", "elm", "oak", gap))
    for row in rows[::30]:
        row[1] = gap
    column = read_both(lines_of(rows)).columns[1]
    assert is_parsed(column) and np.isnan(column.numbers).sum() == ROWS // 30


@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize(
    "cell",
    [
        *("NA", "nan", "inf", "1e999", "1e", "1_0", "0x10", "True", " ", "−3", "<5", "5%", "$5"),
        *("1.", ".5", "1.125", "9" * 19, "9" * 30, '"1,5"', '"7"', 'a"b', "-99999", "١"),
    ],
)
def test_one_odd_cell_is_read_as_in_a_small_table(read_both, column, cell):
    rows = table_rows()
    rows[LATE][column] = cell
    assert len(read_both(lines_of(rows)).lines) == ROWS


@pytest.mark.parametrize("line", ["", ",,", "# a, b, c", " // a,,", "x,n,kind", "1,2", "1,2,a,4"])
def test_one_odd_line_is_read_as_in_a_small_table(read_both, line):
    lines = lines_of(table_rows())
    lines.insert(LATE, line)
    assert is_parsed(read_both(lines).columns[0])


def test_a_footer_is_left_out_of_a_parsed_table(read_both):
    table = read_both([*lines_of(table_rows()), "Total,17,", "Source: a survey,,"])
    assert len(table.lines) == ROWS and is_parsed(table.columns[0])


def test_decimal_commas_are_not_parsed_as_points(read_both):
    rows = [[x.replace(".", ","), f"{int(n) / 1000 + 1:.3f}", kind] for x, n, kind in table_rows()]
    assert read_both(lines_of(rows, ";")).columns[1].numbers.min() >= 1000


def test_equally_common_spellings_are_named_in_the_same_order(read_both):
    names = ["elm"] * 3000 + ["oak"] * 400 + ["Oak"] * 400 + ["ash"] * 2200
    (note,) = read_both(lines_of(table_rows(names))).columns[2].levels.notes
    assert note.startswith("Oak and oak differ only in case")
