"""The Errors tab: a list of questions, the answer to one, and the test that it comes from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.errors.rates import TERMS
from pgm_explorer.figures.marks import Text
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import ColumnsButton
from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.features.errors.decision import DecisionControls
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, fill, literal_tip, tool_button
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.window.chart_tab import ChartTab
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.io.held_out import flagged_split


class ErrorsTab(ChartTab):
    def __init__(self, window: MainWindow) -> None:
        session = window.session
        super().__init__(
            session, actions.ERRORS_PAGES, "errors", _ExplainedView(session), characters=17
        )
        self._window = window
        self._choices: list[tuple[str, Callable[[], object]]] = []
        self.test = ComboBox(
            "Test on",
            "Count errors on the training points, by cross-validation (CV), or on points that are "
            "left out of the fit and drawn pale",
            self._choose_test,
        )
        self.shuffle = tool_button(
            "⟳", "Shuffle", actions.SHUFFLE_TIP, lambda: actions.shuffle(session)
        )
        self.source = ComboBox(
            "Tested columns",
            "Fit and test the models on the plotted columns, or on those ticked under Columns",
            lambda index: actions.use_columns(session, bool(index)),
        )
        self.columns, self.decision = ColumnsButton(session), DecisionControls(session)
        rows = (
            row((self.test, 1), self.shuffle, spacing=0),
            row((self.source, 1), self.columns, spacing=0),
        )
        side = holder(column(*rows, self.decision, None, spacing=3, margins=(2, 4, 8, 2)))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 34)
        self.body.addWidget(side)

    def watched(self) -> object:
        scene = self.session.scene
        columns = scene.dataset.variables, scene.study.chosen_columns, self.test.currentIndex()
        return (
            self.page,
            scene.split,
            scene.study.features,
            columns,
            len(self.session.analysis.present),
        )

    def refresh(self) -> None:
        super().refresh()
        session, scene, present = self.session, self.session.scene, self._present_test()
        self._choices = [
            (
                actions.test_name(test, scene.split.test_set),
                partial(actions.choose_test, session, test),
            )
            for test in self._tests()
        ]
        if self.page != "columns" and not scene.dataset.is_canvas:
            self._choices += self._test_sets()
        fill(self.test, [name for name, _ in self._choices], self._tests().index(present))
        self.shuffle.setEnabled(
            len(present) > 1 or self.page in ("confusion", "pooling", "columns")
        )

        wide = len(scene.dataset.usable_columns) > 2 or scene.study.assess_chosen
        names = [
            f"Plotted {len(scene.plane.feature_names)}",
            f"Chosen {len(scene.study.chosen_columns):,}",
        ]
        fill(self.source, names, scene.study.assess_chosen)
        self.source.setVisible(wide and self.page != "columns")
        self.columns.setVisible(wide and (scene.study.assess_chosen or self.page == "columns"))
        self.decision.setVisible(len(session.analysis.present) == 2)

    def _choose_test(self, index: int) -> None:
        self._choices[index][1]()
        self.session.redraw()

    def _present_test(self) -> dict[str, Any]:
        if self.page == "columns":
            return {"folds": self.session.scene.split.folds}
        return actions.present_test(self.session)

    def _tests(self) -> list[dict[str, Any]]:
        """All columns are always cross-validated. A scene file may ask for a test not offered."""
        present, offered = self._present_test(), list(actions.TESTS)
        if self.page == "columns":
            offered = [{"folds": test["folds"]} for test in offered if "folds" in test]
        elif self.session.scene.split.test_set:
            offered.append({"test": "held_out"})
        return offered if present in offered else [*offered, present]

    def _test_sets(self) -> list[tuple[str, Callable[[], object]]]:
        session = self.session
        choices: list[tuple[str, Callable[[], object]]] = [
            ("Test file…", partial(actions.ask_for_test_file, self._window)),
            ("Test rows where…", partial(actions.ask_for_test_rows, self._window)),
        ]
        if session.scene.split.test_set:
            choices.append(("Remove the test set", partial(actions.drop_test_set, session)))
        elif split := flagged_split(session.scene):
            choices.insert(
                0, ("Test: {} = {}".format(*split), partial(actions.test_on_rows, session, *split))
            )
        return choices


class _ExplainedView(FigureView):
    """Resting the pointer on a term says what it means."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, _chart, "Errors chart")

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return bool(super().viewportEvent(event))
        QToolTip.showText(event.globalPos(), self.explanation(QPointF(event.pos())), self)
        return True

    def explanation(self, position: QPointF) -> str:
        plot, analysis = self.plot_at(position), self.session.analysis
        for mark in plot.marks if plot and analysis.sides else ():
            if plot and isinstance(mark, Text) and mark.text in TERMS:
                x, y = position.x() - plot.box.x - mark.x, position.y() - plot.box.y - mark.y
                if abs(y) < mark.size and -4 <= x + mark.align * mark.width <= mark.width + 4:
                    name = isolated(analysis.scene.classes[analysis.sides[0]].name)
                    return literal_tip(TERMS[mark.text].format(name))
        return ""


def _chart(analysis: Analysis, canvas: Canvas) -> Chart:
    return CHARTS[analysis.scene.view.tabs.errors].build(analysis, canvas)
