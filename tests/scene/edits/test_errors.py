import numpy as np

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.errors import set_test, without_test_set
from pgm_explorer.scene.edits.points import add_points
from pgm_explorer.scene.edits.rows import toggle_held_out
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.io.matching import with_test_file
from pgm_explorer.scene.words.model import word_rule
from pgm_explorer.tables.options import GUESS
from tests.scenes import blobs, csv_of, scene_of


def test_held_out_points_leave_the_fit_and_come_back():
    scene = scene_of(*blobs())
    held = set_test(scene, test="held_out", held_out_share=0.2)
    assert Analysis(held).training.statistics.counts.tolist() == [24, 24, 24]
    reshuffled = set_test(held, seed=1)
    assert (reshuffled.points.rows().held_out != held.points.rows().held_out).any()
    back = set_test(held, test="folds").points.rows()
    assert not back.held_out.any() and (back.values == scene.points.rows().values).all()
    assert set_test(scene, test="folds").points is scene.points


def test_only_the_rows_of_a_test_file_go_with_it(tmp_path):
    X, y = blobs(n=20, n_classes=2)
    scene = scene_of(X, y)
    first, second = scene.plane.names
    rows = {first: X[:6, 0], second: X[:6, 1], "class": np.array(scene.class_names)[y[:6]]}
    (path := tmp_path / "a.csv").write_text(csv_of(**rows), "utf-8")
    scene = with_test_file(scene, path, GUESS).scene
    assert toggle_held_out(scene, np.arange(20, 26)).points.count == 26
    scene = toggle_held_out(add_points(scene, np.zeros((1, 2)), 0), np.array([26]))
    assert without_test_set(scene).points.rows().ids.tolist() == [*range(20), 26]


def test_documents_called_yes_are_the_positive_class():
    assert word_rule(scene_of_documents({"no": ["a b"], "yes": ["c d"]})).sides == (1, 0)
