"""Building charts, and reading what they show."""

from dataclasses import replace

import numpy as np

from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Shapes, Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.settings import ProbeSettings
from tests.scenes import blobs, hard_scenes, scene_of

TAB, SLIDE = Canvas(880, 195), Canvas(960, 540, text=18, style=SLIDE)
TWO = scene_of(*blobs(n_classes=2, spread=0.8))
STRANGE = TWO.with_split(folds=-4, seed=-1).with_decision(threshold=7)
HARD = {
    **hard_scenes(),
    "a prior of 0": set_priors(TWO, [0, 1]),
    "edited by hand": replace(STRANGE, probe=ProbeSettings(((1, 1), (1, 1)))).with_view(
        pinned=(1e300, np.nan)
    ),
    "nothing held out": TWO.with_split(test="held_out"),
    "iris": example("iris"),
}


def figure_of(scene, chart, canvas=TAB):
    return lay_out(CHARTS[chart].build(Analysis(scene), canvas), canvas)


def slide_of(scene, chart="panes"):
    return figure_of(scene, chart, slide_canvas(scene))


def table_scene(values, labels, names=None):
    """Return the scene as it would first look if the points came from a file."""
    return first_look(scene_of(values, labels, names, is_canvas=False))


def pane_marks(figure, role, pane=0):
    return marks(figure.plots[pane], role)


def marks(plot, role):
    return [mark for mark in plot.marks if mark.role == role]


def texts(plot, role):
    return [mark.text for mark in marks(plot, role)]


def words(figure):
    return " ".join(mark.text for mark in figure.texts)


def assert_nothing_is_clipped(figure):
    for plot in figure.plots:
        for mark in plot.marks:
            if isinstance(mark, Text):
                left = mark.x - mark.align * mark.width
                corners = [[left, mark.y - mark.drop], [left + mark.width, mark.y + mark.drop]]
                assert mark.size >= 18 or figure.canvas.style.live
            elif isinstance(mark, Shapes):
                corners = np.concatenate([[[0, 0]], *mark.polygons])
            else:
                continue
            assert np.min(corners) >= -1.5, mark
            assert (np.max(corners, axis=0) <= np.array(plot.box[2:]) + 1.5).all(), mark


def slot_text(line):
    """Return the characters that a typeset formula's slots really draw."""
    letters = {letter.outline: c for c, letter in line.setting.letters.items()}
    stamps = [stamp for mark in line.marks(0, 0, 20, "#000000") for stamp in mark.polygons.stamps]
    return "".join(letters.get(stamp.outline, "") for stamp in stamps)
