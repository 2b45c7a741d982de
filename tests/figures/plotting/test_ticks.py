import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pgm_explorer.figures.plotting.ticks import round_ticks
from pgm_explorer.scene.view import Bounds


@given(centre=st.floats(-1e12, 1e12), power=st.floats(-12, 12), most=st.integers(2, 12))
def test_tick_labels_are_short_and_distinct(centre, power, most):
    low, high, *_ = Bounds.about(np.array([centre, 0]), np.array([10**power, 1]))
    ticks, _ = round_ticks(low, high, most)
    assert len({label for _, label in ticks}) == len(ticks)
    assert all(low <= value <= high and len(label) <= 5 for value, label in ticks)


def test_tens_of_thousands_are_written_with_k():
    assert round_ticks(-1, 45_000, 3) == ([(0, "0"), (20_000, "20k"), (40_000, "40k")], "")


def test_ticks_move_an_offset_or_a_scale_into_the_axis_name():
    assert round_ticks(1e9 - 1, 1e9 + 1, 2) == (
        [(1e9 - 1, "−1"), (1e9, "0"), (1e9 + 1, "1")],
        " − 10⁹",
    )
    assert round_ticks(0, 2.1e-8, 3) == ([(0, "0"), (1e-8, "1"), (2e-8, "2")], "  (×10⁻⁸)")
