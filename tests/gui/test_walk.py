"""For a long walk:  WALK_STEPS=5000 WALK_SEED=7 python packaging/launch.py test -k random_walk"""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QWidget

from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.scene.examples import example
from tests.gui.walk import Walk, files_to_open, is_control


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_random_walk_raises_nothing_and_undoes_to_the_start(
    open_window, tmp_path, capfd, qtlog, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    app, seed = open_window(example("three-classes")), int(os.environ.get("WALK_SEED", "1"))
    start, walk = app.scene, Walk(app, seed, files_to_open(tmp_path))
    app.click((4.5, 4.5))
    try:
        walk.run(int(os.environ.get("WALK_STEPS", "300")))
    except BaseException:
        print(*walk.log[-30:], sep="\n")
        raise
    app.window.commands.prepare()  # or text that is refused now would stop the next command
    if app.session.scratch:  # which has a history of its own
        app.run("present")
    assert not app.session.scratch
    app.settle()
    while app.session.history.undo_label:
        app.session.undo()
    app.settle()
    assert app.scene == start.with_view(tabs=app.scene.view.tabs)
    assert capfd.readouterr().err == ""
    # The platform without a screen says what it cannot do. Qt must have nothing else to say.
    assert not [r.message for r in qtlog.records if "This plugin does not" not in r.message]


def visible_controls(app):
    widgets = app.window.centralWidget().findChildren(QWidget)
    return [w for w in widgets if w.isVisible() and is_control(w)]


@pytest.mark.parametrize("name", ["penguins", "words-tiny"])
def test_every_control_in_every_tab_has_a_name_and_a_tooltip_and_takes_the_keyboard(
    open_window, name
):
    app, faults = open_window(example(name)), set()
    for tab in app.window.tabs.tabs(app.scene.view.workspace):
        app.run(tab.key)
        app.settle()
        for widget in visible_controls(app):
            name = widget.accessibleName() or f"unnamed {type(widget).__name__}"
            if isinstance(widget.parent(), QComboBox):
                continue
            if not widget.accessibleName():
                faults.add(f"{name} in {tab.title}")
            if not (widget.toolTip() or isinstance(widget, QAbstractScrollArea)):
                faults.add(f"{name} has no tooltip")
            by_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if not (by_tab or isinstance(widget, FigureView)):
                faults.add(f"{name} is out of the keyboard's reach")
    assert not faults
