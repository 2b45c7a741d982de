"""A tab's pages, as a column of buttons."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.widgets.basic import push_button
from pgm_explorer.gui.widgets.layouts import column

Pages = Mapping[str, tuple[str, str]]  # the name and tooltip of each page, by its key
_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class PageList(QWidget):
    """The pages of a tab, as a column of buttons. Up and Down move between them."""

    def __init__(self, pages: Pages, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.row_height = self.fontMetrics().height() + 6
        self._chosen = chosen
        self._buttons = {
            key: push_button(name, tip, partial(self._choose, key))
            for key, (name, tip) in pages.items()
        }
        for button in self._buttons.values():
            button.setFlat(True)
            button.setCheckable(True)
            button.setFixedHeight(self.row_height)
            button.setStyleSheet("QPushButton { padding: 0 6px; }")
            button.installEventFilter(self)
        self.setLayout(layout := column(*self._buttons.values()))
        layout.setSpacing(0)

    def offer(self, pages: Collection[str]) -> None:
        """Show only the buttons of these pages."""
        for key, button in self._buttons.items():
            button.setVisible(key in pages)

    def present(self, page: str) -> None:
        for key, button in self._buttons.items():
            button.setChecked(key == page)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if not (pressed and isinstance(event, QKeyEvent) and event.key() in _ARROWS):
            return False
        buttons = [button for button in self._buttons.values() if not button.isHidden()]
        index = (
            next(i for i, button in enumerate(buttons) if button is watched) + _ARROWS[event.key()]
        )
        if 0 <= index < len(buttons):
            buttons[index].setFocus(Qt.FocusReason.TabFocusReason)
            buttons[index].click()
        return True

    def _choose(self, page: str) -> None:
        self.present(page)  # a second click must not leave it unchecked
        self._chosen(page)
