import numpy as np
import pytest

from pgm_explorer.base.progress import unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.assessment import cross_validate, leave_one_out
from pgm_explorer.models.evaluation.resampling import LabelledPoints
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs


def datasets():
    values, labels = blobs(n=36, d=3, spread=0.8)
    few = np.where(np.arange(36) == 0, 3, np.where(np.arange(36) < 5, 2, labels % 2))
    codes = np.column_stack(
        [values[:, 0], np.random.default_rng(0).integers(3, size=36), np.arange(36) == 7]
    )
    return {
        "numbers": LabelledPoints(values + 1e6, labels, "abc", "xyz"),
        "tiny classes": LabelledPoints(values, few, "abcde", "xyz"),
        "categories": LabelledPoints(
            codes, labels, "abc", "xyz", levels=((), ("p", "q", ""), ("u", "v"))
        ),
    }


@pytest.mark.parametrize("name", datasets())
@pytest.mark.parametrize("key", MODELS)
@pytest.mark.parametrize(
    "options", [FitOptions(smoothing=0), FitOptions(unbiased=True, pooling=0.3, shrinkage=0.4)]
)
def test_leaving_one_out_equals_refitting_every_time(name, key, options):
    data, models = datasets()[name], [MODELS[key]]
    quick, slow = (
        leave_one_out(models, data, options)[key],
        cross_validate(models, data, options, 36, 0)[key],
    )
    np.testing.assert_array_equal(quick.confusion, slow.confusion)
    assert quick.log_loss == pytest.approx(slow.log_loss, rel=1e-7)


@pytest.mark.parametrize("key", ["lda", "qda", "nb"])
def test_ordinary_data_need_no_refit(key):
    scores = MODELS[key].left_out_scores(Training.of(*blobs(n=300), "abc"), FitOptions(), unwatched)
    assert np.isfinite(scores).all()
