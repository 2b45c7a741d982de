import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.experiments.flexibility import sweep, swept_model
from tests.figures.charts import marks, slide_of, words
from tests.scenes import blobs, scene_of

X, Y = blobs(n=24, n_classes=2, spread=0.8)
SCENE = scene_of(X, Y, models=("lda", "knn")).with_split(test="loo")


@pytest.mark.parametrize(
    ("models", "selected", "option"),
    [
        (("lda", "qda"), "lda", "pooling"),
        (("lda", "knn", "mixture"), "lda", "neighbours"),
        (("lda", "knn", "mixture"), "mixture", "components"),
    ],
)
def test_the_dial_is_that_of_the_selected_model_if_it_has_one(models, selected, option):
    scene = set_models(SCENE, models).with_view(selected=selected)
    assert swept_model(Analysis(scene))[1].option == option


def test_the_errors_against_k_are_scikit_learns():
    analysis = Analysis(SCENE)
    errors, values = sweep(analysis), swept_model(analysis)[1].values
    assert values == (12, 11, 9, 7, 5, 3, 1) and errors.training[-1] == 0
    for i in (0, 4):
        oracle = KNeighborsClassifier(values[i])
        scores = cross_val_score(oracle, X, Y, cv=LeaveOneOut())
        assert errors.validation[i] == pytest.approx(1 - scores.mean())
    plot = slide_of(SCENE, "pooling").plots[0]
    x, y = plot.viewport.to_data(marks(plot, "curve")[1].paths[0]).T
    np.testing.assert_allclose([np.exp(-x), y / 100], [values, errors.validation], atol=1e-9)


def test_changing_k_keeps_the_curves():
    memo = {}
    first = sweep(Analysis(SCENE, memo))
    assert sweep(Analysis(SCENE.with_options(neighbours=3), memo, blocking=False)) is first


def test_the_extremes_stand_side_by_side():
    figure = slide_of(SCENE, "extremes")
    assert len(figure.plots) == 2 and "k = 1 " in words(figure) and "k = 12" in words(figure)
