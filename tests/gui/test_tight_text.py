"""Words stay whole where the window has little room for them."""

from pgm_explorer.figures.marks import Text
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.examples import example


def test_six_narrow_matrices_keep_their_words_whole(open_window):
    app = open_window(example("penguins").with_study(models=tuple(MODELS)))
    app.window.resize(1280, 720)
    app.run("tab-errors")
    app.settle()
    (view,) = [v for v in app.window.tabs.findChildren(FigureView) if v.isVisible()]
    shown = [m.text for m in (*view.figure.frames, *view.figure.captions) if isinstance(m, Text)]
    assert sum(text.endswith("%") for text in shown) == 12 and "…" not in "".join(shown)


def test_the_readout_gives_a_long_name_the_room_that_short_ones_leave(open_window):
    app = open_window(example("penguins"))
    app.move((50, 19))
    assert "Chinstrap" in app.window.status.readout.text()
