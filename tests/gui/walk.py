"""A seeded random user, who works every command and control that the window offers."""

import random
from dataclasses import fields, is_dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from pgm_explorer.base.resources import resource
from pgm_explorer.formulas import quoted_name
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.formula_dialog import FormulaDialog
from pgm_explorer.gui.features.slides.preview import SlidePreview
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example, example_lecture
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import write_scene
from tests.driver import LEFT, PLAIN, RIGHT, SHIFT
from tests.scenes import AWKWARD_NAME, WEATHER, blobs, csv_of, mixed_table, opened_text, scene_of

TEXTS = [AWKWARD_NAME, "", "0", "-1", "0.5", "1e9", "nan", "free prize today", "x" * 200]
LINES = [*TEXTS, "- $\\Sigma_k$", "$$x^2$$", "$\\frac{$", "- "]
CONDITIONS = ["{0} > median({0})", "{0} < {1}", "{0} != {0}", "{0} == {0}", "{0} >", ""]
FORMULAS = [*CONDITIONS, "ln({0})", "{0} * {1}", "1 / 0", "where({0} > mean({0}), 'high', missing)"]
KEYS = [
    getattr(Qt.Key, f"Key_{name}") for name in ("Up", "Down", "Left", "Right", "Home", "PageUp")
]
SHORTCUTS = ["Esc", "Del", "Return", "Tab", "Left", "Up", "PgDown", "PgUp", "Ctrl+Z", "+", "-"]
# These replace the scene or end the walk, so they are taken less often or never.
RARE, NEVER = ("example-", "new", "clear", "remove-class"), ("quit",)
# Many controls appear only after one of these, so they are taken more often.
OFTEN = ("model-knn", "model-mixture", "squares", "experiment-em")


class Walk:
    def __init__(self, app, seed, files):
        self.files = files
        self.app, self.window, self.random = app, app.window, random.Random(seed)
        self.log = []

    def run(self, steps):
        # Dialogs and menus wait for an answer, which the walk gives by closing them.
        closer = self.closer = QTimer(interval=30)
        closer.timeout.connect(self.dismiss)
        closer.start()
        moves = {
            self.command: 28,
            self.gesture: 22,
            self.control: 34,
            self.key: 6,
            self.wheel: 3,
            self.undo: 3,
            self.open_file: 2,
            self.resize: 1,
            self.compare: 2,
            self.slide: 2,
            self.formula: 3,
            self.option: 2,
        }
        try:
            for _ in range(steps):
                self.random.choices([*moves], moves.values())[0]()
                self.app.draw()
                self.dismiss()
        finally:
            closer.stop()

    def dismiss(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog) and widget.isVisible():
                widget.reject()

    def command(self):
        actions = self.window.commands.actions
        keys = [key for key in actions if actions[key].isEnabled() and key not in NEVER]
        weights = [0.15 if key.startswith(RARE) else 6 if key in OFTEN else 1 for key in keys]
        (key,) = self.random.choices(keys, weights)
        self.log.append(key)
        actions[key].trigger()

    def gesture(self):
        if not self.window.panes.isVisible():
            return
        plot = self.random.choice(self.window.panes.figure.plots)
        grips = [xy for mark in plot.marks for xy in getattr(mark, "positions", ())[:8]]
        start = self.place(self.app.surface)
        if grips and self.random.random() < 0.6:
            start = QPoint(*(self.random.choice(grips) + plot.box[:2]).astype(int).tolist())
        self.stroke(self.app.surface, start)

    def stroke(self, widget, start):
        button = self.random.choices([LEFT, RIGHT], [9, 1])[0]
        modifiers, at = self.random.choices([PLAIN, SHIFT], [9, 1])[0], start
        self.log.append(("stroke", widget.accessibleName(), start.x(), start.y()))
        QTest.mousePress(widget, button, modifiers, start)
        for _ in range(self.random.randrange(4)):
            at += QPoint(self.random.randint(-40, 40), self.random.randint(-40, 40))
            QTest.mouseMove(widget, at)
            self.app.draw()
            if self.random.random() < 0.06:
                self.interrupt()
            if not isValid(widget):
                return
        QTest.mouseRelease(widget, button, modifiers, at)

    def formula(self):
        """Fill in the dialog for a new column, the filter or the test rows."""
        key = self.random.choice(["new-column", "filter", "test-rows"])
        self.closer.stop()
        self.window.commands.actions[key].trigger()
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, FormulaDialog):
            names = self.random.choices(self.app.scene.dataset.names_in_file_order, k=2)
            pattern = self.random.choice(FORMULAS if key == "new-column" else CONDITIONS)
            formula = pattern.format(*map(quoted_name, names))
            self.log.append((key, formula))
            dialog.formula.setText(formula)
            QTest.keyClick(dialog, Qt.Key.Key_Return)
            self.app.qtbot.waitUntil(lambda: not isValid(dialog) or dialog.settled, timeout=60_000)
        self.closer.start()

    def option(self):
        """Work a control in the menu of a pane's heading."""
        actions = self.window.commands.actions
        keys = [
            key for key, option in OPTIONS.items() if option.limits and actions[key].isEnabled()
        ]
        if keys:
            self.log.append(key := self.random.choice(keys))
            actions[key].trigger()
            if menu := QApplication.activePopupWidget():
                self.control(menu)

    def control(self, parent=None):
        widgets = (parent or self.window.centralWidget()).findChildren(QWidget)
        usable = [w for w in widgets if w.isVisible() and w.isEnabled() and is_control(w)]
        widget = self.random.choice(usable)
        self.log.append((type(widget).__name__, widget.accessibleName()))
        if isinstance(widget, QAbstractButton):
            widget.click()
        elif isinstance(widget, QComboBox):
            for _ in range(self.random.randint(1, 3)):
                QTest.keyClick(widget, self.random.choice(KEYS[:2]))
        elif isinstance(widget, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit):
            widget.selectAll()
            QTest.keyClicks(widget, self.random.choice(TEXTS))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif self.random.random() < 0.3 and not isinstance(widget, FigureView):
            QTest.keyClick(widget, self.random.choice(KEYS))
        else:
            surface = (
                widget.viewport() if isinstance(widget, QAbstractItemView | FigureView) else widget
            )
            self.stroke(surface, self.place(surface))

    def slide(self):
        """Write a slide of text, or work on the preview of a slide's chart."""
        app, chart = self.app, self.random.choice(["text", "panes", "confusion", "roc"])
        self.log.append(("slide", chart))
        if chart == "text":
            app.run("add-text-slide")
            text = "\n".join(self.random.choices(LINES, k=self.random.randrange(16)))
            if app.scene.is_text:
                app.session.edit("Edit slide", lambda scene: set_slide(scene, text=text))
        elif self.window.shows_points():
            app.session.edit("Edit slide", lambda scene: set_slide(scene, charts=(chart,)))
            app.run("preview-slide")
        app.draw()
        for preview in self.window.findChildren(SlidePreview):
            if preview.isVisible():
                app.qtbot.waitUntil(partial(getattr, preview, "settled"), timeout=60_000)
                self.stroke(preview, self.place(preview))
                app.keys(self.random.choice(["A", "Return"]))
        # Most commands and controls need the panes, so the walk does not stay long.
        if self.random.random() < 0.7:
            app.run("delete-slide" if app.scene.is_text else "tool-point")

    def wheel(self):
        if self.window.panes.isVisible():
            self.log.append("wheel")
            self.window.panes.refresh()  # a file may have arrived since the last frame
            self.app.wheel(
                self.app.scene.view.bounds.centre, self.random.choice([-30, -2, 1, 3, 40])
            )

    def resize(self):
        self.window.resize(self.random.randint(700, 1500), self.random.randint(450, 900))

    def interrupt(self):
        """With the button still down."""
        self.random.choice([self.open_file, self.undo, self.key, self.command])()
        if self.random.random() < 0.5:
            self.app.settle()

    def key(self):
        keys = self.random.choice([*SHORTCUTS, *"123ns "])
        self.log.append(("key", keys))
        self.app.keys(keys.replace(" ", "Space"))

    def undo(self):
        self.log.append("undo and redo")
        for _ in range(self.random.randint(1, 4)):
            self.app.run(self.random.choice(["undo", "undo", "redo"]))

    def open_file(self):
        """Open a file. It is read on a worker, and so arrives during some later step."""
        path = self.random.choice(self.files)
        self.log.append(("open", path.name))
        self.window.open_path(path)

    def compare(self):
        """Every picture must be the one that its scene gives with nothing remembered."""
        self.log.append("compare")
        self.app.settle()
        for view in self.window.findChildren(FigureView):
            if view.isVisible() and view.figure:
                fresh = Analysis(self.app.session.analysis.scene)
                assert contents(view.figure) == contents(view.draw(fresh, view.figure.canvas)), (
                    view.accessibleName()
                )

    def place(self, widget):
        return QPoint(*(self.random.randrange(max(side, 1)) for side in widget.size().toTuple()))


def is_control(widget):
    if isinstance(widget.parent(), QAbstractSpinBox | QComboBox):
        return False
    takes_focus = widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
    return takes_focus or isinstance(widget, QAbstractButton | FigureView)


def contents(figure):
    """Convert a figure to values that can be compared."""

    def plain(value):
        if isinstance(value, np.ndarray):
            return value.shape, hash(value.tobytes())
        if is_dataclass(value):
            return [plain(getattr(value, field.name)) for field in fields(value)]
        return [plain(item) for item in value] if isinstance(value, list | tuple) else repr(value)

    marks = [*figure.frames, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return [(mark.role, plain(mark)) for mark in marks]


def files_to_open(folder):
    """Scenes and tables with more and fewer classes than the walk's, and a file that is neither."""
    write_scene(scene_of(*blobs(n=180, n_classes=9)), folder / "nine.pgmscene")
    write_scene(scene_of(*blobs(n=2500, n_classes=2), ["No", "Yes"]), folder / "large.pgmscene")
    write_scene(example("words-tiny"), folder / "words.pgmscene")
    (folder / "penguins.csv").write_bytes(resource("data/penguins.csv").read_bytes())
    (folder / "weather.csv").write_text(WEATHER)
    (folder / "grey.csv").write_text(csv_of(x=blobs()[0][:, 0], y=blobs()[0][:, 1]))
    write_scene(
        opened_text(mixed_table(), features=("minutes", "route")), folder / "bands.pgmscene"
    )
    (folder / "line.csv").write_text(csv_of(x=blobs()[0][:, 0], kind=blobs()[1]))
    for name in ("given", "by-hand", "em", "mixture", "neighbours"):
        write_scene(example(name), folder / f"{name}.pgmscene")
    write_scene(Lecture(example_lecture("lecture").scenes[::3]), folder / "lecture.pgmscene")
    (folder / "broken.pgmscene").write_bytes(b"PK")
    return sorted(folder.iterdir())
