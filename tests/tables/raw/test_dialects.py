"""Each way of writing the same table must give the same rows."""

import codecs

import pytest

from pgm_explorer.base.errors import InputError
from tests.tables.trees import HEADER, PLAIN, TREES, body, read, said, table, triples

EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
FIRST, LAST = body(rows=TREES[:4]), body(rows=TREES[4:])
ORANGE = "width\theight\tkind\nc\tc\td\n\t\tclass\n"
ARFF = "% Trees\n@RELATION t\n@ATTRIBUTE 'width' REAL\n@attribute height numeric\n"
ARFF += "@attribute kind {oak, elm}\n\n@DATA\n"

NAMED = {
    "plain": PLAIN,
    "no last line end": PLAIN.rstrip(),
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "doubled returns": PLAIN.replace("\n", "\r\r\n"),
    "dos end mark": PLAIN + "\x1a",
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "spaces": PLAIN.replace(",", " "),
    "aligned": " width  height  kind\n" + body("{x:6} {y:7}  {k}"),
    "spaces and tabs": "width height\tkind\n" + body("{x}   {y}\t{k}"),
    "doubled tabs": PLAIN.replace(",", "\t").replace("\t0.75", "\t\t0.75"),
    "comma and space": PLAIN.replace(",", ", "),
    "padded quotes": '"width" , "height" , "kind"\n' + body('{x} , {y} , "{k}" '),
    "sep line": "sep=;\n" + EUROPEAN,
    "odd sep line": "sep=:\n" + PLAIN.replace(",", ":"),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": HEADER + body('"{x}";"{y}";{k}').replace(".", ",").replace(";", ","),
    "all quoted": '"width","height","kind"\n' + body('"{x}","{y}","{k}"'),
    "whole lines quoted": '"width,height,kind"\n' + body('"{x},{y},""{k}"""'),
    "apostrophes": "'width','height','kind'\n" + body("{x},{y},'{k}'"),
    "exponents": HEADER + body("{x:.18e},{y:+.4E},{k}"),
    "typographic minus": PLAIN.replace("-", "−"),
    "dash for minus": PLAIN.replace("-", "–"),
    "markdown": "| width | height | kind |\n|--:|--:|:--|\n" + body("| {x} | {y} | {k} |"),
    "utf-8 mark": codecs.BOM_UTF8 + PLAIN.encode(),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16 big": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "utf-16 unmarked": PLAIN.encode("utf-16-le"),
    "utf-32": PLAIN.encode("utf-32"),
    "title": "Tree survey, week 3\n\n" + PLAIN,
    "padded title": "Tree survey,,\n,,\n" + PLAIN,
    "title as wide as the table": "Survey,Ann,March\n" + PLAIN,
    "title with spaces": "A survey of trees in week 3\n" + PLAIN.replace(",", " "),
    "keys and values": "Site,North\nYear,2024\nRows,8\n\n" + PLAIN,
    "padded keys and values": "Site,North,\nYear,2024,\n,,\n" + PLAIN,
    "long preamble": "Measured, as every year; by the book.\n" * 150 + PLAIN,
    "comments": '# made by "survey, v2\n# 1,2,3\n' + HEADER + FIRST + "# elms\n" + LAST,
    "semicolon comments": "; by us, in May\n;\n" + HEADER + FIRST + "; elms\n" + LAST,
    "row put in a comment": HEADER + "#9.5,9.5,oak\n" + FIRST + "# 9.5,9.5,elm\n" + LAST,
    "header in a comment": "# Trees\n# " + PLAIN,
    "header in a comment, spaces": "# " + PLAIN.replace(",", " "),
    "units": HEADER + "m,m,\n" + body(),
    "units in brackets": HEADER + "[m],(cm),-\n" + body(),
    "unusual units": HEADER + "furlong,hand,\n" + body(),
    "types": HEADER + "float,float,string\n" + body(),
    "groups above the names": "Size,,Botany\n" + PLAIN,
    "orange": ORANGE + body("{x}\t{y}\t{k}"),
    "orange prefixes": "C#width,C#height,cD#kind\n" + body(),
    "repeated header": HEADER + FIRST + HEADER + LAST,
    "joined files": (HEADER + FIRST).encode("utf-8-sig") + (HEADER + LAST).encode("utf-8-sig"),
    "joined with units": HEADER + "m,m,\n" + FIRST + HEADER + "m,m,\n" + LAST,
    "empty rows": "\n\n" + HEADER + "\n" + FIRST + ",,\n \n" + LAST + ",,\n\n",
    "trailing separators": HEADER + body("{x},{y},{k},"),
    "trailing separators in the header": "width,height,kind,,\n" + body(),
    "some trailing separators": PLAIN.replace("elm", "elm,,"),
    "leading separators": ",width,height,kind\n" + body(",{x},{y},{k}"),
    "r write.csv": '"","width","height","kind"\n' + body('"{i}",{x},{y},"{k}"'),
    "r write.table": '"width" "height" "kind"\n' + body('"{i}" {x} {y} "{k}"'),
    "r named rows": "width\theight\tkind\n" + body("tree {i}\t{x}\t{y}\t{k}"),
    "r row names and trailing": "width,height,kind\n" + body("{i},{x},{y},{k},"),
    "pandas index": ",width,height,kind\n" + body("{i}7,{x},{y},{k}"),
    "pandas index twice": ",Unnamed: 0,width,height,kind\n" + body("{i},{i}3,{x},{y},{k}"),
    "hash column": "#,width,height,kind\n" + body("{i},{x},{y},{k}"),
    "id": "TreeID,width,height,kind\n" + body("40{i}1,{x},{y},{k}"),
    "counter": "tree,width,height,kind\n" + body("{i},{x},{y},{k}"),
    "class first": "kind,width,height\n" + body("{k},{x},{y}"),
    "source under it": "kind,width,height\n" + body("{k},{x},{y}") + "\nSource: a survey,,\n",
    "totals under it": "kind,width,height\n" + body("{k},{x},{y}") + "Total,24.25,23\n",
    "remark beside it": PLAIN.replace("0.75,oak", "0.75,oak,checked twice"),
    "comment beside it": PLAIN.replace("0.75,oak", "0.75,oak # checked").replace(",", " "),
    "last cells left out": "width,height,kind,note\n" + body().replace("0.75,oak", "0.75,oak,tall"),
    "stray quote": "width,height,note,kind\n" + body("{x},{y},n{i},{k}").replace("n2", '"n2'),
    "two stray quotes": "width,height,note,kind\n"
    + body("{x},{y},n{i},{k}").replace("n2", '"n2').replace("n6", 'n6"'),
    "line end in a cell": "width,height,note,kind\n" + body('{x},{y},"a ""b"",\n{i}",{k}'),
    "backslash quotes": "note,width,height,kind\n" + body('"a \\"b, c\\" {i}",{x},{y},{k}'),
    "unquoted comma": "name,width,height,kind\n"
    + body("n{i},{x},{y},{k}").replace("n3", "Smith, Jo"),
    "arff": ARFF + body(),
    "arff with quotes and comments": ARFF + "%\n" + body("{x}, {y}, '{k}' % {i}"),
    "arff with spaces": ARFF + "% rows\n" + body("{x} {y} {k}"),
    "sparse arff": ARFF + body("{{0 {x}, 1 {y}, 2 {k}}}").replace(", 2 oak", ""),
}
UNNAMED = {
    "plain": body(),
    "spaces": body("  {x}   {y}  {k}"),
    "decimal commas": body("{x};{y};{k}").replace(".", ","),
    "title": "Tree survey\n" + body(),
    "title and spaces": "Tree survey\n" + body("{x} {y} {k}"),
    "comment": "# a, b\n" + body(),
    "counts on top": "8 2\n" + body("{x} {y} {k}"),
    "class first": body("{k},{x},{y}"),
    "counter": body("{i},{x},{y},{k}"),
    "long codes": body("84{i}302,{k},{x},{y}"),
    "numbers for names": "0,1,2\n" + body(),
    "numbers for names and an index": ",0,1,2\n" + body("{i},{x},{y},{k}"),
    "numbers and a name": "0,1,target\n" + body(),
    "years for names": "group,2019,2020\n" + body("{k},{x},{y}"),
    "decades for names": "Country,2000,2010,Region\n" + body("C{i},{x},{y},{k}"),
    "a class for a name": "x,y,oak\n" + body(),
    "no name for the class": "width,height\n" + body("{k},{x},{y}"),
    "wavelengths for names": "400.5,410.5,class\n" + body(),
    "names with spaces": "tree width  tree height  kind\n" + body("{x}  {y}  {k}"),
    "names with spaces, spaced": "tree width tree height kind\n" + body("{x} {y} {k}"),
}


@pytest.mark.parametrize("name", NAMED)
def test_every_dialect_gives_the_same_rows(name):
    rows = read(NAMED[name])
    assert triples(rows) == TREES
    assert (rows.feature_names, rows.label_name, rows.skipped) == (("width", "height"), "kind", 0)


@pytest.mark.parametrize("name", UNNAMED)
def test_no_row_is_lost_to_the_header_and_no_header_becomes_a_row(name):
    rows = read(UNNAMED[name])
    assert (triples(rows), rows.skipped) == (TREES, 0)


@pytest.mark.parametrize("header", ["", "0,1,2\n", "0,1,target\n", "x,y,z\n", "# a,b,c\n"])
def test_a_table_of_nothing_but_numbers(header):
    rows = read(header + body().replace("oak", "0").replace("elm", "1"))
    assert triples(rows) == [(x, y, "01"[k == "elm"]) for x, y, k in TREES]


@pytest.mark.parametrize("first", ["1,2,1", "0,1,0", "1,2,3"])
def test_small_whole_numbers_in_the_first_row_are_data(first):
    rows = read(f"{first}\n" + "2.5,1.5,1\n3.5,4.5,0\n4.5,2.5,3\n" * 3)
    assert len(rows.labels) == 10


@pytest.mark.parametrize(
    "first", ["?,1.5,oak", ",,oak", "NA,NA,oak", "bad,1.5,oak", "1.5,2,", "NA,NA,NA", "?,1,ash"]
)
@pytest.mark.parametrize("header", ["", HEADER])
def test_a_flawed_first_row_is_skipped_and_not_taken_for_names_or_units(header, first):
    rows = read(f"{header}{first}\n{body()}")
    assert (triples(rows), rows.skipped) == (TREES, 1)


def test_what_was_ignored_is_said_with_its_line():
    rows = read("Trees\n" + HEADER + "m,m,\n" + FIRST + HEADER + LAST + "Source: us\n")
    assert rows.notes == (
        "Ignored 1 line above the table (line 1).",
        "Ignored 1 row of units or types (line 3).",
        "Ignored 1 repeat of the header (line 8).",
        "Ignored 1 line under the table (line 13).",
    )


def test_duplicate_and_missing_names_are_told_apart():
    whole = table("size,size,size (2),,kind\n" + body("{x},{y},{x},{y},{k}"))
    names = ["size", "size (3)", "size (2)", "column 4", "kind"]
    assert [column.name for column in whole.columns] == names


@pytest.mark.parametrize("line", ["1,234,2.5,0", "1.5,2.5,7,1", "7 8 9 9"])
def test_a_row_with_too_many_cells_is_never_read_askew(line):
    text = "x,y,z\n1.5,2.5,0\n2.5,1,0\n3.5,1,1\n{}\n4.5,2,1\n"
    rows = read((text.replace(",", " ") if " " in line else text).format(line))
    assert (len(rows.labels), rows.skipped) == (4, 1)
    assert "do not match the 3 columns (line 5)" in said(rows)


def test_a_gap_between_spaces_is_never_closed_up():
    text = "a b c kind\n" + body("{x} {y} 7.5 {k}") + "9.5   7.5 oak\n"
    rows = read(text)
    assert (triples(rows), rows.skipped) == (TREES, 1)


@pytest.mark.parametrize("gap", [" ", "   ", "\t", ","])
def test_a_class_name_may_hold_spaces(gap):
    rows = read(PLAIN.replace(",", gap).replace("oak", "red oak"))
    assert triples(rows) == [(x, y, k.replace("oak", "red oak")) for x, y, k in TREES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive(encoding):
    rows = read(PLAIN.replace("oak", "Föhre €").replace("width", "Größe").encode(encoding))
    assert (rows.class_names, rows.feature_names[0]) == (("Föhre €", "elm"), "Größe")
    assert ("Windows-1252" in said(rows)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "called", "words"),
    [
        ("gbk", "GB 18030", "宽度 高度 种类 橡树 榆树"),
        ("shift_jis", "Shift JIS", "横幅 高さ 種類 かしの木 にれの木"),
        ("cp1251", "Windows-1251", "ширина высота порода дуб вяз"),
        ("utf-16", "UTF-16", "width height kind oak elm"),
    ],
)
def test_other_encodings_are_detected_and_named(encoding, called, words):
    *names, oak, elm = words.split()
    data = (",".join(names) + "\n" + body().replace("oak", oak).replace("elm", elm)).encode(
        encoding
    )
    rows = read(data)
    assert [*rows.feature_names, rows.label_name] == names and set(rows.class_names) == {oak, elm}
    assert called in said(rows) and not read(data, encoding=encoding).notes


def test_an_accent_far_down_the_file_is_noticed():
    """chardet may name the wrong code page from so little, so the note matters."""
    data = (HEADER + body() * 3000 + "1,2,Föhre\n").encode("cp1252")
    assert "not UTF-8" in said(read(data))
    assert read(data, encoding="cp1252").class_names == ("Föhre", "elm", "oak")


@pytest.mark.parametrize("name", ["chêne", "дуб", "橡树"])
def test_utf8_with_a_stray_byte_is_refused_with_its_line(name):
    text = HEADER + body().replace("oak", name) * 5
    with pytest.raises(InputError, match="mostly UTF-8, but line 42"):
        read(text.encode() + "5.5,5.5,chêne\n".encode("cp1252") + body().encode())


def test_chinese_that_is_partly_valid_utf8_by_chance_is_read():
    text = "宽度,高度,性别\n" + body().replace("oak", "女").replace("elm", "女", 2) * 5
    assert read(text.replace("elm", "男").encode("gbk")).class_names == ("女", "男")


@pytest.mark.parametrize("name", ["BMI", "MZ", "ID3 score"])
def test_a_header_may_begin_like_a_binary_format(name):
    assert triples(read(PLAIN.replace("width", name).replace("oak", "Föhre")))[0][2] == "Föhre"


def test_every_guess_can_be_overridden():
    assert read(PLAIN.replace("oak", "дуб").encode("cp1251"), encoding="cp1251").class_names == (
        "elm",
        "дуб",
    )
    assert triples(read(body(), header=True)) == TREES[1:]
    assert triples(read(PLAIN, first_line=4)) == TREES[2:]
    assert read(PLAIN, header=False).skipped == 1
    assert len(table(PLAIN, separator=";").columns) == 1


def test_rows_and_line_numbers_stay_right_across_the_pieces_of_a_long_file():
    lines = [f'{i}.5,{-i},"two\nlines, {i}",{"ab"[i % 2]}\r\n' for i in range(30_000)]
    lines[20_000] = 'NA,1,"two\nlines",a\r\n'
    rows = read("x,y,note,kind\r\n" + "".join(lines))
    assert triples(rows) == [(i + 0.5, -i, "ab"[i % 2]) for i in range(30_000) if i != 20_000]
    assert "line 40002" in said(rows)


@pytest.mark.parametrize("flags", ["c\t\t", "class colour=red\tunit=m\t"])
def test_oranges_flags_name_the_class(flags):
    rows = read(f"a\tb\tn\nd\tc\tc\n{flags}\n" + body("{k}\t{x}\t{y}") + "~\t1\t2\n")
    assert (
        triples(rows) == TREES
        and rows.skipped == 1
        and table(f"a\tb\tn\nd\tc\tc\n{flags}\n" + body("{k}\t{x}\t{y}")).declared_label == 0
    )


@pytest.mark.parametrize("header", ["who,width,height,kind", "width,class", "width,class,"])
def test_a_header_of_another_length_is_refused(header):
    with pytest.raises(InputError, match=r"in line 1, has . names, but the rows have 3 cells"):
        read(f"{header}\n" + body())
    assert triples(read(f"{header}\n" + body(), header=False, first_line=2)) == TREES


def test_a_blank_name_holds_the_place_of_its_column():
    rows = read("width,height,\n" + body())
    assert (triples(rows), rows.feature_names) == (TREES, ("width", "height"))
