"""A list of the experiments, beside the page of the one that is open."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.experiments.actions import KINDS, choose
from pgm_explorer.gui.features.experiments.curves_page import CurvesPage
from pgm_explorer.gui.features.experiments.em_page import EmPage
from pgm_explorer.gui.features.experiments.em_player import EmPlayer
from pgm_explorer.gui.features.experiments.sample_page import SamplePage
from pgm_explorer.gui.features.experiments.truth_page import TruthPage
from pgm_explorer.gui.features.experiments.variance_page import VariancePage
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import Lazy, plain_label
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, column, holder, row
from pgm_explorer.gui.widgets.page_list import PageList
from pgm_explorer.scene.view import ExperimentKind

_PAGES: dict[ExperimentKind, Callable[[Session], QWidget]] = {
    "sample": SamplePage,
    "truth": TruthPage,
    "variance": VariancePage,
    "curves": CurvesPage,
}


class ExperimentsTab(Live):
    def __init__(self, session: Session, player: EmPlayer) -> None:
        super().__init__(session)
        names: dict[str, tuple[str, str]] = {kind: words[:2] for kind, words in KINDS.items()}
        self._kinds = PageList(names, lambda kind: choose(session, cast(ExperimentKind, kind)))
        self._pages = {kind: Lazy(partial(page, session)) for kind, page in _PAGES.items()}
        self._pages["em"] = Lazy(partial(EmPage, session, player))
        self._pages["none"] = Lazy(partial(_purposes, self._kinds.row_height))
        for page in self._pages.values():
            page.hide()
        pages = column(*self._pages.values())
        layout = row(column(self._kinds, None), (pages, 1), spacing=14, margins=TAB_MARGINS)

        # A page must not force the window to grow, so on a small screen it scrolls.
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(holder(layout))
        self.setLayout(column(scroller))

    def watched(self) -> object:
        return self.session.scene.view.experiment

    def refresh(self) -> None:
        active = self.session.scene.view.experiment
        self._kinds.present(active)
        for kind, page in self._pages.items():
            page.setVisible(kind == active)


def _purposes(row_height: int) -> QWidget:
    """Return a column that says what each experiment is for, level with its name."""
    labels = [plain_label(f"{KINDS[kind][1]}.", muted=True) for kind in KINDS if kind != "none"]
    for label in labels:
        label.setFixedHeight(row_height)
    return holder(column(*labels, None, spacing=0, margins=(0, row_height, 0, 0)))
