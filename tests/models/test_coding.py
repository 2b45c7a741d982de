from itertools import permutations

import numpy as np
import pytest

from pgm_explorer.models.coding import MISSING, Coding
from pgm_explorer.models.training import Training


@pytest.mark.parametrize(
    "names",
    [("high", "low", "medium"), ("-1", "2.5", "10"), ("A41", "A410", "A42"), ("2", "10", MISSING)],
)
def test_the_coded_columns_do_not_depend_on_the_order_of_the_levels(names):
    for levels in permutations(names):
        points = np.array([[levels.index(name)] for name in names], float)
        training = Training.of(points, np.array([0, 1, 1]), "AB", ["x"], levels=[levels])
        assert training.coding(points).tolist() == [[0, 0], [1, 0], [0, 1]]


def test_an_unknown_category_stays_unknown_and_is_not_the_first_level():
    coding = Coding.of(["port"], [("C", "S")], {0: np.ones((2, 2), int)})
    np.testing.assert_equal(coding(np.array([[0], [1], [np.nan]])), [[0], [1], [np.nan]])
