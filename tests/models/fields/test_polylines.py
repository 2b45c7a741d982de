from itertools import groupby, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pgm_explorer.models.fields.polylines import Polylines

LENGTHS = st.lists(st.integers(0, 5), max_size=6)


def paths_of(lengths):
    rng = np.random.default_rng(len(lengths))
    return [rng.normal(size=(length, 2)) for length in lengths]


def as_lists(paths):
    return [np.asarray(path).tolist() for path in paths]


@given(LENGTHS)
def test_they_are_a_sequence_of_their_paths(lengths):
    paths = paths_of(lengths)
    lines = Polylines.of(paths)
    assert as_lists(lines) == as_lists(paths)
    assert as_lists(lines[i] for i in range(-len(lines), 0)) == as_lists(paths)


@given(LENGTHS)
def test_no_segment_joins_two_paths(lengths):
    paths = paths_of(lengths)
    expected = [[*a, *b] for path in as_lists(paths) for a, b in pairwise(path)]
    assert Polylines.of(paths).segments.tolist() == expected


@given(LENGTHS)
def test_unwanted_vertices_break_a_path(lengths):
    paths = paths_of(lengths)
    lines = Polylines.of(paths)
    runs = (
        list(run)
        for path in as_lists(paths)
        for wanted, run in groupby(path, lambda vertex: vertex[0] > -0.5)
        if wanted
    )
    assert as_lists(lines.where(lines.vertices[:, 0] > -0.5)) == [run for run in runs if run[1:]]
