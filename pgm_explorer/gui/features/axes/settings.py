"""The folded part of Axes: names, ranges and scales."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField, check_box
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.window.commands import Group
from pgm_explorer.scene.edits.axis_settings import (
    logged_column,
    rename_axis,
    set_logarithm,
    set_range,
)
from pgm_explorer.scene.readouts.probe import pointer_decimals

_EQUAL = "Equal scales"
_EQUAL_TIP = "Make a unit as long on one axis as on the other, so that angles look true"


class AxisSettings(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._axes = [_AxisRows(session, axis) for axis in (0, 1)]
        self._equal = check_box(_EQUAL, _EQUAL_TIP, lambda on: set_equal_scales(session, on))
        self.setLayout(column(*self._axes, self._equal, spacing=3))

    def watched(self) -> object:
        scene, shown = self.session.scene, [rows.state for rows in self._axes]
        return scene.axes, scene.dataset.variables, scene.view.bounds, scene.equal, shown

    def refresh(self) -> None:
        for rows in self._axes:
            rows.present()
        scene = self.session.scene
        self._axes[1].setVisible(not scene.axes.one_feature)
        self._equal.setChecked(scene.equal)
        self._equal.setEnabled(
            not (scene.dataset.is_canvas or scene.plane.has_categories or scene.axes.one_feature)
        )


def add_setting_commands(menu: Group, session: Session) -> None:
    def toggle(axis: int) -> None:
        _set_logarithm(session, axis, not is_on(axis))

    def is_on(axis: int) -> bool:
        return logged_column(session.scene, axis) is not None

    for axis, letter in enumerate("xy"):
        tip = f"Refit the models to ln {letter}"
        menu.add(
            f"log-{letter}",
            f"Logarithm of {letter}",
            tip,
            partial(toggle, axis),
            checked=partial(is_on, axis),
        )
    menu.add(
        "equal-scales",
        _EQUAL,
        _EQUAL_TIP,
        lambda: set_equal_scales(session, not session.scene.equal),
        enabled=lambda: (
            session.scene.view.workspace == "points"
            and not (session.scene.dataset.is_canvas or session.scene.plane.has_categories)
        ),
        checked=lambda: session.scene.equal,
    )


def set_equal_scales(session: Session, on: bool) -> None:
    session.edit("Change scales", lambda scene: replace(scene, equal_scales=on))


def _set_logarithm(session: Session, axis: int, on: bool) -> None:
    session.edit_slowly("Change scale", lambda scene, _: set_logarithm(scene, axis, on))


class _AxisRows(QWidget):
    def __init__(self, session: Session, axis: int) -> None:
        super().__init__()
        self._session, self._axis, letter = session, axis, "xy"[axis]
        self._name = TextField(
            f"Name of {letter}", "What the axis is called", self._rename, numeric=False
        )
        self._ends = [
            TextField(
                f"{word} {letter}",
                f"The {word.lower()} {letter} in view",
                partial(self._set_end, end),
            )
            for end, word in enumerate(("Lowest", "Highest"))
        ]
        self._log = check_box(
            "ln", f"Refit the models to ln {letter}", partial(_set_logarithm, session, axis)
        )
        self._log.setAccessibleName(f"Logarithm of {letter}")
        low, high = self._ends
        for field in (self._name, low, high):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            column(
                row(letter, (self._name, 1), self._log),
                row((low, 1), "to", (high, 1), margins=(12, 0, 0, 0)),
                spacing=2,
            )
        )

    @property
    def state(self) -> object:
        """The controls' state. A refused entry changes it, so that a refresh restores the text."""
        return [field.entries for field in (self._name, *self._ends)], self._log.isChecked()

    def present(self) -> None:
        scene, axis = self._session.scene, self._axis
        numeric, logged = not scene.plane.levels[axis], logged_column(scene, axis) is not None
        self._name.present(scene.plane.names[axis])
        self._log.setChecked(logged)
        self._log.setEnabled(numeric and not scene.axes.projection)
        decimals = pointer_decimals(scene.view.bounds)[axis]
        for field, value in zip(self._ends, self._range(), strict=True):
            field.present(f"{round(value, decimals) + 0.0:.15g}" if numeric else "")
            field.setEnabled(numeric)

    def _range(self) -> list[float]:
        return list(self._session.scene.view.bounds[2 * self._axis : 2 * self._axis + 2])

    def _rename(self, name: str) -> None:
        self._session.edit("Rename axis", lambda scene: rename_axis(scene, self._axis, name))

    def _set_end(self, end: int, text: str) -> None:
        if (value := typed_number(text)) is None:
            self._session.refuse("Type a number for the end of the range.")
            return
        ends = self._range()
        width, ends[end] = ends[1] - ends[0], value
        if ends[0] >= ends[1]:  # the other end may be typed next, so move it out of the way
            ends[1 - end] = value + (-width if end else width)
        self._session.edit("Set range", lambda scene: set_range(scene, self._axis, *ends))
