import numpy as np

from pgm_explorer.scene.edits.points import move_point
from pgm_explorer.scene.history import History
from tests.scenes import blobs, scene_of


def test_a_gesture_is_one_step_of_history():
    start = scene_of(*blobs())
    history = History(start)
    for x in range(5):
        history.record("Move point", move_point(start, 0, np.array([x, 0.0])), gesture="drag")
    end = history.scene
    history.undo()
    assert (history.scene, history.undo_label, history.redo_label) == (start, None, "Move point")
    history.redo()
    assert history.scene is end


def test_undo_leaves_the_tabs_on_their_pages():
    start = scene_of(*blobs())
    history = History(start)
    history.record("Move point", move_point(start, 0, np.zeros(2)))
    history.scene = history.scene.with_tabs(equations="boundary")
    history.undo()
    assert history.scene.same_work(start) and history.scene.view.tabs.equations == "boundary"
