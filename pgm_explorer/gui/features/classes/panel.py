"""The list of classes."""

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QVBoxLayout, QWidget

from pgm_explorer.base.formatting import isolated
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.classes.prior import RESET_TIP, class_sizes, reset_priors
from pgm_explorer.gui.features.classes.row import ClassRow
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import tool_button
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.models.fit import effective_priors
from pgm_explorer.scene.edits.classes import add_class, change_class, remove_class
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene


class ClassesPanel(Live):
    """`rename`, `recolour` and `remove` act on the active class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add_button = tool_button("+", "Add class", "Add a class (N)", self.add)
        self.rows: list[ClassRow] = []
        self._layout = QVBoxLayout(self)
        self._layout.setSpacing(0)
        self.reset_button = tool_button(
            "π = Nₖ/N", "Reset priors", RESET_TIP, lambda: reset_priors(session)
        )
        # In the heading, so that nothing moves when the first slider brings the button out.
        self.corner = QWidget()
        self.corner.setLayout(row(self.reset_button, self.add_button))

    def watched(self) -> object:
        session, counts = self.session, class_sizes(self.session)
        return (
            session.scene.classes,
            session.active_class,
            session.scene.priors_as_p,
            counts,
            session.canvas.theme,
            [r.prior.readout.entries for r in self.rows],
        )

    def refresh(self) -> None:
        counts, chosen = class_sizes(self.session), self.session.scene.priors
        priors, several = effective_priors(np.array(counts), chosen), sum(map(bool, counts)) > 1
        given = self.session.analysis.given and self.session.scene.view.workspace == "points"
        while len(self.rows) < len(counts):
            self.rows.append(ClassRow(self.session, len(self.rows), self.recolour, self.remove))
            self._layout.insertWidget(len(self.rows) - 1, self.rows[-1])
        for label, line in enumerate(self.rows):
            line.setVisible(label < len(counts))
            if label < len(counts):
                line.present(
                    None if given else counts[label],
                    float(priors[label]),
                    several and counts[label] > 0,
                )
        self.reset_button.setText(f"{self.session.scene.prior_symbol[0]} = Nₖ/N")
        self.reset_button.setVisible(chosen is not None)

    def add(self) -> None:
        def added(scene: Scene) -> Scene:
            if not is_given(scene.study):
                return add_class(scene)
            from pgm_explorer.scene.edits.experiments import extend_truth

            return extend_truth(add_class(scene), len(scene.classes))

        if self.session.edit("Add class", added):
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
                "Recolour class", lambda scene: change_class(scene, label, colour=colour.name())
            )

    def remove(self) -> None:
        label, before = self.session.active_class, self.session.scene.classes
        self.session.edit_slowly(
            "Remove class", lambda scene, progress: remove_class(scene, label, progress)
        )
        if len(self.session.scene.classes) < len(before):
            self.session.say(f"Removed {isolated(before[label].name)}. Undo brings it back.")
