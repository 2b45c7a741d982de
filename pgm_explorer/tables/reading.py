"""From a file to a table, with each column parsed as numbers, as classes, or as both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.tables.columns.decimal_marks import (
    MarkChoice,
    choose_mark,
    file_mark,
    mark_evidence,
)
from pgm_explorer.tables.columns.guessing import is_identifier
from pgm_explorer.tables.columns.labels import read_levels
from pgm_explorer.tables.columns.numbers import Numbers, read_numbers
from pgm_explorer.tables.columns.one_hot import with_one_hot_classes
from pgm_explorer.tables.columns.unused import MissingWords, unused_columns
from pgm_explorer.tables.options import GUESS, Mark, ReadOptions
from pgm_explorer.tables.raw.grid import CellGrid, grid_of_bytes, read_grid
from pgm_explorer.tables.table import Column, Table

PASTED = "The pasted table"


def read_table(
    path: Path,
    options: ReadOptions = GUESS,
    progress: Progress = unwatched,
    only: Sequence[str] | None = None,
) -> Table:
    grid = read_grid(path, options, part(progress, 0, 0.5))
    return table_of_grid(grid, part(progress, 0.5, 1), only=only)


def read_pasted(text: str, options: ReadOptions = GUESS, progress: Progress = unwatched) -> Table:
    options = replace(options, encoding="utf-8")
    grid = grid_of_bytes(text.encode(errors="replace"), PASTED, options, part(progress, 0, 0.5))
    grid = replace(grid, options=replace(grid.options, encoding=None))
    return table_of_grid(grid, part(progress, 0.5, 1))


def table_of_grid(
    grid: CellGrid,
    progress: Progress = unwatched,
    expected: Mark | None = None,
    only: Sequence[str] | None = None,
) -> Table:
    """`expected` is the decimal mark of a companion file, for when this one proves none.

    With `only`, columns that are neither among these nor needed for a guess may be left unparsed.
    """
    width = len(grid.columns)
    evidence = []
    for j, cells in enumerate(grid.columns):
        progress(0.05 * j / width)
        evidence.append(mark_evidence(cells, partial(progress, 0.05 * j / width)))
    shared = file_mark(evidence) or expected
    decisions = [
        choose_mark(name, own, shared, grid.options) if own else MarkChoice("point")
        for name, own in zip(grid.names, evidence, strict=True)
    ]
    unused = set() if only is None else unused_columns(grid.names, evidence, only)
    parsed: list[Numbers | None] = []
    for j, (own, decision) in enumerate(zip(evidence, decisions, strict=True)):
        stage = part(progress, 0.05 + 0.7 * j / width, 0.05 + 0.7 * (j + 1) / width)
        name, cells = grid.headings[j].name, grid.columns[j]
        parsed.append(
            read_numbers(name, cells, decision, own.unit, stage)
            if own and j not in unused
            else None
        )
    missing = MissingWords(
        {cell for numbers in parsed if numbers for cell in numbers.missing},
        [grid.columns[j] for j in unused],
    )

    columns = []
    for j, (heading, cells) in enumerate(zip(grid.headings, grid.columns, strict=True)):
        if j in unused:
            columns.append(Column(heading.name, None, None, identifier=True, named=heading.given))
            continue
        stage = part(progress, 0.75 + 0.25 * j / width, 0.75 + 0.25 * (j + 1) / width)
        numbers, decision = parsed[j], decisions[j]
        levels = None
        if not numbers or len(np.unique(numbers.values[:500])) <= MAX_CLASSES + 1:
            levels = read_levels(cells.watched(stage), missing, decision.mark, heading.exact)
        column = Column(heading.name, None, levels, cells=cells, named=heading.given)
        # Levels such as 1, 2 and 3+ are a category, not numbers with a bad cell in every third row.
        graded = (
            numbers
            and levels
            and len(levels.names) <= 8
            and numbers.texts >= max(len(cells) / 25, 3)
            and len(cells) >= 2 * len(levels.names)
        )
        if numbers and not (levels and (heading.nominal or graded)):
            column = replace(
                column,
                numbers=numbers.values,
                notes=numbers.notes,
                doubt=decision.doubt,
                mixed=numbers.texts > 0,
            )
        shown = heading.exact and j < 2  # an export begins with the scene's two axes
        excluded = heading.role == "excluded" or (
            not shown and is_identifier(column, j, bool(grid.options.header))
        )
        columns.append(replace(column, identifier=excluded))
    table = Table(
        grid.name,
        tuple(columns),
        grid.lines,
        grid.notes,
        replace(grid.options, decimal=grid.options.decimal or shared),
        next((j for j, each in enumerate(grid.headings) if each.role == "class"), None),
        grid.ragged,
        grid.sheets,
        grid.headings[0].exact,
    )
    return with_one_hot_classes(table)
