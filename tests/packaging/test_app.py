"""The stand-alone app's recipe and its windowed program, without building either."""

import plistlib
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pgm_explorer.scene.scenefile import write_scene
from tests.scenes import blobs, scene_of

ROOT = Path(__file__).parents[2]

# Runs a program, sends it macOS's event for each file after "--", and prints what it then shows.
DESKTOP = """
import runpy, sys, time
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from pgm_explorer.gui import app

def settle():
    window = app._windows[0]
    while QApplication.processEvents() or not window.session.settled:
        time.sleep(0.01)
    print(window.document.name, id(window.session.scene.points), window.status.message.text())

def desktop():
    settle()
    for name in clicked:
        QApplication.sendEvent(app.application(), QFileOpenEvent(name))
        settle()
    app._windows[0].close()

split = sys.argv.index("--")
sys.argv, clicked = sys.argv[1:split], sys.argv[split + 1 :]
app._wait_for_close = desktop
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def shown(program, *arguments):
    command = [sys.executable, "-X", "utf8", "-c", DESKTOP, program, *arguments]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8", timeout=120).splitlines()


def test_a_double_clicked_scene_opens_and_a_damaged_one_is_reported_in_the_window(tmp_path):
    damaged, scene = tmp_path / "damaged.pgmscene", tmp_path / "Łukasz.pgmscene"
    damaged.write_text("?")
    write_scene(scene_of(*blobs()), scene)
    first, second = shown("packaging/windowed.py", damaged, "--", scene)
    assert "not a scene file" in first and second.startswith("Łukasz")


def test_the_file_on_the_command_line_is_not_opened_twice(tmp_path):
    scene = tmp_path / "a.pgmscene"
    write_scene(scene_of(*blobs(n_classes=2)), scene)
    flags = ["--positive", "c1"]  # a second reading would drop them
    lines = shown("pgm_explorer/__main__.py", scene, *flags, "--", scene, ROOT / "LICENSE")
    assert len(lines) == 3 and len(set(lines)) == 1


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_each_system_gets_its_programs(system, tmp_path, monkeypatch, qapp):
    programs, bundles = {}, []
    scripts = [("hook",), ("__main__",), ("windowed",)]

    def program(_, scripts, name, console, **__):
        programs[name] = [script for (script,) in scripts], console

    hooks = SimpleNamespace(collect_data_files=lambda _: [], collect_submodules=lambda _: [])
    names = {
        "SPECPATH": ROOT / "packaging",
        "workpath": tmp_path,
        "Analysis": lambda *_, **given: SimpleNamespace(
            scripts=scripts, pure=[], binaries=[], **given
        ),
        "PYZ": list,
        "EXE": program,
        "COLLECT": lambda *_, **__: None,
        "BUNDLE": lambda _, info_plist, **__: bundles.append(info_plist),
    }
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PyInstaller.utils.hooks", hooks)
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(sys, "platform", system)
        recipe = runpy.run_path(str(ROOT / "packaging" / "app.spec"), names)
    assert programs.pop("pgm-explorer") == (["hook", "__main__"], True)
    windowed = {"PGM Explorer": (["hook", "windowed"], False)}
    assert programs == ({} if system == "linux" else windowed)
    assert (str(ROOT / "docs"), "pgm_explorer/_manual/docs") in recipe["data"]
    assert len(bundles) == (system == "darwin")
    for plist in bundles:
        assert plist["CFBundleExecutable"] in programs and b"pgmscene" in plistlib.dumps(plist)
