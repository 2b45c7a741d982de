"""Putting the picture, or a script that reproduces it, on the clipboard."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from pgm_explorer.base.progress import Progress
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.export.formats.script import needs_data_file, python_script
from pgm_explorer.export.pages import compose
from pgm_explorer.export.settings import shown_chart
from pgm_explorer.figures.chart import Figure
from pgm_explorer.gui.features.export import last_used
from pgm_explorer.gui.render.picture import picture_of
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.shell import MainWindow


def copy_picture(session: Session) -> None:
    """Copy the window's chart as a slide, in the look of the last export."""
    scene = session.scene
    first = (shown_chart(scene),)
    slide = replace(last_used.slide_for(scene), charts=first, panes=(), steps=False, sheet="slides")

    def draw(progress: Progress) -> tuple[Figure, list[str]]:
        composition = compose(replace(scene, slide=slide), "png", progress)
        return composition.pages[0].draw(), composition.notes

    def finish(result: tuple[Figure, list[str]]) -> None:
        figure, notes = result
        image = picture_of(figure, figure.canvas.density, transparent=slide.transparent)
        QApplication.clipboard().setImage(image)
        session.say("Copied the picture. Paste it into a slide.", *notes)

    session.tasks.start("Copying", draw, finish)


def copy_script(window: MainWindow) -> None:
    session, protected = window.session, window.document.protected
    scene, data_file = session.scene, None
    if needs_data_file(scene):
        title = "Too many rows for a short script: save them for it to read"
        offered = str(last_used.last_folder() / "data.json")
        name, _ = QFileDialog.getSaveFileName(window, title, offered, "JSON (*.json)")
        if not name:
            return
        data_file = Path(name)

    def write(progress: Progress) -> str:
        require_not_source([data_file] if data_file else [], *protected)
        return python_script(scene, data_file, progress)

    def finish(script: str) -> None:
        QApplication.clipboard().setText(script)
        session.say("Copied a Python script that fits the shown models.")

    session.tasks.start("Copying", write, finish)
