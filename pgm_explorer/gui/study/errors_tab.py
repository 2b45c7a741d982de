"""The Errors tab."""

from typing import Any

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.study.charts import CHARTS
from pgm_explorer.figures.text import elided
from pgm_explorer.gui.figure_view import FigureView
from pgm_explorer.gui.layouts import row
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.sliders import LabelledSlider
from pgm_explorer.gui.study import views
from pgm_explorer.gui.study.tab import ViewTab
from pgm_explorer.gui.widgets import combo_box, fill, plain_label, tool_button
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.study import THRESHOLDS
from pgm_explorer.scene.study_edits import change_study


class ErrorsTab(ViewTab):
    def __init__(self, session: Session) -> None:
        chart = FigureView(session, _chart, "Errors chart")
        super().__init__(session, views.ERRORS_VIEWS, "errors_view", chart)
        self.test = combo_box(
            "Test on",
            "Count errors on the training points, by cross-validation (CV), or on a held-out "
            "share, which is left out of the fit and drawn hollow",
            lambda index: views.choose_test(session, self._tests()[index]),
        )
        self.threshold = LabelledSlider(
            session,
            "Threshold",
            "The first class is chosen where its posterior is at least this. The boundary follows",
            "Change threshold",
            lambda scene, value: change_study(scene, threshold=round(value, 2)),
            span=THRESHOLDS,
            steps=98,
            caption="",
        )
        self.positive = plain_label()
        self.reset = tool_button(
            "½",
            "Reset threshold",
            views.RESET_THRESHOLD_TIP,
            lambda: views.reset_threshold(session),
        )
        shuffle = tool_button("⟳", "Shuffle", views.SHUFFLE_TIP, lambda: views.shuffle(session))
        for wide, button in ((self.test, shuffle), (self.positive, self.reset)):
            self.controls.addLayout(line := row(wide, button, stretchy=wide))
            line.setSpacing(0)
        self.controls.addWidget(self.threshold)

    def watched(self) -> object:
        scene = self.session.scene
        return self.view, scene.study, scene.class_names, self.session.analysis.present.tolist()

    def refresh(self) -> None:
        super().refresh()
        scene, present, tests = self.session.scene, self.session.analysis.present, self._tests()
        fill(self.test, list(map(views.test_name, tests)), tests.index(self._present_test()))
        for widget in (self.positive, self.threshold, self.reset):
            widget.setVisible(len(present) == 2)
        self.reset.setEnabled(bool(self.session.analysis.bias.any()))
        if len(present) == 2:
            name = elided(scene.classes[present[0]].name, 1, 4)
            self.positive.setText(f"Threshold: {name}")
            self.threshold.present(scene.study.usable_threshold)

    def _present_test(self) -> dict[str, Any]:
        if self.view == "columns":
            return {"folds": self.session.scene.study.usable_folds}
        return views.present_test(self.session)

    def _tests(self) -> list[dict[str, Any]]:
        """All columns are always cross-validated. A scene file may ask for a test not offered."""
        present, offered = self._present_test(), list(views.TESTS)
        if self.view == "columns":
            offered = [{"folds": test["folds"]} for test in offered if "folds" in test]
        return offered if present in offered else [*offered, present]


def _chart(analysis: Analysis, canvas: Canvas) -> Chart:
    return CHARTS[analysis.scene.study.errors_view].build(analysis, canvas)
