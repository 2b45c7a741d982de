"""Unexpected exceptions."""

import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from pgm_explorer.gui.features.faults import FaultReport
from pgm_explorer.gui.render.painter import MarkPainter
from tests.scenes import blobs, scene_of


def broken(*_):
    raise ZeroDivisionError("<b>the cause")


@pytest.mark.parametrize("place", ["slot", "worker", "paint"])
def test_an_exception_is_shown_once_and_the_scene_stays(open_window, qtbot, monkeypatch, place):
    with qtbot.captureExceptions() as passed_on:
        app = open_window(scene_of(*blobs()))
        scene = app.scene
        with monkeypatch.context() as patch:
            for _ in range(3):
                if place == "slot":
                    QTimer.singleShot(0, lambda: app.session.edit("Break", broken))
                elif place == "worker":
                    app.session.tasks.start("Break", broken, print)
                else:
                    patch.setattr(MarkPainter, "paint", broken)
                    app.surface.update()
                qtbot.wait(30)
                app.settle()
        [report] = app.window.findChildren(FaultReport)
        assert report.isVisible() and not report.isModal() and app.scene is scene
        app.tick("Copy details")
        details = QApplication.clipboard().text()
        assert 1 <= details.count("ZeroDivisionError: <b>the cause") == len(passed_on) <= 2
        assert "in broken" in details and "happened again" in app.message
        app.tick("Close")
        app.click(scene.view.bounds.lows + 0.01)
        assert not report.isVisible() and app.scene.points.count == 91
        app.window.close()


def test_the_hook_goes_with_the_last_window(open_window):
    original = sys.excepthook
    first, second = open_window(), open_window()
    first.window.close()
    assert sys.excepthook is not original
    second.window.close()
    assert sys.excepthook is original
