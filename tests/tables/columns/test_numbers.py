import numpy as np
import pytest

from pgm_explorer.tables.columns import numbers
from pgm_explorer.tables.reading import read_pasted
from tests.tables.trees import PLAIN, TREES, read, said, table, triples

NAN = np.nan


def column(cells, other="7", separator="\t", **options):
    """Read the first column of a table whose second holds `other` throughout."""
    rows = [("x", "y", "kind"), *((f'"{cell}"', other, "a") for cell in cells)]
    return table("\n".join(map(separator.join, rows)), **options).columns[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,125", "2,5"], [1.125, 2.5]),
        (["1,125", "-0,375"], [1.125, -0.375]),
        (["1,125", "1234,567"], [1.125, 1234.567]),
        (["1,125", "1,234,567"], [1125, 1234567]),
        (["1,125", "12,000.5", "950"], [1125, 12000.5, 950]),
        (["1.125", "12.000,5", "950"], [1125, 12000.5, 950]),
        (["1.125", "1.234.567"], [1125, 1234567]),
        (["1 125,5", "2\u00a0000", "3\u202f000\u202f000"], [1125.5, 2000, 3e6]),
        (["1'125.5", "2’000"], [1125.5, 2000]),
        (["1,23,456.5", "12,345"], [123456.5, 12345]),
        (["−1.5", "–2", "+3", "(4.5)", "5.5-"], [-1.5, -2, 3, -4.5, -5.5]),
        (["1e3", "1.5E-2", "1.5D+02", "2e−1"], [1000, 0.015, 150, 0.2]),
        (["1,5E+03", "2,5e-1", ",5"], [1500, 0.25, 0.5]),
        ([".5", "5.", " 6 ", "１．５"], [0.5, 5, 6, 1.5]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["$1,200.50", "-$3.00", "($4.50)"], [1200.5, -3, -4.5]),
        (["1.200,50 €", "3,00 €"], [1200.5, 3]),
        (["0.5", "0.25", "0.1", "12%"], [0.5, 0.25, 0.1, 0.12]),
        (["52%", "61 %", "0.07", "0"], [52, 61, 7, 0]),
        (["52%", "61%", "47"], [52, 61, 47]),
        (["0.5%", "2.5%", "0.75"], [0.5, 2.5, 0.75]),
        (["0,25", "0,5", "12,5%"], [0.25, 0.5, 0.125]),
        (["1.5", "2.5", ".a", ".b", ".z"], [1.5, 2.5, NAN, NAN, NAN]),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, 3.5]),
        (["1", "2", "3", "4", "1_000", "0x10", "1 2"], [1, 2, 3, 4, NAN, NAN, NAN]),
        (["1,000.5", "2,000.5", "3.5", "1,2,3", "1.2,345"], [1000.5, 2000.5, 3.5, NAN, NAN]),
        (["1", "inf", "-Inf", "1e999", "1e200", "nan"], [1, NAN, NAN, NAN, NAN, NAN]),
    ],
)
def test_each_column_decides_how_its_numbers_are_written(cells, values):
    read_column = column(cells)
    np.testing.assert_array_equal(read_column.numbers, values)
    assert not read_column.doubt


@pytest.mark.parametrize("cells", [["2024-01-02", "2024-01-03"], ["1.2.2024", "13.10.2024"]])
def test_dates_are_not_numbers(cells):
    assert column(cells).numbers is None


@pytest.mark.parametrize(
    ("cell", "other", "value"),
    [
        ("1,125", "0.5", 1125),
        ("1,125", "0,5", 1.125),
        ("1.125", "0,5", 1125),
        ("1.125", "7", 1.125),
    ],
)
def test_the_other_columns_settle_what_one_leaves_open(cell, other, value):
    read_column = column([cell] * 3, other)
    assert (read_column.numbers[0], read_column.doubt) == (value, "")
    assert ("is read as 1125" in "".join(read_column.notes)) == (value == 1125)


def test_the_quick_path_gives_the_same_bits_as_float():
    rng = np.random.default_rng(0)
    values = rng.standard_normal(20_000) * 10.0 ** rng.integers(-3, 8, 20_000)
    cells = [f"{value:.{rng.integers(9)}f}" for value in values]
    cells[::7] = rng.choice(["-.5", "5.", "007", "1e3", " 2", "+3", "-0.0"], len(cells[::7]))
    expected = np.array([float(cell) for cell in cells])
    cells[::50] = rng.choice(["", "-", ".", "-.", "NA", "1-2", "1.2.3", "--1"], len(cells[::50]))
    expected[::50] = NAN
    assert column(cells).numbers.tobytes() == expected.tobytes()


def test_evidence_far_down_a_column_counts():
    read_column = column(["1,125"] * 40_000 + ["2,5", "1,125"])
    assert (read_column.numbers[0], read_column.doubt) == (1.125, "")


@pytest.mark.parametrize(
    ("cells", "separator", "value"),
    [
        (["1,125", "2,250"], ";", 1.125),
        (["1.125", "2.250"], ";", 1.125),
        (["1,125", "2,250"], ",", 1125),
        (["1,125", "950"], "\t", 1125),
    ],
)
def test_with_no_evidence_the_doubt_is_said(cells, separator, value):
    read_column = column(cells, separator=separator)
    assert read_column.numbers[0] == value and "could be" in read_column.doubt


def test_one_slip_does_not_silently_turn_thousands_into_decimals():
    read_column = column(["25,000"] * 30 + ["2,50"], other="0.5")
    assert read_column.numbers[0] == 25000 and read_column.doubt


@pytest.mark.parametrize(("decimal", "value"), [("point", 1125), ("comma", 1.125)])
def test_the_user_settles_a_doubt(decimal, value):
    read_column = column(["1,125", "2,250"], decimal=decimal)
    assert (read_column.numbers[0], read_column.doubt) == (value, "")


@pytest.mark.parametrize(
    "cell", ["", " ", "NA", "?", "#DIV/0!", "#N/A", "#NULL!", "inf", "NaN", "..", "tall", ".a"]
)
def test_a_row_without_its_number_is_skipped_and_reported(cell):
    rows = read(PLAIN.replace("-0.375", cell))
    assert (triples(rows), rows.skipped) == (TREES[:2] + TREES[3:], 1)
    reason = cell.strip() or "blank"
    assert said(rows) == f"Skipped 1 row with a number missing in width (line 4: {reason})."


def test_a_gap_in_a_column_that_is_not_chosen_skips_nothing():
    text = "x,y,z,kind\n1,2,NA,a\n2,1,,a\n3,5,1.5,b\n4,4,#REF!,b\n"
    assert (read(text).skipped, read(text, ["x", "z"]).skipped) == (0, 3)


def test_only_the_first_lines_are_listed():
    rows = read(PLAIN + "?,1,oak\n" * 9)
    assert "Skipped 9 rows" in said(rows) and "10, 11, 12, 13, 14 and 4 more" in said(rows)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["39.1 mm", "40mm", "41.5 mm", "38 mm"], [39.1, 40, 41.5, 38]),
        (["1,5 kg", "2,25 kg", "3 kg", "0,5 kg"], [1.5, 2.25, 3, 0.5]),
        (["1.5 kg", "900 g", "1.2 kg", "2.1 kg"], None),
        (["5 mg", "10 mg", "5 mg", "10 mg"], None),
    ],
)
def test_a_unit_that_the_cells_share_is_left_out(cells, numbers):
    rows = (f"{cell};{n}.5;{'ab'[n % 2]}" for n, cell in enumerate(cells))
    column = read_pasted("\n".join(["size;other;kind", *rows])).columns[0]
    assert (None if column.numbers is None else column.numbers.tolist()) == numbers


@pytest.mark.parametrize("limit", ["<5", "< 0.5", "≤5", "<LOD", "BDL", ">1000"])
@pytest.mark.parametrize("count", [1, 4, 100])
def test_values_beyond_a_limit_are_missing_and_the_rest_stay_numbers(limit, count):
    read_column = column([limit] * count + ["5.5", "6.25", "7.5"] * 2)
    np.testing.assert_array_equal(read_column.numbers, [NAN] * count + [5.5, 6.25, 7.5] * 2)
    assert f"only a limit, such as {limit}" in read_column.notes[0]


@pytest.mark.parametrize("cells", [["1", "2", "3", ">3"], ["<30", "30-40", ">40"], ["<5", ">=5"]])
def test_ranges_are_a_category(cells):
    assert column(cells * 5).numbers is None


@pytest.mark.parametrize("date", ["2024-01-{:02}", "{:02}. Jan", "{}-Mar", "{:02}.05.2024"])
@pytest.mark.parametrize("dates", [5, 20])
def test_numbers_that_a_spreadsheet_turned_into_dates_are_named(date, dates):
    cells = [date.format(day + 1) for day in range(dates)] + ["7", "14.5", "8"] * 3
    text = "width\theight\tkind\n" + "".join(f"{cell}\t1.5\ta\n" for cell in cells)
    assert "width mixes numbers with dates" in " ".join(table(text).notes)


def test_short_decimals_have_the_same_bits_as_floats():
    rng = np.random.default_rng(0)
    sizes = 10.0 ** rng.integers(-8, 8, 20_000) * rng.normal(size=20_000)
    cells = [f"{size:.{rng.integers(14)}f}"[:15] for size in sizes]
    cells += ["-0", "-0.0", "0.0", "007", "5.", ".5", "-.5", "9" * 15, "." + "9" * 14]
    expected = np.array([float(cell) for cell in cells])
    assert numbers._short_decimals(";".join(cells)).tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    "cell",
    ["", "-", ".", "-.", ".-5", "--5", "5-", "1-2", "1.2.3", "1..2", "1e3", " 1", "٣", "9" * 16],
)
def test_other_cells_are_not_short_decimals(cell):
    for line in (f"{cell};1.5;2", f"-1.5;{cell};2", f"1.5;2;{cell}"):
        assert numbers._short_decimals(line) is None


@pytest.mark.parametrize("seed", range(6))
def test_a_table_is_the_same_without_the_parser_of_short_decimals(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    cells = np.char.mod(f"%.{seed}f", rng.normal(0, 50, (12_000, 2))).astype(object)
    cells[rng.integers(500, size=4), 0] = rng.choice(["", "NA", "1e3", "<5", "1.2.3", "-"], 4)
    text = "x,y,kind\n" + "".join(f"{x},{y},{'ab'[i % 2]}\n" for i, (x, y) in enumerate(cells))
    if seed % 2:
        text = text.replace(",", ";").replace(".", ",")

    def contents():
        return [(column.numbers.tobytes(), column.notes) for column in table(text).columns[:2]]

    quick = contents()
    monkeypatch.setattr(numbers, "_short_decimals", lambda line: None)
    assert contents() == quick
