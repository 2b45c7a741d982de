import csv
import gzip
import os

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled
from pgm_explorer.tables import options
from pgm_explorer.tables.raw.grid import grid_of_bytes
from pgm_explorer.tables.reading import read_table
from tests.tables.trees import HEADER, PLAIN, read, table


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n,,\n", "is empty"),
        (HEADER, "no rows of data"),
        (bytes(range(256)) * 20, "binary"),
        (bytes(5000), "binary"),
        (PLAIN + "\0" + PLAIN, "zero byte"),
        (b"%PDF-1.7\n", "PDF"),
        (b"HEADER RECORD*******LIBRARY", "SAS file"),
        (gzip.compress(PLAIN.encode(), mtime=0)[:-9], "damaged"),
        (gzip.compress(b"RDX3\nX\n"), "damaged, or holds an R object"),
        (b"r\x02\x01\x00", "Stata"),
        (b"$FL2@(#) SPSS", "SPSS"),
        ("\n<!DOCTYPE html>\n<html>", "web page"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        ("@relation t\n@attribute x real\n", "no @data"),
        (PLAIN.replace(".", ","), "as if its numbers held commas"),
        ("x,y,kind\n1.5,25,000,a\n2.5,12,500,b\n", "as if its numbers held commas"),
        ("1 1:0.5 2:0.25\n0 900000:1\n", "columns, more than"),
        ("text,class\nx,y\nz,y\nw,y\n", "no column of numbers"),
        ("x,y,class\n1,,a\n,2,a\n", "No row"),
        (("1," * 2000 + "1\n") * 3, "2,001 columns"),
        ("x" * (2**24 + 2**18), "a line of over"),
    ],
    ids=lambda value: value if len(value) < 20 and str(value).isprintable() else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding named klingon"),
        ({"encoding": "zip"}, "no encoding named zip"),
        ({"encoding": "ascii"}, "not valid ascii"),
        ({"encoding": "utf-8"}, "not valid utf-8"),
        ({"sheet": "1"}, "not a workbook"),
        ({"first_line": 99}, "empty from line 99 on"),
    ],
)
def test_a_wrong_option_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        read(PLAIN.replace("oak", "Föhre").encode("cp1252"), **options)


def test_a_long_cell_is_read_without_raising_the_limit_of_the_csv_module():
    review = "Long, and dull. " * 20_000
    grid = grid_of_bytes(f'x,review\n1,short\n2,"{review}"\n3,short\n'.encode(), "reviews")
    assert list(grid.columns[1]) == ["short", review, "short"]
    assert csv.field_size_limit() == 2**17
    with pytest.raises(csv.Error, match="field limit"):
        next(csv.reader([f'"{review}"']))


def test_2000_columns_are_read():
    assert len(table(("1.5," * 1999 + "a\n") * 3).columns) == 2000


def test_a_file_over_a_gigabyte_is_refused_unread(tmp_path):
    (path := tmp_path / "big.csv").write_text(PLAIN)
    os.truncate(path, 10**9 + 1)
    with pytest.raises(InputError, match="limit of 1 GB"):
        read_table(path, progress=pytest.fail)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(options, "MAX_ROWS", 8)
    assert len(read(PLAIN).labels) == 8
    with pytest.raises(InputError, match="limit of 8 rows"):
        read(PLAIN + "1,2,oak\n")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_table(tmp_path)


def test_progress_rises_in_small_steps_and_cancel_stops_the_reading(tmp_path):
    (path := tmp_path / "long.csv").write_text(HEADER + "1.25,2.125,oak\n3.5,4.75,elm\n" * 50_000)
    shares = []
    read_table(path, progress=shares.append)
    steps = [after - before for before, after in zip([0, *shares], [*shares, 1], strict=True)]
    assert min(steps) > -1e-9 and max(steps) < 0.2

    def cancel(share):
        if share > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(path, progress=cancel)


@pytest.mark.parametrize("header", ["", "label\ttext\n"])
def test_documents_keep_their_stray_quotes_and_their_rows(header):
    texts = ['"Keep going', "ok, see you", 'she said "no" twice', "#1 offer", "42", 'the end"']
    lines = [f"{('ham', 'spam')[i % 2]}\t{text}\n" for i, text in enumerate(texts)]
    grid = grid_of_bytes((header + "".join(lines)).encode(), "sms")
    assert [text.strip('"') for _, text in grid.rows()] == [text.strip('"') for text in texts]
