from fractions import Fraction

import numpy as np
import pytest

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.exact import ExactClasses, fraction_of
from pgm_explorer.models.training import FitOptions, Training
from tests.scenes import blobs


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1, "1/10"),
        (1 / 3, "1/3"),
        (0.1 + 0.2, "3/10"),
        (-2.0, "-2"),
        (0.1234567, "1234567/10000000"),
    ],
)
def test_a_float_is_read_as_what_was_typed(value, text):
    assert fraction_of(value) == Fraction(text)


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda", "nearest"])
@pytest.mark.parametrize("unbiased", [False, True])
def test_the_fractions_are_the_fit(key, unbiased):
    X, y = blobs(n=20)
    training, options = (
        Training.of(X.round(1), y, "ABC"),
        FitOptions(unbiased=unbiased, shrinkage=0.2),
    )
    exact = MODELS[key].exact_covariances(ExactClasses.of(training, options), options)
    assert all(isinstance(entry, Fraction) for entry in exact.ravel())
    np.testing.assert_allclose(
        exact.astype(float), MODELS[key].fit(training, options).covariances, atol=1e-13
    )
