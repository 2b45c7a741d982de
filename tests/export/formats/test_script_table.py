from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.export.formats.script import python_script
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import rename_class, set_priors
from pgm_explorer.scene.edits.columns import regroup, rename_column
from pgm_explorer.scene.edits.derived_axes import principal_components
from pgm_explorer.scene.edits.errors import set_missing, set_test
from pgm_explorer.scene.edits.formulas import set_column, set_filter, set_test_rows
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.io.matching import with_test_file
from pgm_explorer.tables.options import GUESS
from tests.export.formats.test_script import NAMES, ran
from tests.scenes import blobs, csv_of, opened_text


def table(seed, n):
    rng, (points, labels) = np.random.default_rng(seed), blobs(seed, n, 2, 3, 0.6)
    a, b, c = (points + 6).round(3).T

    def with_gaps(values):
        return np.where(rng.random(n) < 0.15, "", values.astype(str))

    return csv_of(
        person=[f"Ms Secret {row}" for row in range(n)],
        a=with_gaps(a),
        b=with_gaps(b),
        c=c,
        port=with_gaps(rng.choice(["S", "C", "Q"], n)),
        deck=rng.choice(["top", "low"], n),
        year=rng.integers(2001, 2005, n),
        kind=np.array(["no", "yes"])[labels],
    )


def prepared(*features):
    scene = opened_text(table(0, 160), features=("a", "b"), label="kind")
    scene = set_column(scene, "z", "ln(b) - mean(ln(b))")
    scene = set_filter(scene, "not (year == 2001 and kind == 'yes') and c > quantile(c, 0.1)")
    columns = [*map(scene.dataset.variable_names.index, features)]
    scene = replace(scene, study=scene.study.with_features(columns))
    return set_models(set_test_rows(scene, "year == 2004"), ["lda", "qda", "nb", "logistic"])


def assert_reproduced(scene, *tests):
    script, results = python_script(scene), Analysis(scene).assessed
    names, rows = ran(script), scene.points.rows()
    assert "Secret" not in script
    for key in scene.models:
        for test in ("training", *tests):
            title = {"training": "training", "held_out": "test"}.get(test, "cross-validation")
            expected = results.assess(test)[key].confusion_at(results.rule)
            assert names["confusions"][key, title].tolist() == expected.tolist()
        posteriors = names["predict"](key, names["train"], names["table"][names["used"]])
        expected = results.predictions(key, rows)[1][posteriors.index]
        np.testing.assert_allclose(posteriors, expected, atol=1e-6)
    return names


@pytest.mark.parametrize("missing", ["skip", "median", "marginal"])
def test_formulas_filter_test_rows_gaps_categories_and_decision(missing):
    scene = set_priors(set_missing(prepared("a", "z", "port"), missing), [0.4, 0.6])
    scene = rename_class(rename_column(scene, "a", NAMES[0]), 1, NAMES[2])
    names = assert_reproduced(scene.with_decision(threshold=0.4, reject=0.55), "held_out")
    assert [*names["data"]] == [NAMES[0], "b", "c", "port", "year", "kind"]


def test_folds_of_categories_with_a_class_from_a_formula():
    scene = set_column(prepared("port", "deck"), "high", "where(a > median(a), 'hi', 'lo')")
    scene = set_test(set_test_rows(regroup(scene, "high"), ""), test="folds", folds=3)
    assert_reproduced(set_models(scene, ["lda", "nb"]).with_options(smoothing=0.5), "folds")


def test_a_test_file_joins_no_summary(file):
    scene = with_test_file(prepared("z"), file(table(1, 30)), GUESS).scene
    assert_reproduced(set_models(set_missing(scene, "marginal"), ["qda", "nearest"]), "held_out")


def test_a_random_share_on_principal_components(tmp_path):
    scene = set_test(set_test_rows(set_missing(prepared("a", "b"), "median"), ""), test="held_out")
    scene = set_models(principal_components(scene)[0], ["qda", "knn"])
    confusions = assert_reproduced(scene, "held_out")["confusions"]
    from_file = ran(python_script(scene, tmp_path / "data.json"))["confusions"]
    np.testing.assert_equal(from_file, confusions)
