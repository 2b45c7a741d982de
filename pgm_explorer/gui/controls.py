"""Controls that several tabs share. Each reports what the user does, and never a `present`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from pgm_explorer.figures.cloud import class_symbols
from pgm_explorer.gui.layouts import column
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.sprites import symbol_icon
from pgm_explorer.gui.widgets import ComboBox, combo_box, described, push_button
from pgm_explorer.scene.state import Scene

Pages = Mapping[str, tuple[str, str]]  # each one's name and tooltip
_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class PageList(QWidget):
    """The pages of a tab, as a column of buttons. Up and Down turn them."""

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

    def present(self, page: str) -> None:
        for key, button in self._buttons.items():
            button.setChecked(key == page)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if not (pressed and isinstance(event, QKeyEvent) and event.key() in _ARROWS):
            return False
        buttons = list(self._buttons.values())
        index = next(i for i, each in enumerate(buttons) if each is watched) + _ARROWS[event.key()]
        if 0 <= index < len(buttons):
            buttons[index].setFocus(Qt.FocusReason.TabFocusReason)
            buttons[index].click()
        return True

    def _choose(self, page: str) -> None:
        self.present(page)  # a second click must not leave it unchecked
        self._chosen(page)


class NumberBox(QSpinBox):
    """A whole number in the scene. A run of steps is undone as one."""

    def __init__(
        self,
        session: Session,
        name: str,
        tip: str,
        step_label: str,
        change: Callable[[Scene, int], Scene],
        span: tuple[int, int],
    ) -> None:
        super().__init__(minimum=span[0], maximum=span[1])
        described(self, name, tip)
        self.setKeyboardTracking(False)
        self._gesture = object()
        self.valueChanged.connect(
            lambda value: session.edit(step_label, lambda s: change(s, value), self._gesture)
        )
        self.editingFinished.connect(self._end_step)

    def present(self, value: int) -> None:
        """Text that is being typed stays, unless the number itself has changed."""
        if (value := min(max(value, self.minimum()), self.maximum())) != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def _end_step(self) -> None:
        self._gesture = object()


class ClassBox(ComboBox):
    """A choice among some of the classes, each with its marker. `chosen` gets its label."""

    def __init__(self, session: Session, name: str, tip: str, chosen: Callable[[int], object]):
        super().__init__(name, tip, lambda index: chosen(self.itemData(index)))
        self._session = session
        self._listed: object = None

    def present(self, current: int | None, labels: Sequence[int] | None = None) -> None:
        classes = self._session.scene.classes
        labels = range(len(classes)) if labels is None else labels
        colours = self._session.style.theme.colours(classes)
        listed = [(k, classes[k].name, colours[k], classes[k].marker) for k in labels]
        if listed != self._listed:
            self._listed, icons = listed, class_icons(self._session)
            self.clear()
            for k in labels:
                self.addItem(icons[k], classes[k].name, k)
        self.setCurrentIndex(self.findData(current))


class ClassPair:
    """Two boxes for the classes that are compared. Choosing the other's class swaps the two."""

    def __init__(self, session: Session, chosen: Callable[[tuple[int, int]], object]) -> None:
        self._chosen, self._pair = chosen, (0, 1)
        tip = "The class that {} log-odds favour"
        self.first = ClassBox(session, "First class", tip.format("positive"), self._choose_first)
        self.second = ClassBox(session, "Second class", tip.format("negative"), self._choose_second)

    def present(self, pair: Sequence[int], labels: Sequence[int]) -> None:
        self._pair = pair[0], pair[1]
        self.first.present(pair[0], labels)
        self.second.present(pair[1], labels)

    def _choose_first(self, label: int) -> None:
        first, second = self._pair
        self._chosen((label, first if label == second else second))

    def _choose_second(self, label: int) -> None:
        first, second = self._pair
        self._chosen((second if label == first else first, label))


def model_box(session: Session, name: str) -> QComboBox:
    """For the selected model. Fill it with the names of the scene's models."""
    return combo_box(
        name,
        "The model that this tab describes. Clicking a pane's title chooses it too",
        lambda i: session.amend(replace(session.scene, selected=session.scene.models[i])),
    )


def class_icons(session: Session) -> list[QIcon]:
    return [symbol_icon(s) for s in class_symbols(session.scene.classes, 12, session.style)]
