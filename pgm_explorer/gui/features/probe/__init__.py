"""The Probe tab and its tool."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.probe import actions
from pgm_explorer.gui.window.chart_tab import add_page_commands
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.readouts.probe import drawn_slice, pinned_probe

_TITLE, _MENU = "Probe", "Models/Probe"


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def build() -> QWidget:
        from pgm_explorer.gui.features.probe.tab import ProbeTab

        return ProbeTab(session, window.panes)

    def follow() -> None:
        """Keep the scene's `probing` flag in step with the window, also after Undo or Open."""
        tab = window.tabs.shown
        probing = bool(tab and tab.title == _TITLE) or session.tool == actions.PROBE.key
        if window.isVisible() and probing != session.scene.view.tabs.probing:
            session.set_tab(probing=probing)

    window.add_tab(_TITLE, "Bayes' rule at a point, and along a line", build)
    session.changed.connect(follow)
    window.add_tool(actions.PROBE)
    window.commands.actions["tool-probe"].triggered.connect(lambda: window.show_tab(_TITLE))
    add_page_commands(window, _TITLE, "probe", actions.PROBE_PAGES)
    menu = window.commands.group(_MENU, 40)
    menu.add(
        "pin-probe",
        "Pin probe",
        actions.PIN_TIP,
        partial(actions.toggle_pin, session),
        enabled=lambda: points() and not session.scene.plane.has_categories,
        checked=lambda: pinned_probe(session.scene) is not None,
    )
    menu.add(
        "reset-slice",
        "Slice through the means",
        actions.RESET_SLICE_TIP,
        partial(actions.slice_through_means, session),
        enabled=lambda: points() and drawn_slice(session.scene) is not None,
    )
