"""Reporting uncaught exceptions to the user.

Qt passes exceptions from slots and painting to `sys.excepthook`, and `Tasks` raises those of
workers in a slot. The scene is always safe, because an edit takes effect only once it has returned.
"""

import platform
import sys
import traceback
from types import TracebackType

import numpy as np
import PySide6
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from pgm_explorer.base.version import __version__
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    window.closed.connect(FaultHook(window.session, window).remove)


class FaultHook(QObject):
    """Acts as the process's exception hook, from its creation until `remove`."""

    _caught = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.report: FaultReport | None = None
        self._seen: set[object] = set()
        self._removed = False
        # Queued, because no widget may be shown from inside a paint event.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._previous, sys.excepthook = sys.excepthook, self

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        original = self._previous
        while isinstance(original, FaultHook):
            original = original._previous
        if self._removed or not isinstance(error, Exception):
            original(kind, error, trace)
            return
        # A fault in drawing comes back with every frame, so each is reported once.
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        if (fault := (kind, *places[-3:])) in self._seen:
            self._caught.emit("")
            return
        self._seen.add(fault)
        self._caught.emit("".join(traceback.format_exception(kind, error, trace)))
        original(kind, error, trace)

    def remove(self) -> None:
        """Stop reporting. Windows close in any order, so the hook is unlinked after later ones."""
        self._removed = True
        while isinstance(hook := sys.excepthook, FaultHook) and hook._removed:
            sys.excepthook = hook._previous

    def _show(self, details: str) -> None:
        if self._removed:
            return
        if not details:
            self._session.say("The same unexpected error happened again. Your work is intact.")
            return
        if self.report is None:
            self.report = FaultReport(self._window)
        self.report.add(details)


class FaultReport(QDialog):
    """A report that is not modal and does not take the focus, so that a lecture can go on."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Unexpected error")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.details = described(QPlainTextEdit(), "Error details", "What a bug report needs")
        self.details.setReadOnly(True)
        self.details.setTabChangesFocus(True)
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.details.setPlainText(
            f"PGM Explorer {__version__}, Python {platform.python_version()}, "
            f"PySide6 {PySide6.__version__}, numpy {np.__version__}, {platform.platform()}\n"
        )
        copy = push_button("&Copy details", "Copy the details to the clipboard", self._copy)
        close = push_button("Close", "Carry on working", self.accept)
        layout = QVBoxLayout(self)
        message = (
            "Something went wrong inside PGM Explorer. Your work is intact, and you can carry on. "
            "If you report the error, please include these details."
        )
        layout.addWidget(plain_label(message, wrap=True))
        layout.addWidget(self.details)
        layout.addLayout(row(None, copy, close))
        close.setDefault(True)
        self.resize(640, 320)

    def add(self, details: str) -> None:
        self.details.appendPlainText(details)
        self.show()
        bar = self.details.verticalScrollBar()
        bar.setValue(bar.maximum())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
