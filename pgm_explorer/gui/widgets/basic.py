"""Small widgets that show the user's text literally, and that every panel uses."""

import html
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent, QStatusTipEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import require_unambiguous

W = TypeVar("W", bound=QWidget)


@contextmanager
def contained() -> Iterator[None]:
    """Report an exception at once, in a method that Qt calls while it paints or shows.

    PySide would hold it back while Qt calls other widgets, and the process would then crash.
    """
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())


class Lazy(QWidget, Generic[W]):
    """Builds its content when first shown, so that start-up pays for no hidden tab."""

    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build
        self.content: W | None = None

    @contained()
    def showEvent(self, event: QShowEvent) -> None:
        if self.content is None:
            layout = QVBoxLayout(self)
            layout.setContentsMargins(0, 0, 0, 0)
            self.content = self._build()
            layout.addWidget(self.content)
            layout.activate()
            self.content.show()


def literal_tip(text: str) -> str:
    """Escape a tooltip, since Qt reads text that looks like HTML as HTML."""
    return f"<span>{html.escape(text)}</span>"


def literal_caption(text: str) -> str:
    """Escape a caption, since buttons and menus read & as a mnemonic."""
    return text.replace("&", "&&")


def described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(literal_tip(tip))
    return widget


def aid(widget: W) -> W:
    """Mark a widget as a preparation aid, which is hidden while presenting."""
    widget.setProperty("aid", True)
    return widget


def plain_label(text: str = "", *, muted: bool = False, wrap: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setObjectName("muted" if muted else "")
    return label


def tool_button(
    text: str, name: str, tip: str, clicked: Callable[[], object] | None
) -> QToolButton:
    button = described(QToolButton(), name, tip)
    button.setText(text)
    if clicked:
        button.clicked.connect(lambda: clicked())
    return button


def flat(button: QToolButton) -> QToolButton:
    """Remove the border of a button that is part of a heading."""
    button.setAutoRaise(True)
    return button


def link_button(name: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    """Make a button that looks like a link. The caller sets its text."""
    button = push_button("", tip, clicked, name)
    button.setObjectName("link")
    button.setFlat(True)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    return button


def check_box(text: str, tip: str, clicked: Callable[[bool], object]) -> QCheckBox:
    """Make a check box. `clicked` is called for the user's clicks, and not for `setChecked`."""
    box = described(QCheckBox(text), text, tip)
    box.clicked.connect(lambda: clicked(box.isChecked()))
    return box


def push_button(text: str, tip: str, clicked: Callable[[], object], name: str = "") -> QPushButton:
    button = described(QPushButton(text), name or text.replace("&", "").rstrip("…"), tip)
    button.clicked.connect(lambda: clicked())
    return button


class ComboBox(QComboBox):
    """A combo box that stays narrow. `chosen` is called only for the user's choices."""

    def __init__(self, name: str, tip: str, chosen: Callable[[int], object]) -> None:
        super().__init__()
        described(self, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel, so that scrolling a panel does not change the boxes in it."""
        event.ignore()


class TextField(QLineEdit):
    """A field that calls `entered` when the user changes it and presses Enter or leaves it."""

    def __init__(
        self, name: str, tip: str, entered: Callable[[str], object], *, numeric: bool = True
    ) -> None:
        super().__init__()
        described(self, name, tip)
        self.entries = 0  # a panel watches this count, to restore the text after a refusal
        self._entered, self._numeric = entered, numeric
        self.editingFinished.connect(self._finish)

    def present(self, text: str) -> None:
        """Show the text, unless the user is typing in the field."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
            if self.hasFocus():  # typing should replace the new text, not extend it
                self.selectAll()

    def _finish(self) -> None:
        if not self.isModified():
            return
        try:
            if self._numeric:
                require_unambiguous(self.text())
        except InputError as error:
            self.setModified(self.hasFocus())  # the text stays while the user can correct it
            self._report(str(error))
            return
        self.setModified(False)
        self.entries += 1
        self._entered(self.text())

    def _report(self, message: str) -> None:
        """Send a message to the main window's status strip, even from inside a menu."""
        window: QWidget = self
        while parent := window.parentWidget():
            window = parent
        QApplication.sendEvent(window, QStatusTipEvent(message))


def fill(box: QComboBox, items: Sequence[str], current: int) -> None:
    if [box.itemText(i) for i in range(box.count())] != list(items):
        box.clear()
        box.addItems(items)
    box.setCurrentIndex(current)


class Disclosure(QWidget):
    """A small heading that shows or hides rare settings. Its title is also its object name."""

    toggled = Signal()

    def __init__(self, title: str, tip: str, body: QWidget | None = None) -> None:
        super().__init__()
        self.setObjectName(title)
        self._body, self._wanted, self._needed = body, False, False
        self._button = flat(tool_button(title, title, tip, self._toggle))
        self.top = QHBoxLayout()  # the heading's row, which may take other widgets
        self.top.addWidget(self._button)
        self.top.addStretch(1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(self.top)
        if body:
            layout.addWidget(body)
        self._present()

    @property
    def is_open(self) -> bool:
        return self._wanted or self._needed

    def unfold(self) -> None:
        self._wanted = True
        self._present()

    def hold_open(self, needed: bool) -> None:
        """Keep the body in view, as it must be while a setting there is not at its default."""
        if needed != self._needed:
            self._needed, self._wanted = needed, self._wanted or needed
            self._present()

    def _toggle(self) -> None:
        self._wanted = not self._wanted
        self._present()

    def _present(self) -> None:
        if self._body:
            self._body.setVisible(self.is_open)
        self._button.setText(f"{'▾' if self.is_open else '▸'} {self.objectName()}")
        self._button.setEnabled(not self._needed)
        self.toggled.emit()


def menu_button(text: str, name: str, tip: str, menu: QMenu) -> QToolButton:
    button = tool_button(text, name, tip, None)
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button
