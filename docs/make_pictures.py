"""Remake the manual's pictures with the product:  python docs/make_pictures.py"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from pgm_explorer.base.resources import resource
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.pages import Page, compose
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.gui.app import application, build_window
from pgm_explorer.gui.features.slides.thumbnails import Thumbnails
from pgm_explorer.gui.window.side_panel import Section
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example, example_lecture
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene

PICTURES = Path(__file__).resolve().parent / "pictures"
# For each screenshot: the example, and the window's commands that follow.
SCREENSHOTS = {
    "window": ("three-classes", ()),
    "equations": ("unequal-covariances", ("equations-log-odds",)),
    "probe": ("unequal-covariances", ("view-slice",)),
    "experiments": ("few-points", ("experiment-variance",)),
    "errors": ("unequal-priors", ("tab-errors",)),
    "words": ("words-spam", ("words-tab-telling",)),
    "one-feature": ("one-feature", ("equations-boundary",)),
    "lecture": ("lecture", ("next-slide", "next-slide")),
}


def screenshot(name: str, scene: Scene | Lecture, commands: tuple[str, ...]) -> None:
    app = application()
    window = build_window(scene)
    window.close_guards.clear()
    window.resize(1280, 720)
    window.show()
    for command in commands:
        window.commands.actions[command].trigger()
    window.findChild(Section, "section-slide").fold(name != "lecture")
    quiet = 0
    while quiet < 10:
        app.processEvents()
        time.sleep(0.01)
        quiet = (
            quiet + 1
            if window.session.settled
            and all(strip.settled for strip in window.findChildren(Thumbnails))
            else 0
        )
    window.grab().save(str(PICTURES / f"{name}.png"))
    window.close()


def contact_sheet(name: str, pages: list[Page], columns: int, width: int) -> None:
    images = [Printer(transparent=False).bitmap(page.draw()) for page in pages]
    height, gap = width * images[0].height // images[0].width, 6
    size = columns * (width + gap) + gap, len(images) // columns * (height + gap) + gap
    sheet = Image.new("RGB", size, "#adb5bd")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        sheet.paste(
            image.resize((width, height), Image.LANCZOS),
            (gap + column * (width + gap), gap + row * (height + gap)),
        )
    sheet.save(PICTURES / f"{name}.png")


def web_page(name: str) -> None:
    """Show the exported page in Chromium, on a desktop and on a phone."""
    sys.path.insert(0, str(PICTURES.parent.parent))
    from tests.browser import PHONE, Student, open_chromium

    scenes, screens = example_lecture("lecture").scenes, []
    place = next(n for n, scene in enumerate(scenes, 1) if "penguin" in scene.slide.title)
    with tempfile.TemporaryDirectory() as folder, open_chromium() as driver:
        path = Path(folder) / "lecture.html"
        export_scene(Lecture(scenes), path)
        for size in ((1130, PHONE[1]), PHONE):
            student = Student(driver, path, f"#{place}", size)
            student.use("[value=probe]")
            student.click("qda", (45.5, 16.9))
            student.run("document.querySelector('[value=point]').click()")
            time.sleep(0.5)
            screens.append(Image.open(BytesIO(driver.get_screenshot_as_png())))
    gap = 8
    sheet = Image.new("RGB", (1130 + PHONE[0] + 3 * gap, PHONE[1] + 2 * gap), "#adb5bd")
    sheet.paste(screens[0], (gap, gap))
    sheet.paste(screens[1], (1130 + 2 * gap, gap))
    sheet.save(PICTURES / f"{name}.png")


def main() -> None:
    for name, (scene, commands) in SCREENSHOTS.items():
        screenshot(name, example_lecture(scene), commands)
    penguins = Request(resource("data/penguins.csv"), features=("island", "sex"))
    screenshot("categories", open_file(penguins).scene, ("tab-probe",))
    export_scene(example("penguins"), PICTURES / "slide.png")
    export_scene(
        replace(example("surface"), slide=Slide(width=1280, height=720)), PICTURES / "surface.png"
    )
    slides = [
        set_slide(scene, steps=False, width=640, height=360)
        for scene in example_lecture("lecture").scenes
    ]
    contact_sheet("slides", compose(Lecture(tuple(slides)), "pdf").pages, 4, 400)
    sheets = (
        compose(set_slide(example("worksheet"), sheet=kind), "pdf").pages
        for kind in ("questions", "answers")
    )
    contact_sheet("worksheet", [page for pages in sheets for page in pages[:2]], 4, 420)
    web_page("web")
    film = Slide(width=960, height=400, text_size=16, captions=False, animation="prior")
    export_scene(replace(example("three-classes"), slide=film), PICTURES / "prior.gif")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PGM_EXPLORER_TEST_HOME"] = home
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        main()
