"""Rows and columns of widgets, with no margins and one spacing."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.gui.widgets.basic import plain_label

Item = QWidget | QLayout | str | None  # a string is a label, and None takes the spare room
TAB_MARGINS = (8, 6, 8, 4)


def row(*items: Item, stretchy: Item = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, stretchy)


def column(*items: Item, stretchy: Item = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, stretchy)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def beside(controls: QLayout, chart: QWidget, characters: int) -> QBoxLayout:
    """A column of controls so many characters wide, and a chart that takes the room left."""
    side = holder(controls)
    side.setFixedWidth(characters * side.fontMetrics().averageCharWidth())
    chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return row(side, chart, stretchy=chart)


def _filled(layout: QBoxLayout, items: Sequence[Item], stretchy: Item) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(5)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is stretchy))
        else:
            widget = plain_label(item) if isinstance(item, str) else item
            layout.addWidget(widget, int(item is stretchy))
    return layout


def splitter(
    orientation: Qt.Orientation, first: QWidget, second: QWidget, sizes: list[int], stretchy: int
) -> QSplitter:
    """Only the `stretchy` side grows with the window, and only the other can be folded away."""
    result = QSplitter(orientation, handleWidth=1)
    result.addWidget(first)
    result.addWidget(second)
    result.setStretchFactor(stretchy, 1)
    result.setCollapsible(stretchy, False)
    result.setSizes(sizes)
    return result
