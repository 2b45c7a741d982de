import csv

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.classes import rename_class
from pgm_explorer.scene.edits.errors import set_test
from pgm_explorer.scene.edits.points import add_points, move_class
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.opening import Opened, Request, open_file, open_or_doubt
from pgm_explorer.scene.io.points_csv import write_points
from tests.scene.scenefile import version_1
from tests.scenes import blobs, hard_scenes, scene_of


@pytest.fixture
def path(tmp_path):
    return tmp_path / "points.csv"


def columns(scene, path):
    write_points(scene, path)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {heading: cells for heading, *cells in zip(*csv.reader(stream), strict=True)}


def assert_opens_as_the_same_data(scene, path):
    write_points(scene, path)
    opened = open_or_doubt(Request(path))
    assert isinstance(opened, Opened)
    again = opened.scene
    assert (again.plane.names, again.dataset.class_column) == (
        scene.plane.names,
        scene.dataset.class_column,
    )
    before, after = scene.points.plane(scene.axes), again.points.plane(again.axes)
    assert before.values.tobytes() == after.values.tobytes()
    names, names_again = (np.array([*version.class_names, ""]) for version in (scene, again))
    assert names[before.labels].tolist() == names_again[after.labels].tolist()
    return again


def test_each_model_gives_its_prediction_and_posteriors(path):
    values, labels = blobs(n=9000)
    table = columns(scene_of(values, labels, models=tuple(MODELS)), path)
    shares = [f"LDA P(c{k})" for k in range(3)]
    assert list(table)[:8] == ["x₁", "x₂", "class", "LDA predicted", *shares, "QDA predicted"]
    assert len(table) == 3 + 4 * len(MODELS)
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(values, labels)
    assert table["LDA predicted"] == [f"c{k}" for k in oracle.predict(values)]
    posterior = np.array([table[name] for name in shares], float).T
    np.testing.assert_allclose(posterior, oracle.predict_proba(values), atol=1e-9)


def test_derived_axes_gaps_other_columns_and_held_out_points(path):
    table = columns(version_1.scene(), path)
    assert list(table)[:7] == ["PC 1", "PC 2", "row", "größe", "_a", "site", "kind"]
    assert table["größe"][3] == table["QDA predicted"][3] == table["QDA P(<b>榆)"][3] == ""
    assert table["kind"][-1] == "" and table["QDA predicted"][-1] != ""
    assert table["site"] == ["north", "'=1+1", "", "'=1+1", "'=1+1", "'=1+1", "north", ""]
    assert table["held out"] == ["no"] * 5 + ["yes"] + ["no"] * 2


def test_no_text_is_a_formula_and_all_of_it_reads_back(path):
    names = ["=1+1", "+a", "-b", "@c", "'=d", "-1", 'a,"b"', "x;=1", "<b>$x$", "榆", "#1", "'q'"]
    variables = (Variable("=x"), Variable("-y, z"))
    scene = scene_of(*blobs(n_classes=len(names)), names, variables=variables, class_column="@k")
    table = columns(scene, path)
    assert list(table)[:3] == ["'=x", "'-y, z", "'@k"]
    assert table["'@k"][:6] == ["'=1+1", "'+a", "'-b", "'@c", "''=d", "-1"]
    assert_opens_as_the_same_data(scene, path)


@pytest.mark.parametrize("name", sorted(hard_scenes().keys() - {"no points"}))
def test_hard_scenes_open_as_the_same_data(path, name):
    assert_opens_as_the_same_data(hard_scenes()[name], path)


@pytest.mark.parametrize("name", ["iris", "penguins", "wine"])
def test_an_edited_table_opens_with_its_axes_and_features(path, name):
    scene = move_class(example(name).with_study(axes=Axes(3, 1)), 1, np.array([0.1, 1 / 3]))
    scene = add_points(scene, np.array([[1.125, 2.25]]), 0)
    again = assert_opens_as_the_same_data(scene, path)
    features = [
        {version.dataset.variables[j].name for j in version.dataset.usable_columns}
        for version in (scene, again)
    ]
    assert features[0] == features[1]


def test_exported_points_open_as_the_same_data(tmp_path):
    scene = set_axes(example("penguins"), Axes(3, 1)).with_data(class_column="=kind")
    for k, name in enumerate(["+a", "1", "1.0"]):
        scene = rename_class(scene, k, name)
    write_points(scene, tmp_path / "points.csv")
    again = open_file(Request(tmp_path / "points.csv")).scene
    assert (again.plane.names, again.dataset.class_column) == (scene.plane.names, "=kind")
    assert (again.class_names, len(again.dataset.numeric_columns)) == (
        scene.class_names,
        len(scene.dataset.numeric_columns),
    )
    before, after = scene.points.plane(scene.axes), again.points.plane(again.axes)
    assert (before.values == after.values).all() and (before.labels == after.labels).all()


def test_exported_points_keep_their_test_set(path, report):
    scene = set_test(example("iris"), test="held_out", held_out_share=0.2)
    again = assert_opens_as_the_same_data(scene, path)
    assert (again.points.rows().held_out == scene.points.rows().held_out).all()
    for flags in ([], ["--test-where", "held out=yes"]):
        result = report("fit", path, *flags)
        assert result["rows"]["used"] == 120
        assert np.sum(result["models"]["lda"]["test"]["confusion"]) == 30
    first = path.read_bytes()
    write_points(again, path)
    assert path.read_bytes().splitlines()[0] == first.splitlines()[0]
