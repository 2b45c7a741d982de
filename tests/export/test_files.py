import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pgm_explorer.export.files import export_scene
from pgm_explorer.figures.theme import channels
from tests.scenes import AWKWARD_NAME, blobs, hard_scenes, scene_of

SVG = "{http://www.w3.org/2000/svg}"
SCENE = scene_of(*blobs(), names=[AWKWARD_NAME, "b", "c"])


def test_png_is_a_full_hd_slide_in_the_class_colours(tmp_path):
    export_scene(SCENE, tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
    assert pixels.shape == (1080, 1920, 3)
    for info in SCENE.classes:
        assert (pixels == list(channels(info.colour))).all(axis=2).sum() > 3000


def test_svg_has_literal_text_and_only_the_heatmaps_as_bitmaps(tmp_path):
    export_scene(SCENE, tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    texts = {element.text for element in root.iter(f"{SVG}text")}
    assert {AWKWARD_NAME, "LDA", "QDA", "Naive Bayes", "x₁", "x₂"} <= texts
    assert len(list(root.iter(f"{SVG}image"))) == 3
    groups = {re.sub(r"-\d+$", "", g.get("id", "")) for g in root.iter(f"{SVG}g")}
    assert {"pane-qda-boundary", "pane-nb-ellipse", "pane-lda-points"} <= groups


def test_pdf_of_one_pane_is_a_16_by_9_page(tmp_path):
    export_scene(replace(SCENE, selected="qda", enlarged=True), tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    text = page.extract_text()
    assert (page.mediabox.width, page.mediabox.height) == (960, 540)
    assert AWKWARD_NAME in text and "QDA" in text and "LDA" not in text
    assert len(page.images) == 1


def test_a_pdf_of_many_points_is_small_and_says_it_is_a_sample(tmp_path):
    export_scene(scene_of(*blobs(n=300_000)), tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").stat().st_size < 2_000_000
    assert "of the 300,000 points" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


@pytest.mark.parametrize("name", hard_scenes())
def test_hard_scenes_export(name, tmp_path):
    export_scene(hard_scenes()[name], tmp_path / "a.svg")
    drawing = re.sub(r'base64,[^"]*', "", (tmp_path / "a.svg").read_text("utf-8"))
    assert "Naive Bayes" in drawing and not re.search(r"\bnan\b", drawing)


@pytest.mark.parametrize(("name", "cause"), [("a.bmp", "format"), ("gone/a.png", "does not exist")])
def test_a_bad_path_is_refused_and_leaves_nothing(name, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        export_scene(SCENE, tmp_path / name)
    assert not list(tmp_path.iterdir())
