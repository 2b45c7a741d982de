"""Tests of the reader for R, called in this process so that its library is imported once."""

from pathlib import Path

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import unwatched
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.raw.archives import unpacked
from pgm_explorer.tables.raw.formats.r_objects import read_r
from pgm_explorer.tables.raw.signatures import is_r

TREES = {
    "row names": ["a", "b", "c", "d", "e", "f"],
    "width": ["1.1250", "2.25", "", "4.5", "5.1250", "3.8750"],
    "rings": ["2", "3", "4", "7", "", "9"],
    "plot": ["10", "20"] * 3,
    "healthy": ["TRUE", "FALSE", "", "TRUE", "TRUE", "FALSE"],
    "felled": [f"2020-{day}" for day in ("02-27", "02-28", "02-29", "03-01", "03-02", "03-03")],
    "kind": ["oak", "oak", "oak", "Föhre", "Föhre", ""],
}


def grid_of(name, **options):
    packed = (Path(__file__).with_name("r_files") / name).read_bytes()
    data = unpacked(packed, name, None, unwatched).data
    assert is_r(data)
    return read_r(data, name, ReadOptions(**options))


def cells(grid):
    return dict(zip(grid.names, map(list, grid.columns), strict=True))


@pytest.mark.parametrize("name", ["trees.rds", "trees_ascii.rds", "workspace.RData"])
def test_a_data_frame_keeps_its_levels_and_missing_values(name):
    grid = grid_of(name)
    assert cells(grid) == TREES and grid.headings[0].role == "excluded"
    assert [heading.name for heading in grid.headings if heading.nominal] == ["plot", "kind"]
    assert grid.headings[-1].levels == ("oak", "Föhre")


def test_another_data_frame_of_a_workspace_is_chosen_as_a_sheet():
    assert grid_of("workspace.RData").sheets == ("trees.test", "trees")
    assert len(grid_of("workspace.RData", sheet="trees.test").lines) == 12


def test_a_matrix_and_a_factor_make_a_table():
    expected = {"w": ["1.5", "2.5", "3.5", "4.5"], "h": [*"8765"], "y": [*"baba"]}
    assert cells(grid_of("matrix.rds")) == expected


def test_the_labels_and_missing_codes_of_an_imported_spss_file_are_kept():
    assert cells(grid_of("labelled.rds"))["kind"] == ["oak", "elm", "", "oak"]


def test_a_sequence_past_the_limit_is_refused_before_it_is_expanded():
    with pytest.raises(InputError, match="limit of 50,000,000 cells"):
        grid_of("huge.rds")
