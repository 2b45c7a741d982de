"""Sample: each pane's own new points, as outlines over the real ones."""

from collections.abc import Iterable

from pgm_explorer.base.wording import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.experiments.common import corner_note
from pgm_explorer.figures.markers import Symbol
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.overlays import Overlay
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.ghosts import MOST_SHOWN, ghosts, why_no_ghosts


class Ghosts(Overlay):
    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (sample := ghosts(analysis, key)) is None:
            note = "nothing to sample from" if why_no_ghosts(analysis, key) else "ghosts pending…"
            return [corner_note(note, view, canvas)]
        classes = analysis.scene.classes
        symbols = tuple(
            _ghost(info.marker, colour, canvas)
            for info, colour in zip(classes, canvas.theme.strong(classes), strict=True)
        )
        return [Dots(*sample, symbols, "ghosts")]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        count = analysis.scene.experiment.limited("ghosts")
        shown = f"{MOST_SHOWN:,} of " if count > MOST_SHOWN else ""
        label = f"{shown}{counted(count, 'sampled point')}"
        return [Key(label, _ghost("circle", canvas.theme.ink, canvas))]


def _ghost(marker: str, colour: str, canvas: Canvas) -> Symbol:
    return Symbol(marker, 7 * canvas.stroke, None, colour, 1.1 * canvas.stroke, opacity=0.65)
