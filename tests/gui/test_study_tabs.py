import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pgm_explorer.base.wording import number
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.study.places import slice_ends
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.word_examples import tiny
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, scene_of


@pytest.fixture
def app(open_window):
    return open_window(scene_of(*blobs(n_classes=2, spread=1)))


def shown(app, chart):
    figure = app.control(chart).figure
    marks = [*figure.decor, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return [mark.text for mark in marks if isinstance(mark, Text)]


def slide(app, name, *shares):
    slider = app.control(name)
    places = [QPoint(round(share * slider.width()), slider.height() // 2) for share in shares]
    QTest.mousePress(slider, LEFT, PLAIN, places[0])
    for place in places[1:]:
        QTest.mouseMove(slider, place)
        app.draw()
    QTest.mouseRelease(slider, LEFT, PLAIN, places[-1])
    app.draw()


def choose(app, name, text):
    box = app.control(name)
    box.activated.emit(box.findText(text))
    app.draw()


def test_a_prior_drag_is_one_step_and_reaches_zero(app):
    slide(app, "Prior of c0", 0.8, 0.6, 0.3, -0.2)
    assert app.scene.priors == (0, 1)
    assert app.control("Prior of c1").value() == 100
    slide(app, "Prior of c0", 0.25, 0.3)
    app.run("undo")
    assert app.scene.priors == (0, 1)
    app.tick("Reset priors")
    assert app.scene.priors is None and app.control("Prior of c0").value() == 50
    app.run("undo")
    app.run("undo")
    assert app.session.history.undo_label is None


def test_escape_takes_back_a_slider_drag(app):
    slider = app.control("Prior of c0")
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(20, 5))
    app.draw()
    assert app.scene.priors[0] < 0.3
    QTest.keyClick(slider, Qt.Key.Key_Escape)
    QTest.mouseMove(slider, QPoint(40, 5))
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(40, 5))
    app.draw()
    assert app.scene.priors is None and app.session.history.undo_label is None
    assert slider.value() == 50


def test_the_priors_serve_documents_too(open_window):
    app = open_window(tiny())
    name = app.scene.class_names[0]
    counts = [len(info.documents) for info in app.scene.classes]
    assert app.control(f"Prior of {name}").value() == round(100 * counts[0] / sum(counts))
    slide(app, f"Prior of {name}", 0.5, 1.2)
    assert app.scene.priors == (1, 0)


def test_a_prior_follows_the_keyboard(app):
    for _ in range(3):
        QTest.keyClick(app.control("Prior of c1"), Qt.Key.Key_Right)
        app.draw()
    assert app.scene.priors == pytest.approx((0.47, 0.53))


def test_hovering_shows_the_rule_in_every_pane_and_is_no_edit(app):
    app.keys("B")
    tab, before = app.control("Probe chart").parent(), app.scene
    QTest.mouseMove(app.surface, app.pixel((0.5, -0.5), "qda"))
    app.draw()
    title, place = shown(app, "Probe chart")[:2]
    position = [float(x) for x in place.replace("−", "-").strip("at x=()").split(",")]
    assert app.control("Probed model").currentText() == "QDA"
    assert title == "QDA" and position == pytest.approx([0.5, -0.5], abs=0.05)
    posterior = app.session.analysis.fit("qda").posterior(np.array([position]))[0]
    assert {*map(number, posterior)} <= {*shown(app, "Probe chart")}
    for item, model in zip(tab.crosshairs.items, app.scene.models, strict=True):
        middle = item.sceneBoundingRect().center().toPoint()
        assert item.isVisible() and (middle - app.pixel(position, model)).manhattanLength() <= 2
    assert app.scene is before and not app.window.document.modified
    app.run("tab-errors")
    assert not any(item.isVisible() for item in tab.crosshairs.items)


def test_pinning_is_an_edit(app):
    app.keys("B")
    app.click((0.5, -0.5), model="nb")
    assert app.scene.study.probe == pytest.approx((0.5, -0.5), abs=0.05)
    assert app.scene.selected == "nb" and app.scene.points.count == 90
    assert all(app.marks("probe", model) for model in app.scene.models)
    app.run("undo")
    assert not app.marks("probe")


def test_the_probe_can_be_typed_and_a_bad_place_is_explained(app):
    app.run("view-rule")
    field = app.control("Probe position")
    for text in ("1.234, 2", "here"):
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        app.draw()
        assert app.scene.study.probe == (1.234, 2)
    assert "two numbers" in app.message and field.text() == "1.234, 2.00"


def test_the_slice_is_dragged_by_handles_that_show_only_with_its_tab(app):
    app.run("view-slice")
    start, end = slice_ends(app.session.analysis)
    app.drag(end, (1, 1))
    assert np.array(app.scene.study.slice_ends) == pytest.approx(
        np.array([start, (1, 1)]), abs=0.06
    )
    app.run("tab-errors")
    assert not app.marks("handles") and not app.marks("slice")
    app.run("undo")
    assert not app.marks("handles") and app.scene.study.slice_ends is None
    app.keys("B")
    app.drag((-1, 1), (1, -1))
    assert np.ravel(app.scene.study.slice_ends) == pytest.approx([-1, 1, 1, -1], abs=0.06)


def test_the_notes_of_a_scene_opened_under_the_probe_tab_stay(app):
    app.run("view-slice")
    app.window.document.open(example("iris"), ["Two rows were skipped."])
    app.draw()
    assert app.message == "Two rows were skipped." and app.scene.study.probing


def test_the_threshold_moves_the_boundary_and_the_held_out_points_are_hollow(app):
    app.run("view-roc")
    slide(app, "Threshold", 0.5, 0.3, 0.2)
    threshold, viewport = app.scene.study.threshold, app.window.panes.figure.plots[0].viewport
    boundary = viewport.to_data(app.marks("boundary")[0].paths[0])
    assert threshold < 0.25
    assert app.session.analysis.fit("lda").posterior(boundary)[:, 0] == pytest.approx(threshold)
    choose(app, "Test on", "Held-out 20%")
    (points,) = app.marks("points")
    assert sum(points.symbols[kind].fill == "#ffffff" for kind in points.kinds) == 18


def test_slow_results_are_pending_and_hidden_tabs_ask_for_none(open_window):
    app = open_window(scene_of(*blobs(n=3000)))
    app.run("view-confusion")
    assert "5-fold: pending…" in shown(app, "Errors chart")
    app.settle()
    assert "pending" not in " ".join(shown(app, "Errors chart"))
    chart = app.control("Errors chart")
    app.run("view-rule")
    figure = chart.figure
    slide(app, "Prior of c0", 0.7, 0.8)
    assert chart.figure is figure


def test_the_layers_panel_and_the_menu_choose_modes_and_masses(app):
    choose(app, "Heatmap mode", "Posterior")
    choose(app, "Heatmap class", "c1")
    assert "P(c1 | x)" in shown(app, "Model panes")
    choose(app, "Ellipse mass", "50%, 95%")
    assert len(app.marks("ellipse")[0].paths) == 2
    app.run("heatmap-density")
    assert app.control("Heatmap mode").currentText() == "Density p(x)"
