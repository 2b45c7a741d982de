import pytest

from tests.tables.trees import body, read


@pytest.mark.parametrize("name", ["Student No.", "Roll No", "Lfd. Nr.", "customerid"])
def test_numbered_people_are_no_feature(name):
    assert read(f"{name},a,b,kind\n" + body("7{i}3,{x},{y},{k}")).feature_names == ("a", "b")


@pytest.mark.parametrize(("name", "first"), [("Phone No.", "a"), ("phone sales", "phone sales")])
def test_phone_numbers_are_no_feature(name, first):
    assert read(f"{name},a,b,kind\n" + body("77009{i}0123,{x},{y},{k}")).feature_names[0] == first


def test_shuffled_row_numbers_are_no_feature():
    rows = read("".join(f"{i * 7 % 20},{i}.5,{i % 3}.5,{'ab'[i % 2]}\n" for i in range(20)))
    assert rows.feature_names == ("column 2", "column 3")


def test_a_typed_x1_may_count_the_rows():
    assert read("x1,x2,x3,kind\n" + body("{i},{x},{y},{k}")).feature_names == ("x1", "x2")


@pytest.mark.parametrize(
    ("name", "first"), [("Order date", "a"), ("sales to date", "sales to date")]
)
def test_dates_written_as_counts_of_days_are_no_feature(name, first):
    assert read(f"{name},a,b,kind\n" + body("449{i}0,{x},{y},{k}")).feature_names[0] == first
