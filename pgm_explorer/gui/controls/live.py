"""Widgets that follow the session. Their `present` methods show a value without making an edit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QSpinBox,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.gui.render.sprites import symbol_icon
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, contained, described, fill
from pgm_explorer.scene.edits.view import use_column
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.state import Scene

TYPESET_TIP = "Typeset text between two $ signs as LaTeX"
_LONGEST_NAMES = 28  # letters that fit in a box of the sentence
FRACTIONS_TIP = "Show every step in exact fractions, as if worked by hand"


class Live(QWidget):
    """A widget that follows the session while it is visible, and costs nothing while it is not."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._watched: object = None
        session.changed.connect(self._follow)

    def watched(self) -> object:
        """Return what `refresh` depends on, to skip it while that is equal. None never skips."""
        return None

    def refresh(self) -> None:
        """Make the controls show the scene."""

    @contained()
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and ((watched := self.watched()) is None or watched != self._watched):
            self._watched = watched
            self.refresh()
            # The watched value may include the controls' state, which `refresh` has just changed.
            self._watched = self.watched()


class NumberBox(QSpinBox):
    """A spin box for an integer in the scene. Consecutive changes make one undo step."""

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
        """Show the value. Text that is being typed stays, unless the value has changed."""
        if (value := min(max(value, self.minimum()), self.maximum())) != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def _end_step(self) -> None:
        self._gesture = object()


class ClassBox(ComboBox):
    """A list of classes with their markers. `chosen` is called with the class's label."""

    def __init__(self, session: Session, name: str, tip: str, chosen: Callable[[int], object]):
        super().__init__(name, tip, lambda index: chosen(self.itemData(index)))
        self._session = session
        self._listed: object = None

    def present(self, current: int | None, labels: Sequence[int] | None = None) -> None:
        classes = self._session.scene.classes
        labels = range(len(classes)) if labels is None else labels
        colours = self._session.canvas.theme.colours(classes)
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


class ColumnsButton(QToolButton):
    """A button whose menu has a check box for each column that the study may use."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        described(
            self, "Columns", "Choose the columns that this page uses. The panes do not change"
        )
        self.setText("Choose columns ▾")
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(menu := QMenu(self))
        # A list, since a menu would close after every tick.
        self.ticks = described(QListWidget(), "Chosen columns", "Tick the columns to use")
        self.ticks.itemChanged.connect(self._choose)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(self.ticks)
        menu.addAction(holder)
        menu.aboutToShow.connect(self.present)

    def present(self) -> None:
        scene, used = self._session.scene, set(self._session.scene.study.chosen_columns)
        self.ticks.blockSignals(True)
        self.ticks.clear()
        for j in scene.dataset.usable_columns:
            item = QListWidgetItem(scene.dataset.variables[j].name, self.ticks)
            item.setData(Qt.ItemDataRole.UserRole, j)
            item.setCheckState(Qt.CheckState.Checked if j in used else Qt.CheckState.Unchecked)
        self.ticks.blockSignals(False)
        self.ticks.setFixedHeight(self.ticks.sizeHintForRow(0) * min(self.ticks.count(), 14) + 6)

    def _choose(self, item: QListWidgetItem) -> None:
        column, on = item.data(Qt.ItemDataRole.UserRole), item.checkState() == Qt.CheckState.Checked
        if not self._session.edit("Choose columns", lambda scene: use_column(scene, column, on)):
            item.setCheckState(Qt.CheckState.Checked)


class FittedColumnsBox(ComboBox):
    """The choice between the plotted and the chosen columns, for all the tables of results."""

    def __init__(self, session: Session, name: str) -> None:
        tip = "Fit and test the models on the plotted columns, or on as many as you choose"
        super().__init__(name, tip, lambda index: use_columns(session, bool(index)))
        self._session = session

    def present(self) -> None:
        scene = self._session.scene
        plotted = listed([elided(name, 1, 9) for name in scene.plane.feature_names])
        if len(plotted) > _LONGEST_NAMES:
            plotted = "the plotted columns"
        chosen = _chosen_phrase(scene.study)
        fill(self, [plotted, chosen], scene.study.assess_chosen)


def _chosen_phrase(study: Study) -> str:
    count = len(study.chosen_columns)
    if count > 1 and count == len(study.dataset.usable_columns):
        return f"all {count:,} columns"
    if count > 1 and not study.columns:
        return f"all {count:,} numeric columns"
    return counted(count, "chosen column")


def use_columns(session: Session, on: bool) -> None:
    session.edit("Change tested columns", lambda scene: scene.with_study(assess_chosen=on))


def model_box(session: Session, name: str) -> QComboBox:
    """Make a box that selects a model. The caller fills it with the names of the scene's models."""
    return ComboBox(
        name,
        "The model that this tab describes. The M key selects the next one",
        lambda i: session.set_view(selected=session.scene.models[i]),
    )


def class_icons(session: Session) -> list[QIcon]:
    return [symbol_icon(s) for s in class_symbols(session.scene.classes, 12, session.canvas)]


def set_fractions(session: Session, on: bool) -> None:
    session.edit("Fractions", lambda s: replace(s, equations=replace(s.equations, fractions=on)))
