import bz2
import gzip
import lzma
import tarfile
from io import BytesIO

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.raw import archives
from tests.tables.books import xlsx, zipped
from tests.tables.trees import HEADER, PLAIN, TREES, body, read, said, triples

UNLABELLED = "width,height\n" + "".join(f"{i}.5,{i}.25\n" for i in range(99))
OTHER = HEADER + body("{y},{x},{k}") * 3


def tarred(data):
    with tarfile.open(fileobj=(stream := BytesIO()), mode="w:gz") as tar:
        entry = tarfile.TarInfo("trees/trees.csv")
        entry.size = len(data)
        tar.addfile(entry, BytesIO(data))
    return stream.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        bz2.compress,
        lzma.compress,
        tarred,
        lambda data: zipped({"a": data, "README": "hi " * 99}),
        lambda data: zipped({"a.csv.gz": gzip.compress(data)}),
    ],
)
def test_a_packed_table_reads_as_the_plain_one(pack):
    assert triples(read(pack(PLAIN.encode()))) == TREES


def test_of_several_tables_the_largest_is_read_unless_another_is_named():
    data = zipped({"small": HEADER + body(rows=TREES[2:6]), "large": PLAIN})
    assert triples(read(data)) == TREES and "Read large" in said(read(data))
    assert triples(read(data, sheet="small")) == TREES[2:6]


@pytest.mark.parametrize(
    ("table", "larger", "content"),
    [
        ("train.csv", "test.csv", OTHER),
        ("trees.csv", "codebook.csv", OTHER),
        ("trees.csv", "new_trees.csv", UNLABELLED),
        ("trees.txt", "about.txt", "These trees were measured in May.\n" * 99),
        ("trees.txt", "photo.heic", bytes(range(256)) * 9),
        ("trees.txt", "photo.png", b"\x89PNG" * 999),
    ],
    ids=range(6),
)
def test_a_larger_member_that_is_not_the_data_is_passed_over(table, larger, content):
    assert triples(read(zipped({larger: content, table: PLAIN}))) == TREES


def test_a_fault_in_the_training_table_is_not_hidden_by_reading_another():
    with pytest.raises(InputError, match=r"train\.csv in .* has no rows"):
        read(zipped({"train.csv": HEADER, "test.csv": PLAIN}))


def test_a_sheet_can_be_chosen_in_a_zipped_workbook():
    header = ("width", "height", "kind")
    book = xlsx(May=[header, *TREES], June=[header, *TREES[2:6]])
    assert triples(read(zipped({"trees.xlsx": book}), sheet="June")) == TREES[2:6]


def test_a_member_with_an_invalid_name_is_refused():
    with pytest.raises(InputError, match="name is not valid text"):
        read(zipped({"é.csv": PLAIN}).replace("é".encode(), b"\xff\xfe"))


def test_what_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(gzip.compress(PLAIN.encode() * 100))
