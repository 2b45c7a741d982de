import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pgm_explorer.base.progress import Cancelled
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.render import fonts
from pgm_explorer.figures.theme import DARK, channels
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.settings import Slide
from tests.scenes import AWKWARD_NAME, blobs, hard_scenes, scene_of

ROOT = Path(__file__).parents[2]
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
    export_scene(SCENE.with_view(selected="qda", enlarged=True), tmp_path / "a.pdf")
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


def styled(scene=SCENE, **settings):
    return replace(scene, slide=Slide(**settings))


@pytest.mark.parametrize("size", [(1440, 1080), (1001, 777), (320, 180), (613, 1207)])
def test_a_png_has_exactly_the_size_asked_for(size, tmp_path):
    export_scene(styled(width=size[0], height=size[1]), tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").size == size


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"width": 0}, "each side"),
        ({"width": 99_999, "height": 99_999}, "each side"),
        ({"width": 4000, "height": 200}, "5 times"),
        ({"text_size": 40, "panes": tuple(MODELS), "width": 1440}, "no room for the plots"),
    ],
)
def test_an_impossible_page_is_refused(settings, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        export_scene(styled(**settings), tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "corner"),
    [({"theme": "dark"}, (*channels(DARK.background), 255)), ({"transparent": True}, 0)],
)
def test_the_background_follows_the_settings(settings, corner, tmp_path):
    export_scene(styled(width=640, height=360, **settings), tmp_path / "a.png")
    pixel = Image.open(tmp_path / "a.png").convert("RGBA").getpixel((1, 1))
    assert corner in (pixel, pixel[3])


def test_in_print_every_pixel_is_grey_and_the_regions_differ(tmp_path):
    export_scene(styled(theme="print", width=960, height=540), tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png"))
    assert not np.ptp(pixels, axis=2).any()
    regions = np.flatnonzero(np.bincount(pixels[..., 0].ravel())[:255] > 15_000)
    assert np.count_nonzero(np.diff(regions) > 15) == 2


def test_steps_are_pages_of_a_pdf_and_numbered_pictures(tmp_path):
    scene = styled(steps=True, panes=("qda",), width=640, height=360)
    export_scene(scene, tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert ["training accuracy" in page.extract_text() for page in pages] == [False] * 4 + [True]
    assert export_scene(scene, tmp_path / "b.png") == ["There are 5 files, b-1.png to b-5.png."]
    assert len({path.read_bytes() for path in tmp_path.glob("b*")}) == 5


def test_each_chart_is_a_file_and_the_first_has_the_name_given(tmp_path):
    export_scene(styled(charts=("panes", "parameters", "gone")), tmp_path / "a.svg")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-2.svg", "a.svg"]
    assert "pane-lda" in (tmp_path / "a.svg").read_text("utf-8")
    assert "pane-lda" not in (tmp_path / "a-2.svg").read_text("utf-8")


def test_a_words_scene_gives_its_own_charts(tmp_path):
    export_scene(tiny(), tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) == 6
    assert "politics" in pages[0].extract_text().lower()


def test_a_cancel_leaves_the_old_files(tmp_path):
    def cancel_late(share):
        if share > 0.5:
            raise Cancelled

    (tmp_path / "a-1.png").write_text("old")
    with pytest.raises(Cancelled):
        export_scene(styled(steps=True, width=320, height=180), tmp_path / "a.png", cancel_late)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_svg_and_pdf_are_the_same_bytes_in_another_process(tmp_path):
    scene = styled(scene_of(*blobs(n_classes=2), names=["山", "é"]), equations=True, title="T")
    export_scene(scene, tmp_path / "a.pgmscene")
    script = (
        "from pgm_explorer.cli import main\n"
        "for name in 'b.pdf', 'b.svg': main(['export', 'a.pgmscene', '-o', name])"
    )
    path = os.pathsep.join([str(ROOT), *sys.path])
    changes = {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "1", "PYTHONPATH": path}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | changes, check=True
    )
    for kind in ("svg", "pdf"):
        export_scene(scene, tmp_path / f"a.{kind}")
        assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()


def test_exports_on_two_threads_match_and_leave_matplotlib_as_it_was(tmp_path):
    paths, scene = [tmp_path / f"{n}.svg" for n in range(2)], styled(panes=("lda",))
    with matplotlib.rc_context({"svg.fonttype": "path", "font.family": "serif"}):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda path: export_scene(scene, path), paths))
        assert matplotlib.rcParams["svg.fonttype"] == "path"
    assert paths[0].read_bytes() == paths[1].read_bytes() and b"<text" in paths[0].read_bytes()


def test_control_characters_and_spaces_survive_in_svg_and_pdf(tmp_path):
    names = ["a\x00b\x1b", "two  spaces\tand\na break", '"><text font-family: x;\\1 \ud800']
    scene = styled(scene_of(*blobs(), names=names), title="=1+1 \x07", panes=("lda",))
    export_scene(scene, tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    texts = {element.text: element for element in root.iter(f"{SVG}text")}
    shown = ["a�b�", "two  spaces and a break", '"><text font-family: x;\\1 �', "=1+1 �"]
    for text in shown:
        assert texts[text].get("{http://www.w3.org/XML/1998/namespace}space") == "preserve"
        assert "sans-serif" in texts[text].get("style")
    assert next(root.iter(f"{SVG}style")).text.count("@font-face") == 2
    export_scene(scene, tmp_path / "a.pdf")
    assert "=1+1" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


def test_other_scripts_render_or_a_note_says_they_do_not(tmp_path):
    def exported(name):
        scene = scene_of(*blobs(), names=[name, "Щетинистый", "Adélie"])
        notes = export_scene(styled(scene, width=640, height=360), tmp_path / "a.png")
        return (tmp_path / "a.png").read_bytes(), notes

    assert exported("plain")[1] == []
    (mountain, notes), (water, _) = exported("山"), exported("水")
    assert "U+5C71" in notes[0] if notes else mountain != water


def test_a_note_names_what_no_font_has(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_candidates", lambda: iter(()))
    scene = scene_of(*blobs(), names=["鸢", "b", "c"])
    (note,) = export_scene(styled(scene, panes=("lda",)), tmp_path / "a.pdf")
    assert "No font" in note and "鸢 (U+9E22)" in note
