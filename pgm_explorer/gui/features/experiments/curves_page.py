"""Learning curves, measured on a worker whenever what they depend on has changed."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFormLayout

from pgm_explorer.base.progress import Progress
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.experiments.curves import curves_chart
from pgm_explorer.figures.plotting.labels import notice
from pgm_explorer.gui.features.experiments.controls import SIDE_WIDTH, SettingBox
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.widgets.layouts import beside, column, row
from pgm_explorer.gui.window.controls import Live
from pgm_explorer.gui.window.figure_view import FigureView
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.curves import (
    LearningCurves,
    curves_inputs,
    curves_obstacle,
    learning_curves,
    remember_curves,
)
from pgm_explorer.scene.experiments.truth import true_model

TASK = "Measuring learning curves"
_REST_MS = 300
_MEASURING, _CANCELLED = "Measuring…", "Cancelled. Press Run to measure the curves."


class CurvesView(FigureView):
    def __init__(self, session: Session) -> None:
        self.content: LearningCurves | str = ""  # or what to say in their place
        super().__init__(session, self._chart, "Learning curves chart")

    def watched(self) -> object:
        return self.content

    def present(self, content: LearningCurves | str) -> None:
        self.content = content
        self.refresh()

    def _chart(self, _: Analysis, canvas: Canvas) -> Chart:
        if isinstance(self.content, str):
            return notice(self.content, canvas)
        return curves_chart(self.content, canvas)


class CurvesPage(Live):
    """It has a task of its own, so that Cancel lasts and the panes need not wait their turn."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._boxes = {
            "Largest N": SettingBox(session, "largest_size", "Largest N", "Where the curves end"),
            "Repeats": SettingBox(session, "repeats", "Repeats", "Samples at each N"),
            "Seed": SettingBox(session, "seed", "Seed", "The same seed gives the same curves"),
        }
        self._run = push_button("Run", "Measure the curves", self._start)
        self._cancel = push_button("Cancel", "Stop measuring", self._stop, "Cancel the curves")
        self._source = plain_label(muted=True, wrap=True)
        self._view = CurvesView(session)
        form = QFormLayout()
        form.setVerticalSpacing(3)
        for name, box in self._boxes.items():
            form.addRow(name, box)
        side = column(form, self._source, row(self._run, self._cancel, None), None)
        self.setLayout(beside(side, self._view, SIDE_WIDTH))

        self._inputs: object = None  # of the curves that are shown, under way or cancelled
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._start)
        session.tasks.changed.connect(self._show_state)

    def refresh(self) -> None:
        analysis = self.session.analysis
        if (inputs := curves_inputs(analysis)) == self._inputs:
            return
        self._inputs = inputs
        for box in self._boxes.values():
            box.refresh()
        source = "samples from the truth" if true_model(analysis.scene) else "splits of the data"
        self._source.setText(f"Mean ± 2 standard errors over {source}.")
        missing = curves_obstacle(analysis)
        self._rest.start()
        self.session.tasks.cancel(TASK)
        self._view.present(missing or _MEASURING)
        self._show_state()

    def hideEvent(self, event: QHideEvent) -> None:
        """Unfinished curves are given up, and begun again when the page is next shown."""
        if self._busy and not event.spontaneous():
            self._stop()
            self._inputs = None

    @property
    def _busy(self) -> bool:
        return self._rest.isActive() or TASK in self.session.tasks.running

    def _stop(self) -> None:
        self._rest.stop()
        self.session.tasks.cancel(TASK)
        self._show_state()

    def _start(self) -> None:
        self.refresh()  # the scene may have changed since the last redraw
        scene, inputs = self.session.scene, self._inputs
        if curves_obstacle(self.session.analysis):
            return

        def measure(progress: Progress) -> LearningCurves | None:
            return learning_curves(Analysis(scene, progress=progress))

        def finish(curves: LearningCurves | None) -> None:
            if curves and inputs == curves_inputs(self.session.analysis):
                remember_curves(self.session.analysis, curves)
                self._view.present(curves)
                self._show_state()

        self.session.tasks.start(TASK, measure, finish)
        self._rest.stop()

    def _show_state(self) -> None:
        waiting = self._view.content in (_MEASURING, _CANCELLED)
        self._cancel.setVisible(waiting and self._busy)
        self._run.setVisible(waiting and not self._busy)
        if waiting:
            self._view.present(_MEASURING if self._busy else _CANCELLED)
