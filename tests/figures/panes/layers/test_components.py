from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import example
from tests.figures.charts import marks, slide_of


def test_each_component_has_a_mean_and_its_weight_in_writing():
    plot = slide_of(set_models(example("two-clusters"), ["mixture"])).plots[0]
    assert marks(plot, "centres")[0].kinds.tolist() == [0, 0, 1, 1]
    weights = [mark.text for mark in marks(plot, "weight")[1:]]
    assert weights[:2] == ["0.50", "0.50"] and sum(map(float, weights)) == 2
