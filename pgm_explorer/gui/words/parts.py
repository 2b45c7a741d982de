"""Small pieces that the workspace's panels are put together from."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QSpinBox,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.figures.cloud import class_symbols
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.sprites import symbol_icon
from pgm_explorer.gui.widgets import described
from pgm_explorer.scene.word_edits import set_words
from pgm_explorer.scene.word_model import WordModel, word_model

Actions = Mapping[str, QAction]
Item = QWidget | QBoxLayout | None  # None is a gap that stretches


def ready_model(session: Session) -> WordModel | None:
    model = word_model(session.analysis)
    return None if isinstance(model, str) else model


def row(*items: Item, stretchy: Item = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, stretchy)


def column(*items: Item, stretchy: Item = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, stretchy)


def action_button(action: QAction, text: str) -> QToolButton:
    """A button for a menu's command, which it follows."""
    button = QToolButton()
    action.setIconText(text)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text().replace("&", "").rstrip("…"))
    return button


def class_icons(session: Session) -> list[QIcon]:
    return [symbol_icon(s) for s in class_symbols(session.scene.classes, 12, session.style)]


class ClassBox(QComboBox):
    """A choice among some of the classes. `chosen` hears the user only."""

    def __init__(self, session: Session, name: str, tip: str, chosen: Callable[[int], object]):
        super().__init__()
        self._session = session
        self._listed: object = None
        described(self, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.activated.connect(lambda index: chosen(self.itemData(index)))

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


class SettingBox(QSpinBox):
    """A whole number among the Words settings."""

    def __init__(self, session: Session, field: str, name: str, tip: str, span: tuple[int, int]):
        super().__init__(minimum=span[0], maximum=span[1])
        self.setKeyboardTracking(False)
        described(self, name, tip)
        self.valueChanged.connect(
            lambda value: session.edit(name, lambda s: set_words(s, **{field: value}), self)
        )

    def present(self, value: int) -> None:
        self.blockSignals(True)
        self.setValue(min(max(value, self.minimum()), self.maximum()))
        self.blockSignals(False)


def plain_table(name: str, tip: str) -> QTableView:
    """Its rows are equally high, so it reads only those in sight."""
    table = described(QTableView(showGrid=False, wordWrap=False), name, tip)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setTextElideMode(Qt.TextElideMode.ElideRight)
    table.horizontalHeader().setHighlightSections(False)
    rows = table.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setMinimumSectionSize(1)
    rows.setDefaultSectionSize(round(1.45 * table.fontMetrics().height()))
    return table


def _filled(layout: QBoxLayout, items: Sequence[Item], stretchy: Item) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(5)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, int(item is stretchy))
        else:
            layout.addLayout(item, int(item is stretchy))
    return layout
