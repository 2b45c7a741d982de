import subprocess
import sys
from dataclasses import replace

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.ndimage import uniform_filter

from pgm_explorer.export.render import artists
from pgm_explorer.figures.equations.pages import page_latex
from pgm_explorer.figures.equations.sheet import page_of
from pgm_explorer.figures.theme import LIGHT
from pgm_explorer.figures.typesetting import formulas as typeset
from pgm_explorer.figures.typesetting.latex import rounded
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.settings import EquationSettings
from tests.scenes import blobs, scene_of


def on_page(open_window, page, n_classes=3):
    app = open_window(scene_of(*blobs(n_classes=n_classes), models=("lda", "qda")))
    app.run(f"equations-{page}")
    app.settle()
    return app, app.control("Equations")


def glyphs(view):
    marks = view.figure.plots[0].marks
    return [stamp for mark in marks if mark.role == "formula" for stamp in mark.polygons.stamps]


def totals(app):
    marks = app.control("Parameter counts").figure.plots[0].marks
    return [mark.text for mark in marks if mark.role == "count"][2::3]


def test_the_numbers_follow_a_drag_with_no_typesetting(open_window, monkeypatch):
    app, view = on_page(open_window, "boundary", n_classes=2)
    before, start = glyphs(view), app.positions[0]
    monkeypatch.setattr(typeset, "set_formula", None)
    app.press(start)
    app.move(start + 1)
    after = glyphs(view)
    assert after != before
    assert [s for s in after if s.x == 0] == [s for s in before if s.x == 0] != []
    monkeypatch.undo()
    app.release(start + 1)
    app.tick("Copy as LaTeX")
    first, second = app.session.analysis.fit("lda").weights[1]
    assert rounded(abs(first - second)) in QApplication.clipboard().text()


def test_the_screen_shows_the_glyphs_that_a_file_gets(open_window):
    _, view = on_page(open_window, "log-odds")
    grabbed = view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    screen = np.frombuffer(grabbed.constBits(), np.uint8).reshape(grabbed.height(), -1, 4)
    with artists.isolated_style():
        canvas = FigureCanvasAgg(artists.page_of(view.figure))
        canvas.draw()
    exported = np.asarray(canvas.buffer_rgba())

    def difference(other):
        return np.abs(uniform_filter(screen.astype(float) - other, (9, 9, 1))).max()

    assert difference(exported) < 42 < difference(np.roll(exported, 3, axis=1))


def test_the_keyboard_turns_pages_and_chooses_the_pair(open_window):
    app, view = on_page(open_window, "log-odds")
    QTest.keyClick(app.control("Log-odds"), Qt.Key.Key_Down)
    app.draw()
    assert view.figure.plots[0].key == "equations-boundary", "the page was not set ahead"
    QTest.keyClick(app.control("First class"), Qt.Key.Key_Down)
    app.draw()
    assert app.scene.view.tabs.pair == (1, 0)
    assert app.control("Second class").currentText() == "c0"
    assert not app.window.isWindowModified()
    app.session.set_view(selected="qda")
    app.run("copy-latex")
    assert QApplication.clipboard().text().startswith("% QDA: the boundary is a hyperbola")


def test_copying_with_no_points_says_why_and_keeps_the_clipboard(open_window):
    app = open_window()
    QApplication.clipboard().setText("mine")
    app.run("copy-latex")
    assert "Add some points" in app.message
    assert QApplication.clipboard().text() == "mine"


def test_what_if_is_one_undo_step_and_resets_to_the_scene(open_window):
    app = open_window(scene_of(*blobs()))
    app.run("tab-parameters")
    assert totals(app) == ["9", "15", "12"]
    assert not app.control("Reset d and K").isEnabled()
    for _ in range(8):
        QTest.keyClick(app.control("Features d"), Qt.Key.Key_Up)
    app.draw()
    assert totals(app) == ["85", "195", "60"]
    app.run("undo")
    assert (app.scene.equations, app.control("Features d").value()) == (EquationSettings(), 2)

    QTest.keyClick(app.control("Features d, from 1 to 100"), Qt.Key.Key_End)
    QTest.keyClick(app.control("Classes K"), Qt.Key.Key_Down)
    app.draw()
    assert totals(app) == ["5,250", "10,300", "400"]
    app.tick("Reset d and K")
    assert (app.scene.equations, totals(app)) == (EquationSettings(), ["9", "15", "12"])


def test_a_drag_does_not_rebuild_the_counts(open_window):
    app = open_window(scene_of(*blobs()))
    app.run("tab-parameters")
    views = app.control("Parameter counts"), app.control("Parameters against dimension")
    figures, scene = [view.figure for view in views], app.scene
    app.drag(app.positions[0], app.positions[0] + 1)
    assert app.scene != scene
    assert [view.figure for view in views] == figures


def test_start_up_does_not_import_the_typesetter():
    code = (
        "import sys; import pgm_explorer.gui.app; "
        "sys.exit(any('ziamath' in m or m.endswith('equations.sheet') for m in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_fractions_follow_a_drag_and_stop_at_large_numbers(open_window):
    app = open_window(example("by-hand"))
    app.run("equations-hand-means")
    app.drag((3, 4), (5.1, 4.8))
    analysis = app.session.analysis
    assert r"8/3 \\ 13/3" in page_latex(
        page_of("hand-means", analysis, LIGHT, stacked=False), analysis
    )
    app.session.edit(
        "Open", lambda scene: replace(example("three-classes"), equations=scene.equations)
    )
    app.settle()
    assert "too large for fractions" in " ".join(
        t.text for t in app.control("Equations").figure.texts
    )
