"""Choosing the x, y and class columns."""

from PySide6.QtWidgets import QFormLayout

from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Live, combo_box, fill
from pgm_explorer.scene import class_edits, edits
from pgm_explorer.scene.view import Axes


class AxesPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.x_box = combo_box("x column", "The column along the bottom", self._choose_x)
        self.y_box = combo_box("y column", "The column up the side", self._choose_y)
        self.class_box = combo_box(
            "Class column", "The column that gives the classes", self._regroup
        )
        layout = QFormLayout(self)
        layout.setVerticalSpacing(3)
        for name, box in (("x", self.x_box), ("y", self.y_box), ("class", self.class_box)):
            layout.addRow(name, box)

    def watched(self) -> object:
        scene = self.session.scene
        shown = [box.currentIndex() for box in (self.x_box, self.y_box, self.class_box)]
        return scene.variables, scene.axes, scene.label_name, scene.groupings, shown

    def refresh(self) -> None:
        scene = self.session.scene
        names = [variable.name for variable in scene.variables]
        fill(self.x_box, names, scene.axes.x)
        fill(self.y_box, names, scene.axes.y)
        labels = sorted([scene.label_name, *(grouping.name for grouping in scene.groupings)])
        fill(self.class_box, labels, labels.index(scene.label_name))

    def _choose_x(self, x: int) -> None:
        """Choosing the other axis's column swaps the two."""
        axes = self.session.scene.axes
        self._show(Axes(x, axes.x if x == axes.y else axes.y))

    def _choose_y(self, y: int) -> None:
        axes = self.session.scene.axes
        self._show(Axes(axes.y if y == axes.x else axes.x, y))

    def _show(self, axes: Axes) -> None:
        self.session.edit_slowly("Change axes", lambda scene, _: edits.set_axes(scene, axes))

    def _regroup(self, index: int) -> None:
        name = self.class_box.itemText(index)
        self.session.edit_slowly("Change class column", lambda s, _: class_edits.regroup(s, name))
