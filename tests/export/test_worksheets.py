import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from pypdf import PdfReader
from scipy import stats

from pgm_explorer.base.errors import InputError
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.pages import compose
from pgm_explorer.export.worksheets.variants import variant
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.probe import pin_probe
from pgm_explorer.scene.edits.view import set_models, set_one_feature
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.settings import ProbeSettings, Slide
from tests.scenes import WEATHER, opened_text


def written(scene, tmp_path, **settings):
    export_scene(replace(scene, slide=Slide(**settings)), tmp_path / "a.tex")
    return (tmp_path / "a.tex").read_text("utf-8")


def results(latex, note):
    """Return the numbers after the last = of each step with this note."""
    found = []
    for step in re.findall(rf"\\textit{{{note}}}(.*?)\\par}}", latex, re.DOTALL):
        last = re.sub(
            r"\\tfrac{(\d+)}{(\d+)}", r"\1/\2", step.rpartition("=")[2].replace("{-}", "-")
        )
        found.append([float(Fraction(each)) for each in re.findall(r"-?[\d/.]+", last)])
    return found


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_key_agrees_with_an_independent_calculation(tmp_path, seed):
    scene = example("by-hand")
    key, scene = (
        written(scene, tmp_path, sheet="answers", variant=seed),
        variant(scene, seed) if seed else scene,
    )
    rows = scene.points.rows()
    a, b = (rows.values[rows.labels == k] for k in (0, 1))
    pooled = (len(a) * np.cov(a.T, bias=True) + len(b) * np.cov(b.T, bias=True)) / len(rows)
    w = np.linalg.solve(pooled, a.mean(0) - b.mean(0))
    w0 = -w @ (a.mean(0) + b.mean(0)) / 2 + math.log(len(a) / len(b))
    probe = [float(x) for x in re.search(r"posterior at x = \((\d+), (\d+)\)", key).groups()]
    assert probe not in rows.values.tolist()
    joints = [
        len(own) * stats.multivariate_normal(own.mean(0), pooled).pdf(probe) for own in (a, b)
    ]

    assert results(key, "Means")[0] == pytest.approx(a.mean(0))
    assert results(key, "Pooled")[0] == pytest.approx(pooled.ravel())
    assert results(key, "Determinant")[0] == pytest.approx([np.linalg.det(pooled)])
    assert results(key, "Inverse")[0] == pytest.approx(np.linalg.inv(pooled).ravel())
    assert results(key, "Weights")[0] == pytest.approx(w)
    rational, odds, rounded = results(key, "Offset")[0]
    assert rational + math.log(odds) == pytest.approx(w0) and rounded == pytest.approx(
        w0, abs=0.006
    )
    shares = [float(each) for each in re.findall(r"\\mid \\mathbf{x}\) \\approx ([\d.]+)", key)]
    assert shares == pytest.approx(np.divide(joints, sum(joints)), rel=0.006)


def test_the_sheet_gives_nothing_away_and_asks_only_what_is_ticked(tmp_path):
    scene = replace(example("by-hand"), title="The boundary is straight")
    sheet = written(scene, tmp_path, sheet="questions", unasked=("inverses",))
    assert "displaystyle" not in sheet and "straight" not in sheet and "inverse" not in sheet
    assert sheet.count("textbf") == 6
    grid = PdfReader(tmp_path / "a-pictures" / "1.pdf").pages[0]
    assert not grid.images and "mean" not in grid.extract_text()


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "nearest"])
def test_new_numbers_are_seeded_small_and_whole(key):
    scene = set_models(example("three-classes"), [key])
    first, again, other = (variant(scene, seed).points.rows() for seed in (5, 5, 6))
    assert np.array_equal(first.values, again.values) and not np.array_equal(
        first.values, other.values
    )
    means = [first.values[first.labels == k].mean(axis=0) for k in range(3)]
    assert not (np.vstack([first.values, *means]) % 1).any() and np.abs(first.values).max() < 13


SCENES = {
    "given": lambda: example("given"),
    "one feature": lambda: set_one_feature(set_models(example("by-hand"), ["qda"]), True),
    "one given feature": lambda: set_one_feature(example("given"), True),
    "categories": lambda: opened_text(WEATHER),
    "words": lambda: example("words-tiny"),
}


@pytest.mark.parametrize("name", SCENES)
def test_every_kind_of_small_scene_has_a_sheet_with_new_numbers(tmp_path, name):
    scene = SCENES[name]()
    own, new = (written(scene, tmp_path, sheet="answers", variant=seed) for seed in (0, 3))
    assert "posterior" in own and "variant 3" in new and own != new.replace(", variant 3", "")


def test_the_key_for_words_has_the_exact_posterior(tmp_path):
    export_scene(replace(example("words-tiny"), slide=Slide(sheet="answers")), tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert "81/145" in page.extract_text() and page.mediabox.height == 842


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (lambda: example("iris"), "at most 40 points"),
        (lambda: set_models(example("by-hand"), ["logistic"]), "no closed form"),
        (lambda: example("few-points"), "too large for fractions"),
    ],
)
def test_a_scene_that_cannot_be_worked_says_why(tmp_path, scene, cause):
    with pytest.raises(InputError, match=cause):
        written(scene(), tmp_path, sheet="questions")


def asked(scene, **settings):
    """Return the text of the question sheet, and the notes for the teacher."""
    composition = compose(set_slide(scene, sheet="questions", **settings), "pdf")
    texts = (text.text for page in composition.pages for text in page.draw().texts)
    return " ".join(texts), composition.notes


def test_a_row_that_is_in_the_table_is_not_asked_about():
    scene = opened_text("a,b,class\np,u,No\np,v,No\nq,v,Yes\nq,v,Yes\nq,v,No\n")
    text, notes = asked(scene)
    assert "a row with a = q and b = u." in text and not notes
    text, notes = asked(replace(scene, probe=ProbeSettings(values=((0, 0.0), (1, 0.0)))))
    assert "a row with a = q and b = u." in text and "give its answer away" in notes[0]


def test_a_table_of_every_combination_leaves_a_column_unknown():
    scene = opened_text("a,b,class\n" + "p,u,No\np,v,Yes\nq,u,Yes\nq,v,Yes\n" * 2)
    assert "a row with a = p and b unknown." in asked(scene)[0]
    key = compose(set_slide(scene, sheet="answers"), "pdf").pages[0].draw()
    assert "2/5 ≈ 0.400" in [text.text for text in key.texts]  # 2/8 × 3/4 against 6/8 × 3/8


@pytest.mark.parametrize("bernoulli", [False, True])
def test_a_message_that_is_a_document_gets_another_word(bernoulli):
    scene = example("words-tiny")
    words = scene.classes[0].documents[0].split()[::-1]
    settings = replace(scene.words, message=" ".join([*words, "zebra"]), bernoulli=bernoulli)
    text, notes = asked(replace(scene, words=settings))
    *start, added = re.search("“(.*)”", text)[1].split()
    assert start == [*words, "zebra"] and not (bernoulli and added in words) and notes


def test_a_probe_on_a_point_moves_off_it_in_the_sheet_and_the_key(tmp_path):
    scene = pin_probe(example("by-hand"), np.array([5.0, 3]))
    text, notes = asked(scene)
    assert "x = (4, 3)" in text and "probe is on a point" in notes[0]
    assert written(scene, tmp_path, sheet="answers") == written(
        example("by-hand"), tmp_path, sheet="answers"
    )


def test_a_covariance_that_is_given_is_not_asked_for():
    scene = example("given")
    shape = scene.classes[0].truth.covariance
    classes = tuple(replace(c, truth=replace(c.truth, covariance=shape)) for c in scene.classes)
    assert "Find the covariance matrix" in asked(scene)[0]
    assert "Find the covariance matrix" not in asked(scene.with_data(classes=classes))[0]


def test_one_export_writes_each_variant_and_its_key(tmp_path):
    scene = example("by-hand")
    (tmp_path / "hw-4-answers.tex").touch()
    slide = Slide(sheet="both", variant_count=2, unasked=("sketch",))
    notes = export_scene(replace(scene, slide=slide), tmp_path / "hw.tex")
    assert "hw-4-answers.tex" in notes[-1] and len(list(tmp_path.iterdir())) == 5
    for number in (1, 2):
        for ending, sheet in (("", "questions"), ("-answers", "answers")):
            text = (tmp_path / f"hw-{number}{ending}.tex").read_text("utf-8")
            assert text == written(
                scene, tmp_path, sheet=sheet, variant=number, unasked=("sketch",)
            )
            assert ("Name:" in text) == (sheet == "questions")
