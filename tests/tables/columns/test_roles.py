import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from tests.scenes import csv_of
from tests.tables.trees import read, said

RNG = np.random.default_rng(0)
SIZE, MASS = RNG.normal(size=(2, 60)).round(2)
KIND = np.arange(60) % 2
GUESSED = np.where(np.arange(60) % 7, KIND, 1 - KIND)
NAMES = np.array(["oak", "elm"])
COUNTS = "day,bad,3\nnight,bad,0\nday,ok,5\nnight,ok,2\n"


@pytest.mark.parametrize("name", ["Freq", "n", "count"])
def test_a_contingency_table_is_read_as_its_cases(name):
    rows = read(f"shift,result,{name}\n{COUNTS}")
    assert (rows.label_name, rows.feature_names) == ("result", ("shift",))
    assert rows.labels.tolist() == [0] * 3 + [1] * 7 and "read as 10 cases" in said(rows)


def test_a_count_that_was_measured_stays_a_feature():
    repeated = read("shift,count,result\nday,3,bad\nday,4,bad\nday,5,ok\nnight,2,ok\n")
    assert (repeated.feature_names, len(repeated.labels)) == (("count",), 4)
    measured = read(csv_of(size=SIZE, count=np.arange(60) % 7, kind=NAMES[KIND]))
    assert (measured.feature_names, len(measured.labels)) == (("size", "count"), 60)


def test_counts_obey_the_limit_on_rows():
    with pytest.raises(InputError, match="as often as Freq says, has more than the limit"):
        read("shift,result,Freq\n" + COUNTS.replace("5", "20000000"))


@pytest.mark.parametrize("truth", ["truth", "y_true", "tree"])
@pytest.mark.parametrize("name", ["prediction", "y_pred", "knn", "lda_class", "Predicted label"])
@pytest.mark.parametrize("values", [NAMES, np.arange(2)], ids=["names", "codes"])
def test_predictions_are_neither_the_class_nor_a_feature(truth, name, values):
    text = csv_of(size=SIZE, mass=MASS, **{truth: values[KIND], name: values[GUESSED]})
    rows = read(text, ["all"])
    assert (rows.label_name, rows.feature_names) == (truth, ("size", "mass"))


def test_a_column_named_prediction_with_no_partner_is_the_class():
    text = csv_of(size=SIZE, smoker=np.arange(60) // 2 % 2, Prediction=KIND)
    assert read(text).label_name == "Prediction"
