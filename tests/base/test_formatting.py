import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import (
    counted,
    listed,
    number,
    percent,
    require_unambiguous,
    typed_number,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [(1.5, "1.50"), (-0.01234, "−0.0123"), (999.9, "1000"), (2.5e-8, "2.50×10⁻⁸"), (0, "0.00")],
)
def test_numbers_have_three_digits_and_a_true_minus(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [("0,125", 0.125), ("12,5", 12.5), ("1,2345", 1.2345), ("1234,567", 1234.567), ("12.000", 12)],
)
def test_a_mark_that_cannot_separate_thousands_is_a_decimal_mark(text, value):
    require_unambiguous(text)
    assert typed_number(text) == value


@pytest.mark.parametrize(
    ("text", "readings"),
    [("12,000", "12000 or 12"), ("−1,250", "1250 or 1.25"), ("1/100,000", "100000 or 100")],
)
def test_a_comma_before_three_digits_is_ambiguous(text, readings):
    assert typed_number(text) is None
    with pytest.raises(InputError, match=f"could mean {readings}\\. "):
        require_unambiguous(text)


def test_a_percentage_never_rounds_to_all_or_none():
    assert [percent(s) for s in (0.99999, 1e-6, 1, 0.8)] == ["99.9%", "0.1%", "100%", "80.0%"]


def test_counts_and_lists_read_as_prose():
    assert (counted(1, "point"), counted(1200, "point")) == ("1 point", "1,200 points")
    assert listed(list("ABCDE"), 3) == "A, B and 3 more"
