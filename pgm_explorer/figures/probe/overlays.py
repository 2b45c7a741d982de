"""The pinned probe and the slice's line, in the model panes."""

from collections.abc import Iterable

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Curves, Dots, Mark, arrow
from pgm_explorer.figures.overlay import Handle, Overlay
from pgm_explorer.figures.probe.votes import neighbourhood_marks
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.probe import pin_near, place_slice
from pgm_explorer.scene.readouts.probe import blank_axis, pinned_probe, slice_ends

PROBE_REACH = 14  # from the middle of its mark to the tip of an arm
_ARMS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])[:, None] * np.array([[6], [PROBE_REACH]])


def probe_marks(position: Floats, view: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw cross-hairs, with a pale outline that sets them off from the background."""
    theme, stroke = canvas.theme, canvas.stroke
    arms = list(position + _ARMS * stroke * view.pixel)
    return [
        Curves(arms, theme.background, 4.6 * stroke, role="probe"),
        Curves(arms, theme.accent, 2.2 * stroke, role="probe"),
        Dots.alike(position[None], _ring(canvas), "probe"),
    ]


def _ring(canvas: Canvas) -> Symbol:
    return Symbol("circle", 12 * canvas.stroke, None, canvas.theme.accent, 2.2 * canvas.stroke)


class ProbeOverlay(Overlay):
    def beneath(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
        position, fit = pinned_probe(analysis.scene), analysis.fit(key)
        if position is None or blank_axis(analysis.scene) is not None:
            return []
        if not fit or not (voters := fit.voters(position)):
            return []
        return neighbourhood_marks(analysis, voters, position, canvas)

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> Iterable[Mark]:
        position = pinned_probe(analysis.scene)
        if position is None or (blank := blank_axis(analysis.scene)) is None:
            return () if position is None else probe_marks(position, view, canvas)
        # The point may be anywhere on this line.
        ends, theme = np.array([position, position]), canvas.theme
        ends[:, blank] = view.bounds.lows[blank], view.bounds.highs[blank]
        return [
            Curves([ends], theme.background, 4.6 * canvas.stroke),
            Curves([ends], theme.accent, 2.2 * canvas.stroke, role="probe"),
        ]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if blank_axis(analysis.scene) is not None:
            yield Key("probe", line=canvas.theme.accent)
        elif pinned_probe(analysis.scene) is not None:
            yield Key("probe", _ring(canvas))

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        position = pinned_probe(analysis.scene)
        if analysis.scene.view.tabs.probing and position is not None:
            yield Handle(position, "Move probe", pin_near)


class SliceOverlay(Overlay):
    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> Iterable[Mark]:
        if not _slicing(analysis):
            return ()
        start, end = slice_ends(analysis)
        accent, width, tip = canvas.theme.accent, 2 * canvas.stroke, end
        if canvas.style.live:  # the arrowhead stops short of the handle that would cover it
            length = np.hypot(*((end - start) / view.pixel))
            tip = end + (start - end) * min(6 * canvas.stroke / max(length, 1), 1)
        head = arrow(start, tip, view, accent, 1.4 * width, "slice")[1:]
        return [Curves([np.array([start, tip])], accent, width, role="slice"), *head]

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        if _slicing(analysis):
            yield Key("slice", line=canvas.theme.accent)

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        """Return a handle at each end, and one off the middle that moves the whole line."""
        if not _slicing(analysis):
            return ()
        start, end = ends = slice_ends(analysis)
        grip = start + 0.12 * (end - start)
        return [
            Handle(start, "Move slice", lambda scene, to: place_slice(scene, to, end)),
            Handle(end, "Move slice", lambda scene, to: place_slice(scene, start, to)),
            Handle(grip, "Move slice", lambda scene, to: place_slice(scene, *(ends + (to - grip)))),
        ]


def _slicing(analysis: Analysis) -> bool:
    tabs = analysis.scene.view.tabs
    return (
        tabs.probing
        and tabs.probe == "slice"
        and len(analysis.present) > 0
        and analysis.scene.plane.kind == "plane"
    )
