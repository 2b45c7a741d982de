"""The Errors tab: a sentence that says what is shown, on which columns and tested how."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QSizePolicy

from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.errors.rates import TERMS
from pgm_explorer.figures.marks import Text
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import ColumnsButton, FittedColumnsBox, Live
from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.features.errors.decision import DecisionControls, EstimateSwitch
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import (
    ComboBox,
    aid,
    fill,
    literal_tip,
    plain_label,
    tool_button,
)
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.io.held_out import flagged_split

_PHRASES = {
    "confusion": "confusion matrices",
    "rates": "sensitivity and precision",
    "roc": "ROC curves",
    "thresholds": "errors by threshold",
    "pooling": "errors by flexibility",
    "columns": "what more columns add",
}


class ErrorsTab(Live):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(session := window.session)
        pages = [*actions.ERRORS_PAGES]
        self.shown = ComboBox(
            "Show", "What to show of the errors", lambda index: session.set_tab(errors=pages[index])
        )
        for index, (_, tip) in enumerate(actions.ERRORS_PAGES.values()):
            self.shown.addItem(_PHRASES[pages[index]])
            self.shown.setItemData(index, tip, Qt.ItemDataRole.ToolTipRole)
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
        self.source = FittedColumnsBox(session, "Tested columns")
        self.columns, self.decision = ColumnsButton(session), DecisionControls(session)
        self._plotted = plain_label()
        for box in (self.shown, self.source, self.test):
            box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(self.fontMetrics().averageCharWidth() * 36)
        fitted = "for models fitted to", self.source, self._plotted, self.columns
        self._method = holder(row(*fitted, "and tested on", self.test, self.shuffle))
        self._given = plain_label("for the given Gaussians")
        sentence = row("Show", self.shown, self._method, self._given, None, margins=(8, 4, 8, 2))
        self.chart = _ExplainedView(session)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        side = holder(
            column(self.decision, None, aid(EstimateSwitch(session)), margins=(2, 4, 8, 2))
        )
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 32)
        self.setLayout(column(sentence, (row((self.chart, 1), side), 1), spacing=0))

    @property
    def page(self) -> str:
        return self.session.scene.view.tabs.errors

    def watched(self) -> object:
        scene = self.session.scene
        columns = scene.dataset.variables, scene.study.chosen_columns, self.test.currentIndex()
        return (
            self.page,
            scene.split,
            scene.study.features,
            scene.plane,
            columns,
            scene.study.columns,
            self.session.analysis.given,
        )

    def refresh(self) -> None:
        self.shown.setCurrentIndex([*actions.ERRORS_PAGES].index(self.page))
        session, scene, current = self.session, self.session.scene, self._current_test()
        given = session.analysis.given
        self.shown.setItemText(0, "true errors" if given else _PHRASES["confusion"])
        self._method.setVisible(not given)
        self._given.setVisible(given)
        self._choices = [
            (
                actions.test_name(test, scene.split.test_set),
                partial(actions.choose_test, session, test),
            )
            for test in self._tests()
        ]
        if self.page != "columns" and not scene.dataset.is_canvas:
            self._choices += self._test_sets()
        fill(self.test, [name for name, _ in self._choices], self._tests().index(current))
        self.shuffle.setEnabled(
            len(current) > 1 or self.page in ("confusion", "pooling", "columns")
        )

        has_more_columns = len(scene.dataset.usable_columns) > 2 or scene.study.assess_chosen
        self.source.present()
        plotted, chosen = map(self.source.itemText, (0, 1))
        self.source.setVisible(has_more_columns and self.page != "columns")
        self._plotted.setText(f"{plotted}, or to {chosen}," if has_more_columns else plotted)
        self._plotted.setVisible(self.source.isHidden())
        self.columns.setVisible(
            has_more_columns and (scene.study.assess_chosen or self.page == "columns")
        )

    def _choose_test(self, index: int) -> None:
        self._choices[index][1]()
        self.session.redraw()

    def _current_test(self) -> dict[str, Any]:
        if self.page == "columns":
            return {"folds": self.session.scene.split.folds}
        return actions.current_test(self.session)

    def _tests(self) -> list[dict[str, Any]]:
        """List the tests on offer, with the scene's own even if it is unusual.

        The page for all columns always cross-validates.
        """
        current, offered = self._current_test(), list(actions.TESTS)
        if self.page == "columns":
            offered = [{"folds": test["folds"]} for test in offered if "folds" in test]
        elif self.session.scene.split.test_set:
            offered.append({"test": "held_out"})
        return offered if current in offered else [*offered, current]

    def _test_sets(self) -> list[tuple[str, Callable[[], object]]]:
        session = self.session
        choices: list[tuple[str, Callable[[], object]]] = [
            ("a test file…", partial(actions.ask_for_test_file, self._window)),
            ("the rows where…", self._window.commands.actions["test-rows"].trigger),
        ]
        if session.scene.split.test_set:
            choices.append(("(remove the test set)", partial(actions.drop_test_set, session)))
        elif split := flagged_split(session.scene):
            choices.insert(
                0,
                (
                    "the rows where {} = {}".format(*split),
                    partial(actions.test_on_rows, session, *split),
                ),
            )
        return choices


class _ExplainedView(FigureView):
    """A chart whose terms are explained in tooltips."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, _chart, "Errors chart")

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
