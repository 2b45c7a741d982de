"""The scene's rows for a table view. Only the pages that show are ever worked out."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import printable
from pgm_explorer.figures.theme import RED, mix
from pgm_explorer.gui.widgets.basic import literal_tip
from pgm_explorer.gui.window.session import Session
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data import DataColumn, column_cells, data_columns, misclassified
from pgm_explorer.scene.edits.rows import type_class, type_text, type_value

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_PAGE = 64  # rows


class RowModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._analysis = session, session.analysis
        self.ids: Integers = np.empty(0, np.int64)
        self.columns: list[DataColumn] = []
        self._pages: dict[tuple[int, int], dict[int, tuple[str, bool]]] = {}

    def present(self, analysis: Analysis, ids: Integers) -> None:
        columns = data_columns(analysis)
        reshaped = len(ids) != len(self.ids) or columns != self.columns
        if reshaped:
            self.beginResetModel()
        self._analysis, self.ids, self.columns, self._pages = analysis, ids, columns, {}
        if reshaped:
            self.endResetModel()
        elif len(ids):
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
        return printable(column.name) if role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        typed = index.isValid() and self.columns[index.column()].kind in ("text", "value", "class")
        return flags | Qt.ItemFlag.ItemIsEditable if typed else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        column = self.columns[index.column()]
        if role == _Role.TextAlignmentRole:
            scene = self._analysis.scene
            numeric = column.kind == "posterior" or (
                column.kind == "value" and not scene.variables[column.place].levels
            )
            return Qt.AlignmentFlag.AlignVCenter | (
                Qt.AlignmentFlag.AlignRight if numeric else Qt.AlignmentFlag.AlignLeft
            )
        if role not in (_Role.DisplayRole, _Role.EditRole, _Role.BackgroundRole):
            return None
        text, wrong = self._page(index.row() // _PAGE, index.column()).get(
            int(self.ids[index.row()]), ("", False)
        )
        if role == _Role.BackgroundRole:
            return QColor(mix(self._session.canvas.theme.background, RED, 0.25)) if wrong else None
        return text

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

    def _page(self, page: int, place: int) -> dict[int, tuple[str, bool]]:
        """Each id's cell, and whether that is a wrong decision."""
        if (page, place) not in self._pages:
            analysis, column = self._analysis, self.columns[place]
            rows = analysis.scene.points.take(np.sort(self.ids[page * _PAGE : (page + 1) * _PAGE]))
            wrong = (
                misclassified(analysis, column.model, rows)
                if column.kind == "predicted"
                else np.zeros(len(rows), bool)
            )
            cells = zip(column_cells(analysis, column, rows), wrong.tolist(), strict=True)
            self._pages[page, place] = dict(zip(rows.ids.tolist(), cells, strict=True))
        return self._pages[page, place]
