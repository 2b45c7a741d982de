"""Choosing the panes' layers, the heatmap's mode and the ellipses' masses."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout

from pgm_explorer.figures.panes.captions import masses_text
from pgm_explorer.figures.panes.chart import is_compared
from pgm_explorer.figures.panes.layers.shading import SHADINGS, shaded_class
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.controls.live import ClassBox, Live
from pgm_explorer.gui.features.layers.views import ViewControls, add_view_commands, change_view
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import (
    ComboBox,
    Lazy,
    check_box,
    fill,
)
from pgm_explorer.gui.widgets.layouts import column
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.settings import Layers
from pgm_explorer.scene.state import Scene

_SWITCHES = {
    "heatmap": "Colour the plane by each model's posterior, density or decision",
    "ellipses": "Each class's covariance; dashed where it was singular",
    "points": "The data, in the colour and shape of their true class",
    "boundary": "Where the two most probable classes tie",
    "means": "Each class's mean; drag one to move its class",
    "rings": "A ring on each point that the model gets wrong",
    "histogram": "With one feature: each class's points in bins, on the scale of the densities",
    "error_areas": "With one feature: shade each density where another class is chosen",
}
_ONE_FEATURE_NAMES = {"heatmap": "Posteriors", "ellipses": "Densities"}
# The layers that a view does not draw.
_UNUSED = {
    "flat": (),
    "surface": ("ellipses", "means", "rings"),
    "projection": ("heatmap", "boundary", "rings"),
    "whitened": ("rings",),
}
_SUBMENUS = {"heatmap": "The heatmap shows", "ellipses": "The ellipses hold"}
_MASSES = ((0.5,), (0.68,), (0.8,), (0.9,), (0.95,), (0.99,), (0.5, 0.95), (0.5, 0.8, 0.95))
_MASS_TIP = "The share of its Gaussian that an ellipse holds. In two dimensions 1σ holds only 39%"


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points
    _add_commands(window)
    add_view_commands(window)
    panel, summary = Lazy(lambda: LayersPanel(session)), lambda: _summary(session.scene)
    section = window.side.add_section("Show", panel, order=30, shown=points, summary=summary)
    section.fold(True)
    # A view's own controls are needed as soon as it shows, so they are not folded with the rest.
    window.side.add_section(
        "This view",
        Lazy(lambda: ViewControls(session)),
        order=31,
        shown=lambda: points() and session.scene.shown_as != "flat",
    )


class LayersPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes = {
            name: check_box(_caption(name), tip, partial(_switch, session, name))
            for name, tip in _SWITCHES.items()
        }
        self.mode = ComboBox(
            "Heatmap mode",
            "What the heatmap shows",
            lambda index: _change(session, heatmap=True, heatmap_mode=list(SHADINGS)[index]),
        )
        self.shaded = ClassBox(
            session,
            "Heatmap class",
            "The class whose posterior the heatmap shows",
            lambda label: _change(session, heatmap_class=label),
        )
        self.masses = ComboBox(
            "Ellipse mass",
            _MASS_TIP,
            lambda index: _change(session, ellipses=True, masses=self._offered_masses()[index]),
        )
        grid = QGridLayout()
        grid.setSpacing(2)
        grid.setColumnStretch(1, 1)
        boxes = list(self.boxes.values())
        rows = [(boxes[0], self.mode), (None, self.shaded), (boxes[1], self.masses)]
        for row, widgets in enumerate([*rows, boxes[2:4], boxes[4:6], boxes[6:]]):
            for place, widget in enumerate(widgets):
                if widget:
                    grid.addWidget(widget, row, place)
        self.view = ComboBox(
            "Show as",
            "See the plane from above, as a surface, along one direction or whitened",
            lambda index: change_view(session, kind=[*VIEWS][index]),
        )
        self.view.addItems([name for name, _ in VIEWS.values()])
        self.setLayout(column(self.view, grid, spacing=4, margins=(4, 0, 0, 0)))

    def watched(self) -> object:
        session, scene = self.session, self.session.scene
        present = session.analysis.present.tolist()
        return (
            scene.layers,
            scene.classes,
            scene.plane.levels,
            scene.axes.one_feature,
            scene.shown_as,
            session.canvas.theme,
            present,
        )

    def refresh(self) -> None:
        analysis, layers = self.session.analysis, self.session.scene.layers
        for name, box in self.boxes.items():
            box.setChecked(getattr(layers, name))
        levels = analysis.scene.plane.levels
        self.masses.setEnabled(not any(levels))
        one_feature, kind = analysis.scene.axes.one_feature, analysis.scene.shown_as
        self.view.setCurrentIndex([*VIEWS].index(kind))
        self.view.setVisible(analysis.scene.plane.kind == "plane")
        for name, other in _ONE_FEATURE_NAMES.items():
            self.boxes[name].setText(other if one_feature else _caption(name))
        self.boxes["histogram"].setVisible(one_feature)
        self.boxes["error_areas"].setVisible(one_feature)
        self.masses.setVisible(not one_feature)
        self.mode.setEnabled(kind == "flat" and not is_compared(analysis.scene))
        unused: set[str] = set(_UNUSED[kind])
        if any(levels):
            unused |= {"means", "ellipses"}
        if all(levels):
            unused.add("rings")
        if kind == "flat" and is_compared(analysis.scene):
            unused |= {"heatmap", "ellipses", "rings"}
        for name, box in self.boxes.items():
            box.setEnabled(name not in unused)
        names = [shading.name for shading in SHADINGS.values()]
        fill(self.mode, names, list(SHADINGS).index(layers.heatmap_mode))
        present = analysis.present.tolist()
        choosing = layers.heatmap_mode == "posterior" and bool(present)
        self.shaded.setVisible(choosing)
        if choosing:
            self.shaded.present(shaded_class(analysis), present)
        offered = self._offered_masses()
        names = [masses_text(masses) or "none" for masses in offered]
        fill(self.masses, names, offered.index(layers.drawable_masses))

    def _offered_masses(self) -> list[tuple[float, ...]]:
        return list(dict.fromkeys([*_MASSES, self.session.scene.layers.drawable_masses]))


def _add_commands(window: MainWindow) -> None:
    session = window.session

    def holds(field: str, value: object) -> bool:
        return bool(getattr(session.scene.layers, field) == value)

    def toggle(name: str) -> None:
        _switch(session, name, holds(name, False))

    def choice(layer: str, key: object, text: str, tip: str, field: str, value: object) -> None:
        path = f"View/Layers/{_SUBMENUS[layer]}"
        menu = window.commands.group(path, 40, window.shows_points, exclusive=True)
        run = partial(_change, session, **{layer: True, field: value})
        menu.add(f"{layer}-{key}", text, tip, run, checked=partial(holds, field, value))

    menu = window.commands.group("View/Layers", 30, window.shows_points)
    for name, tip in _SWITCHES.items():
        run, shown = partial(toggle, name), partial(holds, name, True)
        menu.add(f"layer-{name}", _caption(name), tip, run, checked=shown)
    for mode, shading in SHADINGS.items():
        choice("heatmap", mode, shading.name, shading.tip, "heatmap_mode", mode)
    for index, masses in enumerate(_MASSES):
        choice("ellipses", index, masses_text(masses), _MASS_TIP, "masses", masses)


def _caption(name: str) -> str:
    return "Markers" if name == "points" else name.capitalize().replace("_", " ")


def _summary(scene: Scene) -> str:
    """Say how the layers differ from their defaults."""
    layers, usual = scene.layers, Layers()
    # The program itself hides the rings on a crowded table, so they get a sentence that explains.
    shown_by_default = (name for name in _SWITCHES if getattr(usual, name) and name != "rings")
    hidden = [_caption(name).lower() for name in shown_by_default if not getattr(layers, name)]
    sentences = [f"Hidden: {', '.join(hidden)}."] if hidden else []
    if not layers.rings:
        sentences.append("Misclassified points are not ringed.")
    if layers.heatmap and layers.heatmap_mode != usual.heatmap_mode:
        sentences.append(f"Heatmap: {SHADINGS[layers.heatmap_mode].name.lower()}.")
    if layers.ellipses and layers.masses != usual.masses:
        sentences.append(f"Ellipses: {masses_text(layers.drawable_masses)}.")
    return " ".join(sentences)


def _switch(session: Session, name: str, shown: bool) -> None:
    _change(session, **{name: shown})


def _change(session: Session, **changes: Any) -> None:
    session.edit("Change layers", lambda s: replace(s, layers=replace(s.layers, **changes)))
