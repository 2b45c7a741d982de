from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Curves, Dots, Text
from pgm_explorer.figures.panes.chart import handles, model_panes
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import configure, start_truth
from pgm_explorer.scene.settings import Experiment
from tests.figures.charts import SLIDE, marks
from tests.scenes import hard_scenes
from tests.truths import ALIKE, truth_scene

SCREEN = Canvas(1060, 400)


def built_figure(scene, build=model_panes, canvas=SCREEN, **options):
    return lay_out(build(Analysis(scene, **options), canvas), canvas)


def assert_finite(figure):
    for mark in (mark for plot in figure.plots for mark in plot.marks):
        if isinstance(mark, Curves):
            assert all(np.isfinite(path).all() for path in mark.paths)
        elif isinstance(mark, Dots):
            assert np.isfinite(mark.positions).all()
    assert not any("nan" in mark.text for mark in figure.captions)


def test_the_bayes_boundary_is_dashed_in_every_pane_with_the_errors():
    figure = built_figure(truth_scene(ALIKE, models=tuple(MODELS)), canvas=Canvas(2000, 400))
    for plot in figure.plots:
        (boundary,) = marks(plot, "bayes-boundary")
        assert boundary.dashes
        x = plot.viewport.to_data(np.concatenate(boundary.paths))[:, 0]
        assert x == pytest.approx(np.zeros(len(x)), abs=1e-9)
    lines = [mark.text for mark in figure.captions if "Bayes 15.87%" in mark.text]
    assert len(lines) == len(MODELS) and all(line.startswith("true error ") for line in lines)
    assert all(line.startswith("true error 1") for line in lines[:6])


@pytest.mark.parametrize("active", ["none", "sample", "truth", "variance", "curves"])
def test_handles_show_only_in_ground_truth(active):
    assert len(handles(Analysis(truth_scene(ALIKE, active=active)))) == (
        10 if active == "truth" else 0
    )


@pytest.mark.parametrize("is_canvas", [True, False])
def test_a_handle_goes_where_it_is_dragged(is_canvas):
    scene = truth_scene(ALIKE, active="truth")
    scene = scene.with_data(is_canvas=is_canvas).with_view(bounds=scene.view.bounds.widened(3))
    target = np.array([2.0, 3.5])
    for handle in handles(Analysis(scene)):
        after = handles(Analysis(handle.moved(scene, target)))
        assert min(np.hypot(*(moved.position - target)) for moved in after) < 1e-9


@pytest.mark.parametrize("active", ["sample", "variance"])
def test_pending_work_leaves_the_plots_their_size(active):
    scene = truth_scene(ALIKE * 2, active=active, model_samples=900)
    pending, done = built_figure(scene, blocking=False), built_figure(scene)
    assert [plot.box for plot in pending.plots] == [plot.box for plot in done.plots]
    assert "pending" in marks(pending.plots[0], "note")[0].text
    assert any("true error pending" in mark.text for mark in pending.captions)
    assert not marks(done.plots[0], "note")


@pytest.mark.parametrize("has_truth", [True, False])
@pytest.mark.parametrize("name", hard_scenes())
def test_hard_scenes_draw(name, has_truth):
    scene = hard_scenes()[name]
    many = len(scene.classes) > 8
    scene = scene.with_study(models=("qda",) if many else ("qda", "logistic")).with_view(
        selected="qda"
    )
    scene = configure(start_truth(scene) if has_truth else scene, repeats=2, largest_size=20)
    for active in ("sample", "truth") if many else ("sample", "truth", "variance"):
        assert_finite(built_figure(scene.with_view(experiment=active)))
    for kind in () if many else CHARTS.values():
        assert_finite(built_figure(scene, kind.build))


def test_settings_out_of_range_are_limited():
    settings = Experiment(-1, -5, 0, -1, True, -3, 0)
    scene = replace(truth_scene(ALIKE, active="sample"), experiment=settings)
    assert len(marks(built_figure(scene).plots[0], "ghosts")[0].kinds) == 1
    for kind in CHARTS.values():
        assert_finite(built_figure(scene, kind.build))


def test_the_learning_curves_make_a_slide():
    figure = built_figure(truth_scene(ALIKE, repeats=3), CHARTS["learning-curves"].build, SLIDE)
    plot = figure.plots[0]
    assert [len(marks(plot, role)) for role in ("curve", "band", "bayes-error")] == [3, 3, 1]
    texts = [m for m in (*figure.frames, *figure.plots[1].marks) if isinstance(m, Text)]
    assert min(text.size for text in texts) >= 18
    assert not any("…" in text.text for text in texts)
    x = {text.text: text.x for text in texts if text.align == 0.5}
    assert x["1,000"] - x["100"] == pytest.approx(x["100"] - x["10"])
