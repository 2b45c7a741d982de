"""Controls and layouts that the experiments' pages share."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import described, plain_label
from pgm_explorer.scene.experiment import LIMITS
from pgm_explorer.scene.experiment_edits import configure

_SIDE_WIDTH = 32  # of the controls beside a chart, in characters
Item = QWidget | QLayout | str | None  # a string is a label, and None takes the spare room


class SettingBox(QSpinBox):
    """One of the numbers in `Experiment`. A run of steps is undone as one."""

    def __init__(self, session: Session, setting: str, name: str, tip: str) -> None:
        super().__init__()
        self._session, self._setting = session, setting
        described(self, name, tip)
        self.setRange(*LIMITS[setting])
        self.setKeyboardTracking(False)
        if "seed" not in setting:
            self.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
        self.valueChanged.connect(
            lambda value: session.edit(
                f"Set {name}", lambda scene: configure(scene, **{setting: value}), self
            )
        )

    def present(self) -> None:
        """Text that is being typed stays, unless the setting itself has changed."""
        if (value := self._session.scene.experiment.limited(self._setting)) != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)


def button(text: str, tip: str, clicked: Callable[[], object], name: str = "") -> QPushButton:
    result = described(QPushButton(text), name or text, tip)
    result.clicked.connect(lambda: clicked())
    return result


def row(*items: Item) -> QBoxLayout:
    return _filled(QHBoxLayout(), items)


def column(*items: Item) -> QBoxLayout:
    return _filled(QVBoxLayout(), items)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def beside(controls: QLayout, chart: QWidget) -> QBoxLayout:
    """A narrow column of controls, and a chart that takes whatever room is left."""
    side = holder(controls)
    side.setFixedWidth(_SIDE_WIDTH * side.fontMetrics().averageCharWidth())
    chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return row(side, chart)


def _filled(layout: QBoxLayout, items: tuple[Item, ...]) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(plain_label(item) if isinstance(item, str) else item)
    return layout
