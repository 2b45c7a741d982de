"""Remake the manual's pictures with the product:  python docs/make_pictures.py"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from pgm_explorer.base.resources import resource
from pgm_explorer.export.files import export_scene
from pgm_explorer.gui.app import application, build_window
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene

PICTURES = Path(__file__).resolve().parent / "pictures"
# For each screenshot: the example, and the window's commands that follow.
SCREENSHOTS = {
    "window": ("three-classes", ()),
    "equations": ("unequal-covariances", ("equations-log-odds",)),
    "probe": ("unequal-covariances", ("view-slice",)),
    "experiments": ("few-points", ("experiment-variance",)),
    "words": ("words-spam", ("words-tab-telling",)),
}


def screenshot(name: str, scene: Scene, commands: tuple[str, ...]) -> None:
    app = application()
    window = build_window(scene)
    window.close_guards.clear()
    window.resize(1280, 720)
    window.show()
    for command in commands:
        window.commands.actions[command].trigger()
    quiet = 0
    while quiet < 10:
        app.processEvents()
        time.sleep(0.01)
        quiet = quiet + 1 if window.session.settled else 0
    window.grab().save(str(PICTURES / f"{name}.png"))
    window.close()


def main() -> None:
    for name, (scene, commands) in SCREENSHOTS.items():
        screenshot(name, example(scene), commands)
    penguins = Request(resource("data/penguins.csv"), features=("island", "sex"))
    screenshot("categories", open_file(penguins).scene, ("tab-probe",))
    export_scene(example("penguins"), PICTURES / "slide.png")
    film = Slide(width=960, height=400, text_size=16, captions=False, animation="prior")
    export_scene(replace(example("three-classes"), slide=film), PICTURES / "prior.gif")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PGM_EXPLORER_TEST_HOME"] = home
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        main()
