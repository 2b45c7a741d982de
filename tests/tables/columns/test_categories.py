import pandas as pd
import pyreadstat
import pytest

from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.tables.columns.categories import in_level_order
from pgm_explorer.tables.options import GUESS
from pgm_explorer.tables.raw.formats.spss_stata import read_spss_or_stata
from tests.scenes import opened_text

ARFF = """@relation r
@attribute x numeric
@attribute risk {low, unused, high, 'so so'}
@attribute class {yes, no}
@data
""" + "1,high,no\n2,'so so',yes\n3,low,no\n4,?,yes\n" * 2  # fmt: skip
ORANGE = "x\trisk\tclass\nc\tlow high so\\ so\tyes no\n\t\tclass\n" + (
    "1\thigh\tno\n2\tso so\tyes\n3\tlow\tno\n4\t?\tyes\n" * 2
)


def levels_of(scene, name):
    return scene.dataset.variables[scene.dataset.variable_names.index(name)].levels


@pytest.mark.parametrize(
    "scale",
    [
        "LOW|Normal|high|unknown",
        "strongly_disagree|Disagree|neutral|Strongly-Agree|Don't know",
        "youth|middle_aged|senior",
        "S|M|L|XL",
        "Thur|Fri|Sat|Sun",
        "January|Feb|may|Dec",
        "<=30|31...40|>40",
        "none|5-9|10-19|20+",
        "under_18|18-64|over-64",
        "< 0 DM|1 - 200 DM|> 200 DM|unknown",
        "<0|0<=X<200|>=200|no checking",
        "$500-$999|$1,000-$4,999|$5,000 or more",
        "(-inf,-5]|(-5,100]|(100,200]|(200,1e+03]|(1e+03,Inf]",
    ],
)
def test_an_obvious_scale_is_put_in_order(scale):
    names = scale.split("|")
    assert in_level_order(sorted(names)) == in_level_order(names[::-1]) == names


@pytest.mark.parametrize("names", [["high", "low", "tide"], ["A11", "B2"], ["ant", "3D", "bee"]])
def test_other_names_keep_their_order(names):
    assert in_level_order(names) == names


@pytest.mark.parametrize("text", [ARFF, ORANGE], ids=["arff", "orange"])
def test_levels_follow_the_declared_order_and_classes_do_not(text):
    scene = opened_text(text)
    risk = scene.points.rows().values[:4, scene.dataset.variable_names.index("risk")]
    assert levels_of(scene, "risk") == ("low", "high", "so so", "")
    assert risk.tolist() == [1, 2, 0, 3] and scene.class_names == ("no", "yes")

    by_risk = regroup(scene, "risk")
    assert by_risk.class_names == ("high", "low", "so so")
    assert levels_of(by_risk, "class") == ("yes", "no")
    assert levels_of(regroup(by_risk, "class"), "risk") == levels_of(scene, "risk")


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels_are_in_the_order_of_their_codes(write, tmp_path):
    labels = {"kind": {10: "elm", 1: "yew", 2: "oak"}}
    write(pd.DataFrame({"kind": [2, 10, 1]}), tmp_path / "trees", variable_value_labels=labels)
    grid = read_spss_or_stata((tmp_path / "trees").read_bytes(), "trees", GUESS)
    assert grid.headings[0].levels == ("yew", "oak", "elm")
