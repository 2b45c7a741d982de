import warnings
from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.export.formats.script import needs_data_file, python_script
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.settings import Words
from pgm_explorer.scene.state import Scene
from tests.scenes import AWKWARD_NAME, QUADRATIC, blobs, csv_of, hard_scenes, opened_text, scene_of

NAMES = ['z\'"""\\', "\n}\nraise SystemExit  # 山\x00", AWKWARD_NAME]
PLAIN = scene_of(*blobs(), names=NAMES, variables=(Variable("a\nraise"), Variable("b\r{")))
SCENES = {
    "plain": PLAIN,
    "priors": set_priors(PLAIN, [0.7, 0.2, 0.1]),
    "a prior of 0": set_priors(PLAIN, [0.7, 0, 0.3]),
    "unbiased": PLAIN.with_options(unbiased=True, pooling=0.3, shrinkage=0.2),
    "small numbers": scene_of(blobs()[0] * 1e-4, blobs()[1]),
    **{name: scene for name, scene in hard_scenes().items() if scene.points.count},
}


def ran(script):
    names = {}
    with warnings.catch_warnings():
        warnings.simplefilter("error", FutureWarning)  # how scikit-learn deprecates
        exec(script, names)
    return names


@pytest.mark.parametrize("name", SCENES)
def test_the_script_gives_the_posteriors_of_every_model(name):
    analysis = Analysis(SCENES[name].with_study(models=QUADRATIC).with_data(is_canvas=False))
    names = ran(python_script(analysis.scene))
    assert names["classes"] == [analysis.scene.classes[k].name for k in analysis.present]
    for key in QUADRATIC:
        expected = analysis.fit(key).posterior(names["X"])[:, analysis.present]
        np.testing.assert_allclose(
            names["models"][key].predict_proba(names["X"]), expected, atol=1e-6
        )


@pytest.mark.parametrize("priors", [None, (0.3, 0.7)])
def test_the_script_gives_the_flexible_and_standardised_models(priors):
    points, clusters = blobs(seed=4, n=120, n_classes=4, spread=9)
    scene = scene_of(points * (1, 20), clusters % 2, models=("nearest", "knn", "mixture"))
    analysis = Analysis(set_priors(scene, priors).with_options(standardise=True, neighbours=41))
    script = python_script(analysis.scene)
    names = ran(script)
    assert ("Neighbours has no class in Python for this fit" in script) == bool(priors)
    assert len(names["models"]) == (2 if priors else 3)
    places = (names["X"] + names["X"].mean(axis=0)) / 2
    for key, model in names["models"].items():
        expected = analysis.fit(key).posterior(places)
        np.testing.assert_allclose(model.predict_proba(places), expected, atol=0.01)


def test_scikit_learn_does_what_it_can():
    plain = python_script(PLAIN.with_study(models=("lda", "qda", "nb", "logistic")))
    assert 'solver="svd"' in plain and "pgm_explorer" not in plain
    assert "pgm_explorer" not in python_script(SCENES["priors"])
    assert "sklearn" not in python_script(SCENES["unbiased"])


def test_many_points_go_into_a_file(tmp_path):
    scene = scene_of(*blobs(n=3000), names=NAMES)
    assert needs_data_file(scene) and not needs_data_file(PLAIN)
    script = python_script(scene, tmp_path / "it's.json")
    assert len(script.splitlines()) < 30
    np.testing.assert_allclose(
        ran(script)["models"]["qda"].means_, Analysis(scene).fit("qda").means
    )


@pytest.mark.parametrize(("smoothing", "expected"), [(1.0, 4782969 / 6934265), (0.0, 0)])
def test_the_words_script_classifies_the_message(smoothing, expected):
    """Manning, Raghavan and Schütze, example 13.1."""
    yes, no = named_classes(NAMES[:2])
    classes = (
        replace(
            yes,
            documents=("Chinese Beijing Chinese", "Chinese Chinese\nShanghai", "Chinese 'Macao'"),
        ),
        replace(no, documents=("Tokyo Japan Chinese",)),
    )
    words = Words(smoothing=smoothing, message="Chinese Chinese Chinese Tokyo Japan")
    names = ran(
        python_script(Scene(words=words).with_data(classes=classes).with_view(workspace="words"))
    )
    assert names["posterior"][0] == pytest.approx(expected)


def test_words_with_priors_and_no_smoothing_have_no_script():
    scene = set_priors(set_words(example("words-tiny"), smoothing=0), [0.9, 0.1])
    with pytest.raises(ValueError, match="needs λ above 0"):
        python_script(scene)


def test_an_empty_scene_has_no_script():
    with pytest.raises(ValueError, match="no points"):
        python_script(Scene())


def test_a_row_that_is_longer_than_a_line_keeps_its_numbers_whole():
    points, labels = blobs(n=30, d=8)
    text = csv_of(**dict(zip("abcdefgh", points.T, strict=True)), kind=labels)
    scene = opened_text(text, features=(*"abcdefgh",), label="kind").with_study(models=("lda",))
    variables = ran(python_script(scene))
    assert sorted(variables["X"].tolist()) == sorted(scene.points.rows().values.tolist())
