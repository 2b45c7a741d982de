import weakref
from operator import ne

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


def test_a_draft_is_replaced_by_the_seeded_fit_in_everything_made_from_it():
    scene = scene_of(*blobs(n_classes=2, spread=0.5), models=("mixture",), components=3)
    blocking, analysis = Analysis(scene), Analysis(scene, blocking=False)

    def results(source):
        return (
            source.fit("mixture").components.means.tolist(),
            source.predicted("mixture").tolist(),
            source.confusion("mixture").tolist(),
            source.assessed.assess("training")["mixture"].log_loss,
            source.field("mixture", scene.view.bounds).scores_at(np.zeros((1, 2))).tolist(),
        )

    assert all(map(ne, results(analysis), results(blocking)))
    run_next_job(analysis)
    assert results(analysis) == results(blocking) and not analysis.pending


def test_a_draft_continues_from_the_last_fit():
    scene = scene_of(*blobs(n_classes=2, spread=0.5), models=("mixture",), components=3)
    memo = {}
    before = Analysis(scene, memo).fit("mixture")
    moved = scene.points.moved(0, scene.axes, scene.points.rows().values[0] + 0.001)
    draft = Analysis(scene.with_data(points=moved), memo, blocking=False).fit("mixture")
    np.testing.assert_allclose(draft.components.means, before.components.means, atol=0.01)


def test_stale_assessments_are_freed_before_the_new_ones_are_ready():
    scene, memo = scene_of(*blobs(n=5000)), {}
    stale = weakref.ref(Analysis(scene, memo).assessed.assess("folds")["lda"])
    assert stale() is not None
    moved = Analysis(move_class(scene, 0, np.ones(2)), memo, blocking=False)
    assert moved.assessed.assess("folds") is None and stale() is None
