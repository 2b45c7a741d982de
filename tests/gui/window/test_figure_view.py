import json
import os
import subprocess
import sys
from pathlib import Path

MOVE = """
from pgm_explorer.gui.app import application, build_window
from pgm_explorer.scene.state import Scene

app = application()
window = build_window(Scene())
window.show()
for screen in app.screens():
    window.move(screen.geometry().x() + 100, 100)
    for _ in range(5):
        app.processEvents()
    print(window.devicePixelRatioF(), window.panes.figure.canvas.density)
window.close()
"""


def test_a_window_on_a_denser_screen_is_redrawn_at_once(tmp_path):
    screens = [
        {"name": str(x), "x": x, "y": 0, "width": 4000, "height": 2400, "logicalDpi": dpi}
        for x, dpi in ((0, 96), (4000, 192))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",  # a colon would end the name
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[3]), *sys.path]),
    }
    command = [sys.executable, "-c", MOVE]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.splitlines() == ["1.0 1.0", "2.0 2.0"]
