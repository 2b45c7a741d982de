"""Stepping and playing EM. The maths is imported late, for start-up."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.scene.experiments.em import EmRun


class EmPlayer(QObject):
    """Moves through the steps. A run of moves is one undo step, and any other edit ends a play."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._left: Scene | None = None  # the scene as playing left it
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)
        session.changed.connect(self._stop_if_edited)

    @property
    def playing(self) -> bool:
        return self._left is not None

    def step(self, direction: int) -> None:
        self._stop()
        self._move(lambda run, step: step + direction)

    def rewind(self) -> None:
        self._stop()
        self._move(lambda run, step: 0)

    def finish(self) -> None:
        from pgm_explorer.models.families.em import MAX_ROUNDS
        from pgm_explorer.scene.edits.em import set_em

        self._stop()
        # A step past the end stands for the end, wherever a dragged start puts that.
        self._session.edit("Step EM", lambda scene: set_em(scene, step=2 * MAX_ROUNDS), self)

    def toggle(self) -> None:
        if self.playing:
            self._stop()
        else:
            self._move(lambda run, step: 0 if step == run.last_step else step)
            self._left = self._session.scene
            self._timer.start(300)

    def _play_on(self) -> None:
        from pgm_explorer.scene.experiments.em import EmRun, em_run, em_step, pause_after

        self._stop_if_edited()
        if not self.playing:
            return
        run = em_run(self._session.analysis)
        if isinstance(run, str):
            self._stop()
            return
        if not (isinstance(run, EmRun) and run.ending):  # a worker is still finishing the run
            self._timer.start(100)
            return
        present = em_step(self._session.scene, run)
        step = next((step for step in run.film if step > present), run.last_step)
        self._move(lambda *_: step)
        self._left = self._session.scene
        self._timer.start(round(1000 * pause_after(step)))
        if step == run.last_step:
            self._stop()

    def _move(self, new_step: Callable[["EmRun", int], int]) -> None:
        from pgm_explorer.scene.edits.em import set_em
        from pgm_explorer.scene.experiments.em import EmRun, em_run, em_step

        if isinstance(run := em_run(self._session.analysis), EmRun):
            step = min(max(new_step(run, em_step(self._session.scene, run)), 0), run.last_step)
            self._session.edit("Step EM", lambda scene: set_em(scene, step=step), self)
        elif run:
            self._session.refuse(run)

    def _stop_if_edited(self) -> None:
        scene = self._session.scene
        if self.playing and not (scene.same_work(self._left) and scene.view.experiment == "em"):
            self._stop()

    def _stop(self) -> None:
        self._timer.stop()
        if self.playing:
            self._left = None
            self._session.redraw()


def another_start(session: Session) -> None:
    from pgm_explorer.scene.edits.em import random_start

    session.edit_slowly("New start", random_start)


def make_classes(session: Session) -> None:
    from pgm_explorer.scene.edits.em import clusters_as_classes

    message = "Each point now has the class of the component that was most responsible for it."
    session.edit_slowly("Make clusters classes", clusters_as_classes, message=message)
