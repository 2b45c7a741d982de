"""A control for each chosen column, to pick the row that the Factors page explains."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QScrollArea

from pgm_explorer.base.formatting import isolated, typed_number
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, TextField, described, plain_label
from pgm_explorer.gui.widgets.layouts import column, holder
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.probe import pick_value
from pgm_explorer.scene.readouts.factors import naive_bayes_on_chosen, picked_row

_MOST_CONTROLS = 200


class ValuePickers(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._area = described(QScrollArea(widgetResizable=True), "Values", "The row to classify")
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._controls: list[ComboBox | TextField] = []
        self._built: object = None
        self.setLayout(column(self._area))
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 42)

    def refresh(self) -> None:
        scene, fitted = self.session.scene, naive_bayes_on_chosen(self.session.analysis)
        columns = {
            j: scene.dataset.variables[j] for j in scene.study.chosen_columns[:_MOST_CONTROLS]
        }
        if columns != self._built:
            self._build(columns)
        if isinstance(fitted, str):
            return
        for control, value in zip(
            self._controls, picked_row(scene, fitted[0]).tolist(), strict=False
        ):
            if isinstance(control, TextField):
                control.present("?" if math.isnan(value) else f"{value:g}")
            else:
                control.setCurrentIndex(
                    int(value) if 0 <= value < control.count() else control.count() - 1
                )

    def _build(self, columns: dict[int, Variable]) -> None:
        form, self._built, self._controls = QFormLayout(), columns, []
        form.setVerticalSpacing(2)
        for j, variable in columns.items():
            name = f"Value of {variable.name}"
            tip = f"The value of {isolated(variable.name)} in the row"
            control: ComboBox | TextField
            if variable.levels:
                control = ComboBox(name, f"{tip}. Choose ? to leave it out", partial(self._pick, j))
                control.addItems([*(level for level in variable.levels if level != MISSING), "?"])
            else:
                control = TextField(name, f"{tip}. Type ? to leave it out", partial(self._type, j))
            self._controls.append(control)
            form.addRow(plain_label(elided(variable.name, 1, 11)), control)
        if old := self._area.takeWidget():
            old.deleteLater()  # not at once: one of its controls may be in the middle of an event
        self._area.setWidget(holder(form))

    def _pick(self, j: int, value: float) -> None:
        self.session.edit("Pick value", lambda scene: pick_value(scene, j, value))

    def _type(self, j: int, text: str) -> None:
        if (value := math.nan if text.strip() in ("", "?") else typed_number(text)) is None:
            self.session.refuse("Type a number for this column, or ? to leave it out.")
        else:
            self._pick(j, value)
