import numpy as np
import pytest
from scipy import stats

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.families.gaussian import known_gaussians
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.training import FitOptions, Training


@pytest.mark.parametrize("key", MODELS)
@pytest.mark.parametrize("offset", [0, 1e7])
def test_the_chosen_class_changes_at_the_thresholds_and_nowhere_else(key, offset):
    rng, labels = np.random.default_rng(1), np.arange(90) % 3
    x = offset + rng.normal(labels * 1.5, 0.4 + labels)[:, None]
    fit = MODELS[key].fit(Training.of(x, labels, "ABC"), FitOptions())
    regions = Regions.of(fit, x.mean(axis=0), x.std())
    places = np.concatenate(
        [offset + np.linspace(-30, 30, 999), *(regions.thresholds + step for step in (-1e-6, 1e-6))]
    )
    wanted = regions.winners[np.searchsorted(regions.thresholds, places)]
    assert len(regions.thresholds) >= 2 and (fit.predict(places[:, None]) == wanted).all()


def test_the_error_of_one_feature_is_the_normal_tail():
    truth = known_gaussians(np.full(2, 0.5), np.array([[-1.0], [2]]), np.full((2, 1, 1), 4.0))
    regions = Regions.of(truth, np.zeros(1), 1.0)
    assert regions.thresholds == pytest.approx([0.5])
    assert regions.error(truth.priors, truth.components) == pytest.approx(
        stats.norm.cdf(-0.75), abs=1e-14
    )
