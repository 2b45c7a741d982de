import re
import shutil
import subprocess
from dataclasses import replace
from zipfile import ZipFile

import pytest
from matplotlib.backends.backend_pdf import PdfFile
from pptx import Presentation
from pypdf import PdfReader

from pgm_explorer.cli import main
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.pages import compose
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.classes import rename_class
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import example, example_lecture
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture
from pgm_explorer.scene.state import Scene
from tests.figures.charts import figure_of, marks, words
from tests.scenes import WEATHER

AWKWARD = "50% of $x_1$ & #2 {\\input} ~^"


@pytest.fixture
def lecture():
    scene = set_slide(rename_class(example("nested"), 0, AWKWARD + " 中"), width=640, height=360)
    return Lecture(
        (
            set_slide(scene, title=AWKWARD, steps=True, notes=f"First: {AWKWARD}\n[Second] 中"),
            set_slide(scene, title=r"The $\Sigma$ 中", typeset_title=True, charts=("parameters",)),
            set_slide(Scene(), charts=("confusion",)),
            set_slide(example("words-tiny"), charts=("words-documents", "words-vocabulary")),
        )
    )


def test_a_deck_has_each_title_once_and_notes_that_keynote_can_find(lecture, tmp_path):
    notes = export_scene(lecture, tmp_path / "a.pptx")
    slides = list(Presentation(tmp_path / "a.pptx").slides)
    titles = [AWKWARD] * 5 + [r"The $\Sigma$ 中", "The documents", "The vocabulary"]
    assert [slide.shapes.title.text for slide in slides] == titles
    assert slides[0].notes_slide.notes_text_frame.text == lecture.scene.slide.notes
    assert slides[5].shapes.title.top < 0 and any("Slide 3" in n and "left out" in n for n in notes)
    with ZipFile(tmp_path / "a.pptx") as deck:
        index, links = (
            deck.read(f"ppt/{n}").decode()
            for n in ("presentation.xml", "_rels/presentation.xml.rels")
        )
    (link,) = re.findall(
        r'</p:sldMasterIdLst><p:notesMasterIdLst[^>]*><p:notesMasterId r:id="(\w+)"', index
    )
    assert re.search(f'Id="{link}"[^>]*notesMaster', links)


def test_beamer_has_overlays_and_notes_and_compiles_whatever_the_names_hold(lecture, tmp_path):
    path = tmp_path / "50% #1.tex"
    export_scene(lecture, path)
    text = path.read_text("utf-8")
    assert text.count(r"\begin{frame}") == 4 == text.count(r"\note{") and r"\only<5>" in text
    pictures = [tmp_path / name for name in re.findall(r"{([\w-]+/\d+\.pdf)}", text)]
    assert len(pictures) == 8
    assert PdfReader(pictures[0]).pages[0].extract_text().count("50%") == 1  # in the legend
    assert r"50\% of \$x\_1\$" in text and "中" not in text
    if shutil.which("pdflatex"):
        path.rename(tmp_path / "talk.tex")
        subprocess.run(
            ["pdflatex", "-halt-on-error", "talk.tex"],
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )
        assert len(PdfReader(tmp_path / "talk.pdf").pages) == 8


def test_several_sources_make_one_lecture_and_fit_reads_its_first(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(WEATHER)
    out = str(tmp_path / "a.pgmscene")
    assert (
        main(
            [
                "export",
                "--example",
                "iris",
                str(tmp_path / "a.csv"),
                "--example",
                "words-tiny",
                "-o",
                out,
            ]
        )
        == 0
    )
    assert [each.title for each in read_lecture(tmp_path / "a.pgmscene").scenes] == [
        "a",
        "Iris",
        "Five tiny documents",
    ]
    assert main(["fit", out]) == 0
    printed = capsys.readouterr()
    assert "14 rows used" in printed.out and "lecture of 3 slides" in printed.err


def test_the_shipped_lecture_is_whole():
    lecture = example_lecture("lecture")
    document = compose(lecture, "pdf")
    assert 12 <= len(lecture.scenes) == sum(not page.step for page in document.pages) <= 16
    assert not document.notes and all(
        each.slide.notes and each.slide.title for each in lecture.scenes
    )


@pytest.mark.parametrize("chart", ["equations-log-odds", "words-waterfall"])
def test_equations_and_the_waterfall_appear_a_line_at_a_time(chart):
    scene = example("words-tiny" if "words" in chart else "nested")
    pages = compose(set_slide(scene, charts=(chart,), steps=True), "pdf").pages
    figures = [page.draw() for page in pages]
    counts = [sum(len(plot.marks) for plot in figure.plots) for figure in figures]
    assert len(counts) >= 4 and counts == sorted(set(counts))
    assert len({figure.plots[-1].box for figure in figures}) == 1


def test_a_note_waits_for_its_step_and_is_typeset_only_if_asked():
    notes = (
        Annotation("costs $5 or $6", step="ellipses"),
        Annotation(r"at $\mu$, not $\frac{$", mean=0, offset=(2, 2), arrow=True, typeset=True),
    )
    pages = compose(
        set_slide(replace(example("nested"), annotations=notes), steps=True), "pdf"
    ).pages
    said = [words(page.draw()) for page in pages]
    assert ["costs $5 or $6" in each for each in said] == [False, False, True, True, True]
    assert r"\mu" not in said[0] and r"$\frac{$" in said[0]


def test_priors_can_be_written_as_probabilities():
    scene = replace(example("one-feature"), priors_as_p=True)
    for chart in ("panes", "probe"):
        assert "P(Cₖ)" in words(figure_of(scene, chart)) and "π" not in words(
            figure_of(scene, chart)
        )
    usual, other = (
        figure_of(each, "equations-estimates") for each in (example("one-feature"), scene)
    )
    sizes = [
        sum(len(mark.polygons) for mark in marks(f.plots[0], "formula")) for f in (usual, other)
    ]
    assert sizes[1] > sizes[0]


def test_models_are_compared_in_one_pane_by_their_dashes():
    scene = example("islr-4-9-right")
    scene = replace(scene, layers=replace(scene.layers, compared=True))
    for chart, role in (("panes", "boundary"), ("roc", "roc")):
        figure = compose(set_slide(scene, charts=(chart,)), "pdf").pages[0].draw()
        (plot,) = figure.plots
        assert len({mark.dashes for mark in marks(plot, role)}) == 2 and "QDA" in words(figure)
        assert bool(marks(plot, "bayes-boundary")) == (chart == "panes")


def test_five_panes_keep_their_captions():
    document = compose(set_models(example("iris"), [*MODELS][:5]), "png")
    assert not document.notes and words(document.pages[0].draw()).count("% correct") == 5


def test_a_pdf_has_each_slides_heatmaps_and_keeps_none_in_memory(tmp_path, monkeypatch):
    kept, finalize = [], PdfFile.finalize

    def watched_finalize(file):
        kept.extend(pixels for pixels, _, _ in file._images.values() if pixels is not None)
        finalize(file)

    def heatmaps(content):
        export_scene(content, tmp_path / "a.pdf")
        reader = PdfReader(tmp_path / "a.pdf", strict=True)
        return [
            page["/Resources"]["/XObject"][name.decode()].get_data()
            for page in reader.pages
            for name in re.findall(rb"(/I\d+) Do", page.get_contents().get_data())
        ]

    monkeypatch.setattr(PdfFile, "finalize", watched_finalize)
    first, second = (
        set_slide(set_models(example(name), ("qda",)), width=640, height=360)
        for name in ("nested", "three-classes")
    )
    images = heatmaps(Lecture((first, second, first)))
    assert len(images) == 3 and images[0] == images[2] != images[1] and not kept
