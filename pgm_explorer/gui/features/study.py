"""The layers, and the tabs that show the maths."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pgm_explorer.figures.parameters import parameter_counts
from pgm_explorer.gui.figure_view import FigureView
from pgm_explorer.gui.panels.layers import LayersPanel, layer_commands

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


class ParameterView(FigureView):
    def watched(self) -> object:
        scene = self.session.scene
        return scene.classes, scene.models, scene.options, self.session.analysis.present.tolist()


def install(window: MainWindow) -> None:
    session = window.session
    window.side.add_section("Layers", LayersPanel(session), order=30, shown=window.shows_points)
    window.commands.add(*layer_commands(session))
    window.tabs.addTab(ParameterView(session, parameter_counts, "Parameter counts"), "Parameters")
