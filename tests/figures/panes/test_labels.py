from pgm_explorer.scene.edits.classes import set_priors
from tests.figures.charts import pane_marks, slide_of, table_scene, words
from tests.scenes import blobs


def test_many_classes_are_named_at_their_means():
    names = [
        mark.text
        for mark in pane_marks(
            slide_of(table_scene(*blobs(n=220, n_classes=11, spread=9))), "names"
        )[1:]
    ]
    assert len(set(names)) >= 9


def test_a_boundary_out_of_view_is_said_to_be():
    scene = set_priors(table_scene(*blobs(n_classes=2, spread=0.2)), (1e-30, 1))
    assert "c1 wins everywhere" in words(slide_of(scene))
