"""The buttons over the panes' headings. Each opens a menu of models and of its model's options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QRect, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton, QWidget, QWidgetAction

from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.panes.chart import is_compared
from pgm_explorer.figures.plotting.frame import title_size
from pgm_explorer.gui.controls.options import OptionField, options_of
from pgm_explorer.gui.panes.view import model_of
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import flat, literal_tip, tool_button
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.edits.view import add_pane, close_pane, replace_pane


class PaneHeadings(QObject):
    """Transparent buttons over the headings, which the figure draws so that they match a slide."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session, self._view = window, window.session, window.panes
        self._buttons: list[QToolButton] = []
        self._keys: list[str] = []  # of the model under each button that shows
        self._add = tool_button(
            "+", "Add a pane", "Add a pane for another model", lambda: self._offer_panes(self._add)
        )
        flat(self._add).setParent(self._view)
        self._view.laid_out.connect(self._place_buttons)

    def open_menu(self, key: str) -> None:
        self._session.set_view(selected=key)
        menu, scene = self._new_menu(), self._session.scene
        choices = QActionGroup(menu)
        for other, model in MODELS.items():
            action = _add_action(menu, model.name, model.about, partial(self._replace, key, other))
            action.setCheckable(True)
            action.setActionGroup(choices)
            action.setChecked(other == key)
        menu.addSeparator()
        has_pad = self._add_options(menu, key)
        menu.addSeparator()
        commands = self._window.commands
        text = "Show all the panes" if scene.view.enlarged else "Enlarge this pane"
        _add_action(menu, text, commands.table["enlarge"].tip, commands.actions["enlarge"].trigger)
        close = partial(toggle_pane, self._session, key)
        action = _add_action(menu, "Close this pane", "The + button brings it back", close)
        action.setEnabled(len(scene.models) > 1)

        button = self._buttons[self._keys.index(key)] if key in self._keys else self._add
        corner = button.mapToGlobal(button.rect().bottomLeft())
        if has_pad:  # the pane must stay in view while the pad is dragged
            corner -= QPoint(menu.sizeHint().width(), 0)
        menu.popup(corner)

    def _open_heading(self, index: int) -> None:
        scene = self._session.scene
        if is_compared(scene) and scene.shown_as == "flat":  # one heading names all the models
            self._offer_panes(self._buttons[index])
        else:
            self.open_menu(self._keys[index])

    def _add_options(self, menu: QMenu, key: str) -> bool:
        """Add a control for each of the model's options, and return whether one is the pad."""
        session, options = self._session, options_of(self._session.scene, key)
        if has_pad := OPTIONS["pooling"] in options:
            from pgm_explorer.gui.features.models.blend_pad import BlendPad

            _add_widget(menu, BlendPad(session))
        for option in sorted(options, key=lambda option: not option.limits):
            if option.limits:
                _add_widget(menu, OptionField(session, option))
            else:
                menu.addAction(self._window.commands.actions[option.name])
        return has_pad

    def _offer_panes(self, button: QToolButton) -> None:
        menu = self._new_menu()
        menu.addActions([self._window.commands.actions[f"model-{key}"] for key in MODELS])
        menu.popup(
            button.mapToGlobal(button.rect().bottomRight()) - QPoint(menu.sizeHint().width(), 0)
        )

    def _new_menu(self) -> QMenu:
        menu = QMenu(self._window, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.aboutToHide.connect(self._end_hover)
        return menu

    def _end_hover(self) -> None:
        """Qt does not tell a button that the pointer left it while a menu was open."""
        for button in (self._add, *self._buttons):
            button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            button.update()

    def _replace(self, old: str, new: str) -> None:
        if self._session.edit("Change model", lambda scene: replace_pane(scene, old, new)):
            _introduce(self._session, new)

    def _place_buttons(self) -> None:
        figure = self._view.figure
        assert figure is not None
        titles = {
            (mark.x, mark.y): mark for mark in figure.frames if isinstance(mark, Text) and mark.bold
        }
        has_models = self._session.scene.shown_as != "projection"
        places: dict[str, QRect] = {}
        shows_em = self._session.scene.shows_em  # its heading names no model
        for plot in () if shows_em else figure.plots:
            title = next(
                (mark for (x, y), mark in titles.items() if plot.heading.holds(x + 1, y)), None
            )
            if title and has_models and (key := model_of(plot.key)) in MODELS:
                height = round(1.75 * title_size(figure.canvas))
                corner = round(title.x) - 6, round(title.y - height / 2) + 1
                places[key] = QRect(*corner, round(title.width) + 12, height)
        self._keys = [*places]
        while len(self._buttons) < len(places):
            self._buttons.append(self._new_button(len(self._buttons)))
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(places))
        for button, (key, place) in zip(self._buttons, places.items(), strict=False):
            button.setAccessibleName(f"{MODELS[key].name} pane")
            button.setGeometry(place)
        self._add.setGeometry(self._view.width() - 34, 4, 26, 24)
        self._add.setVisible(not (self._view.stage or shows_em))

    def _new_button(self, index: int) -> QToolButton:
        tip = "Choose this pane's model and its options, or close the pane"
        button = tool_button("", "", tip, partial(self._open_heading, index))
        flat(button).setObjectName("pane-heading")
        button.setParent(self._view)
        return button


def toggle_pane(session: Session, key: str) -> None:
    if key in session.scene.models:
        session.edit("Close pane", lambda scene: close_pane(scene, key))
    else:
        session.edit("Add pane", lambda scene: add_pane(scene, key))
        _introduce(session, key)


def _introduce(session: Session, key: str) -> None:
    if key not in DEFAULT_MODELS:
        session.say(MODELS[key].about)


def _add_action(menu: QMenu, text: str, tip: str, run: Callable[[], object]) -> QAction:
    action = menu.addAction(text)
    action.setToolTip(literal_tip(tip))
    action.triggered.connect(lambda: run())
    return action


def _add_widget(menu: QMenu, widget: QWidget) -> None:
    action = QWidgetAction(menu)
    action.setDefaultWidget(widget)
    menu.addAction(action)
