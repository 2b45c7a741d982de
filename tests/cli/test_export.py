import os

import pytest
from PIL import Image
from pypdf import PdfReader

from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.scenefile import read_scene, write_scene
from tests.cli.samples import without_display
from tests.scenes import blobs


def test_flags_are_stored_in_a_scene_file_and_override_it(run, tmp_path):
    scene, flags = tmp_path / "a.pgmscene", ["--size", "400x300", "--theme", "dark", "--steps"]
    assert run("export", "--example", "iris", "-o", scene, *flags)[0] == 0
    assert run("export", scene, "-o", tmp_path / "a.pdf", "--models", "nb")[0] == 0
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) == 5 and pages[0].mediabox[2:] == [720, 540]
    assert "QDA" not in pages[0].extract_text()
    status, _, notes = run("export", scene, "-o", tmp_path / "a.png", "--theme", "light")
    assert status == 0 and "a-1.png to a-5.png" in notes
    picture = Image.open(tmp_path / "a-5.png")
    assert picture.size == (400, 300) and picture.getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ([], []),
        (["--features", "x", "id"], ["id"]),
        (["--test-where", "contact=p1@example.org"], ["contact"]),
        (["--categorical", "Last name"], ["Last name"]),
    ],
)
def test_a_scene_leaves_out_unused_columns_that_identify_people(run, file, tmp_path, flags, kept):
    personal = ["contact", "phone", "id", "Last name"]
    ordinary = ["x", "y", "income", "has phone", "site", "train", "class"]
    rows = (
        f"p{i % 10}@example.org,0770{9000000 + 7919 * i},{2301 + 37 * i},Lee{'ds' * (i % 4)},"
        f"{i % 9}.5,{i % 7}.5,{4000000 + 913 * i},{i % 3 % 2},{'uvw'[i % 3]},{'TF'[i > 30]},"
        f"{'ab'[i % 2]}\n"
        for i in range(40)
    )
    table = file(",".join(personal + ordinary) + "\n" + "".join(rows))
    status, _, notes = run("export", table, *flags, "-o", tmp_path / "a.pgmscene")
    assert status == 0 and "The scene leaves out" in notes
    assert read_scene(tmp_path / "a.pgmscene").dataset.names_in_file_order == kept + ordinary


def test_the_numbered_files_of_an_earlier_export_are_named(run, tmp_path):
    for name in ("s-1.png", "s-10.png", "s-9.png", "s.png", "s-7.svg", "s-old.png"):
        (tmp_path / name).touch()
    flags = ["--size", "320x180", "--models", "lda", "--steps"]
    status, _, notes = run("export", "--example", "iris", "-o", tmp_path / "s.png", *flags)
    assert status == 0 and "not part of this export: s.png, s-9.png and s-10.png." in notes


def test_an_impossible_size_gives_one_line_and_status_1(run, tmp_path):
    status, _, error = run("export", "--example", "iris", "-o", tmp_path / "a.png", "--size", "9x9")
    assert status == 1 and len(error.splitlines()) == 1 and "9 × 9" in error


@pytest.mark.parametrize(("source", "out"), [("t.csv", "link.png"), ("t.png", "t.png")])
def test_an_export_never_replaces_its_input(run, tmp_path, source, out):
    table = "x,y,c\n1,2,a\n2,1,a\n3,3,b\n4,5,b\n"
    (tmp_path / source).write_text(table)
    # Windows lets few users make a symbolic link.
    link = os.link if os.name == "nt" else os.symlink
    link(tmp_path / source, tmp_path / "link.png")
    status, _, error = run("export", tmp_path / source, "-o", tmp_path / out)
    assert status == 1 and "the data came from" in error
    assert (tmp_path / source).read_text() == table


@pytest.mark.parametrize("flags", [["--test"], []])
def test_a_numbered_file_never_replaces_a_test_file_or_a_second_source(run, tmp_path, flags):
    table = "x,y,c\n1,2,a\n2,1,a\n3,3,b\n4,5,b\n"
    first, second = tmp_path / "t.csv", tmp_path / "u.csv"
    for path in (first, second):
        path.write_text(table)
    for name in ("s-2.png", "s-02.png"):
        os.link(second, tmp_path / name)
    options = ["-o", tmp_path / "s.png", "--steps", "--size", "320x180"]
    status, _, error = run("export", first, *flags, second, *options)
    assert status == 1 and "the data came from" in error
    assert not list(tmp_path.glob("s-*1.png"))


def test_a_worksheets_flags_leave_the_slide_alone_and_override_the_file(run, tmp_path):
    scene, sheet = tmp_path / "a.pgmscene", tmp_path / "a.tex"
    flags = ["--worksheet", "--title", "Homework 3", "--theme", "print"]
    assert run("export", "--example", "by-hand", "-o", scene, *flags)[0] == 0
    slide = read_scene(scene).slide
    assert (slide.title, slide.theme, slide.sheet_theme) == ("", "light", "print")
    for flags, title in (([], "Homework 3"), (["--title", "Quiz"], "Quiz")):
        assert run("export", scene, "-o", sheet, "--answers", *flags)[0] == 0
        assert f"{{{title}: answers}}" in sheet.read_text()


@pytest.mark.parametrize("flag", ["--worksheet", "--answers"])
def test_a_worksheet_flag_writes_only_the_file_that_is_named(run, tmp_path, flag):
    scene, sheet = tmp_path / "a.pgmscene", tmp_path / "a.tex"
    write_scene(set_slide(example("words-tiny"), sheet="both", variant_count=3), scene)
    assert run("export", scene, "-o", sheet, flag)[0] == 0
    assert set(tmp_path.iterdir()) == {scene, sheet} and "variant 1" in sheet.read_text("utf-8")


def test_export_needs_neither_a_display_nor_qt(blob_table, tmp_path):
    done = without_display("export", blob_table, "-o", tmp_path / "a.png", "--models", "qda")
    assert done.returncode == 0 and "PySide6" not in done.stderr
    assert Image.open(tmp_path / "a.png").size == (1920, 1080)


def test_export_takes_charts_and_a_title(run, one_feature_table, tmp_path):
    out = tmp_path / "a.pdf"
    assert not run(
        "export", "--example", "iris", "--charts", "surface", "whitened", "--title", "$5", "-o", out
    )[0]
    first, second = (page.extract_text() for page in PdfReader(out).pages)
    assert "$5" in first and "whitened" in second
    status, _, err = run("export", one_feature_table, "--charts", "surface", "-o", out)
    assert status == 1 and "no chart surface" in err


def test_the_steps_of_em_make_a_gif_from_a_table_with_no_classes(run, file, tmp_path):
    rows = [
        f"{x + 9 * (i % 2):.2f},{y:.2f}" for i, (x, y) in enumerate(blobs(n=30, n_classes=1)[0])
    ]
    table, out = file("\n".join(["a,b", *rows])), tmp_path / "em.gif"
    flags = "--charts", "em", "--components", 2, "--size", "480x270"
    status, _, err = run("export", table, *flags, "-o", out)
    assert status == 0 and "Ignored" not in err
    with Image.open(out) as film:
        assert 5 <= film.n_frames <= 38
