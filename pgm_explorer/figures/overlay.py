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
    moved: Callable[[Scene, Floats], Scene]  # takes the scene at the press, and the new position


class Overlay:
    """Extra content for the panes. In each method, `key` names the pane's model."""

    def beneath(
        self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas
    ) -> Iterable[Mark]:
        """Return the marks that go between the heatmap and the points."""
        return ()

    def above(self, analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> Iterable[Mark]:
        return ()

    def phrases(self, analysis: Analysis, key: str) -> Iterable[str]:
        """Return the phrases for an extra line of the pane's caption."""
        return ()

    def keys(self, analysis: Analysis, canvas: Canvas) -> Iterable[Key]:
        """Return the overlay's entries in the legend."""
        return ()

    def handles(self, analysis: Analysis) -> Iterable[Handle]:
        """Return the handles to draw. A press picks one of these before any point."""
        return ()
