"""The Errors tab and its commands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.window.chart_tab import page_commands
from pgm_explorer.gui.window.commands import Command
from pgm_explorer.gui.window.shell import MainWindow

_TITLE, _MENU = "Errors", "View/Errors"


def install(window: MainWindow) -> None:
    session, points, add = window.session, window.shows_points, window.commands.add

    def build() -> QWidget:
        from pgm_explorer.gui.features.errors.tab import ErrorsTab

        return ErrorsTab(session)

    window.add_tab(_TITLE, "Confusion, validation, ROC curves and all columns", build)
    add(*page_commands(window, _TITLE, "errors", actions.ERRORS_PAGES))
    for index, test in enumerate(actions.TESTS):
        name, tip = actions.test_name(test), "Count the errors on these points"
        choose = partial(actions.choose_test, session, test)
        chosen = partial(lambda test: actions.present_test(session) == test, test)
        add(Command(f"test-{index}", _MENU, 40, name, tip, choose, (), points, chosen))
    shuffle = partial(actions.shuffle, session)
    add(
        Command("shuffle", _MENU, 50, "Shuffle", actions.SHUFFLE_TIP, shuffle, (), points),
        Command(
            "reset-threshold",
            _MENU,
            50,
            "Reset threshold to ½",
            actions.RESET_THRESHOLD_TIP,
            partial(actions.reset_threshold, session),
            enabled=lambda: points() and session.scene.errors.threshold != 0.5,
        ),
    )
