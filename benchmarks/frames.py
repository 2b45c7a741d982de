"""Driving the real window with mouse events, and timing each from the event to the repaint."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from data import overlapping_classes
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QWidget

from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.app import application, build_window
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.view import framed, set_models, set_perspective
from pgm_explorer.scene.state import Scene

MOVES, SECONDS_APART = 300, 0.035
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def wait(seconds: float) -> None:
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(max(round(seconds * 1000), 0))
    loop.exec()


def scene_of(count: int, n_classes: int, kind: str) -> Scene:
    values, labels = overlapping_classes(count, n_classes)
    scene = Scene.of(Dataset(Points.of(values, labels), named_classes(map(str, range(n_classes)))))
    if kind == "one-feature":
        scene = scene.with_study(axes=Axes(one_feature=True))
    elif kind in ("bands", "cells"):  # one category, or two
        coded = 1 if kind == "bands" else 2
        values[:, :coded] = np.digitize(values[:, :coded], (-1, 0, 1))
        variables = (Variable(f"x{j}", levels=tuple("abcd") * (j < coded)) for j in (0, 1))
        scene = scene.with_data(
            points=Points.of(values, labels), variables=(*variables,), is_canvas=False
        )
    elif kind == "flexible":
        scene = set_models(scene, ("lda", "knn", "mixture"))
    elif kind in VIEWS:
        scene = set_perspective(scene, kind=kind)
    return framed(scene)


class Bench(QObject):
    def __init__(self, count: int, n_classes: int, command: str) -> None:
        self.app = application()
        super().__init__()
        self.window = build_window(scene_of(count, n_classes, command))
        self.session, self.surface = self.window.session, self.window.panes.viewport()
        self.window.setGeometry(0, 0, 1600, 900)
        self.window.show()
        assert QTest.qWaitForWindowExposed(self.window)
        if command in self.window.commands.actions:
            self.window.commands.actions[command].trigger()
        if command == "experiment-truth":
            self.settle()
            buttons = self.window.findChildren(QPushButton)
            next(b for b in buttons if b.isVisible() and b.text().startswith("Start from")).click()
        self.painted = False
        self.surface.installEventFilter(self)
        self.settle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.painted |= event.type() == QEvent.Type.Paint
        return False

    def settle(self) -> None:
        wait(0.2)
        while not self.session.settled:
            wait(0.05)

    def in_window(self, widget: QWidget, point: QPoint) -> QPoint:
        return widget.mapTo(self.window, point)

    def pixel(self, position: np.ndarray) -> QPoint:
        plot = self.window.panes.figure.plots[0]
        x, y = plot.viewport.to_pixels(position) + plot.box[:2]
        return self.in_window(self.surface, QPoint(round(x), round(y)))

    def first_point(self) -> np.ndarray:
        return next(self.session.scene.points.chunks()).values[0]

    def frame(self, send: Callable[[], object]) -> float:
        """Seconds from the event until every widget has repainted and reached the display."""
        before, self.painted = self.session.scene, False
        start = time.perf_counter()
        send()
        while not self.painted:
            self.app.processEvents()
            assert time.perf_counter() - start < 5, "nothing was repainted"
        self.app.processEvents()
        elapsed = time.perf_counter() - start
        assert self.session.scene != before, "the event changed nothing"
        return elapsed

    def paced(self, send: Callable[[int], object]) -> dict[str, float]:
        wall, used = [], time.process_time()
        for step in range(1, MOVES + 1):
            wall.append(self.frame(lambda step=step: send(step)))
            wait(SECONDS_APART - wall[-1])
        cpu = (time.process_time() - used) / MOVES
        median, p99 = np.percentile(wall, [50, 99])
        return {"median": 1000 * median, "p99": 1000 * p99, "cpu": 1000 * cpu}

    def orbit(self, start: QPoint, step: int) -> QPoint:
        """Return a point on a loop down and to the left of `start`, at 7 pixels a step."""
        angle = np.pi / 4 + step / 9
        return start + QPoint(round(64 * np.cos(angle) - 45), round(45 - 64 * np.sin(angle)))

    def drag(self, start: QPoint, place: Callable[[int], QPoint]) -> dict[str, float]:
        handle = self.window.windowHandle()
        QTest.mousePress(handle, LEFT, PLAIN, start)
        wait(SECONDS_APART)
        result = self.paced(lambda step: QTest.mouseMove(handle, place(step)))
        QTest.mouseRelease(handle, LEFT, PLAIN, place(MOVES))
        return result

    def drag_from(self, position: np.ndarray, label: str) -> dict[str, float]:
        start = self.pixel(position)
        result = self.drag(start, lambda step: self.orbit(start, step))
        assert self.session.history.undo_label == label
        return result


def point(bench: Bench) -> dict[str, float]:
    target = bench.orbit(bench.pixel(bench.first_point()), MOVES)
    result = bench.drag_from(bench.first_point(), "Move point")
    assert (bench.pixel(bench.first_point()) - target).manhattanLength() <= 2, (
        "the point is elsewhere"
    )
    return result


def whole_class(bench: Bench) -> dict[str, float]:
    return bench.drag_from(bench.session.analysis.training.statistics.means[0], "Move class")


def pan(bench: Bench) -> dict[str, float]:
    view = bench.session.scene.view.bounds
    return bench.drag_from(view.centre + view.radius * (0.97, -0.9), "Pan")


def slider(bench: Bench) -> dict[str, float]:
    bench.window.commands.actions["priors"].trigger()
    bench.settle()
    widgets = bench.window.findChildren(QWidget)
    prior = next(widget for widget in widgets if widget.accessibleName() == "Prior of 0")
    start = bench.in_window(prior, QPoint(prior.width() // 3, prior.height() // 2))
    return bench.drag(start, lambda step: start + QPoint(4 * abs(step % 20 - 10) + 4, 0))


def turn(bench: Bench) -> dict[str, float]:
    x, y, width, height = bench.window.panes.figure.plots[0].box
    start = bench.in_window(bench.surface, QPoint(round(x + width / 2), round(y + height / 2)))
    return bench.drag(start, lambda step: bench.orbit(start, step))


def zoom(bench: Bench) -> dict[str, float]:
    handle, at = bench.window.windowHandle(), QPointF(bench.pixel(np.zeros(2)))
    return bench.paced(
        lambda step: QTest.wheelEvent(handle, at, QPoint(0, 120 if step % 10 < 5 else -120))
    )


def endurance(bench: Bench) -> dict[str, float]:
    handle = bench.window.windowHandle()

    def drag(steps: range) -> None:
        QTest.mousePress(handle, LEFT, PLAIN, bench.orbit(start, steps[0] - 1))
        for step in steps:
            bench.frame(lambda step=step: QTest.mouseMove(handle, bench.orbit(start, step)))
        QTest.mouseRelease(handle, LEFT, PLAIN, bench.orbit(start, steps[-1]))
        assert bench.session.history.undo_label == "Move point"

    start, lap = bench.pixel(bench.first_point()), 565  # ten loops, which end where they began
    drag(range(1, lap + 1))
    bench.settle()
    warm = megabytes("VmRSS")
    drag(range(lap + 1, 19 * lap + 10))
    bench.settle()
    dragged = megabytes("VmRSS")
    for step in range(19 * lap + 10, 19 * lap + 110):
        drag(range(step, step + 1))
    stepped = megabytes("VmRSS")
    bench.settle()
    wait(10)  # the autosave follows the last edit
    used = time.process_time()
    wait(5)
    idle = 1000 * (time.process_time() - used)
    return {"growth": dragged - warm, "step": (stepped - dragged) / 100, "idle": idle}


GESTURES = {
    "point": point,
    "class": whole_class,
    "pan": pan,
    "turn": turn,
    "zoom": zoom,
    "slider": slider,
    "endurance": endurance,
}

if __name__ == "__main__":
    gesture, count, n_classes, command = sys.argv[1:]
    with tempfile.TemporaryDirectory() as home:
        os.environ["PGM_EXPLORER_TEST_HOME"] = home
        bench = Bench(int(count), int(n_classes), command)
        result = GESTURES[gesture](bench)
        bench.settle()
        print(json.dumps({**result, "peak": megabytes("VmHWM")}))
        bench.session.close()
