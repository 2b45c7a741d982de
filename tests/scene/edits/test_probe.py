import numpy as np
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.edits.errors import set_test
from pgm_explorer.scene.edits.probe import pin_probe, place_slice, typed_position
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.readouts.probe import pinned_probe
from pgm_explorer.scene.scenefile import read_scene, write_scene
from tests.scenes import blobs, scene_of


def test_the_probe_and_the_slice_belong_to_their_axes():
    scene = pin_probe(scene_of(*blobs()), np.array([1.0, 2.0]))
    swapped = set_axes(scene, Axes(1, 0))
    assert pinned_probe(scene).tolist() == [1, 2]
    assert pinned_probe(swapped) is None
    assert pinned_probe(place_slice(swapped, *np.eye(2))) is None


@pytest.mark.parametrize("text", ["1.5, -2", "(1.5 −2)", "1,5; -2"])
def test_a_position_can_be_typed(text):
    assert typed_position(text).tolist() == [1.5, -2]


@pytest.mark.parametrize("text", ["1", "1, 2, 3", "a, b", "nan, 1", "1e200, 0"])
def test_a_bad_position_is_explained(text):
    with pytest.raises(InputError, match="two numbers"):
        typed_position(text)


def test_the_settings_survive_a_file(tmp_path):
    scene = place_slice(scene_of(*blobs()), *np.eye(2))
    scene = set_test(scene, test="held_out").with_view(pinned=(1.0, 2.0)).with_tabs(errors="roc")
    write_scene(scene, tmp_path / "a.pgmscene")
    read = read_scene(tmp_path / "a.pgmscene")
    assert (read.split, read.probe, read.view) == (scene.split, scene.probe, scene.view)
