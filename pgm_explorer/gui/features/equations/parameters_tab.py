"""The Parameters tab: the counts, their growth with d, and the what-if controls."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from pgm_explorer.figures.parameters.counts import parameter_counts, sizes
from pgm_explorer.figures.parameters.growth import parameter_growth
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import Live, NumberBox
from pgm_explorer.gui.controls.sliders import SceneSlider
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.scene.settings import MOST_COUNTED_CLASSES, MOST_COUNTED_FEATURES
from pgm_explorer.scene.state import Scene

RESET_TIP = "Count the parameters for the features and classes in the panes"
_STEP = "Change what-if"
_SLIDER_END = 100


def has_what_if(scene: Scene) -> bool:
    return (scene.equations.n_features, scene.equations.n_classes) != (None, None)


def reset_what_if(session: Session) -> None:
    session.edit(
        "Reset what-if", lambda s: _with_what_if("n_classes", _with_what_if("n_features", s))
    )


def _with_what_if(field: str, scene: Scene, value: float | None = None) -> Scene:
    change: dict = {field: None if value is None else round(value)}
    return replace(scene, equations=replace(scene.equations, **change))


class ParametersTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.table = _CountView(session, parameter_counts, "Parameter counts")
        self.growth = _CountView(session, parameter_growth, "Parameters against dimension")
        self.setLayout(row((self.table, 2), (self.growth, 1), _WhatIf(session), spacing=0))


class _CountView(FigureView):
    def watched(self) -> object:
        scene = self.session.scene
        colours = [scene.classes[k].colour for k in self.session.analysis.present] or scene.classes
        return (
            colours,
            scene.models,
            scene.options.pooling,
            scene.options.shrinkage,
            sizes(self.session.analysis),
        )


class _WhatIf(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tip = "Count as if there were this many features. The panes do not change."
        self._d = self._spin_box("n_features", "Features d", tip, MOST_COUNTED_FEATURES)
        change = partial(_with_what_if, "n_features")
        self._slider = SceneSlider(session, _STEP, change, (1, _SLIDER_END), _SLIDER_END - 1)
        described(self._slider, "Features d, from 1 to 100", tip)
        tip = tip.replace("features", "classes")
        self._k = self._spin_box("n_classes", "Classes K", tip, MOST_COUNTED_CLASSES)
        self._reset = push_button(
            "Reset", RESET_TIP, partial(reset_what_if, session), "Reset d and K"
        )

        layout = QGridLayout(self)
        layout.setContentsMargins(8, 8, 8, 6)
        layout.setSpacing(5)
        layout.addWidget(plain_label("What if…", muted=True), 0, 0, 1, 2)
        layout.addWidget(plain_label("d"), 1, 0)
        layout.addWidget(self._d, 1, 1)
        layout.addWidget(self._slider, 2, 0, 1, 2)
        layout.addWidget(plain_label("K"), 3, 0)
        layout.addWidget(self._k, 3, 1)
        layout.addWidget(self._reset, 4, 0, 1, 2, Qt.AlignmentFlag.AlignTop)
        layout.setRowStretch(4, 1)
        self._slider.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def watched(self) -> object:
        return sizes(self.session.analysis), has_what_if(self.session.scene)

    def refresh(self) -> None:
        n_classes, d = sizes(self.session.analysis)
        self._d.present(d)
        self._k.present(n_classes)
        self._slider.present(d)
        self._reset.setEnabled(has_what_if(self.session.scene))

    def _spin_box(self, field: str, name: str, tip: str, most: int) -> NumberBox:
        return NumberBox(self.session, name, tip, _STEP, partial(_with_what_if, field), (1, most))
