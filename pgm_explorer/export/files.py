"""Writing a scene as a slide."""

from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.wording import listed
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.export.render import POINTS_PER_INCH, own_style, page_of
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.layout import lay_out
from pgm_explorer.figures.panes import model_panes
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

FORMATS = ("png", "svg", "pdf")
# 13.33 × 7.5 inches, the size of a 16:9 slide, with 18 point text and 1920 × 1080 pixels.
SLIDE = Canvas(960, 540, text=18, density=2, slide=True)


def export_scene(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    """The extension of `path` chooses the format."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(
            f"Cannot tell the format of {path.name}. The formats are {listed(FORMATS)}."
        )
    figure = lay_out(model_panes(Analysis(scene, progress=progress), SLIDE), SLIDE)
    with own_style(), atomic_write(path) as stream:
        page_of(figure).savefig(stream, format=kind, dpi=POINTS_PER_INCH * SLIDE.density)
