"""Learning curves, measured on a worker whenever what they depend on has changed."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFormLayout

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.experiments.curves import curves_chart
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.experiments.controls import SIDE_WIDTH, SettingBox
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.widgets.layouts import beside, column, row
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.curves import (
    MEASURING,
    LearningCurves,
    learning_curves,
    why_curves_end_early,
    why_no_curves,
)
from pgm_explorer.scene.pipeline.truth import true_model


class CurvesView(FigureView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, self._chart, "Learning curves chart")

    def watched(self) -> LearningCurves | str:
        """Return the curves, or the message to show in their place."""
        analysis = self.session.analysis
        if result := why_no_curves(analysis) or learning_curves(analysis):
            return result
        cancelled = self.session.scheduler.given_up(MEASURING)
        return "Cancelled. Press Run to measure the curves." if cancelled else "Measuring…"

    def _chart(self, _: Analysis, canvas: Canvas) -> Chart:
        shown = self.watched()
        return notice(shown, canvas) if isinstance(shown, str) else curves_chart(shown, canvas)


class CurvesPage(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._boxes = {
            "Largest N": SettingBox(session, "largest_size", "Largest N", "Where the curves end"),
            "Repeats": SettingBox(session, "repeats", "Repeats", "Samples at each N"),
            "Seed": SettingBox(session, "seed", "Seed", "The same seed gives the same curves"),
        }
        self._run = push_button(
            "Run", "Measure the curves", partial(session.scheduler.retry, MEASURING)
        )
        self._cancel = push_button("Cancel", "Stop measuring", self._give_up, "Cancel the curves")
        self._source = plain_label(muted=True, wrap=True)
        self._view = CurvesView(session)
        form = QFormLayout()
        form.setVerticalSpacing(3)
        for name, box in self._boxes.items():
            form.addRow(name, box)
        side = column(form, self._source, row(self._run, self._cancel, None), None)
        self.setLayout(beside(side, self._view, SIDE_WIDTH))

        session.tasks.changed.connect(self._tasks_changed)
        self._cancelled = False

    def refresh(self) -> None:
        analysis = self.session.analysis
        for box in self._boxes.values():
            box.refresh()
        source = (
            "samples from the truth" if true_model(analysis.scene.study) else "splits of the data"
        )
        self._source.setText(
            why_curves_end_early(analysis) or f"Mean ± 2 standard errors over {source}."
        )
        waiting = not why_no_curves(analysis) and not learning_curves(analysis)
        self._cancelled = self.session.scheduler.given_up(MEASURING)
        self._cancel.setVisible(waiting and not self._cancelled)
        self._run.setVisible(waiting and self._cancelled)

    def hideEvent(self, event: QHideEvent) -> None:
        """Drop unfinished curves. They start again when the page is next shown."""
        if not (event.spontaneous() or self._cancelled):
            self.session.scheduler.drop(MEASURING)

    def _give_up(self) -> None:
        self.session.scheduler.give_up(MEASURING)
        self.session.redraw()

    def _tasks_changed(self) -> None:
        if self._cancelled != self.session.scheduler.given_up(MEASURING):
            self.session.redraw()
