"""Choosing how the plane is seen, and the controls of each view."""

from dataclasses import replace
from functools import partial
from typing import Any

from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.controls.sliders import LabelledSlider
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, fill, push_button, tool_button
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.view import set_grid, set_one_feature, set_perspective
from pgm_explorer.scene.settings import PerspectiveKind

_HEIGHTS = {"densities": "Weighted densities", "posterior": "Posterior"}
_DIRECTIONS = {
    "best": ("Best", "Fisher's direction, Σ⁻¹(μ₁ − μ₂), along which J is largest"),
    "means": ("Means", "The direction from one mean to the other"),
}


def add_view_commands(window: MainWindow) -> None:
    session = window.session

    def has_numeric_axes() -> bool:
        return window.shows_points() and not session.scene.plane.has_categories

    def shows(kind: PerspectiveKind) -> bool:
        return session.scene.shown_as == kind

    def toggle_one_feature() -> None:
        on = not session.scene.axes.one_feature
        session.edit_slowly("Change axes", lambda scene, _: set_one_feature(scene, on))

    def toggle_grid() -> None:
        session.edit("Snap to grid", lambda scene: set_grid(scene, not scene.grid))

    menu = window.commands.group(
        "View",
        10,
        lambda: has_numeric_axes() and not session.scene.axes.one_feature,
        exclusive=True,
    )
    for kind, (name, tip) in VIEWS.items():
        run = partial(change_view, session, kind=kind)
        menu.add(f"show-{kind}", name, tip, run, checked=partial(shows, kind))
    menu = window.commands.group("View", 20, has_numeric_axes)
    tip = "Use x alone, and draw the densities and the posteriors along it"
    menu.add(
        "one-feature",
        "One feature",
        tip,
        toggle_one_feature,
        checked=lambda: session.scene.axes.one_feature,
    )
    tip = "Draw every model's boundary over the same points, and their ROC curves in one plot"
    menu.add(
        "compare",
        "Compare in one pane",
        tip,
        lambda: session.edit(
            "Compare",
            lambda s: replace(s, layers=replace(s.layers, compared=not s.layers.compared)),
        ),
        enabled=lambda: has_numeric_axes() and not session.scene.axes.one_feature and shows("flat"),
        checked=lambda: session.scene.layers.compared,
    )
    tip = "Clicks and drags land on round numbers"
    window.commands.group("Edit", 30, has_numeric_axes).add(
        "snap", "Snap to grid", tip, toggle_grid, checked=lambda: bool(session.scene.grid)
    )


class ViewControls(Live):
    """The controls of the current view."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heights = ComboBox(
            "Surface height",
            "What the height of the surface shows",
            lambda index: change_view(session, heights=[*_HEIGHTS][index]),
        )
        buttons = (
            tool_button(
                name, f"Direction: {key}", tip, partial(change_view, session, direction=key)
            )
            for key, (name, tip) in _DIRECTIONS.items()
        )
        self._whitening = LabelledSlider(
            session,
            "Whitening",
            "At 0 the plane is unchanged. At 1 the pooled ellipse becomes a circle",
            "Whiten",
            lambda scene, value: set_perspective(scene, whitening=value),
            caption="Whiten",
        )
        self._parts = {
            "surface": self._heights,
            "projection": holder(row("Snap to", *buttons, None)),
            "whitened": self._whitening,
        }
        flat = push_button(
            "Back to flat", VIEWS["flat"][1], lambda: change_view(session, kind="flat")
        )
        self.setLayout(column(*self._parts.values(), flat))

    def watched(self) -> object:
        scene = self.session.scene
        return scene.shown_as, scene.perspective, self._whitening.readout.entries

    def refresh(self) -> None:
        scene = self.session.scene
        for kind, widget in self._parts.items():
            widget.setVisible(kind == scene.shown_as)
        fill(self._heights, list(_HEIGHTS.values()), [*_HEIGHTS].index(scene.perspective.heights))
        self._whitening.present(scene.perspective.whitening)


def change_view(session: Session, **changes: Any) -> None:
    session.edit("Change view", lambda scene: set_perspective(scene, **changes))
