import gc
import threading
import time
import weakref

from pgm_explorer.base.errors import InputError
from tests.scenes import scene_of


def test_slow_work_shows_progress_and_can_be_cancelled(open_window, qtbot):
    app, results = open_window(), []

    def endless(progress):
        while True:
            progress(0.4)
            time.sleep(0.005)

    app.session.tasks.start("Waiting", endless, results.append)
    qtbot.waitUntil(app.window.status.progress.isVisible)
    assert app.control("Progress").value() == 40
    app.tick("Cancel")
    app.settle()
    assert not results and not app.window.status.progress.isVisible()


def test_a_stale_result_is_dropped(open_window):
    app, results, go = open_window(), [], threading.Event()
    app.session.tasks.start("Work", lambda _: go.wait() and "old", results.append)
    app.session.tasks.start("Work", lambda _: "new", results.append)
    go.set()
    app.settle()
    assert results == ["new"]


def test_bad_input_on_a_worker_becomes_a_message(open_window):
    def refuse(progress):
        raise InputError("No good.")

    app = open_window()
    app.session.tasks.start("Work", refuse, print)
    app.settle()
    assert app.message == "No good."


def test_pending_work_that_fails_is_not_tried_again_and_again(open_window):
    app, attempts = open_window(), []

    def refuse(analysis):
        attempts.append(analysis)
        raise InputError("No good.")

    app.session.changed.connect(lambda: app.session.analysis.deferred("x", 1, refuse, slow=True))
    app.session.redraw()
    app.settle()
    assert len(attempts) == 1 and app.message == "No good."


def test_a_drag_leaves_no_old_frames_for_the_garbage_collector(open_window):
    app = open_window(scene_of([[-3, 0], [-2, 1], [2, 0], [3, 2]], [0, 0, 1, 1]))
    app.press((-3, 0))
    app.move((-2, -0.2))
    gc.disable()
    try:
        frame = weakref.ref(app.session.analysis)
        app.move((-1, 0))
        app.move((0, 0))
        assert frame() is None
    finally:
        gc.enable()
        app.release((0, 0))
