import numpy as np

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.points import move_class
from tests.scenes import blobs, run_next_job, scene_of


def test_slow_results_are_pending_and_never_stale():
    scene, memo = scene_of(*blobs(n=5000)), {}
    analysis = Analysis(scene, memo, blocking=False)
    assert analysis.confusion("lda") is None
    run_next_job(analysis)
    assert analysis.confusion("lda").sum() == 5000
    assert Analysis(move_class(scene, 0, np.ones(2)), memo, blocking=False).confusion("lda") is None


def test_a_worker_leaves_the_memo_alone_until_its_results_are_adopted():
    memo = {}
    analysis = Analysis(scene_of(*blobs()), memo, blocking=False)
    assert analysis.deferred("errors", 1, lambda a: a.confusion("lda"), slow=True) is None
    results = analysis.detached(analysis.jobs["errors"])(lambda share: None)
    assert not memo and analysis.pending
    analysis.adopt(results)
    assert not analysis.pending and analysis.deferred("errors", 1, None, slow=True).any()


def test_a_result_is_not_cached_while_a_part_of_it_is_pending():
    analysis = Analysis(scene_of(*blobs()), blocking=False)

    def whole():
        return analysis.cached(
            "whole", 1, lambda: [analysis.deferred("part", 1, lambda _: 7, slow=True)]
        )

    assert whole() == [None]
    run_next_job(analysis)
    assert whole() == [7]
