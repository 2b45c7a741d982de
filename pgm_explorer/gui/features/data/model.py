"""The scene's rows for a table view. Only the pages that show are ever worked out."""

import re
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import printable
from pgm_explorer.figures.theme import RED, mix
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import literal_tip
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.edits.rows import type_class, type_text, type_value
from pgm_explorer.scene.readouts.data_table import DataCell, DataColumn, column_cells, data_columns

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_PAGE = 16  # rows
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_BLANK = DataCell("")
# A click gives more decimals than it means. The cell's editor still shows them all.
_LONG_NUMBER = re.compile(r"^-?(?!0\.00)\d+\.\d{7,}$")


class RowModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._analysis = session, session.analysis
        self.ids: Integers = np.empty(0, np.int64)
        self.columns: list[DataColumn] = []
        self._pages: dict[tuple[int, int], dict[int, DataCell]] = {}
        self._rows: dict[int, Rows] = {}

    def present(self, analysis: Analysis, ids: Integers) -> None:
        columns = data_columns(analysis)
        reshaped = len(ids) != len(self.ids) or columns != self.columns
        if reshaped:
            self.beginResetModel()
        moved = reshaped or not (ids is self.ids or np.array_equal(ids, self.ids))
        self._analysis, self.ids, self.columns = analysis, ids, columns
        self._pages, self._rows = {}, {}
        if reshaped:
            self.endResetModel()
        elif moved:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, 0)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.ids)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return (
                f"{self.ids[section] + 1:,}"
                if role == _Role.DisplayRole and section < len(self.ids)
                else None
            )
        column = self.columns[section]
        if role == _Role.ToolTipRole and column.model:
            of = "the positive class" if len(self._analysis.sides) == 2 else "its likeliest class"
            what = "decision" if column.kind == "predicted" else f"posterior of {of}"
            return literal_tip(f"{MODELS[column.model].name}'s {what}")
        formula = self._analysis.scene.dataset.formulas.get(column.name)
        if role == _Role.ToolTipRole and formula:
            return literal_tip(f"{column.name} = {formula}")
        return printable(column.name) if role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        typed = index.isValid() and self.columns[index.column()].kind in ("text", "value", "class")
        return flags | Qt.ItemFlag.ItemIsEditable if typed else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        shown = role in (_Role.DisplayRole, _Role.EditRole)
        return self.cell(index.row(), index.column()).text if shown else None

    def cell(self, row: int, column: int) -> DataCell:
        return self._page(row // _PAGE, column).get(self.ids.item(row), _BLANK)

    def is_filtered_out(self, row: int) -> bool:
        rows = self._rows.get(row // _PAGE)
        return rows is not None and not rows.kept[rows.ids == self.ids.item(row)].all()

    def is_numeric(self, place: int) -> bool:
        column, variables = self.columns[place], self._analysis.scene.dataset.variables
        return column.kind == "posterior" or (
            column.kind == "value" and not variables[column.place].levels
        )

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        column, point, text = self.columns[index.column()], int(self.ids[index.row()]), str(value)
        # A file may have opened, or the row have gone, while the cell was being typed in.
        if text == self.data(index) or not self._session.scene.same_work(self._analysis.scene):
            return False
        if column.kind == "class":
            return self._session.edit("Type class", lambda scene: type_class(scene, point, text))
        change = type_text if column.kind == "text" else type_value
        return self._session.edit(
            "Type value", lambda scene: change(scene, point, column.place, text)
        )

    def _page(self, page: int, place: int) -> dict[int, DataCell]:
        """By id."""
        if (page, place) not in self._pages:
            analysis, column = self._analysis, self.columns[place]
            if page not in self._rows:
                ids = np.sort(self.ids[page * _PAGE : (page + 1) * _PAGE])
                self._rows[page] = analysis.scene.points.take(ids)
            rows = self._rows[page]
            cells = column_cells(analysis, column, rows)
            self._pages[page, place] = dict(zip(rows.ids.tolist(), cells, strict=True))
        return self._pages[page, place]


class CellLooks(QStyledItemDelegate):
    """It asks the model once for a cell, where Qt's own asks seven times, which slows a drag."""

    def __init__(self, session: Session, model: RowModel) -> None:
        super().__init__(model)
        self._session, self._model = session, model

    def initStyleOption(self, option: Any, index: Index) -> None:
        column = index.column()
        option.text, wrong = self._model.cell(index.row(), column)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDisplay
        option.displayAlignment = _RIGHT if self._model.is_numeric(column) else _LEFT
        kind = self._model.columns[column].kind
        if kind == "predicted":  # on the left, it would touch the number before it
            option.displayAlignment = Qt.AlignmentFlag.AlignCenter
        elif kind == "value" and self._session.scene.dataset.is_canvas:
            option.text = _LONG_NUMBER.sub(lambda digits: f"{float(digits[0]):.3f}", option.text)
        if self._session.scene.dataset.row_filter and self._model.is_filtered_out(index.row()):
            option.state &= ~QStyle.StateFlag.State_Enabled
        if wrong:
            option.backgroundBrush = QColor(mix(self._session.canvas.theme.background, RED, 0.25))
