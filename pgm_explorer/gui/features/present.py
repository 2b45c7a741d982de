"""Presenter mode: the plots alone, large, built up a layer at a time."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.steps import build_up

# Text then fills the same share of the screen as 13 point type does of a slide.
_WIDTH_IN_TEXT_SIZES = 72


def install(window: MainWindow) -> None:
    presenter = _Presenter(window)

    def active() -> bool:
        return presenter.active

    def stepping() -> bool:
        return presenter.active and window.shows_points()

    forward, back = partial(presenter.step, 1), partial(presenter.step, -1)
    menu = window.commands.group("View", 45)
    menu.add(
        "present",
        "&Present",
        "Full screen, with large text and no panels",
        presenter.toggle,
        "F5",
        "F11",
        checked=active,
    )
    menu = window.commands.group("View/While presenting", 45)
    menu.add(
        "next-layer",
        "Next layer",
        "Add the next layer",
        forward,
        "Right",
        "Down",
        "PgDown",
        "Space",
        enabled=stepping,
    )
    menu.add(
        "previous-layer",
        "Previous layer",
        "Take the last layer away",
        back,
        "Left",
        "Up",
        "PgUp",
        enabled=stepping,
    )
    menu.add(
        "stop-presenting",
        "Stop presenting",
        "Bring the panels back",
        presenter.leave,
        "Esc",
        enabled=active,
    )
    # A question about unsaved work, and the layout that is remembered, belong to the usual window.
    window.close_guards.insert(0, presenter.leave)


class _Presenter(QObject):
    """The steps are a lens on the scene and not edits, so the scene keeps its own layers."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.active = False
        self._withheld = 0  # how many steps short of the whole picture
        self._begun = False
        self._hidden: list[QWidget] = []
        self._former_state = Qt.WindowState.WindowNoState
        self._former_rows = QByteArray()

    def toggle(self) -> None:
        if self.active:
            self.leave()
            return
        window = self._window
        self.active, self._withheld, self._former_state = True, 0, window.windowState()
        self._begun, self._former_rows = False, window.rows.saveState()
        chrome = (window.menuBar(), window.toolbar, window.side, window.tabs, window.status)
        self._hidden = [widget for widget in chrome if not widget.isHidden()]
        for widget in self._hidden:
            widget.hide()
        window.panes.extend = self._captioned
        window.installEventFilter(self)
        window.showFullScreen()
        (window.stack.currentWidget() or window).setFocus()
        self._scale()

    def leave(self) -> bool:
        if self.active:
            window, usual = self._window, Canvas(0, 0)
            self.active, window.panes.extend = False, None
            window.removeEventFilter(self)
            window.setWindowState(self._former_state)
            for widget in self._hidden:
                widget.show()
            window.rows.restoreState(self._former_rows)
            self._session.canvas = replace(
                self._session.canvas, text=usual.text, stroke=usual.stroke
            )
            self._session.look_through(None)
        return True

    def step(self, direction: int) -> None:
        """It opens on the whole picture, so the first step forward starts from the bare points."""
        tab, scene = self._window.shown_tab, self._session.scene
        if tab and tab.turn:
            tab.turn(direction)
            return
        most = len(build_up(scene.layers)) - 1
        restarts = direction > 0 and not self._begun
        self._withheld = most if restarts else min(max(self._withheld - direction, 0), most)
        self._begun = True
        self._session.look_through(self._stepped)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._scale()
        elif event.type() == QEvent.Type.WindowStateChange and not (
            self._window.isFullScreen() or self._window.isMinimized()
        ):  # the system's own button or key has ended full screen
            self._former_state = self._window.windowState()
            self.leave()
        return False

    def _scale(self) -> None:
        width = min(self._window.width(), self._window.height() * 16 / 9)
        text = max(round(width / _WIDTH_IN_TEXT_SIZES), 16)
        self._session.canvas = replace(
            self._session.canvas, text=text, stroke=round(text / 12.5, 1)
        )
        # A tab that is called back needs room for the larger text.
        self._window.rows.setSizes([self._window.height() - 15 * text, 15 * text])
        self._session.redraw()

    def _step_index(self, scene: Scene) -> int:
        return max(len(build_up(scene.layers)) - 1 - self._withheld, 0)

    def _stepped(self, scene: Scene) -> Scene:
        return replace(scene, layers=build_up(scene.layers)[self._step_index(scene)][1])

    def _captioned(self, chart: Chart, analysis: Analysis, canvas: Canvas) -> Chart:
        """With the panels gone, a legend has to name the classes and a footer the tool."""
        legend = (*class_keys(analysis, canvas), *chart.legend)
        return replace(chart, legend=legend, footer=self._footer())

    def _footer(self) -> str:
        session, scene = self._session, self._session.scene
        steps, index = build_up(scene.layers), self._step_index(scene)
        step = (
            f"{index + 1} of {len(steps)}: {steps[index][0]}" if self._begun else "→ builds it up"
        )
        name = elided(scene.classes[session.active_class].name, 1, 10)
        tool = self._window.tools[session.tool].name
        return f"{step}  |  {tool} tool, class {name}  |  F9 shows the priors  |  Esc ends"
