import pytest

from pgm_explorer.base.errors import InputError
from tests.tables.trees import TREES, body, read, table, triples

NUMBERED = [(x, y, "1" if kind == "oak" else "2") for x, y, kind in TREES]


@pytest.mark.parametrize(
    "form",
    ["+{k} 1:{x} 2:{y}", "{k}.0e+00 1:{x} 2:{y}", "{k} qid:3 0:{x} 1:{y} # a", "{k}\t2:{x}\t3:{y}"],
)
def test_sparse_rows_read_as_the_table_does(form):
    assert triples(read(body(form, NUMBERED))) == NUMBERED


def test_clock_times_are_not_pairs_of_index_and_value():
    assert len(table(body("{k} 12:3{i}", NUMBERED)).columns) == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [("1,2 1:3 2:4", r"Line 9 .* several classes \(1,2\)"), ("1 1:3 1:4", "same feature twice")],
)
def test_a_row_that_cannot_be_fitted_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        read(body("{k} 1:{x} 2:{y}", NUMBERED) + line)
