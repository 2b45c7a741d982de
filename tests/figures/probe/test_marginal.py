import numpy as np
import pytest
from scipy.stats import norm

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import number
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.probe import pick_value, pin_near, pin_probe, typed_position
from pgm_explorer.scene.edits.view import set_models
from tests.figures.charts import TAB, figure_of, pane_marks
from tests.scenes import blobs, scene_of

X, Y = blobs(n_classes=2, spread=0.8)
SCENE = scene_of(X, Y, is_canvas=False)
DENSITIES = np.array([norm(X[k == Y, 1].mean(), X[k == Y, 1].std()).pdf(0.5) for k in (0, 1)])
POSTERIORS = [*map(number, DENSITIES / DENSITIES.sum())]


def chart_of(scene, model, chart="probe"):
    return CHARTS[chart].build(Analysis(set_models(scene, [model])), TAB)


@pytest.mark.parametrize("text", ["?, 0.5", ", 0.5", "(?; 0,5)"])
def test_a_blank_coordinate_is_integrated_out(text):
    scene = pin_probe(SCENE, typed_position(text))
    headings, *rows = chart_of(scene, "qda").tables()[0].rows
    assert headings[2] == "likelihood p(x₂ | Cₖ)"
    assert [row[2] for row in rows[:2]] == [*map(number, DENSITIES)]
    assert [row[4] for row in rows[:2]] == POSTERIORS


def test_the_probe_is_a_line_that_stays_one_when_it_is_dragged():
    scene = pin_near(pin_probe(SCENE, typed_position("1,")), np.array([0.5, 2]))
    (line,) = pane_marks(figure_of(scene, "panes"), "probe")[0].paths
    assert line[0, 0] == line[1, 0] and scene.view.pinned[0] == 0.5
    assert len(pane_marks(figure_of(scene, "probe"), "marginal", 1)) == 2
    assert "cannot do without x₂" in chart_of(scene, "logistic").lacks
    with pytest.raises(InputError, match="two numbers"):
        typed_position("?, ?")


def test_naive_bayes_leaves_out_the_factor_of_a_blank_number():
    scene = pick_value(pick_value(SCENE, 0, np.nan), 1, 0.5)
    rows = chart_of(scene, "logistic", "factors").tables()[0].rows
    assert rows[2] == ["x₁ = ?", "left out", "left out"] and rows[-1][1:] == POSTERIORS
