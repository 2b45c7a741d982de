import re
from collections import Counter

import pytest

from pgm_explorer.base.errors import InputError
from tests.tables.trees import PLAIN, body, read, said, triples


def classes(cells, first="0.5"):
    """The counts and the notes of a table with these class cells."""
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
        (["2E4", "20000", "b"], [("20000", 1), ("2E4", 1), ("b", 1)]),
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


def test_na_is_a_class_unless_the_file_uses_it_for_a_missing_number():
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


@pytest.mark.parametrize(
    ("header", "form", "label", "features"),
    [
        ("Species,a,b,site", "{k},{x},{y},{k}", "Species", "ab"),
        ("site,Label,a,b,year", "{k},{k},{x},{y},2024", "Label", "ab"),
        ("site,a,b,grade", "{s},{x},{y},{n}", "grade", "ab"),
        ("pain type,a,b,ill", "{s},{x},{y},{n}", "ill", "ab"),
        ("site,group,a,b", "{k},{k},{x},{y}", "group", "ab"),
        ("site,soil,a,b", "{k},{k},{x},{y}", "site", "ab"),
        ("run,site,a,b", "A,{k},{x},{y}", "site", "ab"),
        ("name,grade,a,b", "tree {i},{n},{x},{y}", "grade", "ab"),
        ("a,b,class,LDA predicted", "{x},{y},{k},{k}", "class", "ab"),
        ("x,y,z", "{x},{n},{k}", "z", "xy"),
        ("y,a,b,c", "{n},{x},{y},{n}", "y", "ab"),
        ("site,a,b", "{k},{x},{n}", "site", "ab"),
        ("a,b,target,site", "{x},{y},{x},{k}", "site", "ab"),
        ("a,b,name", "{x},{y},tree {i}", "name", "ab"),
        ("a,b,class", "{x},{y},1{i}", "class", "ab"),
        ("a,b,class_id", "{x},{y},{n}", "class_id", "ab"),
        ("a,b,site", "{i},{y},{k}", "site", "ab"),
        ("Sample Number,a,id,b,site", "{n},{x},{i}9,{y},{k}", "site", "ab"),
    ],
)
def test_the_columns_are_guessed(header, form, label, features):
    text = body(form.replace("{n}", "<{k}>").replace("{s}", "<{i}>"))
    text = text.replace("<oak>", "3").replace("<elm>", "5")
    text = re.sub(r"<(\d)>", lambda row: ["north", "south"][int(row[1]) % 2], text)
    rows = read(f"{header}\n{text}")
    assert (rows.label_name, rows.feature_names) == (label, tuple(features))


def test_orange_says_which_column_is_the_class():
    head = "w\tsite\ta\tb\tsoil\nc\td\tc\tc\td\nmeta\tclass\t\t\t\n"
    rows = read(head + body("{x}\t{k}\t{x}\t{y}\t{k}"))
    assert (rows.label_name, rows.feature_names) == ("site", ("a", "b"))


def test_whole_numbers_that_seldom_repeat_are_no_classes():
    with pytest.raises(InputError, match="no column that looks like classes"):
        read("a,b,c\n" + body("{x},{y},1{i}"))


@pytest.mark.parametrize("label", [None, "class"])
def test_32_classes_are_read_and_33_refused(label):
    lines = ["x,y,class", *(f"{i}.5,{i % 7}.5,c{i}" for i in range(33))]
    assert len(read("\n".join(lines[:-1]), label=label).class_names) == 32
    with pytest.raises(InputError, match="class has over 32"):
        read("\n".join(lines), label=label)


def test_columns_are_found_by_name_then_by_number():
    text = "2,Width,1,kind\n" + body("{x},{y},7.5,{k}")
    assert read(text, ["1", "width"], "4").feature_names == ("1", "Width")


@pytest.mark.parametrize("name", ["Student No.", "Roll No", "Lfd. Nr.", "customerid"])
def test_numbered_people_are_no_feature(name):
    assert read(f"{name},a,b,kind\n" + body("7{i}3,{x},{y},{k}")).feature_names == ("a", "b")


def test_shuffled_row_numbers_are_no_feature():
    rows = read("".join(f"{i * 7 % 20},{i}.5,{i % 3}.5,{'ab'[i % 2]}\n" for i in range(20)))
    assert rows.feature_names == ("column 2", "column 3")


def test_a_typed_x1_may_count_the_rows():
    assert read("x1,x2,x3,kind\n" + body("{i},{x},{y},{k}")).feature_names == ("x1", "x2")


def test_a_full_stop_after_a_class_is_merged_if_rare_and_noted_if_common():
    rare = read(PLAIN.replace("0.75,oak", "0.75,oak."))
    assert rare.class_names == ("elm", "oak") and "Merged the rare spelling oak." in said(rare)
    common = read(PLAIN.replace("oak", "oak.", 2))
    assert common.class_names == ("elm", "oak", "oak.") and "by a full stop" in said(common)
