from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Curves, Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import example
from tests.figures.charts import (
    HARD,
    SLIDE,
    TAB,
    figure_of,
    slide_of,
    texts,
    words,
)
from tests.scenes import QUADRATIC, mixed_table, opened_text


@pytest.mark.parametrize(
    ("name", "chart", "needed"),
    [
        ("no points", "probe", "Place some points"),
        ("one class", "roc", "exactly two classes"),
        ("one point", "confusion", "too few points"),
        ("nothing held out", "confusion", "is held out"),
        ("two points", "columns", "already show every column"),
    ],
)
def test_a_chart_says_what_it_needs(name, chart, needed):
    assert needed in words(figure_of(HARD[name], chart))


@pytest.mark.parametrize("name", HARD)
@pytest.mark.parametrize("key", ["knn", "mixture"])
def test_hard_scenes_draw_the_flexible_models(name, key):
    scene = set_models(HARD[name], [key])
    for chart in ("panes", "probe", "slice"):
        assert "undefined" not in words(figure_of(scene, chart))


@pytest.mark.parametrize("name", HARD)
def test_hard_scenes_give_finite_charts_with_no_text_cut_off(name):
    analysis = Analysis(HARD[name].with_study(models=QUADRATIC).with_view(selected="qda"))
    for canvas in (TAB, SLIDE):
        for chart in map(CHARTS.get, ("probe", "slice", "confusion", "roc", "columns")):
            figure = lay_out(chart.build(analysis, canvas), canvas)
            assert "undefined" not in words(figure) and "pending" not in words(figure)
            for plot, mark in ((p, m) for p in figure.plots for m in p.marks):
                if isinstance(mark, Curves):
                    assert all(np.isfinite(path).all() for path in mark.paths)
                elif isinstance(mark, Text):
                    left = mark.x - mark.align * mark.width
                    assert -1 <= left <= plot.box.width - mark.width + 1, mark.text
                    assert 0.35 * mark.size <= mark.y <= plot.box.height - 0.35 * mark.size
                    assert mark.size >= 18 or canvas.style.live


@pytest.mark.parametrize("width", [960, 720])
@pytest.mark.parametrize("models", [("lda", "qda", "nb"), tuple(MODELS)])
@pytest.mark.parametrize("chart", ["probe", "columns"])
def test_a_table_on_a_slide_cuts_no_word(chart, models, width):
    scene = example("penguins").with_study(models=models)
    figure = figure_of(scene, chart, replace(SLIDE, width=width))
    cells = [text for plot in figure.plots for text in texts(plot, "cell")]
    assert cells and not [text for text in cells if "…" in text]


@pytest.mark.parametrize("key", [key for key, kind in CHARTS.items() if kind.workspace == "points"])
@pytest.mark.parametrize("features", [("route", "minutes"), ("route", "route")])
def test_every_chart_copes_with_categories(key, features):
    scene = set_slide(
        set_models(opened_text(mixed_table(), features=features), MODELS), text="a line"
    )
    figure = slide_of(configure(scene, repeats=2, largest_size=30), key)
    assert figure.texts and "nan" not in words(figure).split()
