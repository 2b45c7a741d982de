import pytest

from pgm_explorer.base.errors import InputError
from tests.tables.trees import TREES, body, read, table, triples

ARFF = (
    "@relation t\n@attribute width real\n@attribute height real\n@attribute kind {oak,elm}\n@data\n"
)


@pytest.mark.parametrize("row", ["1,2,oak,{7}", "1,2,oak, {0.5} % half", "{0 1, 1 2}, {3}"])
def test_a_weight_other_than_1_is_refused(row):
    with pytest.raises(InputError, match="cannot use weights"):
        read(f"{ARFF}{body() * 2000}{row}\n")


def test_arff_may_have_weights_of_1_or_spaces_with_quotes():
    assert triples(read(ARFF + "% 1,2,oak,{7}\n" + body("{x},{y},{k},{{1}}"))) == TREES
    assert triples(read(ARFF + body("{x} {y} '{k}'"))) == TREES


def test_numbers_that_arff_declares_nominal_are_a_category():
    data = ARFF.replace("@attribute width", "@attribute grade {1,2}\n@attribute width") + body(
        "1,{x},{y},{k}"
    )
    assert triples(read(data)) == TREES and read(data, ["grade"]).levels == (("1",),)


def test_comments_and_quotes_hold_after_many_plain_rows():
    rows = read(ARFF + body() * 2000 + body("{x},{y},'{k}' % checked"))
    assert triples(rows) == TREES * 2001


def test_declared_classes_that_differ_in_case_are_never_merged():
    data = ARFF.replace("{oak,elm}", "{oak,Oak,elm}") + body() * 20 + "1,2,Oak\n"
    assert read(data).class_names == ("Oak", "elm", "oak")


def test_a_sparse_row_leaves_out_the_first_class_and_may_not_exceed_the_attributes():
    assert triples(read(ARFF + "{0 1.5}\n{1 2.5, 2 elm}\n")) == [(1.5, 0, "oak"), (0, 2.5, "elm")]
    with pytest.raises(InputError, match="attribute 3, but declares only 3"):
        read(ARFF + "{1 1.5, 2 2.5, 3 elm}\n")


def test_keel_declares_its_inputs_and_its_output():
    header = (
        "@relation t\n@attribute Tree{oak, elm}\n@attribute spare real\n"
        "@attribute w real[0,9]\n@attribute h real [0, 9]\n@attribute class {a, b}\n"
        "@inputs w, h\n@outputs Tree\n@data\n"
    )
    data = header + body("{k}, {y}, {x}, {y}, a") + "oak, 1, <null>, 2, b\n"
    assert table(data).declared_label == 0
    assert triples(read(data)) == TREES and read(data).skipped == 1
