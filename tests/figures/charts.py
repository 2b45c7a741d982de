"""Building charts, and reading what they show."""

from dataclasses import replace

import numpy as np

from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.examples import example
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


def marks(plot, role):
    return [mark for mark in plot.marks if mark.role == role]


def texts(plot, role):
    return [mark.text for mark in marks(plot, role)]


def words(figure):
    every = [*figure.frames, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return " ".join(mark.text for mark in every if isinstance(mark, Text))
