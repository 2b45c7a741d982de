import pytest

from tests.gui.helpers import choose, shown
from tests.scenes import blobs, scene_of


@pytest.fixture
def app(open_window):
    return open_window(scene_of(*blobs(n_classes=2, spread=1)))


def test_the_layers_panel_and_the_menu_choose_modes_and_masses(app):
    app.tick("Show")
    choose(app, "Heatmap mode", "Posterior")
    choose(app, "Heatmap class", "c1")
    assert "P(c1 | x)" in shown(app, "Model panes")
    choose(app, "Ellipse mass", "50%, 95%")
    assert len(app.marks("ellipse")[0].paths) == 2
    app.run("heatmap-density")
    assert app.control("Heatmap mode").currentText() == "Density p(x)"


@pytest.mark.parametrize(
    ("box", "role"),
    [
        ("Heatmap", "heatmap"),
        ("Boundary", "boundary"),
        ("Ellipses", "ellipse"),
        ("Means", "means"),
        ("Rings", "rings"),
    ],
)
def test_layers_switch_off(open_window, box, role):
    app = open_window(scene_of(*blobs()))
    assert app.marks(role)
    app.tick("Show")
    app.tick(box)
    assert not app.marks(role)
