import json
import os
import subprocess
import sys
from pathlib import Path

from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture


def test_two_screens_show_the_slide_and_the_speakers_view_until_one_is_unplugged(tmp_path):
    shape = {"y": 0, "width": 1280, "height": 720, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [{"name": "laptop", "x": 0, **shape}, {"name": "projector", "x": 1280, **shape}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("two_screens.py")],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.split() == ["done"] and "Traceback" not in done.stderr, done.stderr


def test_b_and_the_full_stop_blank_the_screen_and_a_step_only_brings_it_back(open_window):
    app = open_window(Lecture((example("iris"), example("wine"))))
    app.keys("F5")
    for key in ("B", "."):
        app.keys(key)
        assert app.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
        app.keys("Right")
        assert app.window.grab().toImage().pixelColor(2, 2).name() == "#ffffff"
    assert (app.session.lecture.place, app.session.tool) == (0, "point")
