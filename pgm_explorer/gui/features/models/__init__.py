"""Choosing which models have a pane, and how covariances are estimated."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.models.options import OptionControls, set_option
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import Lazy, check_box
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS, reads_option
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.edits.view import set_models


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def shows(key: str) -> bool:
        return key in session.scene.models

    def toggle(key: str) -> None:
        _show(session, key, not shows(key))

    def is_on(name: str) -> bool:
        return bool(getattr(session.scene.options, name))

    def switch(name: str) -> None:
        set_option(session, OPTIONS[name], not is_on(name))

    menu = window.commands.group("View/Models", 30, points)
    for key, model in MODELS.items():
        run, shown = partial(toggle, key), partial(shows, key)
        menu.add(f"model-{key}", model.name, model.about, run, checked=shown)
    menu = window.commands.group("View/Models", 31, points)
    for name, option in OPTIONS.items():
        if not option.limits:
            menu.add(
                name,
                option.label,
                option.about,
                partial(switch, name),
                checked=partial(is_on, name),
            )
    window.side.add_section("Models", ModelsPanel(session), order=20, shown=points)


class ModelsPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes = {
            key: check_box(model.name, model.about, partial(_show, session, key))
            for key, model in MODELS.items()
        }
        self.boxes["nearest"].setText("Nearest")  # its whole name would widen the panel
        self._pad = Lazy(self._build_pad)
        self._pad.hide()
        layout, rows = QGridLayout(self), len(DEFAULT_MODELS)
        layout.setSpacing(2)
        for index, box in enumerate(self.boxes.values()):
            layout.addWidget(box, index % rows, index // rows)
        layout.addWidget(self._pad, rows, 0, 1, 2)
        layout.addWidget(OptionControls(session), rows + 1, 0, 1, 2)

    def watched(self) -> object:
        scene = self.session.scene
        ticks = [box.isChecked() for box in self.boxes.values()]  # a refused click changes these
        return scene.models, scene.panes, ticks

    def refresh(self) -> None:
        scene = self.session.scene
        for key, box in self.boxes.items():
            box.setChecked(key in scene.models)
        self._pad.setVisible(reads_option(scene.panes, "pooling"))

    def _build_pad(self) -> QWidget:
        from pgm_explorer.gui.features.models.blend_pad import BlendPad

        pad = BlendPad(self.session)
        # A widget made this late would otherwise come last in the whole window's Tab order.
        pad.setParent(self._pad)
        QWidget.setTabOrder([*self.boxes.values()][-1], pad)
        return pad


def _show(session: Session, key: str, shown: bool) -> None:
    keys = {*session.scene.models, key} - (set() if shown else {key})
    session.edit("Change models", lambda scene: set_models(scene, keys))
    if shown and key not in DEFAULT_MODELS:
        session.say(MODELS[key].about)
