"""Names in other writing systems, in LaTeX and in the charts' sentences."""

import re

import pytest

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.typesetting.latex import align_block, escaped, literal
from pgm_explorer.figures.words.equations import words_latex
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.errors import set_threshold
from pgm_explorer.scene.edits.words import scene_of_documents, set_words
from pgm_explorer.scene.words.model import word_model
from tests.scenes import blobs, scene_of

HEBREW = re.compile("[\u05d0-\u05ea]")
NAMES = "זבל", "רגיל"


def hebrew_scenes():
    points = scene_of(*blobs(n_classes=2), NAMES, variables=(Variable("גובה"), Variable("משקל")))
    words = scene_of_documents({NAMES[0]: ["פרס חינם", "חינם היום"], NAMES[1]: ["פגישה היום"] * 2})
    return set_threshold(points, 0.3), set_words(words, message="פרס היום")


@pytest.mark.parametrize("key", [key for key in CHARTS if key != "text"])  # that names nothing
def test_right_to_left_names_reorder_nothing_around_them(key):
    canvas, texts = Canvas(1500, 700), []
    for scene in hebrew_scenes():
        texts += lay_out(CHARTS[key].build(Analysis(scene), canvas), canvas).texts
    assert texts
    for text in {mark.text for mark in texts}:
        outside = re.sub("\u2068[^\u2068\u2069]*\u2069", "", text)
        alone = re.fullmatch("[\u05d0-\u05ea ]*", text)
        assert alone or not HEBREW.search(outside), text
        # A whole sentence in an isolate would still run from the right.
        assert not re.search("\u2068[^\u2069]*[a-z0-9←→][^\u2069]*\u2069", text), text


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("C₁", r"C\textsubscript{1}"),
        ("α ≥ 2", r"\ensuremath{\alpha} \ensuremath{\ge} 2"),
        ("Adélie", r"Ad\'{e}lie"),
        ("µ ¿«Þ»? ½ €", "µ ¿«Þ»? ½ €"),
        ("ęșṣ", r"\k{e}\textcommabelow{s}\d{s}"),
        ("ī x\u0304", r"\={\i} \={x}"),
        ("Φ ≠ ∞", r"\ensuremath{\Phi} \ensuremath{\ne} \ensuremath{\infty}"),
        ("ﬁt ５％", r"fit 5\%"),
        ("2⅓", None),
        ("垃圾", None),
    ],
)
def test_names_become_what_pdflatex_can_set(name, latex):
    assert escaped(name) == latex


def test_only_what_pdflatex_lacks_is_given_by_its_code():
    assert literal("ę中 α\u0302") == r"\k{e}[U+4E2D] \ensuremath{\alpha}[U+0302]"


@pytest.mark.parametrize(("name", "needed"), [("Łódź", False), ("Dębica", True), ("«a»", True)])
def test_copied_latex_says_when_it_needs_the_t1_encoding(name, needed):
    assert ("T1" in align_block("Title", {"C_1": name}, []).splitlines()[0]) == needed


def test_a_name_that_pdflatex_cannot_set_stands_in_a_comment():
    analysis = Analysis(hebrew_scenes()[1])
    lines = words_latex(analysis, word_model(analysis)).splitlines()
    assert f"% C_{{+}} is {NAMES[0]}" in lines
    assert all(line.isascii() for line in lines if not line.startswith("%"))
