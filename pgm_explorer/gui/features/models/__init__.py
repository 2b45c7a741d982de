"""Choosing which models have a pane, and how covariances are estimated."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.base.limits import MAX_SMOOTHING
from pgm_explorer.gui.widgets.basic import Lazy, TextField, check_box
from pgm_explorer.gui.widgets.layouts import holder, row
from pgm_explorer.gui.window.controls import Live
from pgm_explorer.gui.window.session import Session
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS, reads_option
from pgm_explorer.scene.edits.view import set_models

_UNBIASED = "Unbiased covariances"
_UNBIASED_TIP = "Divide the scatter by Nₖ − 1 (pooled: N − K) instead of the maximum-likelihood Nₖ"

_SMOOTHING_TIP = "λ is added to every count in naive Bayes's tables. 0 is maximum likelihood"


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def shows(key: str) -> bool:
        return key in session.scene.models

    def toggle(key: str) -> None:
        _show(session, key, not shows(key))

    menu = window.commands.group("View/Models", 30, points)
    for key, model in MODELS.items():
        run, shown = partial(toggle, key), partial(shows, key)
        menu.add(f"model-{key}", model.name, model.about, run, checked=shown)
    menu = window.commands.group("View/Models", 31, points)
    menu.add(
        "unbiased",
        _UNBIASED,
        _UNBIASED_TIP,
        lambda: _set_unbiased(session, not session.scene.unbiased),
        checked=lambda: session.scene.unbiased,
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
        self.unbiased = check_box(_UNBIASED, _UNBIASED_TIP, partial(_set_unbiased, session))
        self._pad = Lazy(self._build_pad)
        self._pad.hide()
        layout, rows = QGridLayout(self), len(DEFAULT_MODELS)
        layout.setSpacing(2)
        for index, box in enumerate(self.boxes.values()):
            layout.addWidget(box, index % rows, index // rows)
        layout.addWidget(self._pad, rows, 0, 1, 2)
        layout.addWidget(self.unbiased, rows + 1, 0, 1, 2)
        self.smoothing = TextField("Smoothing of the count tables", _SMOOTHING_TIP, self._smooth)
        self._smoothing_row = holder(row("Smoothing λ", self.smoothing))
        layout.addWidget(self._smoothing_row, rows + 2, 0, 1, 2)

    def watched(self) -> object:
        scene = self.session.scene
        ticks = [box.isChecked() for box in self.boxes.values()]  # a refused click changes these
        smoothing = scene.smoothing, self.smoothing.entries, scene.variables, scene.used_columns
        return scene.models, scene.panes, scene.unbiased, ticks, smoothing

    def refresh(self) -> None:
        scene = self.session.scene
        for key, box in self.boxes.items():
            box.setChecked(key in scene.models)
        self.unbiased.setChecked(scene.unbiased)
        self._pad.setVisible(reads_option(scene.panes, "pooling"))
        self.smoothing.present(f"{scene.smoothing:g}")
        self._smoothing_row.setVisible(
            scene.categorical or not {*scene.categories}.isdisjoint(scene.used_columns)
        )

    def _smooth(self, text: str) -> None:
        if (value := typed_number(text)) is None or not 0 <= value <= MAX_SMOOTHING:
            self.session.refuse(f"λ must be a number from 0 to {MAX_SMOOTHING:,.0f}.")
        else:
            self.session.edit("Change smoothing", lambda scene: replace(scene, smoothing=value))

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


def _set_unbiased(session: Session, on: bool) -> None:
    session.edit("Change estimator", lambda scene: replace(scene, unbiased=on))
