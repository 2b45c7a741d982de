import numpy as np

from pgm_explorer.scene.edits.classes import set_priors
from tests.figures.charts import figure_of, marks, slide_of, texts
from tests.scenes import scene_of

POINTS = [[1, 0], [0, 2], [-3, 0], [9, 9], [-9, 9]]
SCENE = scene_of(POINTS, [0, 1, 0, 0, 0], models=("knn",), neighbours=3).with_view(
    selected="knn", pinned=(0, 0)
)


def test_the_probe_counts_the_votes_and_weights_them_by_the_priors():
    table, close_up = figure_of(SCENE, "probe").plots
    assert {"2", "1", "0.667", "0.333"} <= {*texts(table, "cell")}
    (voters,) = marks(close_up, "voters")
    distances = np.hypot(*close_up.viewport.to_data(voters.positions).T)
    np.testing.assert_allclose(np.sort(distances), [1 / 3, 2 / 3, 1])
    weighted = figure_of(set_priors(SCENE, (0.5, 0.5)), "probe").plots[0]
    assert {"0.625", "2.50"} <= {*texts(weighted, "cell")}


def test_a_pane_circles_the_voters_of_the_pinned_probe():
    plot = slide_of(SCENE).plots[0]
    (circle,) = marks(plot, "neighbourhood")
    np.testing.assert_allclose(np.hypot(*plot.viewport.to_data(circle.paths[0]).T), 3)
    assert [len(mark.paths) for mark in marks(plot, "spoke")] == [2, 1]
