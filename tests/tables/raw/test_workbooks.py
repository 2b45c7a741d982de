from datetime import date
from struct import pack

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.raw.workbooks import sizes
from tests.tables.books import ods, record, rewritten, xls, xlsx, zipped
from tests.tables.trees import PLAIN, TREES, read, said, triples

SHEET = [("width", "height", "kind"), *TREES]
both = pytest.mark.parametrize("book", [xlsx, ods, xls])


@both
def test_a_sheet_with_a_title_and_margins_keeps_its_row_numbers(book):
    rows = [(), (None, "Trees"), (), *((None, *row) for row in SHEET), (None, "tall", 1, "oak")]
    result = read(book(Data=rows))
    assert triples(result) == TREES and "(line 13: tall)" in said(result)


@both
def test_the_first_sheet_of_data_is_read_unless_another_is_asked_for(book):
    data = book(Cover=[("A survey",), ("by us",)], Empty=[], May=SHEET, June=SHEET[:-2])
    assert triples(read(data)) == TREES and "Read the sheet May, one of 4" in said(read(data))
    assert triples(read(data, sheet="june")) == triples(read(data, sheet="4")) == TREES[:-2]
    with pytest.raises(InputError, match="Its sheets are Cover, Empty, May and June"):
        read(data, sheet="July")
    with pytest.raises(InputError, match="Sheet Empty of"):
        read(data, sheet="Empty")


@both
def test_true_numbers_are_exact_beside_numbers_typed_as_text(book):
    rows = [
        ("x", "y", "z", "class"),
        *[(1.125, "2,5", 0.1 + 0.7, 1), (2.375, "3,5", 1e-7, 2.0)] * 2,
    ]
    expected = [(1.125, 2.5, 0.1 + 0.7, "1"), (2.375, 3.5, 1e-7, "2")] * 2
    assert triples(read(book(Data=rows), ["all"])) == expected


def test_dates_errors_and_truth_values():
    rows = [(date(2024, 5, 1), x, y, kind == "oak") for x, y, kind in TREES]
    result = read(xlsx(Data=[("day", "x", "y", "oak"), *rows, (None, "#DIV/0!", 1, True)]))
    assert triples(result) == [(x, y, str(kind == "oak").upper()) for x, y, kind in TREES]
    assert result.skipped == 1


def test_a_class_merged_down_its_rows_belongs_to_each():
    rows = [(), *((None, x, y, k if i % 4 == 0 else None) for i, (x, y, k) in enumerate(TREES))]
    merges = b'<mergeCells><mergeCell ref="D2:D5"/><mergeCell ref="D6:D9"/></mergeCells>'
    data = rewritten(xlsx(Data=rows), b"</sheetData>", b"</sheetData>" + merges)
    assert triples(read(data)) == TREES


def test_a_csv_file_that_landed_in_one_column():
    assert triples(read(xlsx(Data=[(line,) for line in PLAIN.split()]))) == TREES


def test_a_far_cell_is_refused_before_the_sheet_is_unpacked():
    far = rewritten(xlsx(Data=SHEET), b'r="C9"', b'r="XFD1048576"')
    repeated = rewritten(
        ods(Data=SHEET),
        b"<table:table-row>",
        b'<table:table-row table:number-rows-repeated="9999999">',
    )
    for data in (far, repeated):
        with pytest.raises(InputError, match="spans more than the limit"):
            read(data)


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize(
    "extra",
    [
        record(0x203, pack("<3Hd", 65535, 65535, 0, 1.0)),
        record(0x200, pack("<II3H", 0, 2**32 - 1, 0, 256, 0)),
        record(0x200, pack("<II3H", 9, 1, 0, 256, 0)),
        record(0xBD, pack("<HH", 65535, 0) + bytes(6 * 800) + pack("<H", 799)),
    ],
    ids=["far cell", "claimed size", "negative size", "long run of cells"],
)
def test_a_tiny_xls_file_with_a_huge_sheet_is_refused(extra, small):
    assert triples(read(xls(small=small, Data=SHEET))) == TREES
    with pytest.raises(InputError, match="spans more than the limit of 50,000,000 cells"):
        read(xls(extra, small, Data=SHEET))


def test_the_sheets_of_an_xls_file_count_together():
    corner = record(0x203, pack("<3Hd", 65535, 255, 0, 1.0))
    with pytest.raises(InputError, match="spans more than the limit"):
        read(xls(corner, A=SHEET, B=SHEET, C=SHEET))


def test_an_xls_file_whose_sectors_run_in_a_circle_is_refused_or_read_whole():
    data = bytearray(xls(Data=SHEET))
    data[512 + 16 : 512 + 20] = pack("<I", 3)
    try:
        table = read(bytes(data))
    except InputError as error:
        assert "damaged" in str(error)
    else:  # python-calamine before 0.11 stops at the stream's length
        assert repr(table) == repr(read(xls(Data=SHEET)))


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(sizes, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(xlsx(Data=SHEET))


def test_other_archives_and_broken_workbooks_are_refused():
    with pytest.raises(InputError, match="holds no table"):
        read(zipped({"README.txt": PLAIN}))
    with pytest.raises(InputError, match="damaged"):
        read(xlsx(Data=SHEET)[:-200])


def test_a_class_merged_down_the_rows_of_an_ods_sheet_belongs_to_each():
    rows = [(x, y, kind if i % 4 == 0 else None) for i, (x, y, kind) in enumerate(TREES)]
    text = b'office:value-type="string"'
    data = rewritten(ods(Empty=[], Data=rows), text, text + b' table:number-rows-spanned="4"')
    assert triples(read(data)) == TREES


def test_hidden_rows_are_read_and_named():
    third_row = b'><table:table-cell office:value-type="float" office:value="2.25"'
    books = [
        rewritten(xlsx(Data=SHEET), b'<row r="3"', b'<row hidden="1" r="3"'),
        rewritten(ods(Data=SHEET), third_row, b' table:visibility="filter"' + third_row),
        xls(record(0x208, pack("<H10xB3x", 2, 0x20)), Data=SHEET),
    ]
    for rows in map(read, books):
        assert triples(rows) == TREES
        assert "1 row that the sheet hides or filters out (line 3)" in said(rows)


def test_a_few_formulas_with_no_result_are_named():
    rows = read(xlsx(Data=[*SHEET, (1.5, "=A2*2", "oak")]))
    assert triples(rows) == TREES and "no stored result (line 10)" in said(rows)


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"], ids=["openpyxl", "XlsxWriter"])
def test_a_column_of_formulas_that_were_never_calculated_is_refused(stored):
    book = xlsx(Data=[SHEET[0], *((x, "=A2*2", kind) for x, _, kind in TREES)])
    with pytest.raises(InputError, match="formulas with no stored result"):
        read(rewritten(book, b"</f>", b"</f>" + stored))
