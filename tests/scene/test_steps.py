from pgm_explorer.scene.settings import Layers
from pgm_explorer.scene.steps import build_up

SWITCHES = ("points", "means", "ellipses", "heatmap", "boundary", "rings")


def shown(layers):
    return [name for name in SWITCHES if getattr(layers, name)]


def test_each_step_adds_one_layer_and_the_rings_come_last():
    steps = build_up(Layers())
    assert [name for name, _ in steps] == list(SWITCHES[:5])
    assert [shown(layers) for _, layers in steps] == [list(SWITCHES[:n]) for n in (1, 2, 3, 4, 6)]


def test_hidden_layers_get_no_step():
    layers = Layers(means=False, boundary=False, masses=(0.5,))
    steps = build_up(layers)
    assert [name for name, _ in steps] == ["points", "ellipses", "heatmap"]
    assert steps[-1][1] == layers and not any(step.means for _, step in steps)


def test_a_bare_picture_is_one_step():
    bare = Layers(**dict.fromkeys(SWITCHES, False))
    assert build_up(bare) == [("points", bare)]
