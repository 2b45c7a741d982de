"""Rows and columns of widgets."""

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

# A string becomes a label, None becomes a stretch, and a pair gives an item its stretch factor.
Item = QWidget | QLayout | str | tuple[QWidget | QLayout, int] | None
Margins = tuple[int, int, int, int]
TAB_MARGINS = (8, 6, 8, 4)


def row(*items: Item, spacing: int = 5, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 5, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def beside(controls: QLayout, chart: QWidget, characters: int) -> QBoxLayout:
    """Lay out a column of controls, `characters` wide, beside a chart that takes the rest."""
    side = holder(controls)
    side.setFixedWidth(characters * side.fontMetrics().averageCharWidth())
    chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return row(side, (chart, 1))


def _filled(
    layout: QBoxLayout, items: Sequence[Item], spacing: int, margins: Margins
) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(plain_label(item) if isinstance(item, str) else item, stretch)
    return layout


def splitter(
    orientation: Qt.Orientation, first: QWidget, second: QWidget, sizes: list[int], stretchy: int
) -> QSplitter:
    """Make a splitter. The side at index `stretchy` grows with the window, and cannot collapse."""
    result = QSplitter(orientation, handleWidth=1)
    result.addWidget(first)
    result.addWidget(second)
    result.setStretchFactor(stretchy, 1)
    result.setCollapsible(stretchy, False)
    result.setSizes(sizes)
    return result
