"""A tab with a narrow column of controls beside one chart at a time."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from pgm_explorer.gui.figure_view import FigureView
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.study.views import Views, look
from pgm_explorer.gui.widgets import Live, tool_button

_COLUMN_CHARACTERS = 26


class ViewTab(Live):
    """`setting` is the field of `Study` that names the view. Subclasses fill `controls`."""

    def __init__(self, session: Session, views: Views, setting: str, chart: FigureView) -> None:
        super().__init__(session)
        self.chart, self._setting = chart, setting
        self._buttons: dict[str, QToolButton] = {}
        column = QWidget()
        column.setFixedWidth(_COLUMN_CHARACTERS * self.fontMetrics().averageCharWidth() + 16)
        outer = QVBoxLayout(column)
        outer.setContentsMargins(8, 6, 8, 4)
        outer.setSpacing(0)
        for key, (name, tip) in views.items():
            button = self._buttons[key] = tool_button(name, name, tip, partial(self._choose, key))
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            outer.addWidget(button)
        self.controls = QVBoxLayout()
        self.controls.setSpacing(3)
        outer.addSpacing(6)
        outer.addLayout(self.controls)
        outer.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(column)
        layout.addWidget(chart, 1)

    @property
    def view(self) -> str:
        return str(getattr(self.session.scene.study, self._setting))

    def refresh(self) -> None:
        for key, button in self._buttons.items():
            button.setChecked(key == self.view)

    def _choose(self, key: str) -> None:
        look(self.session, **{self._setting: key})
        self.refresh()
