from dataclasses import replace

import pytest

from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.theme import LIGHT
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.settings import EquationSettings
from pgm_explorer.scene.state import Scene
from tests.figures.charts import assert_nothing_is_clipped
from tests.scenes import blobs, hard_scenes, scene_of

SLIDE = Canvas(960, 540, text=18, style=SLIDE)
HARD = hard_scenes()


@pytest.mark.parametrize("canvas", [Canvas(640, 195), SLIDE])
@pytest.mark.parametrize(
    "what_if",
    [
        EquationSettings(),
        EquationSettings(7, 32),
        EquationSettings(10**9, 10**9),
        EquationSettings(-1, 0),
    ],
)
@pytest.mark.parametrize("models", [("lda", "qda", "nb"), tuple(MODELS), ("rda",), ("logistic",)])
def test_the_parameter_charts_fit(models, what_if, canvas):
    for scene in (HARD["no points"], HARD["one class"], HARD["32 classes"]):
        analysis = Analysis(replace(scene, equations=what_if).with_study(models=models))
        assert_nothing_is_clipped(lay_out(CHARTS["parameters"].build(analysis, canvas), canvas))
        half = replace(canvas, width=320) if canvas.style.live else canvas
        assert_nothing_is_clipped(lay_out(CHARTS["parameter-growth"].build(analysis, half), half))


def test_the_counts_are_the_textbooks_and_the_chart_passes_through_them():
    analysis = Analysis(Scene(Study(models=tuple(MODELS)), equations=EquationSettings(10, 3)))
    table = lay_out(CHARTS["parameters"].build(analysis, SLIDE), SLIDE).plots[0].marks
    counts = [mark.text for mark in table if mark.role == "count"]
    assert counts[2::3] == ["85", "195", "60", "85 to 195", "22", "31", "none", "393"]
    assert counts[:6] == ["30", "55", "85", "30", "165", "195"]
    assert {"Kd(d+3)/2", "2Kd"} <= {mark.text for mark in table if isinstance(mark, Text)}
    plot = lay_out(CHARTS["parameter-growth"].build(analysis, SLIDE), SLIDE).plots[0]
    d, count = plot.viewport.to_data(next(m for m in plot.marks if m.role == "qda").paths[0]).T
    assert count == pytest.approx(3 * d * (d + 3) / 2)
    assert d[-1] == pytest.approx(100)


@pytest.mark.parametrize(("key", "free"), [("lda", 10), ("qda", 30), ("nb", 12)])
def test_the_picture_has_a_solid_entry_for_each_covariance_parameter(key, free):
    scene = replace(scene_of(*blobs()), equations=EquationSettings(4)).with_study(models=(key,))
    marks = lay_out(CHARTS["parameters"].build(Analysis(scene), SLIDE), SLIDE).plots[0].marks
    entries = [mark for mark in marks if mark.role == "entries"]
    solid = {LIGHT.muted, *LIGHT.colours(scene.classes)}
    assert sum(len(mark.polygons) for mark in entries) == 3 * 4 * 4
    assert sum(len(mark.polygons) for mark in entries if mark.colour in solid) == free
