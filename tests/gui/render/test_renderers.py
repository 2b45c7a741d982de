import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtGui import QImage
from scipy.ndimage import uniform_filter

from pgm_explorer.export.render.artists import own_style, page_of
from tests.scenes import blobs, scene_of


@pytest.mark.parametrize(("n", "n_classes"), [(40, 2), (300, 8)])
def test_both_renderers_put_the_same_marks_in_the_same_places(open_window, n, n_classes):
    app = open_window(scene_of(*blobs(n=n, n_classes=n_classes, spread=4)))
    app.settle()
    grabbed = app.surface.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    screen = np.frombuffer(grabbed.constBits(), np.uint8).reshape(grabbed.height(), -1, 4)
    with own_style():
        canvas = FigureCanvasAgg(page_of(app.window.panes.figure))
        canvas.draw()
    exported = np.asarray(canvas.buffer_rgba())

    def difference(a, b):
        """Blurred, so that antialiasing does not count but a missing or misplaced mark does."""
        return np.abs(uniform_filter(a[..., :3].astype(float) - b[..., :3], (9, 9, 1))).max()

    assert difference(screen, exported) < 42
    assert difference(screen, np.roll(exported, 3, axis=1)) > 42
