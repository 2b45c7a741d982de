import pytest
from PySide6.QtWidgets import QComboBox, QLabel

from pgm_explorer.figures.marks import Text
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import use_column
from pgm_explorer.scene.examples import example
from tests.gui.helpers import choose, shown, slide
from tests.scenes import WEATHER, blobs, opened_text, scene_of


@pytest.fixture
def app(open_window):
    return open_window(scene_of(*blobs(n_classes=2, spread=1)))


def test_the_threshold_moves_the_boundary_and_the_held_out_points_are_pale(app):
    app.run("view-roc")
    slide(app, "Threshold", 0.5, 0.3, 0.2)
    threshold, viewport = app.scene.decision.threshold, app.window.panes.figure.plots[0].viewport
    boundary = viewport.to_data(app.marks("boundary")[0].paths[0])
    assert threshold < 0.25
    assert app.session.analysis.fit("lda").posterior(boundary)[:, 0] == pytest.approx(threshold)
    choose(app, "Test on", "a held-out 20% of the rows")
    (points,) = app.marks("points")
    assert sum(points.symbols[kind].edge != "#ffffff" for kind in points.kinds) == 18


def test_slow_results_are_pending_and_hidden_tabs_ask_for_none(open_window):
    app = open_window(scene_of(*blobs(n=3000)))
    app.run("view-confusion")
    assert "5-fold: pending…" in shown(app, "Errors chart")
    app.settle()
    assert "pending" not in " ".join(shown(app, "Errors chart"))
    chart = app.control("Errors chart")
    app.run("view-rule")
    figure = chart.figure
    app.tick("Priors")
    slide(app, "Prior of c0", 0.7, 0.8)
    assert chart.figure is figure


def test_six_narrow_matrices_keep_their_words_whole(open_window):
    app = open_window(example("penguins").with_study(models=tuple(MODELS)[:6]))
    app.window.resize(1280, 720)
    app.run("tab-errors")
    app.settle()
    (view,) = [v for v in app.window.tabs.findChildren(FigureView) if v.isVisible()]
    shown = [m.text for m in (*view.figure.frames, *view.figure.captions) if isinstance(m, Text)]
    assert sum(text.endswith("%") for text in shown) == 12 and "…" not in "".join(shown)


def test_a_slow_model_joins_the_errors_tab_once_it_is_fitted(open_window):
    app = open_window(scene_of(*blobs(n=180, n_classes=9)))
    app.run("tab-errors")
    app.settle()
    app.run("model-logistic")
    app.settle()
    (view,) = [v for v in app.window.tabs.findChildren(FigureView) if v.isVisible()]
    assert view.figure.plots[-1].key == "confusion-logistic"
    assert sum(mark.role == "count" for mark in view.figure.plots[-1].marks) == 81


def test_the_tab_names_the_covariance_estimate_and_switches_it_and_drops_it_for_given_classes(app):
    def labels():
        return [label.text() for label in app.window.findChildren(QLabel) if label.isVisible()]

    app.run("tab-errors")
    assert "Σ: maximum likelihood" in labels()
    app.tick("Covariance estimate")
    assert app.scene.options.unbiased and "Σ: unbiased estimate" in labels()
    app.run("given")
    assert not {"Σ: unbiased estimate", "and tested on"} & {*labels()}
    assert "true errors" in [box.currentText() for box in app.window.findChildren(QComboBox)]


def test_the_sentence_shortens_long_names_and_says_chosen_only_after_a_choice(open_window):
    app = open_window(example("penguins"))
    app.run("tab-errors")
    box = app.control("Tested columns")
    assert [box.itemText(0), box.itemText(1)] == ["the plotted columns", "all 4 numeric columns"]
    app.session.edit("Choose", lambda scene: use_column(scene, scene.axes.inputs[0], False))
    app.draw()
    assert box.itemText(1) == "3 chosen columns"


def test_count_tables_alone_offer_no_covariance_estimate(open_window):
    app = open_window(opened_text(WEATHER))
    assert not app.window.commands.actions["unbiased"].isEnabled()
    app.run("model-lda")
    assert app.window.commands.actions["unbiased"].isEnabled()
