"""Choosing the test rows by their value in a column."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from pgm_explorer.gui.widgets.basic import ComboBox, fill, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.scene.io.held_out import column_values
from pgm_explorer.scene.state import Scene


class RowsDialog(QDialog):
    def __init__(self, scene: Scene, chosen: Callable[[str, str], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Test rows")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._scene = scene
        self.column = ComboBox("Test column", "The column that tells the test rows", self._offer)
        self.value = ComboBox("Test value", "What the test rows have there", lambda _: None)
        self.column.addItems([variable.name for variable in scene.dataset.variables])
        self.value.setEditable(True)
        for box in (self.column, self.value):
            box.setMinimumContentsLength(14)
        self._offer(0)
        self.accepted.connect(lambda: chosen(self.column.currentText(), self.value.currentText()))
        accept = push_button("Test on these", "Hold these rows out of every fit", self.accept)
        buttons = row(None, push_button("Cancel", "Change nothing", self.reject), accept)
        self.setLayout(
            column(
                row("Rows where", self.column, "is", self.value),
                buttons,
                spacing=12,
                margins=(12, 12, 12, 12),
            )
        )
        accept.setDefault(True)

    def _offer(self, index: int) -> None:
        values = column_values(self._scene, index)
        fill(self.value, values, len(values) - 1)
