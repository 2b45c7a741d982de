from collections import Counter

import pytest

from pgm_explorer.base.errors import InputError
from tests.tables.trees import PLAIN, read, said, triples


def classes(cells, first="0.5"):
    """Return the counts and the notes of a table with these class cells."""
    lines = [f"{i}.5;{i % 3}.25;{cell}" for i, cell in enumerate(cells)]
    rows = read("\n".join(["x;y;class", *lines, f"{first};1.5;{cells[0]}"]))
    counts = Counter(
        name for _, _, name in triples(rows)[: len(cells) - rows.skipped + (first != "0.5")]
    )
    return [(name, counts[name]) for name in rows.class_names], said(rows)


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        (["oak", " oak", "oak\u00a0", "oak\u200b", "ｏａｋ"], [("oak", 5)]),
        (["red oak", "red  oak"], [("red oak", 2)]),
        (["é", "e\u0301"], [("é", 2)]),
        (["1", "1.0", "+1", "1.000000000000000000e+00", "2"], [("1", 4), ("2", 1)]),
        (["10", "9", "−1", "-1.0", "0.0", "-0"], [("-1", 2), ("0", 2), ("9", 1), ("10", 1)]),
        (["1,0", "1", "2,0"], [("1", 2), ("2", 1)]),
        (["007", "010"], [("007", 1), ("010", 1)]),
        (["2E4", "20000", "b"], [("2E4", 1), ("20000", 1), ("b", 1)]),
        (["None", "Mild", "NA"], [("Mild", 1), ("NA", 1), ("None", 1)]),
        (["a", "", "?", "#N/A", "nan"], [("a", 1)]),
        (["0", "1", "NA"], [("0", 1), ("1", 1)]),
        (["p", "q", ".a", ".r", "."], [("p", 1), ("q", 1)]),
        ([".py", ".c", ".h"], [(".c", 1), (".h", 1), (".py", 1)]),
        (["AA"] * 20 + ["Aa", "aa"], [("AA", 20), ("Aa", 1), ("aa", 1)]),
        (["a"] * 9 + ["A"] * 9 + ["b"] * 9 + ["B"], [("A", 9), ("B", 1), ("a", 9), ("b", 9)]),
        (["0"] * 6 + ["1"] * 6 + ["-99", "999"], [("0", 6), ("1", 6)]),
        (["1", "2", "3", "99"] * 3, [("1", 3), ("2", 3), ("3", 3), ("99", 3)]),
        (["TRUE", "FALSE"], [("FALSE", 1), ("TRUE", 1)]),
        (["'=1+1", "'tis", "''@a"], [("'@a", 1), ("'tis", 1), ("=1+1", 1)]),
    ],
)
def test_class_cells(cells, counts):
    assert classes(cells)[0] == counts


@pytest.mark.parametrize(
    ("others", "is_class"),
    [
        (["oak", "elm"] * 4, False),
        (["YES", "NO"] * 4, False),
        (["EU", "AS"] * 4, True),
        (["EMEA", "APAC"] * 4, True),
        (["Europe", "Asia"], True),
    ],
)
def test_na_is_missing_unless_it_is_common_or_stands_among_codes(others, is_class):
    counts = Counter([*others, "NA"] if is_class else others)
    assert dict(classes([*others, "NA"])[0]) == counts


def test_na_is_never_a_class_if_the_file_uses_it_for_a_missing_number():
    assert classes(["EU", "NA"], first="?")[0] == [("EU", 1), ("NA", 1)]
    counts, notes = classes(["EU", "NA"], first="NA")
    assert counts == [("EU", 1)] and "NA is not taken as a class" in notes


def test_none_and_a_minus_beside_a_plus_stay_classes():
    assert classes(["Mild", "None"], first="None")[0] == [("Mild", 1), ("None", 1)]
    assert classes(["+", "-"], first="-")[0] == [("+", 1), ("-", 1)]


def test_a_rare_spelling_is_merged_and_common_ones_stay_apart():
    counts, notes = classes(["oak"] * 5 + ["Oak"])
    assert counts == [("oak", 6)] and "Merged the rare spelling Oak (1 row) into oak" in notes
    counts, notes = classes(["a"] * 6 + ["A"] * 5)
    assert counts == [("A", 5), ("a", 6)] and "stay apart" in notes


@pytest.mark.parametrize("label", [None, "class"])
def test_32_classes_are_read_and_33_refused(label):
    lines = ["x,y,class", *(f"{i}.5,{i % 7}.5,c{i}" for i in range(33))]
    assert len(read("\n".join(lines[:-1]), label=label).class_names) == 32
    with pytest.raises(InputError, match="class has over 32"):
        read("\n".join(lines), label=label)


def test_a_full_stop_after_a_class_is_merged_if_rare_and_noted_if_common():
    rare = read(PLAIN.replace("0.75,oak", "0.75,oak."))
    assert rare.class_names == ("elm", "oak") and "Merged the rare spelling oak." in said(rare)
    common = read(PLAIN.replace("oak", "oak.", 2))
    assert common.class_names == ("elm", "oak", "oak.") and "by a full stop" in said(common)
