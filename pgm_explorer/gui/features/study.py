"""The layers, the priors, and the Probe and Errors tabs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.controls import Pages
from pgm_explorer.gui.panels.layers import LayersPanel, layer_commands
from pgm_explorer.gui.panels.prior_row import reset_priors
from pgm_explorer.gui.study import views
from pgm_explorer.gui.study.tool import PROBE
from pgm_explorer.scene.study_edits import drawn_slice, pinned_probe

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session

    def probe_tab() -> QWidget:
        from pgm_explorer.gui.study.probe_tab import ProbeTab

        return ProbeTab(session, window.panes)

    def errors_tab() -> QWidget:
        from pgm_explorer.gui.study.errors_tab import ErrorsTab

        return ErrorsTab(session)

    window.side.add_section("Layers", LayersPanel(session), order=30, shown=window.shows_points)
    window.add_tab("Probe", "Bayes' rule at a point, and along a line", probe_tab)
    _follow_probe_tab(window, window.tabs.widget(window.tabs.count() - 1))
    window.add_tab("Errors", "Confusion, validation, ROC curves and all columns", errors_tab)
    window.add_tool(PROBE)
    window.commands.actions["tool-probe"].triggered.connect(lambda: window.show_tab("Probe"))
    window.commands.add(
        *layer_commands(session, window.shows_points),
        *_view_commands(window, "Probe", "probe_view", views.PROBE_VIEWS),
        *_view_commands(window, "Errors", "errors_view", views.ERRORS_VIEWS),
        *_edit_commands(window),
    )


def _follow_probe_tab(window: MainWindow, tab: QWidget | None) -> None:
    """Keep `Study.probing` true to the window, also after Undo or Open has brought another."""
    session = window.session

    def follow() -> None:
        probing = (tab is not None and tab.isVisible()) or session.tool == PROBE.key
        if window.isVisible() and probing != session.scene.study.probing:
            views.look(session, probing=probing)

    session.changed.connect(follow)


def _view_commands(window: MainWindow, tab: str, setting: str, offered: Pages) -> Iterator[Command]:
    def show(key: str) -> None:
        views.look(window.session, **{setting: key})
        window.show_tab(tab)

    for key, (name, tip) in offered.items():
        run = partial(show, key)
        yield Command(f"view-{key}", f"View/{tab}", 30, name, tip, run, enabled=window.shows_points)


def _edit_commands(window: MainWindow) -> Iterator[Command]:
    session, points = window.session, window.shows_points
    yield Command(
        "reset-priors",
        "Edit",
        30,
        "Reset priors",
        "Let each prior follow its class's share of the data again",
        partial(reset_priors, session),
        enabled=lambda: session.scene.priors is not None,
    )
    yield Command(
        "pin-probe",
        "View/Probe",
        40,
        "Pin probe",
        views.PIN_TIP,
        partial(views.toggle_pin, session),
        enabled=points,
        checked=lambda: pinned_probe(session.scene) is not None,
    )
    yield Command(
        "reset-slice",
        "View/Probe",
        40,
        "Slice through the means",
        views.RESET_SLICE_TIP,
        partial(views.reset_slice, session),
        enabled=lambda: points() and drawn_slice(session.scene) is not None,
    )
    for index, test in enumerate(views.TESTS):
        yield Command(
            f"test-{index}",
            "View/Errors",
            40,
            views.test_name(test),
            "Count the errors on these points",
            partial(views.choose_test, session, test),
            enabled=points,
            checked=partial(lambda test: views.present_test(session) == test, test),
        )
    shuffle = partial(views.shuffle, session)
    yield Command("shuffle", "View/Errors", 50, "Shuffle", views.SHUFFLE_TIP, shuffle, (), points)
    yield Command(
        "reset-threshold",
        "View/Errors",
        50,
        "Reset threshold to ½",
        views.RESET_THRESHOLD_TIP,
        partial(views.reset_threshold, session),
        enabled=lambda: points() and session.scene.study.threshold != 0.5,
    )
