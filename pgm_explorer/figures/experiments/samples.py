"""Sample: each pane's own new points, as outlines over the real ones."""

from collections.abc import Iterable

from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.experiments.labels import corner_note
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.overlay import Overlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.samples import MOST_SHOWN, shown_sample, why_no_sample


class SampledPoints(Overlay):
    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (sample := shown_sample(analysis, key)) is None:
            note = "nothing to sample from" if why_no_sample(analysis, key) else "ghosts pending…"
            return [corner_note(note, view, canvas)]
        classes = analysis.scene.classes
        symbols = tuple(
            _sample_symbol(info.marker, colour, canvas)
            for info, colour in zip(classes, canvas.theme.strong(classes), strict=True)
        )
        return [Dots(*sample, symbols, "ghosts")]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        count = analysis.scene.experiment.limited("model_samples")
        shown = f"{MOST_SHOWN:,} of " if count > MOST_SHOWN else ""
        label = f"{shown}{counted(count, 'sampled point')}"
        return [Key(label, _sample_symbol("circle", canvas.theme.ink, canvas), in_window=True)]


def _sample_symbol(marker: str, colour: str, canvas: Canvas) -> Symbol:
    return Symbol(marker, 7 * canvas.stroke, None, colour, 1.1 * canvas.stroke, opacity=0.65)
