"""The Parameters and Equations tabs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pgm_explorer.figures.equations.parameters import parameter_counts
from pgm_explorer.gui.figure_view import FigureView

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


class ParameterView(FigureView):
    def watched(self) -> object:
        scene = self.session.scene
        return scene.classes, scene.models, scene.options, self.session.analysis.present.tolist()


def install(window: MainWindow) -> None:
    window.add_tab(
        "Parameters",
        "How many numbers each model estimates",
        lambda: ParameterView(window.session, parameter_counts, "Parameter counts"),
    )
