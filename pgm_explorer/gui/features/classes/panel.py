"""The list of classes."""

import numpy as np
from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFrame, QScrollArea, QSizePolicy

from pgm_explorer.base.formatting import isolated
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.controls.prior import RESET_TIP, class_sizes, reset_priors
from pgm_explorer.gui.features.classes.row import ClassRow
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import Disclosure, flat, tool_button
from pgm_explorer.gui.widgets.layouts import column, holder
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.edits.classes import add_class, change_class, remove_class
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene


class ClassesPanel(Live):
    """The list of classes. `rename`, `recolour` and `remove` act on the active class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add_button = flat(tool_button("+", "Add class", "Add a class (N)", self.add))
        self.rows: list[ClassRow] = []
        self._list = _ClassList()
        self.reset_button = tool_button(
            "Reset to Nₖ/N", "Reset priors", RESET_TIP, lambda: reset_priors(session)
        )
        tip = "Show a slider for each class's prior probability"
        self.priors = Disclosure("Priors", tip)
        self.priors.top.addWidget(self.reset_button)
        self.priors.toggled.connect(self.refresh)
        self.setLayout(column(self._list, self.priors, spacing=0))

    def watched(self) -> object:
        session, counts = self.session, class_sizes(self.session)
        return (
            session.scene.classes,
            session.active_class,
            session.scene.priors_as_p,
            counts,
            session.canvas.theme,
            [class_row.prior.readout.entries for class_row in self.rows],
        )

    def refresh(self) -> None:
        counts, user_priors = class_sizes(self.session), self.session.scene.priors
        priors, several = (
            effective_priors(np.array(counts), user_priors),
            sum(map(bool, counts)) > 1,
        )
        given = self.session.analysis.given and self.session.scene.view.workspace == "points"
        with QSignalBlocker(self.priors):
            self.priors.hold_open(user_priors is not None)
        while len(self.rows) < len(counts):
            self.rows.append(ClassRow(self.session, len(self.rows), self.recolour, self.remove))
            self._list.add(self.rows[-1])
        for label, class_row in enumerate(self.rows):
            class_row.setVisible(label < len(counts))
            class_row.prior.setVisible(self.priors.is_open)
            if label < len(counts):
                class_row.present(
                    None if given else counts[label],
                    float(priors[label]),
                    several and counts[label] > 0,
                )
        self.reset_button.setVisible(user_priors is not None)

    def add(self) -> None:
        def added(scene: Scene) -> Scene:
            if not is_given(scene.study):
                return add_class(scene)
            from pgm_explorer.scene.edits.experiments import extend_truth

            return extend_truth(add_class(scene), len(scene.classes))

        if self.session.edit("Add class", added):
            self.session.activate_class(len(self.session.scene.classes) - 1)
            QTimer.singleShot(20, self, self._list.scroll_to_end)

    def rename(self) -> None:
        if not self.isVisible():
            self.session.refuse("Unfold the Classes panel to rename a class.")
            return
        self.refresh()
        self._list.ensureWidgetVisible(active := self.rows[self.session.active_class])
        active.rename()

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


class _ClassList(QScrollArea):
    """Many classes scroll here, so that they never push the other sections out of view."""

    _MOST_LINES = 19  # of text

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._rows = column(spacing=0)
        self.setWidget(holder(self._rows))

    def add(self, class_row: ClassRow) -> None:
        self._rows.addWidget(class_row)

    def sizeHint(self) -> QSize:
        most = self._MOST_LINES * self.fontMetrics().height()
        return QSize(0, min(self._rows.sizeHint().height(), most))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a row has come, gone or changed its size
            self.updateGeometry()
        return super().event(event)

    def scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
