import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtGui import QImage
from scipy.ndimage import uniform_filter

from pgm_explorer.export.render.artists import isolated_style, page_of
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example
from tests.scenes import blobs, scene_of


def on_screen(view):
    grabbed = view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(grabbed.constBits(), np.uint8).reshape(grabbed.height(), -1, 4).copy()


def in_a_file(figure):
    with isolated_style():
        canvas = FigureCanvasAgg(page_of(figure))
        canvas.draw()
    return np.asarray(canvas.buffer_rgba())


def difference(a, b):
    """Blurred, so that antialiasing does not count but a missing or misplaced mark does."""
    return np.abs(uniform_filter(a[..., :3].astype(float) - b[..., :3], (9, 9, 1))).max()


def assert_drawn_alike(view):
    screen, exported = on_screen(view), in_a_file(view.figure)
    # Each rounds a marker's place to a pixel in its own way, which accounts for up to 46.
    # The same figure differs by up to 59 with matplotlib 3.10.
    most = 48 if matplotlib.__version_info__ >= (3, 11) else 64
    assert difference(screen, exported) < most < difference(screen, np.roll(exported, 4, axis=1))


@pytest.mark.parametrize(("n", "n_classes"), [(40, 2), (300, 8)])
def test_both_renderers_draw_the_panes_alike(open_window, n, n_classes):
    app = open_window(scene_of(*blobs(n=n, n_classes=n_classes, spread=4)))
    app.settle()
    assert_drawn_alike(app.window.panes)


@pytest.mark.parametrize("key", CHARTS)
def test_both_renderers_draw_every_chart_alike(qtbot, key):
    kind = CHARTS[key]
    name = {"columns": "iris", "equations-tables": "penguins"}.get(
        key, "words-tiny" if kind.workspace == "words" else "islr-4-9-right"
    )
    name = "by-hand" if "-hand-" in key else name
    scene = set_slide(example(name), text="- the line $w^T x = 0$")
    every_column = scene.with_study(columns=scene.dataset.usable_columns)
    session = Session(configure(every_column, repeats=2, largest_size=30))
    view = FigureView(session, lambda _, canvas: kind.build(Analysis(session.scene), canvas), key)
    qtbot.addWidget(view)
    view.resize(1000, 400)
    view.show()
    assert not kind.build(Analysis(session.scene), view.figure.canvas).lacks
    assert_drawn_alike(view)
    session.close()


@pytest.mark.parametrize("name", ["three-classes", "whitened", "one-feature", "surface"])
def test_a_draft_looks_like_the_picture_at_rest(open_window, name):
    app = open_window(example(name))
    app.settle()
    sharp, panes = on_screen(app.window.panes), app.window.panes
    panes._marks.draft = True
    assert 0 < difference(on_screen(panes), sharp) < 40


def test_many_classes_have_draft_boundaries_whose_vertices_are_exact(open_window):
    app = open_window(scene_of(*blobs(n=300, n_classes=12, spread=4)))
    app.settle()
    app.drag(app.positions[0], app.positions[0] + 1)
    assert "boundaries" in app.session.analysis.jobs
    plot, (mark,) = app.window.panes.figure.plots[1], app.marks("boundary", "qda")
    scores = app.session.analysis.fit("qda").scores(plot.viewport.to_data(np.vstack(mark.paths)))
    assert np.median(np.diff(np.sort(scores, axis=1)[:, -2:])) < 1e-9
    app.settle()
    assert not app.session.analysis.jobs
