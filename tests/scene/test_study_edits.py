from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene import class_edits, edits, study_edits
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.scene.view import Axes
from tests.scenes import blobs, scene_of


def priors(scene):
    return Analysis(scene).fit("lda").priors


def test_the_other_classes_share_the_rest_of_a_prior_in_proportion():
    scene = scene_of(blobs(n=60)[0], [0] * 30 + [1] * 20 + [2] * 10)
    assert priors(class_edits.set_prior(scene, 0, 0.1, [30, 20, 10])) == pytest.approx(
        [0.1, 0.6, 0.3]
    )
    assert priors(class_edits.set_prior(scene, 0, 0, [30, 20, 10]))[0] == 0
    only = class_edits.set_prior(scene, 0, 1, [30, 20, 10])
    assert priors(only).tolist() == [1, 0, 0]
    assert priors(class_edits.set_prior(only, 0, 0.4, [30, 20, 10])) == pytest.approx(
        [0.4, 0.4, 0.2]
    )


def test_an_empty_class_gets_a_prior_with_its_first_point():
    scene = scene_of(*blobs(n_classes=2), names="abc")
    scene = class_edits.set_prior(scene, 0, 0.2, [45, 45, 0])
    assert priors(scene) == pytest.approx([0.2, 0.8, 0])
    assert priors(edits.add_points(scene, np.zeros((1, 2)), 2))[2] == pytest.approx(1 / 3)
    with pytest.raises(InputError, match="have data"):
        class_edits.set_prior(scene, 2, 0.5, [45, 45, 0])


def test_a_prior_slides_the_lda_boundary_without_turning_it():
    scene = scene_of(*blobs(n_classes=2))
    (w, w0), (w_after, w0_after) = (
        Analysis(each).fit("lda").weights
        for each in (scene, class_edits.set_prior(scene, 0, 0.9, [45, 45]))
    )
    assert (w == w_after).all()
    assert np.subtract(*w0_after) - np.subtract(*w0) == pytest.approx(np.log(9))


def test_held_out_points_leave_the_fit_and_come_back():
    scene = scene_of(*blobs())
    held = study_edits.set_test(scene, test="held_out", held_out_share=0.2)
    assert Analysis(held).training.statistics.counts.tolist() == [24, 24, 24]
    reshuffled = study_edits.set_test(held, seed=1)
    assert (reshuffled.points.rows().held_out != held.points.rows().held_out).any()
    back = study_edits.set_test(held, test="folds").points.rows()
    assert not back.held_out.any() and (back.values == scene.points.rows().values).all()
    assert study_edits.set_test(scene, test="folds").points is scene.points


def test_the_probe_and_the_slice_belong_to_their_axes():
    scene = study_edits.pin_probe(scene_of(*blobs()), np.array([1.0, 2.0]))
    swapped = edits.set_axes(scene, Axes(1, 0))
    assert study_edits.pinned_probe(scene).tolist() == [1, 2]
    assert study_edits.pinned_probe(swapped) is None
    assert study_edits.pinned_probe(study_edits.place_slice(swapped, *np.eye(2))) is None


@pytest.mark.parametrize("text", ["1.5, -2", "(1.5 −2)", "1,5; -2"])
def test_a_position_can_be_typed(text):
    assert study_edits.typed_position(text).tolist() == [1.5, -2]


@pytest.mark.parametrize("text", ["1", "1, 2, 3", "a, b", "nan, 1", "1e200, 0"])
def test_a_bad_position_is_explained(text):
    with pytest.raises(InputError, match="two numbers"):
        study_edits.typed_position(text)


def test_the_heatmap_keeps_its_class_when_another_goes():
    scene = scene_of(*blobs())
    scene = class_edits.remove_class(
        replace(scene, layers=replace(scene.layers, heatmap_class=2)), 0
    )
    assert scene.class_names[scene.layers.heatmap_class] == "c2"


def test_the_settings_survive_a_file(tmp_path):
    scene = study_edits.place_slice(scene_of(*blobs()), *np.eye(2))
    scene = study_edits.set_test(scene, test="held_out", probe=(1.0, 2.0), errors_view="roc")
    write_scene(scene, tmp_path / "a.pgmscene")
    assert vars(read_scene(tmp_path / "a.pgmscene").study) == vars(scene.study)
