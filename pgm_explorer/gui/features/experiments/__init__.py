"""The Experiments tab and its commands."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.experiments.actions import (
    KINDS,
    choose,
    draw_sample,
    keep_as_data,
)
from pgm_explorer.gui.features.experiments.em_player import EmPlayer, make_classes
from pgm_explorer.gui.state.sampling import draw_points
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.view import ExperimentKind

_TITLE, _MENU, _GROUP = "Experiments", "Models/Experiments", 30


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points
    player = EmPlayer(session)

    def build() -> QWidget:
        from pgm_explorer.gui.features.experiments.tab import ExperimentsTab

        return ExperimentsTab(session, player)

    def is_open(kind: ExperimentKind) -> bool:
        return session.scene.view.experiment == kind

    def show(kind: ExperimentKind) -> None:
        if kind == "sample":
            draw_sample(session)
        else:
            choose(session, kind)
        if kind != "none":
            window.show_tab(_TITLE)

    def toggle_bayes() -> None:
        settings = session.scene.experiment
        toggled = replace(settings, bayes_boundary=not settings.bayes_boundary)
        session.edit("Show Bayes boundary", lambda scene: replace(scene, experiment=toggled))

    window.add_tab(_TITLE, "Sample, ground truth, variance, learning curves and EM", build)
    menu = window.commands.group(_MENU, _GROUP, points, exclusive=True)
    for kind, (name, about, keys) in KINDS.items():
        run, checked = partial(show, kind), partial(is_open, kind)
        menu.add(f"experiment-{kind}", name, about, run, *keys, checked=checked)
    menu = window.commands.group(_MENU, _GROUP + 1)
    menu.add(
        "keep-ghosts",
        "Keep ghosts as data",
        "Add the selected model's new points to the real ones",
        lambda: keep_as_data(session),
        enabled=lambda: points() and is_open("sample"),
    )
    menu.add(
        "draw-from-truth",
        "Draw from the truth",
        "Replace the points with another sample from the true Gaussians",
        lambda: draw_points(session, another=True),
        "Shift+G",
        enabled=lambda: points() and any(info.truth for info in session.scene.classes),
    )
    menu.add(
        "bayes-boundary",
        "Bayes boundary",
        "The best possible boundary, and each model's true error. It needs a ground truth",
        toggle_bayes,
        enabled=lambda: points() and any(info.truth for info in session.scene.classes),
        checked=lambda: session.scene.experiment.bayes_boundary,
    )
    _add_em_commands(window, player)
    _follow_scene(window)


def _add_em_commands(window: MainWindow, player: EmPlayer) -> None:
    session = window.session
    menu = window.commands.group(
        _MENU, _GROUP + 2, lambda: window.shows_points() and session.scene.shows_em
    )
    menu.add("em-step", "Step EM", "Take the next E step or M step", partial(player.step, 1), "]")
    menu.add("em-back", "Step EM back", "Undo one step", partial(player.step, -1), "[")
    menu.add("em-play", "Play EM", "Play the steps, or pause", player.toggle, "Shift+P")
    menu.add("em-rewind", "Rewind EM", "Go back to the start", player.rewind)
    tip = "Give each point the class of its most responsible component"
    menu.add("em-classes", "Make the clusters classes", tip, partial(make_classes, session))


def _follow_scene(window: MainWindow) -> None:
    """Show the Experiments tab whenever a scene arrives with an experiment open."""
    previous: ExperimentKind = "none"

    def follow() -> None:
        nonlocal previous
        active = window.session.scene.view.experiment
        if (
            active not in (previous, "none")
            and window.shows_points()
            and not window.session.scratch
        ):
            window.show_tab(_TITLE)
        previous = active

    window.session.changed.connect(follow)
    window.completed.connect(follow)
