"""The window's theme and icons."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from pgm_explorer.figures.theme import THEMES, Theme
from pgm_explorer.gui.settings import settings
from pgm_explorer.gui.widgets.theme import action_icon, apply_theme, program_icon
from pgm_explorer.gui.window.shell import MainWindow

_CHOICES = {
    "system": "Follow the desktop's light or dark setting",
    "light": "Dark on white, which suits most projectors",
    "dark": "Light on dark",
}


def install(window: MainWindow) -> None:
    """Add the themes. Install this after the features whose actions have icons."""
    appearance = _Appearance(window)
    window.setWindowIcon(program_icon())
    menu = window.commands.group("View/Theme", 50, exclusive=True)
    for choice, tip in _CHOICES.items():
        choose, chosen = partial(appearance.choose, choice), partial(appearance.has, choice)
        name = choice.capitalize()
        menu.add(f"theme-{choice}", name, tip, choose, checked=chosen)


class _Appearance(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        saved = str(settings().value("theme"))
        self._choice = saved if saved in _CHOICES else "system"
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)
        self._follow(QGuiApplication.styleHints().colorScheme())

    def has(self, choice: str) -> bool:
        return self._choice == choice

    def choose(self, choice: str) -> None:
        self._choice = choice
        settings().setValue("theme", choice)
        self._follow(QGuiApplication.styleHints().colorScheme())

    def _follow(self, scheme: Qt.ColorScheme) -> None:
        system = "dark" if scheme == Qt.ColorScheme.Dark else "light"
        set_theme(self._window, THEMES[system if self._choice == "system" else self._choice])


def set_theme(window: MainWindow, theme: Theme) -> None:
    apply_theme(window, theme)
    for action in window.toolbar_actions():
        action.setIcon(action_icon(action.objectName(), theme.ink))
        action.setIconVisibleInMenu(False)
    if theme != window.session.canvas.theme:
        window.session.canvas = replace(window.session.canvas, theme=theme)
        window.session.redraw()
