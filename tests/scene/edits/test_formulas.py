import json
from zipfile import ZipFile

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import unwatched
from pgm_explorer.export.animations import film_of
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.pairs import PairPlots
from pgm_explorer.models.estimators import QDA
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.classes import add_class, remove_class, rename_class, reorder_class
from pgm_explorer.scene.edits.columns import delete_column, regroup, rename_column
from pgm_explorer.scene.edits.errors import set_missing
from pgm_explorer.scene.edits.experiments import draw_from_truth, keep_sample, start_truth
from pgm_explorer.scene.edits.formulas import (
    set_column,
    set_filter,
    set_test_rows,
    with_median_split,
    with_zeros_missing,
)
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.points import add_points, erase, move_class, move_point
from pgm_explorer.scene.edits.rows import delete_rows, type_value
from pgm_explorer.scene.edits.view import set_axes, set_models
from pgm_explorer.scene.experiments.trials import trial_inputs
from pgm_explorer.scene.io.matching import with_test_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.readouts.statements import rows_statement, zero_heaps
from pgm_explorer.scene.scenefile import read_lecture, read_scene, write_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.options import GUESS
from tests.scenes import blobs, csv_of, mixed_table, opened_text, scene_of

X, Y = blobs(n=80, n_classes=2, d=3, spread=0.7)
X = (X + 9).round(3)
GAPS = np.where(np.arange(80) % 7 == 0, np.nan, X[:, 1])
YEAR = 2001 + np.arange(80) // 20
TABLE = csv_of(a=X[:, 0], b=GAPS, c=X[:, 2], year=YEAR, kind=np.array(["no", "yes"])[Y])


@pytest.fixture
def scene():
    return opened_text(TABLE, features=("a", "b"), label="kind")


def values(scene, name):
    return scene.points.rows().values[:, scene.dataset.variable_names.index(name)]


def test_a_column_follows_drags_typing_and_a_rename(scene):
    scene = set_column(set_column(scene, "d", "a - mean(a)"), "e", "2 * d")
    scene = move_class(move_point(scene, 1, np.array([50.0, 1])), 0, np.array([3.0, 0]))
    scene = type_value(rename_column(scene, "a", "first one"), 2, 0, "7")
    a = values(scene, "first one")
    assert a[1:3].tolist() == [50, 7]
    assert scene.dataset.formulas["d"] == "`first one` - mean(`first one`)"
    np.testing.assert_allclose(values(scene, "e"), 2 * (a - a.mean()))


def test_a_class_from_a_formula_stays_live_and_its_source_is_no_feature(scene):
    scene = regroup(with_median_split(scene, "a")[0], "a01")
    assert "a" not in scene.plane.names and 0 not in scene.study.chosen_columns
    scene = type_value(rename_class(scene, 1, "high"), int(X[:, 0].argmin()), 0, "99")
    a = values(scene, "a")
    assert scene.class_names == ("0", "high")
    np.testing.assert_array_equal(scene.points.rows().labels, a > np.median(a))
    assert regroup(regroup(scene, "kind"), "a01").class_names == ("0", "high")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda s: set_column(s, "d", "e + 1", old="d"), "circular: . needs . needs"),
        (lambda s: set_column(s, "a", "1"), "already a column"),
        (lambda s: set_column(s, "f", "yaer"), "Did you mean year"),
        (lambda s: set_filter(s, "a > 1000"), "true for no row"),
        (lambda s: set_filter(s, "a + 1"), "not true or false"),
        (lambda s: set_test_rows(s, "a > 0"), "no row to train on"),
        (lambda s: delete_column(s, "d"), "needed by the column e"),
        (lambda s: type_value(s, 0, 4, "1"), "is computed as"),
    ],
)
def test_mistakes_are_refused_with_their_cause(scene, edit, cause):
    with pytest.raises(InputError, match=cause):
        edit(set_column(set_column(scene, "d", "a^2"), "e", "d / 2"))


def test_classes_from_a_formula_cannot_be_added_or_removed_by_hand(scene):
    scene = regroup(with_median_split(scene, "c")[0], "c01")
    for edit, cause in [
        (add_class, "edit the formula"),
        (lambda s: remove_class(s, 0), "would put other rows"),
        (keep_sample, "would have no class"),
    ]:
        with pytest.raises(InputError, match=cause):
            edit(scene)
    moved = reorder_class(scene, 1, 0)
    np.testing.assert_array_equal(moved.points.rows().labels, X[:, 2] <= np.median(X[:, 2]))
    drawn = draw_from_truth(start_truth(set_filter(scene, "year > 2001")), 30)
    assert Analysis(drawn).counts.sum() == 30


def test_a_formula_that_reads_the_classes_survives_their_renaming(scene):
    scene = rename_class(set_filter(scene, "kind == 'yes' or year == 2001"), 1, "present")
    assert scene.points.kept_count == regroup(scene, "year").points.kept_count == 50
    assert regroup(regroup(scene, "year"), "kind").class_names == ("no", "present")


def test_edits_that_the_filter_would_undo_are_refused(scene):
    scene = set_filter(set_column(scene, "d", "c + 1"), "d > 0")
    with pytest.raises(InputError, match="true for no row"):
        set_column(scene, "d", "-c", old="d")
    with pytest.raises(InputError, match="would hide a new point"):
        add_points(scene, np.array([[9.0, 9.0]]), 0)


def test_a_narrow_filter_of_a_large_table_is_drawn_whole():
    points, labels = blobs(n=60_000, n_classes=2)
    scene = set_filter(scene_of(points, labels), "x₁ >= quantile(x₁, 0.999)")
    analysis = Analysis(scene)
    assert not analysis.sampled and len(analysis.cloud) == 60
    assert len(PairPlots(scene, Canvas(99, 99)).marks(0, 1)[0].positions) == 60


def test_arriving_points_keep_their_classes_and_filled_places(scene):
    scene = set_missing(regroup(with_median_split(scene, "c")[0], "c01"), "median")
    scene = set_slide(set_filter(scene, "year > 2001"), animation="points")
    whole = Analysis(scene).cloud
    for frame in film_of(scene, unwatched).frames[::9]:
        cloud = Analysis(frame.scene).cloud
        same = whole[np.isin(whole.ids, cloud.ids)]
        assert (cloud.labels == same.labels).all() and (cloud.values == same.values).all()
    assert len(whole) == 60 and trial_inputs(Analysis(scene)) != trial_inputs(
        Analysis(set_missing(scene, "skip"))
    )


def test_a_category_that_a_test_file_lacks_gets_no_median(file):
    scene = opened_text(mixed_table(), features=("minutes", "load"))
    scene = set_missing(scene, "median")
    scene = with_test_file(scene, file("minutes,load,status\n30,,ok\n31,2,late\n"), GUESS).scene
    row = dict(zip(scene.dataset.variable_names, scene.study.points.rows().values[-2], strict=True))
    assert np.isnan(row["route"]) and row["load"] == np.median(values(scene, "load")[:-2])


def test_slides_with_one_filter_share_their_points_after_opening(scene, tmp_path):
    scene, path = set_filter(scene, "year > 2002"), tmp_path / "a.pgmscene"
    write_scene(Lecture((scene, set_models(scene, ["qda"]))), path)
    first, second = read_lecture(path).scenes
    assert first.points is second.points


def test_a_column_of_text_that_only_numbers_are_left_in_still_opens(tmp_path):
    text = csv_of(a=X[:, 0], c=X[:, 2], deck=["1", "2", "top", "aft"] * 20, kind=Y)
    scene = opened_text(text, label="kind", categorical=("deck",))
    scene = delete_rows(set_filter(scene, "deck != '2'"), np.flatnonzero(np.arange(80) % 4 > 1))
    write_scene(scene, path := tmp_path / "a.pgmscene")
    assert read_scene(path).points.kept_count == 20


def test_formulas_that_would_take_minutes_are_refused():
    scene = Scene.of(Dataset(Points.of(np.zeros((3_000_000, 2)), np.zeros(3_000_000))))
    with pytest.raises(InputError, match="too long for 3,000,000 rows"):
        set_filter(scene, " or ".join(["x₁+x₁+x₁+x₁+x₁+x₁+x₁+x₁>0"] * 20))


def test_filtered_rows_stay_in_the_saved_table_and_come_back(scene, tmp_path):
    write_scene(set_filter(scene, "year > 2002"), path := tmp_path / "a.pgmscene")
    filtered = read_scene(path)
    analysis, kept = Analysis(filtered), (YEAR > 2002) & ~np.isnan(GAPS)
    assert analysis.cloud.ids.tolist() == np.flatnonzero(kept).tolist()
    assert analysis.counts.sum() == kept.sum() and filtered.points.count == 80
    assert "40 of 80 rows" in rows_statement(filtered.study)
    erased = erase(filtered, np.array([[9.0, 9.0]]), np.array([99.0, 99.0]))
    assert erased.points.count == 80 - kept.sum()
    assert Analysis(set_filter(filtered, "")).counts.tolist() == Analysis(scene).counts.tolist()


def test_a_test_file_gets_the_columns_with_the_training_tables_summaries(scene, tmp_path):
    scene = set_axes(set_column(scene, "d", "a - mean(a)"), Axes(4, 2))
    (path := tmp_path / "test.csv").write_text("a,c,kind\n100,1,no\n200,2,yes\n")
    tested = with_test_file(scene, path, GUESS).scene
    np.testing.assert_allclose(values(tested, "d")[-2:], [100, 200] - X[:, 0].mean())


def test_medians_come_from_the_training_rows_of_each_fold(scene):
    results = Analysis(set_missing(set_test_rows(scene, "year == 2004"), "median")).assessed
    points, trained = np.column_stack([X[:, 0], GAPS]), YEAR < 2004

    def fitted(rows):
        filled = np.where(np.isnan(points), np.nanmedian(points[rows], axis=0), points)
        return QDA().fit(filled[rows], Y[rows]), filled

    model, filled = fitted(trained)
    posteriors = results.predictions("qda", scene.points.rows())[1]
    np.testing.assert_allclose(posteriors, model.predict_proba(filled))
    losses = []
    for row in np.flatnonzero(trained):
        model, filled = fitted(trained & (np.arange(80) != row))
        losses.append(-np.log(model.predict_proba(filled[[row]])[0, Y[row]]))
    assert results.assess("loo")["qda"].log_loss == pytest.approx(np.mean(losses))


def test_generative_models_marginalise_and_logistic_regression_says_that_it_skips(scene):
    scene = set_missing(set_models(scene, ["qda", "logistic"]), "marginal")
    results, gaps = Analysis(scene).assessed, np.isnan(GAPS)
    classes = [X[~gaps & (k == Y), 0] for k in (0, 1)]
    joint = np.column_stack(
        [len(a) * multivariate_normal(a.mean(), a.var()).pdf(X[gaps, 0]) for a in classes]
    )
    qda, logistic = (results.predictions(key, scene.points.rows())[1] for key in scene.models)
    np.testing.assert_allclose(qda[gaps], joint / joint.sum(axis=1, keepdims=True))
    assert np.isnan(logistic[gaps]).all() and "skips" in results.gap_note("logistic")
    tested = {key: test.confusion.sum() for key, test in results.assess("folds").items()}
    assert tested == {"qda": 80, "logistic": (~gaps).sum()}
    nothing = results.fit("qda").marginal_scores(np.full((1, 2), np.nan))
    np.testing.assert_allclose(np.exp(nothing[0]), results.fit("qda").priors)


def test_only_a_heap_of_zeros_far_below_the_rest_is_noted():
    zeros = np.arange(80) % 9 == 0
    text = csv_of(
        pressure=np.where(zeros, 0, X[:, 0]), balance=np.maximum(X[:, 1] - 9, 0), kind=Y, c=X[:, 2]
    )
    scene = opened_text(text, label="kind")
    assert zero_heaps(scene.dataset, scene.dataset.numeric_columns) == ["pressure"]
    scene, name = with_zeros_missing(set_axes(scene, Axes(0, 1)), "pressure")
    assert scene.plane.names[0] == name and Analysis(scene).counts.sum() == (~zeros).sum()
    restored = delete_column(scene, name)
    assert restored.plane.names[0] == "pressure" and 0 in restored.dataset.usable_columns


def test_a_logarithmic_axis_of_format_2_becomes_a_formula(scene, tmp_path):
    write_scene(scene, path := tmp_path / "a.pgmscene")
    with ZipFile(path) as new, ZipFile(old := tmp_path / "old.pgmscene", "w") as archive:
        index = json.loads(new.read("scene.json")) | {"version": 2}
        index["scene"]["axes"]["logarithms"] = [True, False]
        for name in new.namelist():
            archive.writestr(name, json.dumps(index) if name == "scene.json" else new.read(name))
    opened = read_scene(old)
    assert opened.plane.names == ("ln a", "b")
    assert opened.study.chosen_columns == scene.study.chosen_columns
    np.testing.assert_allclose(Analysis(opened).cloud.values[:, 0], np.log(X[~np.isnan(GAPS), 0]))
