import re

import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.tables.selection import choose
from tests.scenes import csv_of, opened_text
from tests.tables.trees import body, read, table

N = 240
RNG = np.random.default_rng(0)
KIND = np.arange(N) % 2
SIZE, MASS, NOISE = (RNG.normal(shift * KIND, 1).round(3) for shift in (2, 1.5, 0))
NAMES = np.array(["oak", "elm"])[KIND]


def guessed(picture=True, **columns):
    parsed = table(csv_of(**columns))
    features, label = choose(parsed, picture=picture)
    return [parsed.columns[j].name for j in (*features, label)]


@pytest.mark.parametrize(
    "poor",
    [
        {"lot": np.full(N, 7.5)},
        {"smoker": RNG.integers(2, size=N)},
        {"born": RNG.integers(1950, 1995, N)},
        {"WeekOfSale": RNG.integers(200, 260, N)},
        {"rooms": RNG.integers(6, size=N)},
        {"dose": np.arange(N) // 2 % 30 * 0.5},
        {"gain": np.where(RNG.random(N) < 0.8, 0, SIZE)},
        {"ticket": [f"A/{n}" if n % 5 == 0 else n * 37 for n in range(N)]},
        {"noise": NOISE},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_a_picture_passes_over_poor_columns(poor):
    assert guessed(**poor, size=SIZE, mass=MASS, kind=NAMES) == ["size", "mass", "kind"]


def test_fit_passes_over_only_what_is_no_feature():
    flags = RNG.integers(2, size=(2, N))
    columns = {
        "X": RNG.permutation(N) + 1,
        "lot": np.ones(N),
        "is_train": flags[0],
        "smoker": flags[1],
    }
    assert guessed(False, **columns, size=SIZE, mass=MASS, kind=NAMES) == ["smoker", "size", "kind"]


@pytest.mark.parametrize(
    "last",
    [
        {"is_test": RNG.integers(2, size=N)},
        {"part": RNG.choice(["train", "test"], N)},
        {"STORE": RNG.integers(5, size=N)},
        {"when": [f"2024-03-{n % 24 + 1:02}" for n in range(N)]},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_the_class_is_not_a_record_of_the_study(last):
    assert guessed(tree=KIND, size=SIZE, mass=MASS, **last)[-1] == "tree"


def test_one_hot_columns_are_one_class_column():
    scene = opened_text(csv_of(size=SIZE, mass=MASS, species_oak=KIND == 0, species_elm=KIND == 1))
    assert (scene.dataset.class_column, scene.class_names, len(scene.dataset.numeric_columns)) == (
        "species",
        ("elm", "oak"),
        2,
    )
    assert (
        guessed(size=SIZE, mass=MASS, sex_f=1 - KIND, sex_m=KIND, tree=RNG.permutation(NAMES))[-1]
        == "tree"
    )


def test_a_close_second_is_named_and_a_copy_is_not():
    rival = open_file(
        Request(csv_of(tree=NAMES, soil=RNG.choice(["a", "b"], N), size=SIZE, mass=MASS))
    )
    assert (
        "could also be soil" in rival.notes[-1] and rival.scene.dataset.suggested_column == "soil"
    )
    assert not open_file(Request(csv_of(tree=NAMES, code=KIND, size=SIZE, mass=MASS))).notes


def test_dummies_do_not_take_the_place_of_the_class():
    columns = {
        "size": SIZE,
        "status_a": KIND,
        "status_b": 1 - KIND,
        "default": RNG.permutation(NAMES),
    }
    assert guessed(False, **columns, y=RNG.permutation(KIND)) == ["size", "status_a", "y"]


def test_a_subjects_number_is_no_axis():
    assert guessed(chick=np.arange(N) // 8 + 1, size=SIZE, mass=MASS, kind=NAMES)[:2] == [
        "size",
        "mass",
    ]


def test_levels_that_begin_as_numbers_are_a_category_and_flags_make_cells():
    doors = opened_text(
        csv_of(
            doors=RNG.choice(["2", "3", "5more"], N),
            safety=RNG.choice(["low", "med", "high"], N),
            kind=NAMES,
        )
    )
    assert doors.plane.levels == (("2", "3", "5more"), ("low", "med", "high"))
    flags = opened_text(csv_of(hair=RNG.permutation(KIND), eggs=RNG.permutation(KIND), kind=NAMES))
    assert flags.plane.levels == (("0", "1"), ("0", "1"))


@pytest.mark.parametrize(
    "last",
    [
        {"visits": RNG.integers(4, size=N)},
        {"n_seeds": RNG.integers(3, size=N)},
        {"knots": RNG.poisson(1, N)},
        {"rings": RNG.poisson(9, N)},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_repeated_words_are_a_likelier_class_than_a_count(last):
    flag = RNG.permutation(KIND)
    assert guessed(flag=flag, tree=NAMES, size=SIZE, mass=MASS, **last)[-1] == "tree"


@pytest.mark.parametrize("last", [{"quality": RNG.poisson(2, N)}, {"vowel": np.arange(N) % 10}])
def test_ratings_and_balanced_numbers_are_classes(last):
    assert guessed(tree=RNG.permutation(NAMES), size=SIZE, mass=MASS, **last)[-1] in last


@pytest.mark.parametrize("code", ["target", "code"])
def test_names_are_preferred_to_their_codes_which_are_no_feature(code):
    measures = {"size": SIZE, "mass": MASS}
    for columns in (
        {code: KIND, "tree": NAMES, **measures},
        {"tree": NAMES, **measures, code: KIND},
    ):
        assert guessed(False, **columns) == ["size", "mass", "tree"]


def test_every_column_that_could_be_the_class_is_named():
    loan, online, card = RNG.integers(2, size=(3, N))
    opened = open_file(Request(csv_of(size=SIZE, mass=MASS, loan=loan, online=online, card=card)))
    assert "could also be loan or online" in opened.notes[-1]


@pytest.mark.parametrize("form", ["PC {}", "{}A", "c{}"])
def test_a_code_that_is_partly_text_is_no_feature(form):
    tickets = [form.format(n * 37) if n % 9 == 0 else n * 37 for n in range(N)]
    assert guessed(False, ticket=tickets, size=SIZE, kind=NAMES) == ["size", "kind"]


@pytest.mark.parametrize("form", ["{} kg", "about {}", "refused"])
def test_a_measurement_with_some_remarks_is_a_feature(form):
    weights = [form.format(n) if n % 9 == 0 else 50 + n % 47 for n in range(N)]
    assert guessed(False, weight=weights, size=SIZE, mass=MASS, kind=NAMES)[0] == "weight"


def test_the_row_names_of_a_subset_in_r_are_no_feature():
    first, second = RNG.permutation(50 * N)[: 2 * N].reshape(2, N) + 1
    assert guessed(False, X=first, size=SIZE, kind=NAMES) == ["size", "kind"]
    assert guessed(False, **{"X.1": second}, X=first, size=SIZE, kind=NAMES) == ["size", "kind"]
    assert guessed(False, X=first, Y=second, size=SIZE, kind=NAMES) == ["X", "Y", "kind"]


def test_the_words_before_trailing_counts_are_the_last_column():
    sex, visits = RNG.choice(["f", "m"], N), RNG.poisson(2, N)
    assert guessed(sex=sex, size=SIZE, mass=MASS, honours=NAMES, visits=visits)[-1] == "honours"


def test_names_are_in_no_doubt_if_their_codes_are_called_the_target():
    columns = {"target": KIND, "tree": NAMES, "soil": RNG.choice(["a", "b"], N)}
    assert not open_file(Request(csv_of(**columns, size=SIZE, mass=MASS))).notes


@pytest.mark.parametrize(
    ("header", "form", "label", "features"),
    [
        ("Species,a,b,site", "{k},{x},{y},{k}", "Species", "ab"),
        ("site,Label,a,b,year", "{k},{k},{x},{y},2024", "Label", "ab"),
        ("site,a,b,grade", "{s},{x},{y},{n}", "grade", "ab"),
        ("pain type,a,b,ill", "{s},{x},{y},{n}", "ill", "ab"),
        ("site,group,a,b", "{k},{k},{x},{y}", "group", "ab"),
        ("site,soil,a,b", "{k},{k},{x},{y}", "site", "ab"),
        ("run,site,a,b", "A,{k},{x},{y}", "site", "ab"),
        ("name,grade,a,b", "tree {i},{n},{x},{y}", "grade", "ab"),
        ("a,b,class,LDA predicted", "{x},{y},{k},{k}", "class", "ab"),
        ("x,y,z", "{x},{n},{k}", "z", "xy"),
        ("y,a,b,c", "{n},{x},{y},{n}", "y", "ab"),
        ("site,a,b", "{k},{x},{n}", "site", "ab"),
        ("a,b,target,site", "{x},{y},{x},{k}", "site", "ab"),
        ("a,b,name", "{x},{y},tree {i}", "name", "ab"),
        ("a,b,class", "{x},{y},1{i}", "class", "ab"),
        ("a,b,class_id", "{x},{y},{n}", "class_id", "ab"),
        ("a,b,site", "{i},{y},{k}", "site", "ab"),
        ("Sample Number,a,id,b,site", "{n},{x},{i}9,{y},{k}", "site", "ab"),
    ],
)
def test_the_columns_are_guessed(header, form, label, features):
    text = body(form.replace("{n}", "<{k}>").replace("{s}", "<{i}>"))
    text = text.replace("<oak>", "3").replace("<elm>", "5")
    text = re.sub(r"<(\d)>", lambda row: ["north", "south"][int(row[1]) % 2], text)
    rows = read(f"{header}\n{text}")
    assert (rows.label_name, rows.feature_names) == (label, tuple(features))


def test_orange_says_which_column_is_the_class():
    head = "w\tsite\ta\tb\tsoil\nc\td\tc\tc\td\nmeta\tclass\t\t\t\n"
    rows = read(head + body("{x}\t{k}\t{x}\t{y}\t{k}"))
    assert (rows.label_name, rows.feature_names) == ("site", ("a", "b"))


def test_whole_numbers_that_seldom_repeat_are_no_classes():
    with pytest.raises(InputError, match="no column that looks like classes"):
        read("a,b,c\n" + body("{x},{y},1{i}"))


def test_columns_are_found_by_name_then_by_number():
    text = "2,Width,1,kind\n" + body("{x},{y},7.5,{k}")
    assert read(text, ["1", "width"], "4").feature_names == ("1", "Width")
