import json
import re
from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.export.files import render_export
from pgm_explorer.export.web.markup import inline_svg
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Layers
from tests.scenes import blobs, csv_of, scene_of

VALUES, LABELS = blobs(n=40, n_classes=2)


def page_text(content, folder):
    (data,) = render_export(content, folder / "page.html").files.values()
    return data.decode()


def deck_of(text):
    return json.loads(re.search(r'id="deck">(.*?)</script>', text)[1])


def test_a_page_holds_only_the_plotted_columns_of_the_rows_that_it_shows(run, file, tmp_path):
    salaries, names = 987_650 + np.arange(40), [f"Person number {row}" for row in range(40)]
    columns = {"height": VALUES[:, 0], "span": VALUES[:, 1], "salary": salaries, "name": names}
    table = file(csv_of(**columns, team=np.array(["red", "blue"])[LABELS]), "Staff Records.csv")
    flags = "--features", "height", "span", "--label", "team", "--where", "height > 0"
    status, _, err = run("export", table, *flags, "--models", "lda", "-o", tmp_path / "a.html")
    assert status == 0 and "The slide is live." in err
    text = (tmp_path / "a.html").read_text("utf-8")
    (rows,) = deck_of(text)["tables"]
    kept = VALUES[VALUES[:, 0] > 0]
    assert 0 < len(kept) < 40 and rows["unseen"] == [None, None]
    assert sorted(zip(rows["x"], rows["y"], strict=True)) == sorted(map(tuple, kept.tolist()))
    for private in ("salary", "98765", "Person number", "Staff Records", tmp_path.name, "://"):
        assert private not in text


def test_no_slide_carries_the_speakers_notes_and_slides_share_their_table(tmp_path):
    scene = scene_of(VALUES, LABELS, models=("lda",), story="whisper", exercise="whisper")
    scene = set_slide(scene, notes="whisper")
    text = page_text(Lecture((scene, set_slide(scene, charts=("parameters",)), scene)), tmp_path)
    deck = deck_of(text)
    assert [bool(slide["live"]) for slide in deck["slides"]] == [True, False, True]
    assert "whisper" not in text and len(deck["tables"]) == 1
    assert "Parameter counts" in deck["slides"][1]["steps"][0]["description"]


def test_hidden_points_go_only_as_statistics(tmp_path):
    scene = replace(scene_of(VALUES, LABELS, models=("lda",)), layers=Layers(points=False))
    (rows,) = deck_of(page_text(scene, tmp_path))["tables"]
    assert rows["x"] == [] and [part["count"] for part in rows["unseen"]] == [20, 20]
    assert rows["unseen"][1]["mean"] == pytest.approx(VALUES[LABELS == 1].mean(axis=0))


def test_three_panes_of_300_points_take_under_300_kilobytes(tmp_path):
    assert len(page_text(scene_of(*blobs(n=300)), tmp_path).encode()) < 300_000


def test_models_that_share_a_pane_are_live_but_for_one_whose_line_fades(tmp_path):
    models, layers = ("lda", "qda", "logistic"), Layers(compared=True)
    text = page_text(scene_of(VALUES, LABELS, models=models, layers=layers), tmp_path)
    layout, _ = deck_of(text)["slides"][0]["steps"][0]["layouts"]
    assert [plot["models"] for plot in layout["plots"]] == [["lda", "qda"]]
    picture = re.search("<template>.*", text)[0]
    assert picture.count('class="faded"') == 1
    assert re.search(r'class="original"><text[^>]*>Logistic \d', picture)


def test_only_what_depends_on_the_points_is_hidden_after_an_edit(tmp_path):
    scene = set_priors(example("islr-4-9-left"), [0.7, 0.3]).with_decision(threshold=0.2)
    picture = re.search("<template>.*", page_text(scene, tmp_path))[0]
    hidden = re.findall(r'class="[^"]*original">(<\w+)[^>]*>([^<]*)', picture)
    assert hidden and all(tag == "<text" and " error " in line for tag, line in hidden)
    assert "Threshold 0.20" in picture and "Priors" not in picture  # the controls show those


def test_a_phone_gets_plots_that_fill_most_of_its_width(tmp_path):
    scene = replace(scene_of(*blobs()), credit="A long credit " * 6)
    _, layout = deck_of(page_text(set_slide(scene, title="Three"), tmp_path))["slides"][0]["steps"][
        0
    ]["layouts"]
    assert [plot["box"][2] > layout["width"] / 2 for plot in layout["plots"]] == [True] * 3


def test_paths_keep_their_places_when_they_are_shortened():
    path = "M 10.004 -0.5 \nL 10.51 20.25 \nL 0 20 \nz\nM 1 1 \nL 2 1.05 \n"
    svg = inline_svg(f'<svg><defs></defs><g id="a-1"><path d="{path}"/></g></svg>', Canvas(30, 30))
    assert '<g><path d="M10-.5l.51 20.75-10.51-.25zM1 1l1 .05"/></g>' in svg
