"""Reading a file as a table, with each column parsed as numbers, as classes, or as both."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.columns.decimal_marks import (
    MarkChoice,
    choose_mark,
    file_mark,
    mark_evidence,
)
from pgm_explorer.tables.columns.identifiers import is_identifier, mixes_dates_and_numbers
from pgm_explorer.tables.columns.labels import read_levels
from pgm_explorer.tables.columns.missing_codes import HOW_TO_KEEP, are_rare, code_text
from pgm_explorer.tables.columns.numbers import Numbers, read_numbers
from pgm_explorer.tables.columns.one_hot import with_one_hot_classes
from pgm_explorer.tables.columns.roles import with_counted_rows, without_predictions
from pgm_explorer.tables.columns.unused import MissingWords, unused_columns
from pgm_explorer.tables.options import GUESS, Mark, ReadOptions
from pgm_explorer.tables.raw.assembly import CellGrid
from pgm_explorer.tables.raw.grid import grid_of_bytes, read_grid
from pgm_explorer.tables.raw.headings import Heading
from pgm_explorer.tables.table import Column, Levels, Table

PASTED = "The pasted table"
_MOST_GRADES = 8


def read_table(
    path: Path,
    options: ReadOptions = GUESS,
    progress: Progress = unwatched,
    only: Sequence[str] | None = None,
) -> Table:
    grid = read_grid(path, options, part(progress, 0, 0.5))
    # Formats such as ARFF return only the options that they used, so restore this one.
    grid = replace(grid, options=replace(grid.options, not_missing=options.not_missing))
    return table_of_grid(grid, part(progress, 0.5, 1), only=only)


def read_pasted(text: str, options: ReadOptions = GUESS, progress: Progress = unwatched) -> Table:
    options = replace(options, encoding="utf-8")
    grid = grid_of_bytes(text.encode(errors="replace"), PASTED, options, part(progress, 0, 0.5))
    grid = replace(
        grid, options=replace(grid.options, encoding=None, not_missing=options.not_missing)
    )
    return table_of_grid(grid, part(progress, 0.5, 1))


def table_of_grid(
    grid: CellGrid,
    progress: Progress = unwatched,
    expected: Mark | None = None,
    only: Sequence[str] | None = None,
) -> Table:
    """Parse each column of a grid, and guess which columns are not features.

    `expected` is the decimal mark of a companion file, for when this one proves none.
    With `only`, columns that are neither among these nor needed for a guess may be left unparsed.
    """
    width = len(grid.columns)
    evidence = []
    for j, cells in enumerate(grid.columns):
        progress(0.05 * j / width)
        evidence.append(mark_evidence(cells, partial(progress, 0.05 * j / width)))
    shared = file_mark(evidence) or expected
    choices = [
        choose_mark(name, proof, shared, grid.options) if proof else MarkChoice("point")
        for name, proof in zip(grid.names, evidence, strict=True)
    ]
    unused = set() if only is None else unused_columns(grid.names, evidence, only)
    exported = grid.headings[0].exact
    not_missing = None if exported else grid.options.not_missing
    parsed: list[Numbers | None] = []
    for j, (proof, choice) in enumerate(zip(evidence, choices, strict=True)):
        stage = part(progress, 0.05 + 0.7 * j / width, 0.05 + 0.7 * (j + 1) / width)
        name, cells = grid.headings[j].name, grid.columns[j]
        parsed.append(
            read_numbers(name, cells, choice, proof.unit, stage, not_missing)
            if proof and j not in unused
            else None
        )
    missing = MissingWords(
        {cell for numbers in parsed if numbers for cell in numbers.missing},
        [grid.columns[j] for j in unused],
    )

    columns, notes, names = [], list(grid.notes), grid.names
    for j, (heading, cells) in enumerate(zip(grid.headings, grid.columns, strict=True)):
        if j in unused:
            columns.append(Column(heading.name, None, None, identifier=True, named=heading.given))
            continue
        stage = part(progress, 0.75 + 0.25 * j / width, 0.75 + 0.25 * (j + 1) / width)
        column = _column(heading, cells, parsed[j], choices[j], missing, stage)
        if mixes_dates_and_numbers(column):
            notes.append(
                f"{isolated(column.name)} mixes numbers with dates. A spreadsheet may have turned "
                "numbers such as 5.1 into dates. Format the column as text and enter them again."
            )
        shown = exported and j < 2  # an export begins with the scene's two axes
        excluded = heading.role == "excluded" or (
            not shown and is_identifier(column, j, bool(grid.options.header), names)
        )
        columns.append(replace(column, identifier=excluded))
    table = Table(
        grid.name,
        tuple(columns),
        grid.lines,
        tuple(notes),
        replace(grid.options, decimal=grid.options.decimal or shared),
        next((j for j, heading in enumerate(grid.headings) if heading.role == "class"), None),
        grid.ragged,
        grid.sheets,
        exported,
    )
    return with_one_hot_classes(with_counted_rows(without_predictions(table)))


def _column(
    heading: Heading,
    cells: Cells,
    numbers: Numbers | None,
    choice: MarkChoice,
    missing: Container[str],
    progress: Progress,
) -> Column:
    """Read a column as classes if it has few values, and decide whether it keeps its numbers."""
    levels = None
    if not numbers or len(np.unique(numbers.values[:500])) <= MAX_CLASSES + 1:
        levels = read_levels(
            cells, missing, choice.mark, heading.exact, declared=heading.nominal, progress=progress
        )
    column = Column(
        heading.name, None, levels, cells=cells, named=heading.given, declared_levels=heading.levels
    )
    if not numbers or (levels and (heading.nominal or _are_grades(levels, numbers))):
        return column
    return replace(
        column,
        numbers=numbers.values,
        levels=levels and _without_codes(levels, numbers.codes, heading.name),
        notes=numbers.notes,
        doubt=choice.doubt,
        mixed=numbers.texts > 0,
        missing_codes=numbers.codes,
    )


def _are_grades(levels: Levels, numbers: Numbers) -> bool:
    """Tell levels such as 1, 2 and 3+ from numbers with a bad cell in every third row."""
    rows = len(levels.codes)
    if len(levels.names) > min(_MOST_GRADES, rows / 2) or numbers.texts < max(rows / 25, 3):
        return False
    # Fractions beside <0.5 are measurements with a detection limit.
    return numbers.bounds < numbers.texts or not (numbers.values % 1 > 0).any()


def _without_codes(levels: Levels, codes: Sequence[float], column: str) -> Levels:
    """Blank the levels that are missing codes, unless they are common enough to be classes."""
    written = [code_text(code) for code in codes]
    kept = np.array([name not in written for name in levels.names])
    if kept.all():
        return levels
    recoded = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1).astype(np.int8)[levels.codes]
    if not are_rare(int((recoded < 0).sum() - (levels.codes < 0).sum()), len(recoded)):
        return levels
    note = (
        f"In {isolated(column)}, a code for a missing value is not a class: {listed(written)}. "
        f"{HOW_TO_KEEP}"
    )
    names = tuple(name for name in levels.names if name not in written)
    return Levels(names, recoded, (*levels.notes, note))
