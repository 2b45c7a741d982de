from dataclasses import replace

import pytest

from pgm_explorer import LDA
from pgm_explorer.export.live import live_models, live_notes
from pgm_explorer.export.pages import compose
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.api_arguments import scene_of_call
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Layers
from tests.scenes import blobs, scene_of

SCENE = scene_of(*blobs())
MIXED = SCENE.with_study(models=("lda", "rda", "logistic", "nearest"))


def test_only_the_gaussian_models_are_live():
    assert live_models(Analysis(MIXED)) == ["lda", "rda", "nearest"]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (example("one-feature"), "only panes with two axes of numbers can be live"),
        (example("given"), "the classes are given by their parameters, not by points"),
        (SCENE.with_view(experiment="em"), "a web page cannot run EM"),
        (example("esl-4-6"), "the models are fitted to computed features"),
        (scene_of([[0, 1], [2, 3]], [-1, -1]), "no training point has a class"),
        (SCENE.with_study(models=("logistic",)), "a web page cannot refit logistic regression"),
        (
            replace(MIXED, layers=Layers(heatmap_mode="disagreement")),
            "a web page cannot refit logistic regression",
        ),
    ],
)
def test_a_slide_that_stays_a_picture_says_why(scene, reason):
    assert live_models(Analysis(scene)) == []
    assert live_notes([Analysis(scene)]) == [f"The slide is a picture, because {reason}."]


def test_a_fit_that_a_program_supplied_is_not_replaced_by_a_refit():
    scene = scene_of_call([LDA().fit(*blobs(1)), *blobs(2)], None, None, "", "light")
    assert live_models(Analysis(scene)) == []


def test_the_notes_count_slides_as_the_lecture_does_whatever_their_steps():
    stepped, table = set_slide(SCENE, steps=True), set_slide(SCENE, charts=("parameters",))
    composition = compose(Lecture((stepped, table, MIXED)), "html")
    assert [len(pages) for pages in composition.slides] == [5, 1, 1]
    assert composition.notes[-2:] == [
        "Slides 1 and 3 are live.",
        "Slide 3 shows logistic regression as a picture, which fades after an edit.",
    ]
    assert compose(table, "html").notes[-1].startswith("No slide is live.")
