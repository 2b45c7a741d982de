"""Choosing the x, y and class columns, or axes that combine all columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.progress import Progress
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.axes.settings import AxisSettings, add_setting_commands
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.basic import (
    ComboBox,
    Lazy,
    fill,
    flat,
    link_button,
    literal_caption,
    literal_tip,
    menu_button,
    push_button,
    tool_button,
)
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits import derived_axes
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.view import set_axes, set_one_feature
from pgm_explorer.scene.state import Scene

_MENU = "Data/Axes"
_PAIRS_TIP = "See every pair of columns, and click one to plot it"
_ORDER_TIP = "Put the levels of a category in another order. The fits do not change"
_COPY = "Copy to canvas"
_COPY_TIP = (
    "Derived axes are read-only. Keep only these two coordinates, so that points can be edited"
)
Derivation = Callable[[Scene, Progress], tuple[Scene, str]]
# The ways to find axes, each with its caption and tip.
_FINDERS: dict[Derivation, tuple[str, str]] = {
    derived_axes.best_pair: (
        "Best-separating pair",
        "The two columns on which QDA gets most rows right",
    ),
    derived_axes.fisher_axes: (
        "Fisher's discriminant axes",
        "The combinations of all columns that put the class means farthest apart, "
        "measured against the spread within classes",
    ),
    derived_axes.principal_components: (
        "Principal components",
        "The combinations of all standardised columns that vary most, whatever the classes",
    ),
}


def install(window: MainWindow) -> None:
    session = window.session
    _add_commands(window)
    tip = "Let the data choose the axes, or take logarithms"
    find = menu_button("Find ▾", "Find axes", tip, window.commands.menu(_MENU))

    def shown() -> bool:
        # A canvas has nothing to choose, unless it has columns that the panes' models do not use.
        dataset, expansion = session.scene.dataset, session.scene.study.expansion
        n_used = len(expansion.names) if expansion else 2
        return window.shows_points() and (not dataset.is_canvas or len(dataset.variables) > n_used)

    window.side.add_section(
        "Axes", AxesPanel(session, partial(_show_pairs, window)), order=10, corner=find, shown=shown
    )


class AxesPanel(Live):
    def __init__(self, session: Session, show_pairs: Callable[[], None]) -> None:
        super().__init__(session)
        self.x_box = ComboBox("x column", "The column on the horizontal axis", self._choose_x)
        self.y_box = ComboBox("y column", "The column on the vertical axis", self._choose_y)
        self.class_box = ComboBox(
            "Class column",
            "The column that gives the classes",
            lambda index: self._regroup(self.class_box.itemText(index)),
        )
        self.copy = push_button(
            _COPY, _COPY_TIP, lambda: _derive(session, _COPY, derived_axes.copy_to_canvas)
        )
        self._form = QFormLayout(self)
        self._form.setVerticalSpacing(3)
        for name, box in (("x", self.x_box), ("y", self.y_box), ("class", self.class_box)):
            self._form.addRow(name, box)
        self.suggestion = link_button("Suggested class column", "", self._take_suggestion)
        self.suggestion.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.pairs = tool_button("All pairs…", "All pairs", _PAIRS_TIP, show_pairs)
        self._scales_button = tool_button(
            "▸ Scales",
            "Axis settings",
            "Show or hide names, ranges, equal scales and logarithms",
            self._toggle_scales,
        )
        self._settings = Lazy(lambda: AxisSettings(session))
        self.order = tool_button(
            "Order of levels…", "Order of levels", _ORDER_TIP, lambda: _order_levels(session, self)
        )
        self._form.addRow(self.order)
        self._form.addRow(self.suggestion)
        self._form.addRow(row(flat(self._scales_button), None, self.pairs))
        self._form.addRow(self._settings)
        self._form.addRow(self.copy)
        self._form.setRowVisible(self._settings, False)

    def watched(self) -> object:
        scene = self.session.scene
        shown = [box.currentIndex() for box in (self.x_box, self.y_box, self.class_box)]
        return (
            scene.dataset.variables,
            scene.axes,
            scene.dataset.class_column,
            scene.dataset.suggested_column,
            shown,
        )

    def refresh(self) -> None:
        scene = self.session.scene
        names, axes = [variable.name for variable in scene.dataset.variables], scene.axes
        boxes = zip((self.x_box, self.y_box), (axes.x, axes.y), scene.plane.names, strict=True)
        for box, column, name in boxes:
            if axes.projection:
                fill(box, [*names, name], len(names))
            elif box is self.y_box:
                fill(box, [*names, "none"], len(names) if axes.one_feature else column)
            else:
                fill(box, names, column)
        class_columns = sorted([scene.dataset.class_column, *scene.dataset.other_class_columns])
        fill(self.class_box, class_columns, class_columns.index(scene.dataset.class_column))
        self._form.setRowVisible(self.copy, scene.plane.derived and not scene.plane.has_categories)
        self._form.setRowVisible(self.order, scene.plane.has_categories)
        self.pairs.setVisible(len(scene.dataset.usable_columns) > 2)
        suggested = scene.dataset.suggested_column
        self._form.setRowVisible(self.suggestion, bool(suggested))
        self.suggestion.setText(literal_caption(f"Try “{elided(suggested, 1, 6)}” instead"))
        self.suggestion.setToolTip(
            literal_tip(f"Take the classes from {isolated(suggested)} instead")
        )

    def _choose_x(self, x: int) -> None:
        """Plot a column along x. If it is the y column, swap the two."""
        axes = self.session.scene.axes
        if axes.one_feature:
            self._show(Axes(x, axes.y, one_feature=True))
            return
        self._show(Axes(x, axes.x) if x == axes.y else Axes(x, axes.y))

    def _choose_y(self, y: int) -> None:
        axes = self.session.scene.axes
        if not axes.projection and (
            y == len(self.session.scene.dataset.variables) or y == axes.x == axes.y
        ):
            self.session.edit_slowly("Change axes", lambda scene, _: set_one_feature(scene, True))
            return
        self._show(Axes(axes.y, y) if y == axes.x else Axes(axes.x, y))

    def _show(self, axes: Axes) -> None:
        # The entry after the columns is the current derived axis, so choosing it changes nothing.
        if max(axes.x, axes.y) < len(self.session.scene.dataset.variables):
            self.session.edit_slowly("Change axes", lambda scene, _: set_axes(scene, axes))

    def _toggle_scales(self) -> None:
        shown = self._settings.isHidden()
        self._form.setRowVisible(self._settings, shown)
        self._scales_button.setText(f"{'▾' if shown else '▸'} Scales")

    def _take_suggestion(self) -> None:
        self._regroup(self.session.scene.dataset.suggested_column)

    def _regroup(self, name: str) -> None:
        self.session.edit_slowly(
            "Change class column", lambda s, progress: regroup(s, name, progress)
        )


def _add_commands(window: MainWindow) -> None:
    session, points = window.session, window.shows_points
    window.commands.group(
        "Data", 20, lambda: points() and bool(session.scene.dataset.category_columns)
    ).add("order-levels", "Order of levels…", _ORDER_TIP, lambda: _order_levels(session, window))
    menu = window.commands.group(
        _MENU, 29, lambda: points() and len(session.scene.dataset.usable_columns) > 2
    )
    menu.add("all-pairs", "All pairs…", _PAIRS_TIP, partial(_show_pairs, window))
    add_setting_commands(window.commands.group(_MENU, 32, points), session)
    menu = window.commands.group(
        _MENU, 30, lambda: points() and len(session.scene.dataset.numeric_columns) > 2
    )
    for function, (text, tip) in _FINDERS.items():
        menu.add(
            function.__name__.replace("_", "-"),
            text,
            tip,
            partial(_derive, session, text, function),
        )
    menu = window.commands.group(_MENU, 31, lambda: points() and session.scene.plane.derived)
    menu.add(
        "copy-to-canvas",
        _COPY,
        _COPY_TIP,
        partial(_derive, session, _COPY, derived_axes.copy_to_canvas),
    )


def _order_levels(session: Session, parent: QWidget) -> None:
    from pgm_explorer.gui.features.axes.levels import LevelsDialog

    window = parent.window()
    dialog = window.findChild(LevelsDialog) or LevelsDialog(session, window)
    if not dialog.isVisible():  # in the middle, it would cover the panes that it changes
        dialog.adjustSize()
        dialog.move(window.geometry().left(), window.geometry().bottom() - dialog.height() - 40)
    dialog.show()
    dialog.activateWindow()


def _show_pairs(window: MainWindow) -> None:
    from pgm_explorer.gui.features.axes.pairs import PairsDialog

    PairsDialog(window.session, window).open()


def _derive(session: Session, label: str, function: Derivation) -> None:
    """Derive new axes on a worker, since this is slow even on a few rows of many columns."""
    before = session.scene

    def work(progress: Progress) -> tuple[Scene, str]:
        after, message = function(before, progress)
        return prepared(after), message

    def finish(result: tuple[Scene, str]) -> None:
        if session.finish_edit(label, before, result[0]):
            session.say(result[1])

    session.tasks.start("Finding axes", work, finish)
