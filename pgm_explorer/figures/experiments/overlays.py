"""What the experiments add to the model panes."""

from collections.abc import Iterable
from functools import cache

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.overlay import Handle, Overlay
from pgm_explorer.scene.analysis import Analysis


class ExperimentOverlays(Overlay):
    """Stands for the overlays that a scene asks for, so that start-up imports none of them."""

    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        return [m for each in _asked(analysis) for m in each.beneath(analysis, key, view, canvas)]

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        return [m for each in _asked(analysis) for m in each.above(analysis, key, view, canvas)]

    def phrases(self, analysis: Analysis, key: str) -> Iterable[str]:
        return [phrase for each in _asked(analysis) for phrase in each.phrases(analysis, key)]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        return [key for each in _asked(analysis) for key in each.keys(analysis, canvas)]

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        return [handle for each in _asked(analysis) for handle in each.handles(analysis)]


def _asked(analysis: Analysis) -> tuple[Overlay, ...]:
    return _overlays(analysis.scene.view.experiment, analysis.scene.experiment.bayes_boundary)


@cache
def _overlays(active: str, bayes_boundary: bool) -> tuple[Overlay, ...]:
    if active == "none" and not bayes_boundary:
        return ()
    from pgm_explorer.figures.experiments import fans, samples, truth

    own = {
        "sample": samples.SampledPoints(),
        "truth": truth.TrueEllipses(),
        "variance": fans.Fans(),
    }
    return tuple(filter(None, [own.get(active), truth.BayesBoundary() if bayes_boundary else None]))
