"""Classes that a table spreads over several columns of 0 and 1."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from pgm_explorer.base.arrays import Flags
from pgm_explorer.base.formatting import listed
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.columns.guessing import ranked_labels
from pgm_explorer.tables.columns.labels import read_levels
from pgm_explorer.tables.header_words import ClassHint, class_hint
from pgm_explorer.tables.table import Column, Table

_ON = {"1", "true", "yes"}
_OFF = {"0", "false", "no"}


def with_one_hot_classes(table: Table) -> Table:
    """Add a class column made from one-hot columns, unless another column is a likelier class."""
    if table.declared_label is not None:
        return table
    groups = list(_groups(table.columns))
    stems = [_stem([table.columns[j].name for j in group]) for group in groups]
    members = {j for group in groups for j in group}
    rivals = [table.columns[j] for j in ranked_labels(table, members)]
    if any(class_hint(rival.name) >= ClassHint.LIKELY for rival in rivals):
        return table
    for group, stem in reversed(list(zip(groups, stems, strict=True))):
        name = stem.rstrip("_ .=:-") or "class"
        if (class_hint(name) >= ClassHint.LIKELY and stem) or name.lower() == "y" or not rivals:
            return _merged(table, group, stem, name)
    return table


def _groups(columns: Sequence[Column]) -> Iterator[range]:
    """Yield the runs of neighbouring columns that have a single 1 in every row."""
    start, total = 0, np.zeros(1, int)
    for j, column in enumerate(columns):
        if (flags := _flags(column)) is None:
            start, total = j + 1, np.zeros(1, int)
            continue
        if (total := total + flags).max() > 1:
            start, total = j, flags.astype(int)
        if total.all() and j > start:
            yield range(start, j + 1)
            start, total = j + 1, np.zeros(1, int)


def _flags(column: Column) -> Flags | None:
    names = [name.lower() for name in column.levels.names] if column.levels else []
    if not (column.levels and len(names) == 2 and names[0] in _OFF and names[1] in _ON):
        return None
    return column.levels.codes == 1


def _stem(names: list[str]) -> str:
    """Return the prefix that the names share, up to a separator or a number."""
    shared = "".join(c[0] for c in takewhile(lambda c: len({*c}) == 1, zip(*names, strict=False)))
    if all(name.removeprefix(shared).isdecimal() for name in names):
        return shared.rstrip("0123456789")
    match = re.match(r".*?[_=:]|.*[ .]", shared)
    return match[0] if match else ""


def _merged(table: Table, group: range, stem: str, name: str) -> Table:
    parts = [table.columns[j] for j in group]
    values = np.array([part.name.removeprefix(stem) or part.name for part in parts], object)
    cells = Cells()
    cells.extend(
        values[np.argmax([part.levels.codes for part in parts if part.levels], axis=0)].tolist()
    )
    if (levels := read_levels(cells, exact=True)) is None:
        return table
    if name in (column.name for column in table.columns):
        name += " (one-hot)"
    note = (
        f"The one-hot columns {listed([part.name for part in parts], 3)} are read as one: {name}."
    )
    columns = [
        replace(c, part_of=len(table.columns)) if j in group else c
        for j, c in enumerate(table.columns)
    ]
    merged = Column(name, None, replace(levels, notes=(note,)), cells=cells)
    return replace(table, columns=(*columns, merged), declared_label=len(columns))
