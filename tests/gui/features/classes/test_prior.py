import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pgm_explorer.scene.examples.words import tiny
from tests.driver import LEFT, PLAIN
from tests.gui.helpers import slide
from tests.scenes import blobs, scene_of


@pytest.fixture
def app(open_window):
    app = open_window(scene_of(*blobs(n_classes=2, spread=1)))
    app.tick("Priors")
    return app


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
    app.tick("Priors")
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
