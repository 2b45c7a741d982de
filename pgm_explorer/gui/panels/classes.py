"""The list of classes."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QVBoxLayout

from pgm_explorer.gui.panels.class_row import ClassRow
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Live, tool_button
from pgm_explorer.scene import class_edits


class ClassesPanel(Live):
    """`rename`, `recolour` and `remove` act on the active class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add_button = tool_button("+", "Add class", "Add a class (N)", self.add)
        self.rows: list[ClassRow] = []
        self._layout = QVBoxLayout(self)
        self._layout.setSpacing(0)

    def watched(self) -> object:
        session = self.session
        return session.scene.classes, session.active_class, self._counts(), session.style.theme

    def refresh(self) -> None:
        counts = self._counts()
        while len(self.rows) < len(counts):
            self.rows.append(ClassRow(self.session, len(self.rows), self.recolour, self.remove))
            self._layout.addWidget(self.rows[-1])
        for label, row in enumerate(self.rows):
            row.setVisible(label < len(counts))
            if label < len(counts):
                row.present(counts[label])

    def add(self) -> None:
        if self.session.edit("Add class", class_edits.add_class):
            self.session.activate_class(len(self.session.scene.classes) - 1)

    def rename(self) -> None:
        if not self.isVisible():
            self.session.refuse("Unfold the Classes panel to rename a class.")
            return
        self.refresh()
        self.rows[self.session.active_class].rename()

    def recolour(self) -> None:
        label = self.session.active_class
        colour = QColorDialog.getColor(QColor(self.session.scene.classes[label].colour), self)
        if colour.isValid():
            self.session.edit(
                "Recolour class",
                lambda scene: class_edits.change_class(scene, label, colour=colour.name()),
            )

    def remove(self) -> None:
        label = self.session.active_class
        self.session.edit_slowly(
            "Remove class", lambda scene, _: class_edits.remove_class(scene, label)
        )

    def _counts(self) -> list[int]:
        scene = self.session.scene
        if scene.workspace == "words":
            return [len(info.documents) for info in scene.classes]
        return list(self.session.analysis.training.statistics.counts.tolist())
