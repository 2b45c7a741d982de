import numpy as np
import pytest

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.experiments.em import em_run
from tests.figures.charts import words


def test_em_is_stepped_dragged_and_turned_into_classes(open_window):
    app = open_window(example("em"))
    app.settle()
    app.tick("Step")
    app.run("em-step")
    assert "Round 1, M step" in words(app.window.panes.figure)
    app.run("em-back")
    assert app.scene.em.step == 1

    start = em_run(Analysis(app.scene)).means[0]
    app.drag(start[0], (2, 50))
    np.testing.assert_allclose(app.scene.em.start, [(2, 50), start[1]], rtol=0.03)
    assert app.session.history.undo_label == "Move start"
    app.tick("Finish")
    app.settle()
    assert "converged" in words(app.window.panes.figure)
    app.tick("Make the clusters classes")
    assert app.scene.class_names == ("1", "2") and app.marks("boundary")


def test_playing_runs_to_the_end_as_one_undo_step(open_window, monkeypatch):
    monkeypatch.setattr("pgm_explorer.scene.experiments.em.pause_after", lambda step: 0)
    app = open_window(example("mixture"))
    app.run("experiment-em")
    app.run("em-play")
    last = em_run(Analysis(app.scene)).last_step
    app.qtbot.waitUntil(lambda: app.scene.em.step == last, timeout=60_000)
    app.draw()
    assert app.control("Play").text() == "Play"
    app.run("undo")
    assert app.scene.em.step == 0 and app.scene.shows_em


def test_after_a_drag_the_mixture_is_the_seeded_fit(open_window):
    app = open_window(set_models(example("correlated"), ("lda", "mixture")))
    app.settle()
    drafts = []
    app.session.changed.connect(lambda: drafts.extend(app.session.analysis.plotted.drafts))
    app.drag(app.positions[0], (3, -3))
    assert drafts
    app.settle()
    shown, seeded = app.session.analysis.fit("mixture"), Analysis(app.scene).fit("mixture")
    assert shown.log_likelihoods.tolist() == seeded.log_likelihoods.tolist()
    plot = app.window.panes.figure.plots[1]
    centres = plot.viewport.to_data(app.marks("centres", "mixture")[0].positions)
    assert centres == pytest.approx(seeded.components.means)
