"""The box that shows an unexpected exception."""

import platform

import numpy as np
import PySide6
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from pgm_explorer.base.version import __version__
from pgm_explorer.gui.widgets.basic import described, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import row


class FaultReport(QDialog):
    """It blocks nothing and leaves the keyboard where it was, so that a lecture can go on."""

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
        copy = push_button("&Copy details", "Put them on the clipboard", self._copy)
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
