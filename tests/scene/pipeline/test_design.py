import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.classes import remove_class
from pgm_explorer.scene.edits.derived_axes import best_pair, fisher_axes, principal_components
from pgm_explorer.scene.edits.errors import set_test
from pgm_explorer.scene.experiments.curves import learning_curves, why_curves_end_early
from pgm_explorer.scene.experiments.variance import refits
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.state import Scene
from tests.scenes import blobs, scene_of


def wide(values, labels):
    variables = tuple(Variable(f"x{j}") for j in range(values.shape[1]))
    classes = named_classes("abcd"[: labels.max() + 1])
    return Scene(
        Study(
            Dataset(Points.of(values, labels), classes, variables, is_canvas=False),
            models=("lda", "qda"),
        )
    )


def noise(seed, d=40):
    return wide(np.random.default_rng(seed).normal(size=(60, d)), np.arange(60) % 2)


def accuracy_of(scene, test, key="qda"):
    return accuracy(Analysis(scene).assessed.assess(test)[key].confusion)


@pytest.mark.parametrize(("derive", "d"), [(fisher_axes, 40), (best_pair, 24)])
def test_axes_found_in_noise_cross_validate_at_chance(derive, d):
    scenes = [derive(noise(seed, d))[0] for seed in range(6)]
    assert np.mean([accuracy_of(scene, "training") for scene in scenes]) > 0.6
    assert np.mean([accuracy_of(scene, "folds") for scene in scenes]) == pytest.approx(
        0.5, abs=0.07
    )


def test_learning_curves_bootstraps_and_held_out_points_find_noise_to_be_noise():
    scene, _ = fisher_axes(noise(0))
    analysis = Analysis(scene)
    assert learning_curves(analysis).errors[0, -1].mean() > 0.35
    assert refits(analysis, "lda").errors.mean() > 0.35
    held = [set_test(scene, test="held_out", seed=seed) for seed in range(8)]
    assert np.mean([accuracy_of(split, "held_out") for split in held]) < 0.65


def test_components_in_folds_equal_a_scikit_learn_pipeline():
    values, labels = blobs(n=150, d=6, spread=0.6)
    scene, _ = principal_components(wide(values, labels))
    pipeline = make_pipeline(StandardScaler(), PCA(2), LinearDiscriminantAnalysis(solver="lsqr"))
    split = PredefinedSplit(stratified_folds(labels, 5, 0))
    right = cross_val_predict(pipeline, values, labels, cv=split) == labels
    assert accuracy_of(scene, "folds", "lda") == pytest.approx(right.mean())


@pytest.mark.parametrize("derive", [best_pair, fisher_axes, principal_components])
def test_axes_are_found_again_when_a_class_goes(derive):
    plain = wide(*blobs(n=120, n_classes=4, d=6, spread=0.8))
    assert remove_class(derive(plain)[0], 0).axes == derive(remove_class(plain, 0))[0].axes


def test_curves_that_end_early_say_why():
    assert (
        why_curves_end_early(Analysis(noise(0)))
        == "N ends at 42: the other 18 points are kept for testing."
    )
    assert not why_curves_end_early(Analysis(scene_of(*blobs(n=2000))))
