"""The box that shows an unexpected exception."""

import platform

import numpy as np
import PySide6
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.base.version import __version__
from pgm_explorer.gui.widgets import described, plain_label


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
        copy = described(QPushButton("&Copy details"), "Copy details", "Put them on the clipboard")
        copy.clicked.connect(
            lambda: QGuiApplication.clipboard().setText(self.details.toPlainText())
        )
        close = described(QPushButton("Close"), "Close", "Carry on working")
        close.clicked.connect(self.accept)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(copy)
        buttons.addWidget(close)
        layout = QVBoxLayout(self)
        message = (
            "Something went wrong inside PGM Explorer. Your work is intact, and you can carry on. "
            "If you report the error, please include these details."
        )
        layout.addWidget(plain_label(message, wrap=True))
        layout.addWidget(self.details)
        layout.addLayout(buttons)
        close.setDefault(True)
        self.resize(640, 320)

    def add(self, details: str) -> None:
        self.details.appendPlainText(details)
        self.show()
        bar = self.details.verticalScrollBar()
        bar.setValue(bar.maximum())
