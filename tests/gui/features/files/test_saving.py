"""Saving, the question before work is discarded, and the recent files."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from pgm_explorer.gui.features.files.opening import recent_files
from pgm_explorer.gui.settings import state_folder
from pgm_explorer.gui.window import dialogs
from pgm_explorer.gui.window import document as document_module
from pgm_explorer.scene.edits.points import add_points
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.scene.state import Scene
from tests.scenes import blobs, scene_of

Button = QMessageBox.StandardButton


@pytest.fixture
def typed(monkeypatch):
    """Queue the names that the user will type into Save dialogs. An empty one cancels."""
    names = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(names.pop(0)), ""))
    return names


def add_point(app):
    app.session.edit("Add", lambda scene: add_points(scene, np.zeros((1, 2)), 0))
    app.draw()


def opened(app, path, n=None):
    if n is not None:
        write_scene(scene_of(*blobs(n=n)), path)
    app.window.open_path(path)
    app.settle()
    return path


def save(app):
    app.run("save")
    app.settle()


def count(path):
    return read_scene(path).points.count


def press_in_next_box(button, seen):
    def press():
        box = QApplication.activeModalWidget()
        seen.append((box.text(), box.textFormat()))
        box.button(button).click()

    QTimer.singleShot(0, press)


def test_save_asks_for_a_name_once_and_the_title_follows(open_window, tmp_path, typed):
    app = open_window()
    assert app.window.windowTitle().startswith("Untitled") and not app.window.isWindowModified()
    app.click((1, 1))
    assert app.window.isWindowModified()
    typed.append(tmp_path / "week 3.1")
    app.keys("Ctrl+S")
    app.settle()
    path = tmp_path / "week 3.1.pgmscene"
    assert count(path) == 1 and not app.window.isWindowModified()
    assert app.window.windowTitle().startswith(path.name)
    app.click((2, 2))
    save(app)
    assert count(path) == 2 and app.message == f"Saved {path}."
    app.run("undo")
    assert app.window.isWindowModified()
    app.run("redo")
    assert not app.window.isWindowModified()


def test_a_name_that_gains_its_suffix_does_not_replace_a_file_unasked(open_window, tmp_path, typed):
    path, app = tmp_path / "a.pgmscene", open_window()
    path.write_text("precious")
    typed += [tmp_path / "a"] * 2
    press_in_next_box(Button.No, [])
    app.window.document.save()
    app.settle()
    assert path.read_text() == "precious"
    press_in_next_box(Button.Yes, [])
    app.window.document.save()
    app.settle()
    assert count(path) == 0


def test_looking_around_is_not_unsaved_work(open_window):
    app = open_window(scene_of(*blobs()))
    for command in ("zoom-in", "next-model", "enlarge"):
        app.run(command)
    for tab in range(app.window.tabs.count()):
        app.window.tabs.setCurrentIndex(tab)
        app.draw()
    for command in (
        "equations-bayes",
        "experiment-variance",
        "workspace-words",
        "words-tab-errors",
    ):
        app.run(command)
    assert not app.window.document.modified
    assert app.window.document.open(Scene()) and app.questions == 0


@pytest.mark.parametrize("leave", ["new", "quit"])
def test_unsaved_work_goes_only_if_the_user_agrees(open_window, tmp_path, typed, leave):
    app = open_window()
    add_point(app)
    work = app.scene
    typed += ["", tmp_path / "no such folder" / "a", tmp_path / "a"]
    for app.answer in ("cancel", "save", "save"):
        app.run(leave)
        assert app.scene is work and app.window.isVisible()
    assert "does not exist" in app.message
    app.run(leave)
    assert count(tmp_path / "a.pgmscene") == 1
    assert app.scene is not work or not app.window.isVisible()


@pytest.mark.parametrize(("button", "goes"), [(Button.Cancel, False), (Button.Discard, True)])
def test_the_real_question_shows_the_name_literally(open_window, button, goes):
    app, seen = open_window(Scene(title="<b>x</b>")), []
    del app.window.document.ask_to_save
    add_point(app)
    press_in_next_box(button, seen)
    assert app.window.close() == goes
    assert seen == [("Save your work on “<b>x</b>” in a scene file?", Qt.TextFormat.PlainText)]


def test_undoing_open_brings_back_the_file_with_the_scene(open_window, tmp_path):
    app = open_window()
    first = opened(app, tmp_path / "first.pgmscene", 10)
    add_point(app)
    second = opened(app, tmp_path / "second.pgmscene", 20)
    assert app.questions == 1 and app.window.document.path == second
    app.run("undo")
    assert app.window.windowTitle().startswith("first") and app.window.isWindowModified()
    save(app)
    assert (count(first), count(second)) == (11, 20)
    app.run("redo")
    assert app.window.document.path == second and not app.window.isWindowModified()


def test_an_older_scene_loses_a_file_that_was_saved_over(open_window, tmp_path):
    app = open_window()
    path = opened(app, tmp_path / "a.pgmscene", 10)
    app.run("new")
    app.window.document.save_to(path)
    app.settle()
    app.run("undo")
    assert app.scene.points.count == 10
    assert app.window.document.path is None and app.window.document.modified


def test_save_never_writes_over_the_table_that_was_opened(open_window, tmp_path, typed):
    app, table = open_window(), tmp_path / "trees.csv"
    table.write_text("a table")
    app.window.document.open(scene_of(*blobs()), path=table)
    assert app.window.document.suggested_path(".pgmscene") == tmp_path / "trees.pgmscene"
    assert not app.window.document.modified
    typed.append(table)
    save(app)
    assert table.read_text() == "a table" and count(tmp_path / "trees.csv.pgmscene") == 90


def test_a_slow_save_keeps_later_edits_unsaved_and_closing_waits_for_it(
    open_window, tmp_path, monkeypatch
):
    app, path, go = open_window(), tmp_path / "a.pgmscene", threading.Event()
    monkeypatch.setattr(document_module, "write_scene", lambda *a: go.wait() and write_scene(*a))
    app.window.document.save_to(path)
    add_point(app)
    QTimer.singleShot(20, go.set)
    assert app.window.close()
    assert count(path) == 0 and app.questions == 1


def test_a_damaged_scene_is_refused_and_the_work_stays(open_window, tmp_path):
    app, path = open_window(), tmp_path / "a.pgmscene"
    add_point(app)
    path.write_bytes(b"PK\3\4 and no more")
    opened(app, path)
    assert "a.pgmscene is damaged" in app.message
    assert (app.scene.points.count, app.questions, recent_files()) == (1, 0, {})


def test_recent_files_are_shared_ordered_and_can_be_cleared(open_window, tmp_path):
    app = open_window()
    paths = [opened(app, tmp_path / f"R&D {n}.pgmscene", n) for n in range(3, 14)]
    opened(app, paths[5])
    other = open_window()
    menu = other.window.commands.menu("File/Open &recent")
    menu.aboutToShow.emit()
    texts = [action.text() for action in menu.actions()]
    assert texts[:2] == ["&1  R&&D 8.pgmscene", "&2  R&&D 13.pgmscene"] and len(texts) == 9 + 2
    menu.actions()[1].trigger()
    other.settle()
    assert other.scene.points.count == 13
    menu.actions()[-1].trigger()
    assert recent_files() == {}


@pytest.mark.parametrize("content", [b"\xff", b"[1, null]"])
def test_a_broken_list_of_recent_files_counts_as_empty(content):
    state_folder().mkdir(parents=True)
    (state_folder() / "recent.json").write_bytes(content)
    assert recent_files() == {}
    (state_folder() / "recent.json").write_text('{"a.csv": "points"}')
    assert [path.name for path in recent_files()] == ["a.csv"]


def test_the_points_are_exported_from_the_menu(open_window, tmp_path, typed):
    app = open_window()
    assert not app.window.commands.actions["export-csv"].isEnabled()
    app.click((1, 1))
    typed.append(tmp_path / "points")
    app.run("export-csv")
    app.settle()
    assert len((tmp_path / "points.csv").read_bytes().splitlines()) == 2


@pytest.mark.parametrize(
    ("answer", "counts"), [("cancel", [91]), ("overwrite", [92]), ("save as", [91, 92])]
)
def test_saving_over_another_windows_save_asks_first(
    open_window, tmp_path, monkeypatch, answer, counts
):
    path = tmp_path / "a.pgmscene"
    write_scene(scene_of(*blobs()), path)
    monkeypatch.setattr(dialogs, "whether_to_overwrite", lambda *_: answer)
    monkeypatch.setattr(dialogs, "where_to_write", lambda _, __, suggestion, *rest: suggestion)
    apps = open_window(), open_window()
    for app in apps:
        app.window.open_path(path)
        app.settle()
    for n, app in enumerate(apps, 1):
        app.session.edit("Add", lambda s, n=n: add_points(s, np.ones((n, 2)), 0))
        app.run("save")
        app.settle()
    assert sorted(read_scene(each).points.count for each in tmp_path.iterdir()) == counts
