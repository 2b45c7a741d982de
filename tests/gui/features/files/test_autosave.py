"""Autosave and recovery, with real processes that are really killed."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from pgm_explorer.gui.features.files import autosave
from pgm_explorer.gui.features.files.recovery import RecoveryBar
from pgm_explorer.gui.features.files.slots import Slot, SlotInfo
from pgm_explorer.gui.settings import state_folder
from pgm_explorer.scene.edits.points import add_points
from pgm_explorer.scene.scenefile import read_scene, write_scene
from tests.scenes import blobs, scene_of

# Opens a scene, adds a point, waits for the autosave, and then hangs halfway through a second
# autosave, halfway through Save, or nowhere.
LECTURE = """
import sys, time
from pathlib import Path
import numpy as np
from pgm_explorer.gui.window import document
from pgm_explorer.gui.app import application
from pgm_explorer.gui.features.files import autosave, slots
from pgm_explorer.gui.app import build_window
from pgm_explorer.scene.edits import points as edits
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.scene.state import Scene

def hang(share=1):
    if share > 0.5:
        print("kill me", flush=True)
        time.sleep(100)

def add_point():
    window.session.edit("Add", lambda s: edits.add_points(s, np.array([[0.1, 1 / 3]]), 1))
    app.processEvents()

path, moment, app = Path(sys.argv[1]), sys.argv[2], application()
window = build_window(Scene())
window.show()
window.document.open(read_scene(path), path=path)
add_point()
while not window.findChild(autosave.Autosave).idle:
    app.processEvents()
    time.sleep(0.01)
slots.write_scene = document.write_scene = lambda scene, path, _: write_scene(scene, path, hang)
{"edit": hang, "save": window.document.save, "autosave": add_point}[moment]()
app.exec()
"""


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_MS", 20)


def copies():
    """Return the number of points in each autosave."""
    paths = state_folder().glob("autosave/*/*.pgmscene")
    return sorted(read_scene(path).points.count for path in paths)


def rest(app):
    app.settle()
    app.qtbot.waitUntil(lambda: app.window.findChild(autosave.Autosave).idle, timeout=30_000)
    app.draw()


def offer(app):
    """Return the recovery bar, if the search after start-up shows one."""
    searches = [child for child in app.window.children() if isinstance(child, QTimer)]
    app.qtbot.waitUntil(lambda: not any(timer.isActive() for timer in searches))
    app.draw()
    bar = app.window.findChild(RecoveryBar)
    return bar if bar and bar.isVisible() else None


def abandon(n, name="lost", inputs=()):
    slot = Slot.new()
    slot.write(scene_of(*blobs(n=n)), SlotInfo(name, None, frozenset(inputs)), lambda share: None)
    os.utime(slot.scene_path, (1e9 + n, 1e9 + n))
    slot.release()
    return slot


@pytest.mark.parametrize("moment", ["edit", "save", "autosave"])
def test_work_is_recovered_after_a_kill(open_window, tmp_path, moment):
    path = tmp_path / "lecture.pgmscene"
    write_scene(scene_of(*blobs(n=3000)), path)
    before = path.read_bytes()
    command, root = [sys.executable, "-c", LECTURE, path, moment], Path(__file__).parents[4]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "kill me\n"
            assert Slot.abandoned() is None  # not while its owner lives
        finally:
            process.kill()
    assert path.read_bytes() == before
    assert len(list(tmp_path.glob("*.part"))) == (moment == "save")

    app = open_window()
    assert "lecture.pgmscene" in offer(app).message.text()
    app.tick("Recover")
    rest(app)
    np.testing.assert_array_equal(app.positions, [*blobs(n=3000)[0], [0.1, 1 / 3]])
    document = app.window.document
    assert document.modified and document.suggested_path(".pgmscene") == path
    assert copies() == [3001] and offer(app) is None
    document.save_to(path)
    rest(app)
    assert not list(state_folder().glob("autosave/*"))


def test_the_copy_exists_only_while_there_is_unsaved_work(open_window):
    app = open_window()
    app.run("zoom-in")
    rest(app)
    assert not state_folder().exists()
    said = []
    app.session.said.connect(lambda message, _: said.append(message))
    for command, wanted in ((None, [1]), ("undo", []), ("redo", [1]), ("quit", [])):
        app.run(command) if command else app.click((1, 1))
        rest(app)
        assert copies() == wanted
    assert not any(said)


def test_a_refused_close_keeps_the_copy_going(open_window):
    app = open_window()
    app.click((1, 1))
    app.answer = "cancel"
    assert not app.window.close()
    app.click((2, 2))
    rest(app)
    assert copies() == [2]


def test_nothing_is_written_during_a_drag(open_window, qtbot):
    app = open_window(scene_of([[0, 0], [4, 4], [0, 4]], [0, 0, 1]))
    app.press((0, 0))
    app.move((1, 2))
    qtbot.wait(150)
    assert app.window.document.modified and copies() == []
    app.release((1, 2))
    rest(app)
    assert copies() == [3]


def test_two_windows_keep_their_own_copies(open_window):
    first = open_window()
    first.click((1, 1))
    rest(first)
    second = open_window()
    assert offer(second) is None
    second.click((1, 1))
    second.click((3, 3))
    rest(second)
    assert copies() == [1, 2]
    second.run("quit")
    assert copies() == [1]


def test_each_crash_is_offered_in_one_window_until_it_is_dealt_with(open_window):
    abandon(10, "older")
    abandon(20, "<b>newer")
    first = open_window()
    assert "“<b>newer”" in offer(first).message.text()
    second = open_window()
    assert "“older”" in offer(second).message.text()
    second.tick("Discard")
    first.tick("Later")
    assert offer(first) is None and offer(second) is None and copies() == [20]
    first.run("quit")
    third = open_window()
    assert offer(third)
    third.tick("Later")
    third.run("recover")
    rest(third)
    assert third.scene.points.count == 20


def test_work_stays_on_offer_if_it_cannot_be_opened_now(open_window):
    slot, app = abandon(10), open_window()
    assert offer(app)
    app.click((1, 1))
    app.answer = "cancel"
    app.tick("Recover")
    rest(app)
    assert offer(app) and copies() == [1, 10]
    slot.scene_path.write_bytes(b"PK")
    app.tick("Recover")
    rest(app)
    assert "cannot be recovered" in app.message and app.scene.points.count == 1


def test_a_failing_autosave_is_mentioned_once(open_window):
    state_folder().parent.mkdir(parents=True, exist_ok=True)
    state_folder().write_text("a file in the way")
    app = open_window()
    app.click((1, 1))
    rest(app)
    assert "Autosave is not working" in app.message
    app.click((2, 2))
    rest(app)
    assert "Autosave" not in app.message and app.scene.points.count == 2


def test_recovered_work_outlives_an_undo_and_a_quit(open_window):
    abandon(10)
    app = open_window()
    offer(app).recover()
    rest(app)
    app.run("undo")
    app.click((1, 1))
    rest(app)
    assert copies() == [1, 10]
    app.run("quit")
    assert copies() == [10]
    again = open_window()
    offer(again).recover()
    rest(again)
    again.run("quit")
    assert again.questions == 1 and copies() == []


def test_recovered_work_has_one_copy_however_it_is_edited(open_window):
    abandon(10)
    app = open_window()
    offer(app).recover()
    rest(app)
    app.session.edit("Add", lambda scene: add_points(scene, np.zeros((1, 2)), 0))
    rest(app)
    assert copies() == [11]
    for _ in range(2):  # the second takes back the recovery itself
        app.run("undo")
        rest(app)
        assert copies() == [10]


def test_changes_made_while_presenting_are_copied_until_they_are_discarded(open_window):
    app = open_window()
    app.keys("F5")
    app.click((1, 1))
    rest(app)
    assert copies() == [1]
    app.keys("Esc")
    rest(app)
    assert copies() == [] and app.questions == 1


@pytest.mark.parametrize("lock", [b"", bytes(80), b"4242\npython\nlab-pc-7\nabc\ndef\n"])
def test_work_is_offered_whatever_a_crash_left_in_its_lock(lock):
    slot = abandon(10)
    Path(f"{slot.scene_path.parent}.lock").write_bytes(lock)
    assert Slot.abandoned().scene_path == slot.scene_path


def test_fresh_work_on_another_computer_is_left_alone():
    slot = abandon(10)
    slot.scene_path.touch()
    Path(f"{slot.scene_path.parent}.lock").write_bytes(b"4242\npython\nlab-pc-7\nabc\ndef\n")
    assert Slot.abandoned() is None


def test_tables_stay_protected_through_recovery_and_the_next_autosave(open_window, tmp_path):
    tables = {tmp_path / "train.csv", tmp_path / "test.csv"}
    slot = abandon(5, inputs=tables)
    app = open_window()
    offer(app).recover()
    rest(app)
    assert app.window.document.protected == tables
    app.window.document.protect(third := tmp_path / "slide.csv")
    app.session.edit("Add", lambda scene: add_points(scene, np.zeros((1, 2)), 0))
    rest(app)
    assert slot.info.inputs == {*tables, third}
