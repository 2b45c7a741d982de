"""A small window for putting the levels of a category in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, described, fill, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.edits.columns import reorder_levels


class LevelsDialog(QDialog):
    """A list of levels to reorder. Each move is applied at once, so the panes show it."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Order of levels")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 56)  # room for the title
        self._session = session
        scene = session.scene
        plotted = [j for j in scene.axes.inputs if scene.dataset.variables[j].levels]
        self._name = scene.dataset.variable_names[(*plotted, *scene.dataset.category_columns)[0]]
        self._column = ComboBox("Category", "The column whose levels are listed", self._choose)
        self._list = described(QListWidget(), "Levels", "Drag a level to its place")
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._list.model().rowsMoved.connect(self._apply)
        up = push_button("Move &up", "Move the selected level up", lambda: self._move(-1))
        down = push_button("Move &down", "Move the selected level down", lambda: self._move(1))
        close = push_button(
            "Close", "Close this window. The new order is already applied", self.accept
        )
        close.setDefault(True)
        self.setLayout(
            column(self._column, self._list, row(up, down, close), margins=(10, 10, 10, 10))
        )
        session.changed.connect(self._follow)
        self._follow()

    def _levels(self) -> list[str]:
        return [self._list.item(place).text() for place in range(self._list.count())]

    def _follow(self) -> None:
        """Show the scene's order, which Undo or Open may have changed."""
        categories = {v.name: v.levels for v in self._session.scene.dataset.variables if v.levels}
        if self._name not in categories:
            self.close()
            return
        fill(self._column, [*categories], [*categories].index(self._name))
        levels = [level for level in categories[self._name] if level != MISSING]
        if levels != self._levels():
            self._list.clear()
            self._list.addItems(levels)
            self._list.setCurrentRow(0)

    def _choose(self, index: int) -> None:
        self._name = self._column.itemText(index)
        self._follow()

    def _move(self, by: int) -> None:
        place = self._list.currentRow()
        if 0 <= place + by < self._list.count():
            self._list.insertItem(place + by, self._list.takeItem(place))
            self._list.setCurrentRow(place + by)
            self._apply()

    def _apply(self) -> None:
        name, levels = self._name, self._levels()
        self._session.edit("Reorder levels", lambda scene: reorder_levels(scene, name, levels))
