"""The layers, and the tabs that show the maths."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pgm_explorer.gui.panels.layers import LayersPanel, layer_commands

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session
    window.side.add_section("Layers", LayersPanel(session), order=30, shown=window.shows_points)
    window.commands.add(*layer_commands(session))
