import threading
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from pgm_explorer.base.errors import InputError
from pgm_explorer.cli import window as window_command
from pgm_explorer.cli.arguments import parse
from pgm_explorer.export import files
from pgm_explorer.export.files import export_scene
from pgm_explorer.gui.features.errors.actions import open_test_file
from pgm_explorer.gui.features.export.dialog import ExportDialog
from pgm_explorer.gui.features.export.form import KINDS
from pgm_explorer.gui.features.slides import add_files
from pgm_explorer.gui.window import exports
from pgm_explorer.scene.edits.lecture import add_slides
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.io import points_csv
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QApplication.clipboard().clear()


@pytest.fixture
def save_as(monkeypatch):
    return lambda path: monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(path), "")
    )


def opened(app):
    app.run("export")
    dialog = next(each for each in app.window.findChildren(ExportDialog) if each.isVisible())
    previewed(app, dialog)
    return dialog


def previewed(app, dialog):
    """Return the words in the preview, once it has caught up."""
    app.qtbot.waitUntil(lambda: dialog.preview.settled, timeout=60_000)
    figure = dialog.preview.sheet.figure
    return [text.text for text in figure.texts] if figure else []


def choose(app, name, text):
    box = app.control(name)
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def click(dialog, name):
    widgets = dialog.findChildren(object)
    next(w for w in widgets if w.isWidgetType() and w.accessibleName() == name).click()


def test_the_dialog_previews_exports_and_stores_its_settings(open_window, tmp_path, save_as):
    app = open_window(example("iris"))
    dialog = opened(app)
    assert dialog.minimumSizeHint().height() < 640 and dialog.minimumSizeHint().width() < 1000
    choose(app, "Format", "PDF")
    choose(app, "Shape", "4:3")
    QTest.keyClicks(app.control("Title"), "<b>Irises")
    click(dialog, "QDA")
    click(dialog, "Build up in steps")
    words = previewed(app, dialog)
    assert "<b>Irises" in words and "QDA" not in words and "mean" in words
    dialog.preview.pages.setValue(0)
    assert "mean" not in previewed(app, dialog)

    save_as(tmp_path / "a")
    click(dialog, "Export")
    app.settle()
    assert "a.pdf" in app.message and len(PdfReader(tmp_path / "a.pdf").pages) == 5
    export_scene(app.scene, tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    app.run("undo")
    assert app.scene.slide == Slide()


def test_the_dialog_says_which_slides_of_a_web_page_are_live(open_window, tmp_path, save_as):
    iris = example("iris").with_study(models=("lda",))
    app = open_window(Lecture((iris, replace(iris, slide=Slide(charts=("parameters",))))))
    dialog = opened(app)
    choose(app, "Format", "Interactive web page")
    previewed(app, dialog)
    assert "Slide 1 is live." in dialog.preview.message.text()
    save_as(tmp_path / "a")
    click(dialog, "Export")
    app.settle()
    assert (tmp_path / "a.html").read_bytes().startswith(b"<!doctype html>")


def test_the_next_scene_gets_the_look_unless_it_has_its_own(open_window):
    app = open_window(example("iris"))
    dialog = opened(app)
    choose(app, "Theme", "Print")
    QTest.keyClicks(app.control("Title"), "Irises")
    click(dialog, "Captions")
    click(dialog, "Close")
    for scene, expected in [
        (example("wine"), Slide(("panes",), theme="print", captions=False)),
        (replace(example("wine"), slide=Slide(("panes",))), Slide(("panes",))),
    ]:
        app.session.edit("Open", lambda _, scene=scene: scene)
        dialog = opened(app)
        assert dialog.form.scene.slide == expected
        dialog.reject()
        assert app.scene is scene


def test_what_cannot_be_exported_is_explained_in_the_dialog(open_window):
    app = open_window(Scene())
    dialog = opened(app)
    choose(app, "Format", "GIF")
    assert not previewed(app, dialog) and "needs points" in dialog.preview.message.text()
    assert not app.control("Export").isEnabled()
    choose(app, "Format", "SVG")
    assert previewed(app, dialog) and app.control("Export").isEnabled()
    dialog.reject()


def test_numbered_files_are_not_replaced_unasked(open_window, tmp_path, save_as, monkeypatch):
    (tmp_path / "a-2.png").write_text("mine")
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.No)
    save_as(tmp_path / "a.png")
    app = open_window(replace(example("iris"), slide=Slide(steps=True)))
    click(opened(app), "Export")
    app.settle()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert "Nothing was exported" in app.message


@pytest.mark.parametrize("kind", ["png", "tex"])
def test_the_question_names_the_files_that_are_really_written(
    open_window, tmp_path, save_as, monkeypatch, kind
):
    asked = []
    monkeypatch.setattr(exports, "whether_to_replace", lambda *args: not asked.append(args[-1]))
    charts = ("equations-estimates", "equations-log-odds")
    slide = Slide(charts, steps=True, width=320, height=180)
    app = open_window(replace(example("three-classes"), slide=slide))
    save_as(path := tmp_path / f"s.{kind}")
    for _ in range(2):
        dialog = opened(app)
        choose(app, "Format", KINDS[kind])
        click(dialog, "Export")
        app.settle()
    written = {file for file in tmp_path.rglob("*.*") if file != path}  # the file dialog's question
    assert len(written) > 2 and [set(paths) for paths in asked] == [written]
    assert f"Wrote {path if kind == 'tex' else min(written)}." in app.message


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_closing_waits_for_the_question_about_replacing(
    open_window, tmp_path, save_as, monkeypatch, answer
):
    def ask(_):
        app.draw()
        assert app.window.isVisible()
        return QMessageBox.StandardButton[answer]

    monkeypatch.setattr(QMessageBox, "exec", ask)
    (path := tmp_path / "a.png").write_text("mine")
    save_as(tmp_path / "a")
    app = open_window(example("three-classes"))
    click(opened(app), "Export")
    assert not app.window.close()
    app.settle()
    assert app.window.isVisible() == (path.read_bytes() == b"mine") == (answer == "No")


@pytest.mark.parametrize("count", [1, 2])
def test_a_worksheets_title_and_theme_are_saved_apart_from_the_slides(open_window, tmp_path, count):
    scene = replace(example("by-hand"), slide=Slide(title="Boundaries"))
    app = open_window(Lecture((scene,) * count))
    for sheet in ("Worksheet: the questions", "Worksheet: the answer key"):
        dialog = opened(app)
        choose(app, "Make", sheet)
        if sheet.endswith("questions"):
            app.control("Title").selectAll()
            QTest.keyClicks(app.control("Title"), "Homework 3")
            choose(app, "Theme", "Print")
        assert any(text.startswith("Homework 3") for text in previewed(app, dialog))
        assert dialog.preview.composition.scene.slide.theme == "print"
        dialog.accept()
        assert (app.scene.slide.title, app.scene.slide.theme) == ("Boundaries", "light")
        app.window.document.save_to(path := tmp_path / "a.pgmscene")
        app.settle()
        app = open_window(read_lecture(path))
    dialog = opened(app)
    choose(app, "Make", "Slides" if count == 1 else "This slide")
    assert app.control("Title").text() == "Boundaries"
    dialog.reject()


@pytest.mark.parametrize("name", ["train", "test", "slide"])
def test_no_table_that_was_read_is_replaced_even_after_save(open_window, tmp_path, save_as, name):
    table = "x,y,c\n1,2,a\n2,1,a\n1,1.5,a\n3,3,b\n4,5,b\n5,3,b\n"
    for stem in ("train", "test", "slide"):
        (tmp_path / f"{stem}.csv").write_text(table)
    app = open_window()
    app.window.open_path(tmp_path / "train.csv")
    app.settle()
    open_test_file(app.session, tmp_path / "test.csv")
    app.settle()
    add_files(app.session, [tmp_path / "slide.csv"])
    app.settle()
    app.window.document.save_to(saved := tmp_path / "a.pgmscene")
    app.settle()
    save_as(path := tmp_path / f"{name}.csv")
    app.run("export-csv")
    app.settle()
    assert "the data came from" in app.message and path.read_text() == table
    with ZipFile(saved) as archive:
        assert not any(tmp_path.name.encode() in archive.read(n) for n in archive.namelist())


def test_a_words_scene_lists_its_own_charts(open_window):
    app = open_window(tiny())
    dialog = opened(app)
    assert "panes" not in dialog.form.scene.slide.charts and previewed(app, dialog)
    dialog.reject()


def test_one_key_copies_the_slide_unless_a_text_field_has_the_focus(open_window, tmp_path):
    app, clipboard = open_window(example("iris")), QApplication.clipboard()
    app.keys("Ctrl+C")
    app.settle()
    assert clipboard.image().save(str(tmp_path / "copied.png"))
    export_scene(app.scene, tmp_path / "a.png")
    copied, exported = (
        np.asarray(Image.open(tmp_path / name).convert("RGB").reduce(12), float)
        for name in ("copied.png", "a.png")
    )
    assert np.abs(copied - exported).mean() < 1.5

    field = QLineEdit("typed", app.window)
    field.show()
    field.setFocus()
    field.selectAll()
    app.keys("Ctrl+C")
    app.settle()
    assert clipboard.text() == "typed" and clipboard.image().isNull()


def test_copy_as_python_gives_a_script_that_runs(open_window, capsys):
    app = open_window(example("iris"))
    app.run("copy-python")
    app.settle()
    exec(QApplication.clipboard().text(), {})
    assert "lda: training accuracy 80.0%" in capsys.readouterr().out


@pytest.mark.parametrize("ending", ["written", "failed", "cancelled"])
@pytest.mark.parametrize("kind", ["svg", "csv"])
def test_closing_waits_for_an_export(open_window, save_as, tmp_path, monkeypatch, kind, ending):
    module, name = (files, "render_export") if kind == "svg" else (points_csv, "write_points")
    real, go, path = getattr(module, name), threading.Event(), tmp_path / f"out.{kind}"

    def held_up(*arguments):
        go.wait(30)
        if ending == "failed":
            raise InputError("The disk is full.")
        return real(*arguments)

    monkeypatch.setattr(module, name, held_up)
    app = open_window(example("three-classes"))
    save_as(path)
    if kind == "svg":
        opened(app)
        app.tick("Export")
    else:
        app.run("export-csv")
    assert not app.window.close()
    assert f"once it has written {path.name}" in app.message
    if ending == "cancelled":
        app.session.tasks.cancel(f"Writing {path.name}")
    go.set()
    app.settle()
    assert app.window.isVisible() == (ending != "written")
    assert path.exists() == (ending == "written")
    assert ("disk is full" in app.message) == (ending == "failed")


@pytest.mark.parametrize("source", [[], ["--example", "three-classes"]])
def test_a_test_file_from_the_command_line_is_protected(open_window, tmp_path, source):
    (path := tmp_path / "test.csv").write_text("x₁,x₂,class\n1,2,A\n3,3,B\n", encoding="utf-8")
    lecture, start = window_command._beginning(parse([*source, "--test", str(path)]))
    app = open_window(lecture)
    start(app.window)
    assert app.window.document.protected == {path}


@pytest.mark.parametrize(
    ("count", "names"),
    [(1, ["s", "s-answers"]), (2, ["s-1", "s-1-answers", "s-2", "s-2-answers"])],
)
def test_every_sheet_and_key_is_asked_about_before_it_is_replaced(
    open_window, tmp_path, monkeypatch, count, names
):
    asked, path = [], tmp_path / "s.pdf"

    def choose_file(*arguments):
        if not arguments[-1] & QFileDialog.Option.DontConfirmOverwrite:
            asked.append(path)
        return str(path), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose_file)
    monkeypatch.setattr(exports, "whether_to_replace", lambda *args: not asked.extend(args[-1]))
    paths = [tmp_path / f"{name}.pdf" for name in names]
    for file in paths:
        file.touch()
    app = open_window(tiny())
    dialog = opened(app)
    choose(app, "Make", "Worksheet and answer key")
    app.control("Variants").setValue(count)
    assert "Name:" in previewed(app, dialog)
    click(dialog, "Export")
    app.settle()
    assert asked == paths and set(tmp_path.iterdir()) == set(paths)
    keys = ["answers" in PdfReader(file).pages[0].extract_text() for file in paths]
    assert keys == [False, True] * count


def test_captions_are_switched_for_the_whole_lecture_only_on_request(open_window):
    iris = example("iris")
    app = open_window(Lecture((iris, replace(iris, slide=Slide(captions=False)), iris)))

    def captions():
        return [scene.slide.captions for scene in app.session.lecture.scenes]

    dialog = opened(app)
    assert app.control("Captions on all slides").checkState() == Qt.CheckState.PartiallyChecked
    choose(app, "Theme", "Dark")
    click(dialog, "Close")
    assert captions() == [True, False, True]
    dialog = opened(app)
    click(dialog, "Captions on all slides")
    assert "parameters" in " ".join(previewed(app, dialog))
    click(dialog, "Captions on all slides")
    assert "parameters" not in " ".join(previewed(app, dialog))
    click(dialog, "Close")
    app.session.edit_lecture("Add", lambda lecture: add_slides(lecture, [iris]))
    assert captions() == [False] * 4


@pytest.mark.parametrize(("name", "variant"), [("three-classes", 1), ("by-hand", 0)])
def test_a_worksheet_starts_with_new_numbers_if_the_scene_has_too_many(open_window, name, variant):
    app = open_window(example(name))
    app.run("worksheet")
    dialog = app.window.findChild(ExportDialog)
    assert app.control("Variant").value() == dialog.form.scene.slide.variant == variant
    dialog.reject()
