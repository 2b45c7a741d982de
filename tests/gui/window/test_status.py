import numpy as np
import pytest
from PySide6.QtTest import QTest

from pgm_explorer.scene.examples import example
from tests.scenes import WEATHER, opened_text, scene_of


@pytest.mark.parametrize("place", [(0.3, 0.8), (-0.4, 1.4)])
def test_the_readout_names_the_cell_and_gives_its_posteriors(open_window, place):
    app = open_window(opened_text(WEATHER))
    model, (x, y) = app.scene.panes[-1], app.scene.plane.levels
    QTest.mouseMove(app.surface, app.pixel(place, model))
    app.draw()
    cell, shares = app.window.status.readout.text().splitlines()
    fit = app.session.analysis.fit(model)
    posterior = fit.posterior(np.array([[0.0, 1]]))[0]
    assert cell == f"({x[0]}, {y[1]})" and abs(posterior[0] - fit.priors[0]) > 0.05
    assert [word for word in shares.split() if "%" in word] == [f"{p:.0%}" for p in posterior]


def test_the_readout_gives_a_long_name_the_room_that_short_ones_leave(open_window):
    app = open_window(example("penguins"))
    app.move((50, 19))
    app.settle()
    assert "Chinstrap" in app.window.status.readout.text()


def test_the_readout_follows_a_drag(open_window):
    app = open_window(scene_of([[-3, 0], [-2, 2], [3, 0], [2, -2]], [0, 0, 1, 1]))
    app.press((-3, 0))
    app.move((1, 1))
    x, y = app.window.status.readout.text().splitlines()[0].strip("()").split(", ")
    assert (float(x), float(y)) == pytest.approx((1, 1), abs=0.05)
