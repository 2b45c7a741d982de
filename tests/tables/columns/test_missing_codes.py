import numpy as np
import pytest

from pgm_explorer.tables.columns.missing_codes import find_missing_codes
from tests.tables.trees import PLAIN, TREES, body, read, said, triples

AGES = list(range(20, 70, 3))
RATINGS = list(range(11))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (AGES, [997, 998, 999]),
        (AGES, [888888, 988888, 999999]),
        ([*AGES, 77, 88, 99], [-999, 777, 9999]),
        (AGES, [-99, -9, -8]),
        (AGES, [999.9]),
        (RATINGS, [77, 88, 99]),
        ([0, 1] * 10, [98, 99]),
        ([*AGES, 99], []),
        ([-8, *RATINGS], []),
        ([-9, -8, -7, -3, *RATINGS], []),
        ([199, 249, 299, 349, 399, 999], []),
        ([0, 999] * 10, []),
    ],
)
def test_codes_are_told_from_values(values, codes):
    assert find_missing_codes(np.array([*values, *codes, np.nan])) == codes


def test_each_code_can_be_overruled():
    text = PLAIN + "998,1,oak\n999,2,elm\n"
    assert triples(read(text)) == TREES and "998 and 999" in said(read(text))
    assert triples(read(text, not_missing=(998,))) == [*TREES, (998, 1, "oak")]


def test_a_missing_code_is_skipped_and_named():
    rows = read(PLAIN + "2.5,9999,oak\n-999,1,elm\n")
    assert triples(rows) == TREES and "9999" in said(rows) and "-999" in said(rows)
    assert read("x,y,kind\n" + body("{i}00,{y},{k}") + "999,1,oak\n").skipped == 0


def test_a_class_that_loses_every_row_is_named():
    assert "No row of ash" in said(read(PLAIN + "1,,ash\n2,NA,ash\n"))
