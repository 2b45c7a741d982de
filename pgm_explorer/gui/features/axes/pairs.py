"""An overview of every pair of columns. Only the plots in view are drawn."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from pgm_explorer.base.formatting import isolated, printable
from pgm_explorer.figures.pairs import PairPlots
from pgm_explorer.gui.render.painter import MarkPainter
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import contained, described, literal_tip
from pgm_explorer.gui.widgets.layouts import column
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.state import Scene

Index = QModelIndex | QPersistentModelIndex
_SIDES = (84, 170)  # the smallest and largest side of a plot, in pixels


class PairsDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Click a pair of columns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._scene = session, session.scene
        scene, columns = self._scene, self._scene.dataset.usable_columns
        room = self.screen().availableSize().boundedTo(parent.size()) - QSize(40, 50)
        side = min(max((room.height() - 60) // len(columns), _SIDES[0]), _SIDES[1])

        self.table = described(QTableView(), "Pairs of columns", "Columns give x, and rows give y")
        self.table.setModel(_PairsModel(scene, self))
        self.table.setItemDelegate(
            _PlotDelegate(
                PairPlots(scene, replace(session.canvas, width=side, height=side)), columns, self
            )
        )
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        for header in (self.table.horizontalHeader(), self.table.verticalHeader()):
            header.setDefaultSectionSize(side)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.verticalHeader().setMaximumWidth(160)
        if {scene.axes.x, scene.axes.y} <= {*columns} and not scene.axes.projection:
            self.table.setCurrentIndex(
                self.table.model().index(columns.index(scene.axes.y), columns.index(scene.axes.x))
            )
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)
        self.setLayout(column(self.table))
        wanted = side * len(columns)
        self.resize(
            QSize(
                wanted + self.table.verticalHeader().sizeHint().width() + 6, wanted + 32
            ).boundedTo(room)
        )

    def _choose(self, index: QModelIndex) -> None:
        columns, session = self._scene.dataset.usable_columns, self._session
        if index.row() == index.column() or not self.isVisible():
            return
        self.accept()
        # Another file may have opened since the dialog did.
        if session.scene.dataset.variables == self._scene.dataset.variables:
            axes = Axes(columns[index.column()], columns[index.row()])
            session.edit_slowly("Change axes", lambda scene, _: set_axes(scene, axes))


class _PairsModel(QAbstractTableModel):
    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self._names = [
            printable(scene.dataset.variables[j].name) for j in scene.dataset.usable_columns
        ]

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._names)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._names)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        return self._names[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        text = (
            f"{isolated(self._names[index.row()])} against {isolated(self._names[index.column()])}"
        )
        roles: dict[int, str] = {
            Qt.ItemDataRole.ToolTipRole: literal_tip(text),
            Qt.ItemDataRole.AccessibleTextRole: text,
        }
        return roles.get(role) if index.row() != index.column() else None


class _PlotDelegate(QStyledItemDelegate):
    def __init__(self, plots: PairPlots, columns: Sequence[int], parent: QObject) -> None:
        super().__init__(parent)
        self._plots, self._columns = plots, columns

    @contained()
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        canvas, box = self._plots.canvas, option.rect
        marks = self._plots.marks(self._columns[index.column()], self._columns[index.row()])
        painter.save()
        painter.setClipRect(box)
        painter.fillRect(box, QColor(canvas.theme.background))
        painter.translate(box.topLeft())
        MarkPainter().paint(painter, marks, painter.device().devicePixelRatioF())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(QColor(canvas.theme.accent), 4))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(0, 0, box.width(), box.height())
        painter.restore()
