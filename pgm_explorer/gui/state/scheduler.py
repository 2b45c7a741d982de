"""Running an analysis's pending jobs on worker threads."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.cache import COMPUTING, Job, Memo

_REST_MS = 150


class Scheduler(QObject):
    """Starts jobs when the user pauses. A cancelled or failed job waits for `retry`."""

    finished = Signal()  # one job has finished

    def __init__(self, analysis: Analysis, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.analysis, self._tasks = analysis, tasks
        self._tried: dict[str, Job] = {}  # for each task, the job that is running or was given up
        self.rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self.rest.setTimerType(Qt.TimerType.PreciseTimer)
        self.rest.timeout.connect(self._start_jobs)

    def follow(self, analysis: Analysis) -> None:
        """Switch to the analysis of another scene."""
        self.analysis.jobs.clear()  # they refer to the analysis, and would keep it alive
        self.analysis = analysis
        self.drop(COMPUTING)
        self.rest.start()

    def drop_unwanted(self) -> None:
        """Cancel the jobs that no view needs. Call it after every visible view has refreshed."""
        for task, job in list(self._tried.items()):
            if self.analysis.jobs.get(job.name) != job:
                del self._tried[task]
                self._tasks.cancel(task)

    def drop(self, task: str) -> None:
        """Stop a task's jobs, until they are next asked for."""
        self.analysis.drop_jobs(task)
        self._tried.pop(task, None)
        self._tasks.cancel(task)

    def given_up(self, task: str) -> bool:
        return task in self._tried and task not in self._tasks.running

    def give_up(self, task: str) -> None:
        if job := self._next(task):
            self._tried[task] = job
        self._tasks.cancel(task)

    def retry(self, task: str) -> None:
        self._tried.pop(task, None)
        self._start_jobs()

    def _next(self, task: str) -> Job | None:
        return next((job for job in self.analysis.jobs.values() if job.task == task), None)

    def _start_jobs(self) -> None:
        for job in list(self.analysis.jobs.values()):
            if job.task not in self._tried:
                self._tried[job.task] = job
                self._tasks.start(job.task, self.analysis.detached(job), partial(self._finish, job))

    def _finish(self, job: Job, results: Memo) -> None:
        del self._tried[job.task]
        self.analysis.adopt(results)
        self._start_jobs()
        self.finished.emit()
