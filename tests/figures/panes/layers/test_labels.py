from dataclasses import replace

import numpy as np

from pgm_explorer.scene.edits.classes import set_priors
from tests.figures.charts import pane_marks, slide_of, table_scene, words
from tests.scenes import blobs


def test_a_class_is_named_at_its_mean_only_where_the_name_covers_no_point():
    rng = np.random.default_rng(0)
    labels = np.arange(1200) % 6
    centres = np.array([[0, 0], [0, 0.3], [0.3, 0], [9, 0], [0, 9], [9, 9]])
    spreads = np.where(labels < 3, 1.0, 0.01)[:, None]
    scene = table_scene(centres[labels] + spreads * rng.normal(size=(1200, 2)), labels)
    _, *names = pane_marks(slide_of(scene), "names")
    assert {name.text for name in names} == {"c3", "c4", "c5"}


def test_a_boundary_out_of_view_is_said_to_be():
    scene = set_priors(table_scene(*blobs(n_classes=2, spread=0.2)), (1e-30, 1))
    figure = slide_of(scene)
    assert "No boundary in view: c1 wins everywhere." in words(figure)
    assert len(pane_marks(figure, "boundary")) == 1  # no text lies over the points
    assert "c1 wins everywhere" in words(slide_of(replace(scene, equal_scales=True)))
