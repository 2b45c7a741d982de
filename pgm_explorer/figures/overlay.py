"""What other parts of the program add to the model panes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Mark
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True, eq=False)
class Handle:
    """Something other than a point that can be dragged in a pane."""

    position: Floats
    label: str  # of the undo step
    moved: Callable[[Scene, Floats], Scene]  # from the scene at the press, and the new position


class Overlay:
    """Each method gives nothing unless the scene asks for the overlay. `key` names the model."""

    def beneath(
        self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas
    ) -> Iterable[Mark]:
        """Marks between the heatmap and the points."""
        return ()

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> Iterable[Mark]:
        return ()

    def phrases(self, analysis: Analysis, key: str) -> Iterable[str]:
        """For a further line of the pane's caption."""
        return ()

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        """Legend entries."""
        return ()

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        """The panes draw these, and a press takes one before any point."""
        return ()
