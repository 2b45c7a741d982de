"""What the experiments add to the model panes."""

from collections.abc import Iterable
from itertools import chain

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.experiments.labels import corner_note, samples_text
from pgm_explorer.figures.experiments.truth import BayesBoundary, TrueDensities, TrueEllipses
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.overlay import Overlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import mix
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.samples import MOST_SHOWN, shown_sample, why_no_sample
from pgm_explorer.scene.experiments.variance import Refits, refits, why_no_refits
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

_OPACITY = 0.36


def experiment_overlays(scene: Scene) -> list[Overlay]:
    experiment, given = scene.view.experiment, is_given(scene.study)
    overlays: list[Overlay] = []
    if experiment == "sample":
        overlays.append(SampledPoints())
    elif experiment == "variance":
        overlays.append(Fans())
    elif experiment == "truth" or given:
        overlays.append(TrueDensities() if scene.plane.kind == "line" else TrueEllipses())
    if scene.experiment.bayes_boundary or given:
        overlays.append(BayesBoundary())
    return overlays


class SampledPoints(Overlay):
    """New points drawn from each pane's model, shown as outlines over the real ones."""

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


class Fans(Overlay):
    """The boundaries of many fits, laid over each other."""

    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if (paths := _fan(analysis, key, view)) is None:
            return []
        width = canvas.thin_line(on_slide=canvas.stroke)
        return [Curves(paths, canvas.theme.ink, width, opacity=_OPACITY, role="fan")]

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        if why_no_refits(analysis) or _fan(analysis, key, view) is not None:
            return []
        return [corner_note("boundaries pending…", view, canvas)]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if why_no_refits(analysis):
            return ()
        colour = mix(canvas.theme.background, canvas.theme.ink, _OPACITY)
        return [Key(f"boundaries from {samples_text(analysis)}", line=colour, in_window=True)]


def _fan(analysis: Analysis, key: str, view: Viewport) -> list[Floats] | None:
    if (result := refits(analysis, key)) is None:
        return None
    # Fans are too slow to paint in every frame. With `basis` among the inputs, they wait for the
    # end of any drag, even one that does not change them.
    inputs = (result, view, analysis.basis)
    return analysis.deferred(
        ("fan", key), inputs, lambda worker: _trace(result, worker, view), slow=True
    )


def _trace(result: Refits, analysis: Analysis, view: Viewport) -> list[Floats]:
    patch = Patch.over(view.bounds)
    fields = [fit.field(patch, analysis.rule.nudged) for fit in result.fits]
    # Memory grows with the pairs of classes that are solved at once.
    batch = max(300 // len(analysis.scene.classes) ** 2, 1)
    fan: list[Floats] = []
    for start in range(0, len(fields), batch):
        analysis.progress(start / len(fields))
        fan += chain.from_iterable(boundary_paths(fields[start : start + batch], view))
    return fan
