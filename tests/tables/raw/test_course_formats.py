import bz2
import gzip
import lzma
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from scipy.io import savemat

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.raw import archives
from tests.tables.trees import PLAIN, TREES, body, read, said, table, triples

X = np.array([row[:2] for row in TREES])
Y = np.array([1 + (row[2] == "elm") for row in TREES])
NUMBERED = [(x, y, str(k)) for (x, y), k in zip(X.tolist(), Y, strict=True)]


def saved(save, *arguments, **arrays):
    save(stream := BytesIO(), *arguments, **arrays)
    return stream.getvalue()


def zipped(**files):
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        saved(savemat, {"X": X, "y": Y[:, None]}),
        saved(savemat, {"t": Y, "data": X.T}, do_compression=True),
        saved(savemat, {"set": {"X": X, "labels": Y}}),
        saved(savemat, {"both": np.column_stack([Y, X])}),
        saved(np.savez, y=Y, X=X),
        saved(np.savez_compressed, X_train=X, y_train=Y, X_test=X[:5], y_test=Y[:5]),
        saved(np.savez, X=X, Y=np.eye(2, dtype=int)[Y - 1]),
        saved(savemat, {"1": X[:4], "2": X[4:]}),
        saved(np.savez, values=X, survival=Y),
        saved(np.save, np.column_stack([X, Y])),
        "".join(f"+{k} 1:{x} 2:{y}\n" for x, y, k in NUMBERED),
    ],
    ids=range(11),
)
def test_arrays_and_sparse_rows_read_as_the_table_does(data):
    assert triples(read(data)) == NUMBERED


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped(a=data, README="hi " * 99)],
)
def test_a_packed_table_reads_as_the_plain_one(pack):
    assert triples(read(pack(PLAIN.encode()))) == TREES


def test_of_several_packed_files_the_largest_is_read_unless_another_is_named():
    data = zipped(small="a,b,kind\n" + body(rows=TREES[2:6]), large=PLAIN)
    assert triples(read(data)) == TREES and "Read large" in said(read(data))
    assert triples(read(data, sheet="small")) == TREES[2:6]


def test_what_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(gzip.compress(PLAIN.encode() * 100))


def test_python_objects_are_never_unpickled():
    with pytest.raises(InputError, match="Python objects"):
        read(saved(np.savez, X=X, y=Y.astype(object)))


ARFF = (
    "@relation t\n@attribute width real\n@attribute height real\n@attribute kind {oak,elm}\n@data\n"
)


def test_arff_may_have_weights_or_spaces_with_quotes():
    weighted = read(ARFF + body("{x},{y},{k},{{{i}}}"))
    assert triples(weighted) == TREES and "weights" in said(weighted)
    assert triples(read(ARFF + body("{x} {y} '{k}'"))) == TREES


def test_numbers_that_arff_declares_nominal_are_a_category():
    data = ARFF.replace("@attribute width", "@attribute grade {1,2}\n@attribute width") + body(
        "1,{x},{y},{k}"
    )
    assert triples(read(data)) == TREES and read(data, ["grade"]).levels == (("1",),)


@pytest.mark.parametrize("flags", ["c\t\t", "class colour=red\tunit=m\t"])
def test_oranges_flags_name_the_class(flags):
    rows = read(f"a\tb\tn\nd\tc\tc\n{flags}\n" + body("{k}\t{x}\t{y}") + "~\t1\t2\n")
    assert (
        triples(rows) == TREES
        and rows.skipped == 1
        and table(f"a\tb\tn\nd\tc\tc\n{flags}\n" + body("{k}\t{x}\t{y}")).declared_label == 0
    )


@pytest.mark.parametrize("header", ["who,width,height,kind", "width,class"])
def test_a_header_of_another_length_is_named(header):
    rows = read(f"{header}\n" + body())
    assert triples(rows) == TREES and "The header has" in said(rows)


def test_a_missing_code_is_skipped_and_named():
    rows = read(PLAIN + "2.5,9999,oak\n-999,1,elm\n")
    assert triples(rows) == TREES and "9999" in said(rows) and "-999" in said(rows)
    assert read("x,y,kind\n" + body("{i}00,{y},{k}") + "999,1,oak\n").skipped == 0


def test_a_class_that_loses_every_row_is_named():
    assert "No row of ash" in said(read(PLAIN + "1,,ash\n2,NA,ash\n"))
