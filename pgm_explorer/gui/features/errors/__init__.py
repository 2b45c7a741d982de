"""The Errors tab and its commands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.window.chart_tab import add_page_commands
from pgm_explorer.gui.window.shell import MainWindow

_TITLE, _MENU = "Errors", "View/Errors"


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def build() -> QWidget:
        from pgm_explorer.gui.features.errors.tab import ErrorsTab

        return ErrorsTab(session)

    window.add_tab(_TITLE, "Confusion, validation, ROC curves and all columns", build)
    add_page_commands(window, _TITLE, "errors", actions.ERRORS_PAGES)
    menu = window.commands.group(_MENU, 40, points)
    for index, test in enumerate(actions.TESTS):
        name, tip = actions.test_name(test), "Count the errors on these points"
        choose = partial(actions.choose_test, session, test)
        chosen = partial(lambda test: actions.present_test(session) == test, test)
        menu.add(f"test-{index}", name, tip, choose, checked=chosen)
    shuffle = partial(actions.shuffle, session)
    menu = window.commands.group(_MENU, 50)
    menu.add("shuffle", "Shuffle", actions.SHUFFLE_TIP, shuffle, enabled=points)
    menu.add(
        "reset-threshold",
        "Reset threshold to ½",
        actions.RESET_THRESHOLD_TIP,
        partial(actions.reset_threshold, session),
        enabled=lambda: points() and session.scene.errors.threshold != 0.5,
    )
