"""A list of the experiments, beside the page of the one that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from pgm_explorer.gui.experiments.actions import KINDS, choose
from pgm_explorer.gui.experiments.controls import button, column, holder
from pgm_explorer.gui.experiments.curves_page import CurvesPage
from pgm_explorer.gui.experiments.sample_page import SamplePage
from pgm_explorer.gui.experiments.truth_page import TruthPage
from pgm_explorer.gui.experiments.variance_page import VariancePage
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Lazy, Live, plain_label
from pgm_explorer.scene.experiment import Kind

_PAGES: dict[Kind, Callable[[Session], QWidget]] = {
    "sample": SamplePage,
    "truth": TruthPage,
    "variance": VariancePage,
    "curves": CurvesPage,
}


class ExperimentsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        grid = QGridLayout()
        grid.setContentsMargins(8, 6, 8, 4)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        self._buttons, self._purposes = {}, []
        for index, (kind, (name, about, _)) in enumerate(KINDS.items()):
            choice = self._buttons[kind] = button(name, about, partial(choose, session, kind))
            choice.setFlat(True)
            choice.setCheckable(True)
            choice.clicked.connect(self.refresh)  # a second click must not leave it unchecked
            grid.addWidget(choice, index, 0)
            if kind != "none":
                self._purposes.append(plain_label(f"{about}.", muted=True))
                grid.addWidget(self._purposes[-1], index, 1)
        self._pages = {kind: Lazy(partial(page, session)) for kind, page in _PAGES.items()}
        for page in self._pages.values():
            grid.addWidget(page, 0, 1, len(KINDS) + 1, 1)
            page.hide()
        grid.setRowStretch(len(KINDS), 1)
        grid.setColumnStretch(1, 1)
        # A page must not force the window to grow, so on a small screen it scrolls.
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(holder(grid))
        self.setLayout(column(scroller))

    def watched(self) -> object:
        return self.session.scene.experiment.active

    def refresh(self) -> None:
        active = self.session.scene.experiment.active
        for kind, choice in self._buttons.items():
            choice.setChecked(kind == active)
        for label in self._purposes:
            label.setVisible(active == "none")
        for kind, page in self._pages.items():
            page.setVisible(kind == active)
