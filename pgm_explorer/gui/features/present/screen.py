"""The window while presenting: full screen, with panels hidden, and enlarged when opened."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QSplitter, QWidget

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.gui.features.present.displays import Displays
from pgm_explorer.gui.features.present.stage import PANES_WIDTH, text_size
from pgm_explorer.gui.window.shell import MainWindow


class FullScreen(QObject):
    def __init__(self, window: MainWindow, ended: Callable[[], None]) -> None:
        """Call `ended` whenever the system's own button or key ends full screen."""
        super().__init__(window)
        self._window, self._ended = window, ended
        self._state = Qt.WindowState.WindowNoState
        self.displays = Displays(window, ended)
        self._undo: list[Callable[[], object]] = []
        self._seen: set[QWidget] = set()
        self._arranged: object = None
        self._active = False
        self._splits: list[tuple[QSplitter, QByteArray]] = []
        # The large font's minimum sizes last for a moment after leaving, so restore splits twice.
        self._settling = QTimer(self, singleShot=True, interval=200)
        self._settling.timeout.connect(self._restore_splits)
        window.session.changed.connect(self._arrange)

    def enter(self) -> None:
        window = self._window
        self._active, self._state, self._arranged = True, window.windowState(), None
        if not self._settling.isActive():
            self._splits = [(split, split.saveState()) for split in (window.rows, window.columns)]
        self._settling.stop()
        bars = window.menuBar(), window.toolbar, window.tabs.bar, window.status
        for widget in (*bars, window.side, window.tabs):
            self._undo.append(partial(widget.setHidden, widget.isHidden()))
            widget.hide()
        for watched in (window, window.side, window.tabs):
            watched.installEventFilter(self)
        self.displays.enter()
        self._scale()

    def leave(self) -> None:
        window, session, usual = self._window, self._window.session, Canvas(0, 0)
        self._active = False
        for widget in (window, window.side, window.tabs):
            widget.removeEventFilter(self)
        self.displays.leave()
        window.setWindowState(self._state)
        if window.columns.styleSheet():
            window.columns.setStyleSheet("")
            window.setStyleSheet(window.styleSheet())  # or Qt 6.9 keeps the large font
        while self._undo:
            with suppress(RuntimeError):  # the widget has gone in the meantime
                self._undo.pop()()
        self._seen.clear()
        self._restore_splits()
        self._settling.start()
        session.canvas = replace(session.canvas, text=usual.text, stroke=usual.stroke)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        window, kind = self._window, event.type()
        if watched is not window:
            if kind in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
                window.session.redraw()
        elif kind == QEvent.Type.Resize:
            self._scale()
        elif kind == QEvent.Type.WindowStateChange and not (
            window.isFullScreen() or window.isMinimized() or self.displays.moving
        ):
            self._state = window.windowState()
            self._ended()
        return False

    def _restore_splits(self) -> None:
        for splitter, state in self._splits:
            splitter.restoreState(state)

    def _scale(self) -> None:
        session = self._window.session
        text = max(text_size(self._window.width(), self._window.height(), PANES_WIDTH), 16)
        session.canvas = replace(session.canvas, text=text, stroke=round(text / 12, 1))
        session.redraw()

    def _arrange(self) -> None:
        window, scene = self._window, self._window.session.scene
        text = window.session.canvas.text
        panels_shown = not window.side.isHidden(), not window.tabs.isHidden()
        state = (
            text,
            panels_shown,
            window.tabs.currentIndex(),
            scene.view.tabs,
            scene.view.workspace,
            scene.view.experiment,
            scene.shown_as,
            len(scene.panes),
            len(scene.classes),
        )
        if not (self._active and any(panels_shown)) or state == self._arranged:
            return
        self._arranged, font = state, round(0.85 * text)
        factor = font / window.fontInfo().pixelSize()
        if (sheet := f"QWidget {{ font-size: {font}px; }}") != window.columns.styleSheet():
            window.columns.setStyleSheet(sheet)
        QTimer.singleShot(0, self, partial(self._enlarge, factor))  # once the tab is built
        side = round(224 * factor)
        window.columns.setSizes([side, window.width() - side])
        tab = window.tabs.shown
        # One pane above a tab would be a thin strip, and equations can break their lines.
        across = len(scene.panes) == 1 and bool(tab and tab.turn)
        window.rows.setOrientation(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
        whole = window.width() if across else window.height()
        share = 0.42 if across else 0.5
        window.rows.setSizes([round(share * whole), round((1 - share) * whole)])

    def _enlarge(self, factor: float) -> None:
        """Scale fixed sizes, which were measured in the usual font, and hide hints and aids."""
        for widget in (
            {*self._window.columns.findChildren(QWidget)} - self._seen if self._active else ()
        ):
            self._seen.add(widget)
            hint = (
                isinstance(widget, QLabel) and widget.objectName() == "muted" and widget.wordWrap()
            )
            if (hint or widget.property("aid")) and not widget.isHidden():
                widget.hide()
                self._undo.append(widget.show)
            for least, most, fix in (
                (widget.minimumWidth(), widget.maximumWidth(), widget.setFixedWidth),
                (widget.minimumHeight(), widget.maximumHeight(), widget.setFixedHeight),
            ):
                if least == most:
                    fix(round(least * factor))
                    self._undo.append(partial(fix, least))
