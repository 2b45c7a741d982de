"""Switching the panes' layers on and off."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Live, check_box

_SWITCHES = {
    "points": "The data, in the colour and shape of their true class",
    "means": "Each class's mean; drag one to move its class",
    "ellipses": "Each class's covariance; dashed where it was singular",
    "heatmap": "The class colours, blended by their posteriors",
    "boundary": "Where the two most probable classes tie",
    "rings": "A ring on each point that the model gets wrong",
}


class LayersPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes = {
            name: check_box(name.capitalize(), tip, partial(_set_layer, session, name))
            for name, tip in _SWITCHES.items()
        }
        layout = QGridLayout(self)
        layout.setSpacing(2)
        for index, box in enumerate(self.boxes.values()):
            layout.addWidget(box, index % 3, index // 3)

    def watched(self) -> object:
        return self.session.scene.layers

    def refresh(self) -> None:
        for name, box in self.boxes.items():
            box.setChecked(getattr(self.session.scene.layers, name))


def layer_commands(session: Session) -> list[Command]:
    def command(name: str) -> Command:
        def shown() -> bool:
            return bool(getattr(session.scene.layers, name))

        return Command(
            f"layer-{name}",
            "View/Layers",
            30,
            name.capitalize(),
            _SWITCHES[name],
            lambda: _set_layer(session, name, not shown()),
            checked=shown,
        )

    return [command(name) for name in _SWITCHES]


def _set_layer(session: Session, name: str, value: Any) -> None:
    session.edit("Change layers", lambda s: replace(s, layers=replace(s.layers, **{name: value})))
