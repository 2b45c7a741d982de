"""The first rows of a table, as they were understood."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from pgm_explorer.base.formatting import MINUS, shortened
from pgm_explorer.figures.theme import Theme, mix
from pgm_explorer.tables.table import Column, Table

Index = QModelIndex | QPersistentModelIndex
_ROWS = 100
_TOP = QModelIndex()
_Role = Qt.ItemDataRole


class PreviewModel(QAbstractTableModel):
    """A table's first rows. Numbers show as they were parsed, to reveal a wrong decimal mark."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._table: Table | None = None
        self._uses: Mapping[int, str] = {}
        self._cells: dict[int, list[str]] = {}

    def show(self, table: Table | None, uses: Mapping[int, str]) -> None:
        """Show the table. `uses` names the role of each chosen column."""
        self.beginResetModel()
        self._table, self._uses, self._cells = table, uses, {}
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return min(len(self._table.lines), _ROWS) if self._table else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._table.columns) if self._table else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if self._table is None or role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.lines[section])
        column = self._table.columns[section]
        return f"{shortened(column.name, 28)}\n{self._uses.get(section) or _kind(column)}"

    def data(self, index: Index, role: int = 0) -> Any:
        assert self._table is not None
        j, theme = index.column(), self._theme
        if role == _Role.DisplayRole:
            return self._cell(index.row(), j)[0]
        if role == _Role.ForegroundRole:
            return QColor(theme.ink if self._cell(index.row(), j)[1] else theme.muted)
        if role == _Role.BackgroundRole and j in self._uses:
            return QColor(mix(theme.background, theme.accent, 0.12))
        if role == _Role.TextAlignmentRole:
            text = self._table.columns[j].numbers is None
            side = Qt.AlignmentFlag.AlignLeft if text else Qt.AlignmentFlag.AlignRight
            return side | Qt.AlignmentFlag.AlignVCenter
        return None

    def _cell(self, row: int, j: int) -> tuple[str, bool]:
        """Return a cell's text, and whether it has a value."""
        assert self._table is not None
        column = self._table.columns[j]
        if column.numbers is not None and self._uses.get(j) != "class":
            if np.isfinite(value := column.numbers[row]):
                return f"{value:.12g}".replace("-", MINUS), True
        elif column.levels and (code := column.levels.codes[row]) >= 0:
            return shortened(column.levels.names[code]), True
        if j not in self._cells:
            self._cells[j] = list(islice(column.cells or (), _ROWS))
        text = shortened(self._cells[j][row])
        if column.numbers is None and column.levels is None:
            return text, True
        return f"missing ({text})" if text else "missing", False


def _kind(column: Column) -> str:
    if column.identifier:
        return "not a feature"
    if column.numbers is not None:
        return "numbers"
    return "empty" if column.levels and not column.levels.names else "text"
