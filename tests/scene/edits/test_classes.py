from dataclasses import replace

import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import add_class, remove_class, set_prior, set_priors
from pgm_explorer.scene.edits.points import add_points
from tests.scenes import blobs, scene_of


def priors(scene):
    return Analysis(scene).fit("lda").priors


def test_the_other_classes_share_the_rest_of_a_prior_in_proportion():
    scene = scene_of(blobs(n=60)[0], [0] * 30 + [1] * 20 + [2] * 10)
    assert priors(set_prior(scene, 0, 0.1, [30, 20, 10])) == pytest.approx([0.1, 0.6, 0.3])
    assert priors(set_prior(scene, 0, 0, [30, 20, 10]))[0] == 0
    only = set_prior(scene, 0, 1, [30, 20, 10])
    assert priors(only).tolist() == [1, 0, 0]
    assert priors(set_prior(only, 0, 0.4, [30, 20, 10])) == pytest.approx([0.4, 0.4, 0.2])


def test_an_empty_class_gets_a_prior_with_its_first_point():
    scene = scene_of(*blobs(n_classes=2), names="abc")
    scene = set_prior(scene, 0, 0.2, [45, 45, 0])
    assert priors(scene) == pytest.approx([0.2, 0.8, 0])
    assert priors(add_points(scene, np.zeros((1, 2)), 2))[2] == pytest.approx(1 / 3)
    with pytest.raises(InputError, match="have data"):
        set_prior(scene, 2, 0.5, [45, 45, 0])


def test_a_prior_slides_the_lda_boundary_without_turning_it():
    scene = scene_of(*blobs(n_classes=2))
    (w, w0), (w_after, w0_after) = (
        Analysis(version).fit("lda").weights
        for version in (scene, set_prior(scene, 0, 0.9, [45, 45]))
    )
    assert (w == w_after).all()
    assert np.subtract(*w0_after) - np.subtract(*w0) == pytest.approx(np.log(9))


def test_the_heatmap_keeps_its_class_when_another_goes():
    scene = scene_of(*blobs())
    scene = remove_class(replace(scene, layers=replace(scene.layers, heatmap_class=2)), 0)
    assert scene.class_names[scene.layers.heatmap_class] == "c2"


def test_classes_keep_their_look_when_another_is_removed():
    scene = set_priors(scene_of(*blobs()), [0.5, 0.3, 0.2])
    rest = remove_class(scene, 0)
    assert [(c.colour, c.marker) for c in rest.classes] == [
        (c.colour, c.marker) for c in scene.classes[1:]
    ]
    assert rest.priors == pytest.approx((0.6, 0.4))
    np.testing.assert_allclose(
        Analysis(rest).fit("qda").means, Analysis(scene).fit("qda").means[1:]
    )


def test_no_two_of_32_classes_look_alike():
    scene = scene_of(*blobs())
    for _ in range(29):
        scene = add_class(scene)
    assert len({(c.colour, c.marker) for c in scene.classes}) == len(set(scene.class_names)) == 32
    with pytest.raises(ValueError, match="at most 32"):
        add_class(scene)
