"""The window, the exported CSV, `fit` and `plot` give the same numbers for the same study."""

from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from pgm_explorer import plot
from pgm_explorer.base.formatting import percent
from pgm_explorer.export.formats.script import python_script
from pgm_explorer.gui.features.errors.actions import open_test_file
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy, error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.annotations import add_annotation
from pgm_explorer.scene.edits.columns import delete_column, regroup
from pgm_explorer.scene.edits.derived_axes import fisher_axes
from pgm_explorer.scene.edits.errors import set_reject, set_test, set_threshold, without_test_set
from pgm_explorer.scene.edits.rows import delete_rows, type_value
from pgm_explorer.scene.examples import EXAMPLES, example
from pgm_explorer.scene.io.matching import with_test_file
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.tables.options import GUESS
from tests.figures.charts import SLIDE, figure_of, words
from tests.scenes import blobs, csv_of

X, Y = blobs(n=200, n_classes=2, d=5, spread=0.35)
COLUMNS = {
    "name": [f"Person-{n:03}" for n in range(200)],
    **dict(zip("abcde", X.T.round(4), strict=True)),
    "student": np.where(np.arange(200) % 3, "No", "Yes"),
    "year": 2007 + np.arange(200) // 50,
    "ill": np.array(["No", "Yes"])[Y],
}
STUDIES = {
    "defaults": "--features a b",
    "one feature": "--features c --threshold 0.4",
    "several columns": "--features a b c d --threshold 0.3 --test-where year=2010",
    "a category": "--features a student c --priors Yes=0.2 No=0.8 --test-where year=2007",
    "the best pair": "--features best --unbiased --positive No --threshold 0.6",
}


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "clinic.csv").write_text(csv_of(**COLUMNS))
    return path


def saved(scene, folder):
    write_scene(scene, path := folder / "saved.pgmscene")
    return path


def errors_in_report(report):
    """Return each model's training errors and test errors."""
    return {
        key: (model["errors"], model.get("test", {}).get("errors", 0))
        for key, model in report["models"].items()
    }


def errors_in_csv(scene, folder):
    write_points(scene, path := folder / "points.csv")
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    tested = rows.get("held out", pd.Series("no", rows.index)) == "yes"
    classes, errors = rows[scene.dataset.class_column], {}
    for key in scene.models:
        predicted = rows[f"{MODELS[key].name} predicted"]
        wrong = (predicted != classes) & (predicted != "") & (classes != "")
        errors[key] = (wrong & ~tested).sum(), (wrong & tested).sum()
    return errors


def errors_in_data_tab(app):
    app.window.show_tab("Data")
    app.settle()
    model, tested, errors = app.control("Rows").model(), app.scene.points.rows().held_out, {}
    for place, column in enumerate(model.columns):
        if column.kind == "predicted":
            wrong = np.array([model.cell(row, place).wrong for row in range(model.rowCount())])
            errors[column.model] = (wrong & ~tested).sum(), (wrong & tested).sum()
    return errors


def errors_in_errors_tab(scene):
    results = Analysis(scene).assessed
    tests = results.assess("training"), results.assess("held_out")
    return {
        key: tuple(
            error_count(test[key].confusion_at(results.rule)) if test else 0 for test in tests
        )
        for key in scene.models
    }


@pytest.mark.parametrize("name", STUDIES)
def test_every_output_counts_the_same_errors(name, table, run, report, open_window, tmp_path):
    flags, path = STUDIES[name].split(), tmp_path / "study.pgmscene"
    from_table = report("fit", table, *flags)
    assert run("export", table, *flags, "-o", path)[0] == 0
    from_scene, scene = report("fit", path), read_scene(path)
    assert from_scene["models"] == from_table["models"]
    assert (from_scene["features"], from_scene["rows"]) == (
        from_table["features"],
        from_table["rows"],
    )
    errors = errors_in_report(from_table)
    assert errors["lda"][0] > 0
    assert errors_in_csv(scene, tmp_path) == errors_in_errors_tab(scene) == errors
    assert errors_in_data_tab(open_window(scene)) == errors


@pytest.mark.parametrize(
    "name", [name for name in EXAMPLES if Analysis(example(name)).counts.any()]
)
def test_every_example_gives_the_same_errors_everywhere(name, report, tmp_path):
    scene = example(name)
    errors = errors_in_report(report("fit", "--example", name))
    assert errors_in_report(report("fit", saved(scene, tmp_path))) == errors
    assert errors_in_csv(scene, tmp_path) == errors_in_errors_tab(scene) == errors


def test_plot_shows_the_accuracy_that_fit_reports(table, report):
    errors = report("fit", table, "--features", "a", "b")["models"]["qda"]["errors"]
    figure = plot(X[:, :2].round(4), COLUMNS["ill"], models=["qda"])
    texts = " ".join(text.get_text() for text in figure.findobj(lambda a: hasattr(a, "get_text")))
    assert percent(1 - errors / 200) in texts


def test_fit_finds_fishers_axes_again_in_each_fold(report, tmp_path):
    noise = np.random.default_rng(0).normal(size=(90, 60))
    text = csv_of(**{f"x{j}": noise[:, j] for j in range(60)}, kind=["p", "q", "r"] * 30)
    scene, _ = fisher_axes(open_file(Request(text)).scene)
    lda = report("fit", saved(scene, tmp_path), "--folds", 5)["models"]["lda"]
    assert lda["errors"] < 15 and lda["cv"]["errors"] > 48


def test_fit_uses_the_seed_share_and_reject_level_of_a_scene(table, report, tmp_path):
    scene = set_test(open_file(Request(table)).scene, test="held_out", held_out_share=0.3, seed=4)
    scene = set_reject(scene, 0.6).with_study(assess_chosen=True)
    result = report("fit", saved(scene, tmp_path))
    assert result["rows"] == {"used": 140, "skipped": 0}
    assert result["models"]["lda"]["test"]["rejected"] > 0
    assert errors_in_report(result) == errors_in_csv(scene, tmp_path)


@pytest.mark.parametrize("reject", [0, 0.75])
def test_the_script_uses_the_chosen_columns_and_the_decision(table, capsys, reject):
    scene = open_file(Request(table, features=tuple("abcd"))).scene
    scene = set_reject(set_threshold(scene, 0.3), reject)
    exec(python_script(scene), {})
    printed, results = capsys.readouterr().out, Analysis(scene).assessed
    for key in scene.models:
        assert f"{key}: training accuracy {accuracy(results.count_errors(key)):.1%}" in printed


def test_the_panes_name_their_columns_when_the_tables_use_more(table):
    scene = open_file(Request(table, features=tuple("abcd"))).scene
    assert "These panes fit only" in words(figure_of(scene, "panes", SLIDE))
    assert "On a, b, c and d." in words(figure_of(scene, "confusion", SLIDE))
    assert "only" not in words(figure_of(scene.with_study(assess_chosen=False), "panes", SLIDE))


def test_a_test_file_needs_no_header_anywhere(run, report, open_window, tmp_path):
    train, test, path = (tmp_path / name for name in ("train.csv", "test.csv", "a.pgmscene"))
    lines = csv_of(ill=COLUMNS["ill"], a=X[:, 0], b=X[:, 1]).splitlines(keepends=True)
    train.write_text("".join(lines[:151]))
    test.write_text("".join(lines[151:]))
    errors = errors_in_report(report("fit", train, "--test", test))
    assert errors["lda"][1] > 0 and run("export", train, "--test", test, "-o", path)[0] == 0
    assert errors_in_report(report("fit", path)) == errors
    app = open_window(open_file(Request(train)).scene)
    open_test_file(app.session, test)
    app.settle()
    assert errors_in_data_tab(app) == errors


def test_words_predicts_a_test_file_that_has_no_classes(report, tmp_path):
    (train := tmp_path / "a.csv").write_text(
        "label,text\nspam,win cash now\nspam,cash prize\nham,see you soon\nham,lunch at noon\n"
    )
    (test := tmp_path / "b.csv").write_text("text\nwin a cash prize\nsee you at lunch\n")
    assert report("words", train, "--test", test)["predicted"] == ["spam", "ham"]


def test_fit_takes_given_parameters(report):
    means = report("fit", "--example", "given")["models"]["qda"]["means"]
    np.testing.assert_allclose(means, Analysis(example("given")).fit("qda").gaussians.means)


def test_a_typed_cell_stays_when_its_column_becomes_the_class(table):
    scene = open_file(Request(table)).scene
    scene = regroup(
        type_value(scene, 1, scene.dataset.variable_names.index("student"), "Yes"), "student"
    )
    assert [scene.class_names[k] for k in scene.points.rows().labels[:3]] == ["Yes", "Yes", "No"]


def test_nothing_deleted_is_left_in_the_saved_file(table, tmp_path):
    def content(scene):
        with ZipFile(saved(scene, tmp_path)) as archive:
            return b"".join(map(archive.read, archive.namelist())).decode("latin-1")

    scene = open_file(Request(table)).scene
    assert "Person-007" in content(scene)
    assert "Person-007" not in content(delete_rows(scene, np.array([7])))
    noted = add_annotation(scene, Annotation("Mrs Smith", point=7))
    assert "Mrs Smith" in content(noted)
    assert "Mrs Smith" not in content(delete_rows(noted, np.array([7])))
    assert "Person-" not in content(delete_column(scene, "name"))
    assert "student" not in content(delete_column(scene, "student"))
    test = tmp_path / "test.csv"
    test.write_text(
        table.read_text().replace("Person", "Visitor").replace(",No,2007", ",Alumnus,2007")
    )
    tested = with_test_file(scene, test, GUESS).scene
    assert "Visitor" in content(tested) and "Alumnus" in content(tested)
    removed = content(without_test_set(tested))
    assert "Visitor" not in removed and "Alumnus" not in removed


def test_an_exported_scene_leaves_out_free_text(table, run, tmp_path):
    status, _, notes = run("export", table, "-o", path := tmp_path / "a.pgmscene")
    assert status == 0 and "leaves out name" in notes
    assert read_scene(path).dataset.texts == ()


def test_classes_have_one_order_and_priors_go_by_name(run, report, tmp_path):
    values, labels = blobs()
    (table := tmp_path / "a.csv").write_text(
        csv_of(a=values[:, 0], b=values[:, 1], kind=np.array(["c10", "c1", "c2"])[labels])
    )
    run("export", table, "-o", scene := tmp_path / "a.pgmscene")
    for source in (table, scene):
        result = report("fit", source, "--priors", "c10=0.7", "c1=0.1", "c2=0.2")
        assert result["classes"] == ["c1", "c2", "c10"]
        assert result["models"]["lda"]["priors"] == pytest.approx([0.1, 0.2, 0.7])
    status, _, message = run("fit", table, "--priors", 0.1, 0.2, 0.7)
    assert status == 1 and "Name each prior" in message


def test_repeated_flags_add_to_each_other(table, run, report):
    flags = "--features a --features b c --test-where year=2009 --test-where year=2010"
    result = report("fit", table, *flags.split())
    assert (result["features"], result["rows"]["used"]) == (["a", "b", "c"], 100)
    assert run("fit", table, "--test", table, "--test", table)[0] == 2


def test_a_formula_class_a_filter_and_test_rows_agree_everywhere(
    table, run, report, open_window, tmp_path
):
    flags = ["--column", "high = a > median(a)", "--label", "high", "--features", "all"]
    flags += ["--where", "student == 'No'", "--test-where", "year >= 2010"]
    from_table = report("fit", table, *flags)
    assert from_table["features"] == ["b", "c", "d", "e", "year"]
    path = tmp_path / "a.pgmscene"
    assert run("export", table, *flags, "-o", path)[0] == 0
    assert report("fit", path)["models"] == from_table["models"]
    errors, scene = errors_in_report(from_table), read_scene(path)
    assert errors_in_csv(scene, tmp_path) == errors_in_data_tab(open_window(scene)) == errors
    assert "Filter: student == 'No'" in words(figure_of(scene, "panes", SLIDE))


def test_a_new_column_of_0_and_1_is_not_guessed_as_the_class(table, report):
    assert report("fit", table, "--column", "flag = a > 0")["label"] == "ill"
