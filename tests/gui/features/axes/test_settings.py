import numpy as np
import pytest

from tests.scenes import mixed_table, opened_text, scene_of


def test_an_axis_takes_a_range_a_name_and_a_logarithm(open_window):
    app = open_window(opened_text(mixed_table()))
    before = app.positions
    app.tick("Axis settings")
    app.enter("Lowest x", "10,5")
    app.enter("Name of y", "load (t)")
    assert app.scene.view.bounds.left == 10.5
    assert app.enter("Lowest x", "low").text() == "10.5" and "Type a number" in app.message
    app.tick("Logarithm of y")
    assert app.scene.plane.names[1] == "ln load (t)"
    labels = app.scene.points.rows().labels
    assert app.session.analysis.fit("qda").means[0, 1] == pytest.approx(
        np.log(before[labels == 0, 1]).mean()
    )


def test_a_logarithm_of_zero_is_refused(open_window):
    app = open_window(scene_of([[0, 1], [2, 3], [-1, 2]], [0, 1, 1], is_canvas=False))
    app.tick("Axis settings")
    app.tick("Logarithm of x")
    assert "0 or less in 2 rows" in app.message and not app.control("Logarithm of x").isChecked()
