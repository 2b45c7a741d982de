"""Stepping through the slides of a presentation. All edits go to a scratch copy."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from pgm_explorer.export.settings import builds_up, shown_chart, with_slide_settings
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS, chart_steps
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.panes.layers.annotations import with_chart_notes
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.features.present import stage
from pgm_explorer.gui.features.present.message import MessageBar
from pgm_explorer.gui.features.present.screen import FullScreen
from pgm_explorer.gui.features.present.stage import Cue
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

_ANY_SCREEN = 16_000  # pixels


class Presenter(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._screen = FullScreen(window, self.leave)
        self._message = MessageBar(window)
        self._blank = QWidget(window)
        self._blank.setStyleSheet("background: black")
        self._blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._blank.setGeometry(0, 0, _ANY_SCREEN, _ANY_SCREEN)
        self._blank.hide()
        self.tasks = Tasks(self)  # the session's own tasks would show a progress bar
        self._cue, self._begun, self._status, self._lens_for = Cue(), False, "", ""
        self._shown: object = None  # the slide that the cue belongs to
        self._precomputed: list[Memo] = []
        window.session.said.connect(self._show_status)
        window.session.changed.connect(self._follow)

    def enter(self) -> None:
        window, session = self._window, self._session
        session.use_scratch(True)
        window.panes.stage, window.staged = self._figure, self._staged
        self._screen.enter()
        self.go_to(session.lecture.place)
        if self._in_lecture:
            size = window.screen().size()
            canvas = replace(session.canvas, width=size.width(), height=size.height())
            work = partial(stage.precompute, session.lecture, canvas)
            self.tasks.start("Preparing", work, self._precomputed.extend)

    def leave(self, ask: bool = True) -> None:
        """End the presentation. Any edits are dropped unless the user, if asked, keeps them."""
        window, session = self._window, self._session
        window.commands.prepare()
        self.tasks.stop()
        self._precomputed.clear()
        self._blank.hide()
        self._message.hide()
        window.panes.stage, window.staged = None, lambda: False
        self._screen.leave()
        if ask and session.scratch_edited and window.document.ask_to_keep():
            session.keep_scratch_edits()
        session.look_through(None)
        session.use_scratch(False)

    @property
    def blanked(self) -> bool:
        return not self._blank.isHidden()

    def toggle_blank(self) -> None:
        self._blank.setVisible(not self.blanked)
        self._blank.raise_()
        self._session.redraw()

    def swap_screens(self) -> None:
        self._screen.displays.swap()

    def escape(self) -> None:
        """Close the blank screen, message field or open tab, or else end the presentation."""
        if self.blanked:
            self.toggle_blank()
        elif self._message.isVisible():
            self._message.finish()
        elif self._in_lecture and not self._window.tabs.isHidden():
            self._window.tabs.hide()
        else:
            self.leave()

    def step(self, direction: int) -> None:
        window, session, cue = self._window, self._session, self._cue
        if self.blanked:  # the class has not seen what a step would pass over
            self.toggle_blank()
            return
        if (tab := window.tabs.shown) and tab.turn and not self._in_lecture:
            tab.turn(direction)
            return
        canvas = stage.slide_style(
            window.panes.figure.canvas if window.panes.figure else session.canvas
        )
        whole = Analysis(session.scene, dict(session.results), blocking=False)
        last = (
            len(chart_steps(self._key, whole, canvas)) - 1
            if self._builds_up or not self._in_lecture
            else 0
        )
        step = (last if cue.step is None else min(cue.step, last)) + direction
        if direction > 0 and not (self._begun or self._builds_up or self._in_lecture):
            step = 0  # a scene without steps opens whole, and builds up when it is asked to
        self._begun = True
        if 0 <= step <= last:
            self._show(replace(cue, step=step if step < last else None))
        elif 0 <= (page := cue.page + direction) < len(self._charts):
            self._show(Cue(page), at_start=direction > 0)
        elif 0 <= (place := session.lecture.place + direction) < len(session.lecture.scenes):
            self.go_to(place, at_start=direction > 0)

    def go_to(self, place: int, at_start: bool = True) -> None:
        session = self._session
        session.go_to(place)
        self._shown, self._begun = (session.kept.origin, session.lecture.place), False
        if session.lecture.place < len(self._precomputed):
            session.results.update(self._precomputed[session.lecture.place])
        self._window.tabs.hide()
        self._message.hide()
        self._show(Cue(0 if at_start else len(self._charts) - 1), at_start)

    def restore(self) -> None:
        session = self._session
        prepared = session.kept.lecture.scenes[session.lecture.place]
        session.edit("Restore slide", lambda _: prepared)

    def keep(self) -> None:
        session = self._session
        session.kept.lecture = session.kept.lecture.at(session.lecture.place)
        session.kept.record("Keep changes", session.scene)
        session.say("This slide's changes are now part of the lecture.")

    @property
    def _in_lecture(self) -> bool:
        return len(self._session.lecture.scenes) > 1

    @property
    def _charts(self) -> tuple[str, ...]:
        return stage.slide_charts(self._session.scene, self._in_lecture)

    @property
    def _key(self) -> str:
        """The key of the chart to show. An open tab always has the window's chart beside it."""
        if not self._window.tabs.isHidden():
            return shown_chart(self._session.scene)
        return self._charts[min(self._cue.page, len(self._charts) - 1)]

    @property
    def _builds_up(self) -> bool:
        return self._session.scene.slide.steps and builds_up(self._key)

    def _staged(self) -> bool:
        return self._window.tabs.isHidden()

    def _show(self, cue: Cue, at_start: bool = False) -> None:
        self._cue = cue
        if at_start and self._builds_up:
            self._cue = replace(cue, step=0)
        self._lens_for = self._key
        self._session.look_through(self._lens)
        self._window.panes.setFocus()

    def _lens(self, scene: Scene) -> Scene:
        on_slide = self._key in self._charts
        return stage.staged(scene, self._key, self._cue.step if on_slide else None)

    def _follow(self) -> None:
        """Catch up after Undo or Open changes the slide, or a tab changes the chart."""
        session = self._session
        if not session.scratch:
            return
        if self._shown != (session.kept.origin, session.lecture.place):
            self.go_to(session.lecture.place, at_start=False)
        elif self._lens_for != self._key:
            self._lens_for = self._key
            session.look_through(self._lens)

    def _show_status(self, message: str, refusal: bool) -> None:
        if message != self._status:
            self._status = message
            if self._session.scratch:
                self._session.redraw()

    def _figure(self, analysis: Analysis, canvas: Canvas) -> Figure:
        key, lecture = self._key, self._session.lecture
        if key == "panes" or key in VIEWS:
            chart = stage.live_panes(
                self._window.panes.build(analysis, canvas), key, analysis, canvas
            )
        else:
            canvas = stage.slide_style(canvas)
            chart = with_slide_settings(CHARTS[key].build(analysis, canvas), key, analysis, canvas)
        if not self._window.tabs.isHidden():  # the plots need all the room that is left
            panels = [replace(panel, captions=(), formula=None) for panel in chart.panels]
            return lay_out(replace(chart, panels=panels, title="", footer="", remarks=()), canvas)
        chart = stage.titled(chart, analysis.scene, key, self._in_lecture, not self._cue.page)
        place = f"{lecture.place + 1} / {len(lecture.scenes)}" if self._in_lecture else ""
        footer = elided(self._status or chart.footer, canvas.text, canvas.width - 9 * canvas.text)
        chart = replace(chart, footer="     ".join(filter(None, [footer, place])) or " ")
        return with_chart_notes(lay_out(chart, canvas), analysis.scene, key)
