"""The Errors tab."""

from typing import Any

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.widgets.basic import ComboBox, fill, plain_label, tool_button
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.gui.window.chart_tab import ChartTab
from pgm_explorer.gui.window.controls import ColumnsButton
from pgm_explorer.gui.window.figure_view import FigureView
from pgm_explorer.gui.window.session import Session
from pgm_explorer.gui.window.sliders import LabelledSlider
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.errors import set_threshold
from pgm_explorer.scene.settings import THRESHOLDS


class ErrorsTab(ChartTab):
    def __init__(self, session: Session) -> None:
        chart = FigureView(session, _chart, "Errors chart")
        super().__init__(session, actions.ERRORS_PAGES, "errors", chart)
        self.test = ComboBox(
            "Test on",
            "Count errors on the training points, by cross-validation (CV), or on a held-out "
            "share, which is left out of the fit and drawn hollow",
            lambda index: actions.choose_test(session, self._tests()[index]),
        )
        self.threshold = LabelledSlider(
            session,
            "Threshold",
            "This class is chosen where its posterior is at least this. The boundary follows",
            "Change threshold",
            lambda scene, value: set_threshold(scene, round(value, 2)),
            span=THRESHOLDS,
            steps=98,
            caption="",
        )
        self.positive = plain_label()
        self.reset = tool_button(
            "½",
            "Reset threshold",
            actions.RESET_THRESHOLD_TIP,
            lambda: actions.reset_threshold(session),
        )
        reshuffle = tool_button(
            "⟳", "Shuffle", actions.SHUFFLE_TIP, lambda: actions.shuffle(session)
        )
        for wide, button in ((self.test, reshuffle), (self.positive, self.reset)):
            self.controls.addLayout(row((wide, 1), button, spacing=0))
        self.controls.addWidget(self.threshold)
        self.columns = ColumnsButton(session)
        self.controls.insertWidget(0, self.columns)

    def watched(self) -> object:
        scene = self.session.scene
        return (
            self.page,
            scene.errors,
            scene.class_names,
            scene.variables,
            self.session.analysis.present.tolist(),
        )

    def refresh(self) -> None:
        super().refresh()
        scene, present, tests = self.session.scene, self.session.analysis.present, self._tests()
        fill(self.test, list(map(actions.test_name, tests)), tests.index(self._present_test()))
        for widget in (self.positive, self.threshold, self.reset):
            widget.setVisible(len(present) == 2)
        self.columns.setVisible(self.page == "columns" and len(scene.usable_columns) > 2)
        self.reset.setEnabled(bool(self.session.analysis.bias.any()))
        if len(present) == 2:
            name = elided(scene.classes[self.session.analysis.sides[0]].name, 1, 4)
            self.positive.setText(f"Threshold: {name}")
            self.threshold.present(scene.errors.usable_threshold)

    def _present_test(self) -> dict[str, Any]:
        if self.page == "columns":
            return {"folds": self.session.scene.errors.usable_folds}
        return actions.present_test(self.session)

    def _tests(self) -> list[dict[str, Any]]:
        """All columns are always cross-validated. A scene file may ask for a test not offered."""
        present, offered = self._present_test(), list(actions.TESTS)
        if self.page == "columns":
            offered = [{"folds": test["folds"]} for test in offered if "folds" in test]
        return offered if present in offered else [*offered, present]


def _chart(analysis: Analysis, canvas: Canvas) -> Chart:
    return CHARTS[analysis.scene.view.tabs.errors].build(analysis, canvas)
