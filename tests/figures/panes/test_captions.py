from dataclasses import replace

from pgm_explorer.scene.edits.classes import set_priors
from tests.figures.charts import slide_of, table_scene, words
from tests.scenes import blobs


def test_a_slide_of_two_classes_is_mostly_plots_and_says_what_moves_the_boundary():
    scene = table_scene(*blobs(n_classes=2), ["No", "Yes"]).with_data(class_column="default")
    figure = slide_of(scene)
    area = sum(plot.box.width * plot.box.height for plot in figure.plots)
    assert area > figure.canvas.width * figure.canvas.height / 2
    assert "default:" in words(figure) and any(
        "w = (" in text.text and "w₀ =" in text.text for text in figure.texts
    )
    bare = slide_of(
        set_priors(replace(scene, layers=replace(scene.layers, boundary=False)), (0.2, 0.8))
    )
    assert "Priors: P(No) = 0.2, P(Yes) = 0.8" in words(bare) and "w₀" not in words(bare)


def test_neighbours_give_leave_one_out_accuracy():
    scene = table_scene([[0, 0], [1, 0], [3, 0], [7, 1]], [0, 0, 1, 1])
    figure = slide_of(scene.with_study(models=("knn",)).with_options(neighbours=1))
    assert "leave-one-out accuracy 75.0%" in words(figure) and "k = 1" in words(figure)
