"""The Errors tab and its commands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.base.formatting import capitalised
from pgm_explorer.gui.controls.live import use_columns
from pgm_explorer.gui.controls.threshold import RESET_THRESHOLD_TIP
from pgm_explorer.gui.features.errors import actions
from pgm_explorer.gui.widgets.basic import Disclosure
from pgm_explorer.gui.window.chart_tab import add_page_commands
from pgm_explorer.gui.window.shell import MainWindow

_TITLE, _MENU = "Errors", "Models/Errors"
_TEST_MENU = "Models/Test on"


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def build() -> QWidget:
        from pgm_explorer.gui.features.errors.tab import ErrorsTab

        return ErrorsTab(window)

    window.add_tab(_TITLE, "Confusion, validation, ROC curves and all columns", build)
    add_page_commands(window, _TITLE, "errors", actions.ERRORS_PAGES)
    menu = window.commands.group(_TEST_MENU, 30, points, exclusive=True)
    for index, test in enumerate(actions.TESTS):
        name, tip = capitalised(actions.test_name(test)), "Count the errors on these rows"
        choose = partial(actions.choose_test, session, test)
        chosen = partial(lambda test: actions.current_test(session) == test, test)
        menu.add(f"test-{index}", name, tip, choose, checked=chosen)
    menu = window.commands.group(
        _TEST_MENU, 45, lambda: points() and session.scene.points.count > 0
    )
    menu.add(
        "test-file",
        "A test file…",
        "Test on the rows of a second table",
        partial(actions.ask_for_test_file, window),
    )
    menu.add(
        "drop-test-set",
        "Remove the test set",
        "Remove a test file's rows, and return any other test rows to training",
        partial(actions.drop_test_set, session),
        enabled=lambda: points() and bool(session.scene.split.test_set),
    )
    menu.add(
        "on-columns",
        "Test on the chosen columns",
        "Fit and test the models on more columns than the panes show",
        lambda: use_columns(session, not session.scene.study.assess_chosen),
        enabled=lambda: (
            points()
            and (len(session.scene.dataset.usable_columns) > 2 or session.scene.study.assess_chosen)
        ),
        checked=lambda: session.scene.study.assess_chosen,
    )
    shuffle = partial(actions.shuffle, session)
    menu.add("shuffle", "Shuffle", actions.SHUFFLE_TIP, shuffle, enabled=points)

    def edit_setting(control: str) -> None:
        window.show_tab(_TITLE)
        if control != "Typed threshold":
            window.tabs.findChildren(Disclosure, "Costs and rejection")[0].unfold()
        window.focus_control(control)

    def two_classes() -> bool:
        return points() and len(session.analysis.present) == 2

    menu = window.commands.group(_MENU, 50, two_classes)
    tip = "Predict the positive class above a posterior other than ½"
    menu.add("threshold", "Set the threshold", tip, partial(edit_setting, "Typed threshold"))
    tip = "Let the costs of the two kinds of error set the threshold"
    menu.add("costs", "Set the costs", tip, partial(edit_setting, "Cost of a false positive"))
    tip = "Choose no class where the largest posterior is too low"
    run = partial(edit_setting, "Reject level")
    menu.add("reject", "Set a reject level", tip, run, enabled=points)
    menu.add(
        "swap-positive",
        "Swap the positive class",
        "Make the other class the positive one",
        partial(actions.swap_positive, session),
    )
    menu.add(
        "reset-threshold",
        "Reset threshold to ½",
        RESET_THRESHOLD_TIP,
        partial(actions.reset_threshold, session),
        enabled=lambda: points() and session.scene.decision.threshold != 0.5,
    )
