import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget

from pgm_explorer.export.settings import with_chosen_panes
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from pgm_explorer.scene.scenefile import read_scene, write_scene
from tests.driver import LEFT, PLAIN, SHIFT
from tests.gui.helpers import heading_menu


def blend(app):
    return app.scene.options.pooling, app.scene.options.shrinkage


def choose_in_heading(app, name, entry):
    menu = heading_menu(app, name)
    next(action for action in menu.actions() if action.text() == entry).trigger()
    menu.close()
    app.draw()


def test_a_heading_changes_its_pane_in_place_and_the_order_is_saved_and_exported(
    open_window, tmp_path
):
    app = open_window(example(FIRST_EXAMPLE))
    choose_in_heading(app, "LDA", "Logistic")
    choose_in_heading(app, "Naive Bayes", "QDA")
    keys = ["pane-logistic", "pane-nb", "pane-qda"]
    assert [plot.key for plot in app.window.panes.figure.plots] == keys
    write_scene(app.scene, path := tmp_path / "a.pgmscene")
    assert with_chosen_panes(read_scene(path)).models == ("logistic", "nb", "qda")
    choose_in_heading(app, "Naive Bayes", "Close this pane")
    app.run("model-lda")
    assert app.scene.models == ("logistic", "qda", "lda")


def test_a_heading_holds_only_its_own_models_options(open_window):
    app = open_window(set_models(example(FIRST_EXAMPLE), ["rda", "logistic"]))
    menu = heading_menu(app, "Logistic")
    assert not menu.findChildren(QLineEdit)
    assert "Unbiased covariances" not in [action.text() for action in menu.actions()]
    menu.close()
    menu = heading_menu(app, "RDA blend")
    for _ in range(len(MODELS) + 1):
        QTest.keyClick(menu, Qt.Key.Key_Down)
    assert app.control("Blend pad").hasFocus()
    app.enter("Shrinkage", "1/4")
    assert blend(app) == (0.5, 0.25)


def test_a_drag_on_the_pad_snaps_to_a_corner_and_is_one_step(open_window):
    app = open_window(set_models(example(FIRST_EXAMPLE), MODELS))
    heading_menu(app, "RDA blend")
    pad = app.control("Blend pad")
    QTest.mousePress(pad, LEFT, PLAIN, pad.place(0.3, 0.7).toPoint())
    assert blend(app) == pytest.approx((0.3, 0.7), abs=0.011)
    QTest.mouseMove(pad, pad.place(0, 1).toPoint() + QPoint(3, -3))
    QTest.mouseRelease(pad, LEFT)
    app.draw()
    assert blend(app) == (0, 1)
    drawn, expected = (np.vstack(app.marks("ellipse", key)[0].paths) for key in ("rda", "nb"))
    np.testing.assert_allclose(drawn, expected, atol=1e-9)
    app.run("undo")
    assert blend(app) == (0.5, 0)
    assert app.session.history.undo_label is None


def test_the_pad_follows_the_keys_and_escape_takes_a_drag_back(open_window):
    app = open_window(example("nearly-singular"))
    heading_menu(app, "RDA blend")
    pad = app.control("Blend pad")
    for _ in range(7):
        QTest.keyClick(pad, Qt.Key.Key_Right)
    QTest.keyClick(pad, Qt.Key.Key_Down, SHIFT)
    assert blend(app) == (1, 0.01)
    QTest.mousePress(pad, LEFT, PLAIN, pad.rect().center())
    QTest.keyClick(pad, Qt.Key.Key_Escape)
    QTest.mouseRelease(pad, LEFT)
    assert blend(app) == (1, 0.01)


def test_enter_on_a_heading_adds_no_point(open_window):
    app = open_window()
    app.keys("Left")
    app.control("LDA pane").setFocus()
    app.keys("Return")
    assert app.scene.points.count == 0


def test_a_heading_offers_only_what_it_names(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    app.run("compare")
    menu = heading_menu(app, "LDA")
    ticked = [action.text() for action in menu.actions() if action.isChecked()]
    assert ticked == ["LDA", "QDA", "Naive Bayes"]
    menu.close()
    app.run("show-projection")
    assert not any("▾" in text.text for text in app.window.panes.figure.texts)
    assert not any(b.isVisible() for b in app.window.findChildren(QWidget, "pane-heading"))


def test_a_menu_whose_pane_has_gone_changes_nothing(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    menu = heading_menu(app, "QDA")
    app.window.document.open(set_models(example(FIRST_EXAMPLE), ["lda"]))
    next(action for action in menu.actions() if action.text() == "Logistic").trigger()
    menu.close()
    assert (app.scene.models, app.scene.view.selected) == (("lda",), "lda")
