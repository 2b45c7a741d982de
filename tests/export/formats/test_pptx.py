from dataclasses import replace

import pytest
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER

from pgm_explorer import QDA
from pgm_explorer.base.formatting import number
from pgm_explorer.export.files import export_scene
from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.settings import Slide
from tests.scenes import AWKWARD_NAME, blobs, hard_scenes, scene_of


def deck_of(scene, path, **settings):
    slide = Slide(width=480, height=270, **settings)
    export_scene(replace(scene, slide=slide), path / "a.pptx")
    return Presentation(path / "a.pptx")


def test_a_deck_has_editable_titles_alt_text_and_the_fitted_numbers(tmp_path):
    values, labels = blobs()
    scene = scene_of(values, labels, names=[AWKWARD_NAME, "b\x00", "c"])
    deck = deck_of(scene, tmp_path, steps=True, title="<i>$x$</i>\x0b=1")
    assert len(deck.slides) == 5 and deck.slide_width.inches == pytest.approx(13.333, abs=1e-3)
    places, descriptions = set(), []
    for slide in deck.slides:
        title, picture = slide.shapes
        assert title.placeholder_format.type == PP_PLACEHOLDER.TITLE
        assert title.text == "<i>$x$</i> =1"
        assert title.top + title.height <= picture.top + 1
        assert picture.width / picture.height == pytest.approx(
            picture.image.size[0] / picture.image.size[1], rel=1e-4
        )
        places.add((picture.left, picture.top, picture.width, picture.height))
        descriptions.append(picture.element.xpath("p:nvPicPr/p:cNvPr/@descr")[0])
    assert len(places) == 1 and all(AWKWARD_NAME in text for text in descriptions)
    assert ["decision boundary" in text for text in descriptions] == [False] * 4 + [True]
    notes, model = deck.slides[4].notes_slide.notes_text_frame.text, QDA().fit(values, labels)
    assert all(number(x, 4) in notes for x in [*model.means_.flat, *model.covariances_.flat])


def test_a_words_deck_has_the_word_probabilities_in_its_notes(tmp_path):
    slide = deck_of(tiny(), tmp_path).slides[0]
    assert slide.shapes.title.text
    assert "vote 0.333, tax 0.250" in slide.notes_slide.notes_text_frame.text


@pytest.mark.parametrize("name", ["no points", "one point", "far"])
def test_hard_scenes_make_decks(name, tmp_path):
    (slide,) = deck_of(hard_scenes()[name], tmp_path).slides
    assert slide.shapes.title.text == "LDA, QDA and Naive Bayes"
    assert "undefined" not in slide.notes_slide.notes_text_frame.text
