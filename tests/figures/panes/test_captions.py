from dataclasses import replace

import numpy as np

from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.view import set_models
from tests.figures.charts import slide_of, table_scene, words
from tests.scenes import blobs


def test_a_slide_of_two_classes_says_what_moves_the_boundary():
    scene = table_scene(*blobs(n_classes=2), ["No", "Yes"]).with_data(class_column="default")
    scene = set_models(scene, ["lda"])
    assert all(part in words(slide_of(scene)) for part in ("default:", "w = (", "w₀ ="))
    bare = slide_of(
        set_priors(replace(scene, layers=replace(scene.layers, boundary=False)), (0.2, 0.8))
    )
    assert "Priors: P(No) = 0.2, P(Yes) = 0.8" in words(bare) and "w₀" not in words(bare)


def test_neighbours_give_leave_one_out_accuracy():
    scene = table_scene([[0, 0], [1, 0], [3, 0], [7, 1]], [0, 0, 1, 1])
    figure = slide_of(scene.with_study(models=("knn",)).with_options(neighbours=1))
    assert "leave-one-out accuracy 75.0%" in words(figure) and "k = 1" in words(figure)


def test_an_accuracy_near_that_of_the_commonest_class_is_compared_with_it():
    values, labels = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) < 40
    useless = slide_of(table_scene(values, labels, ["No", "Yes"]))
    assert "Always choosing No gets 80.0%." in words(useless)
    assert "Always" not in words(slide_of(table_scene(values + 5 * labels[:, None], labels)))
