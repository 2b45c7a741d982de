"""Reading a comma-separated file with a header."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.table import Column, Levels, Table

_MISSING = {"", "NA", "?"}


def read_table(path: Path, progress: Progress = unwatched) -> Table:
    try:
        text = path.read_bytes().decode("utf-8-sig")
        reader = csv.reader(io.StringIO(text, newline=""))
        numbered = [(reader.line_num, row) for row in reader if row]
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {error.strerror}.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{path.name} is not a text table.") from error
    if len(numbered) < 2:
        raise InputError(f"{path.name} has no rows.")
    (_, header), *body = numbered
    columns = []
    for j, name in enumerate(header):
        progress(j / len(header))
        cells = [row[j].strip() if j < len(row) else "" for _, row in body]
        columns.append(_column(name.strip() or f"column {j + 1}", cells))
    return Table(path.name, tuple(columns), np.array([line for line, _ in body]))


def _column(name: str, cells: Sequence[str]) -> Column:
    numbers = np.array([_number(cell) for cell in cells])
    filled = [cell for cell in cells if cell not in _MISSING]
    numeric = np.isfinite(numbers).sum() * 2 > len(filled)
    distinct = set(filled)
    levels = None
    if 0 < len(distinct) <= MAX_CLASSES:
        names = sorted(distinct, key=_number) if numeric else sorted(distinct)
        index = {level: k for k, level in enumerate(names)}
        levels = Levels(tuple(names), np.array([index.get(cell, -1) for cell in cells]))
    return Column(name, numbers if numeric else None, levels, name.lower() == "id")


def _number(cell: str) -> float:
    try:
        value = float(cell)
    except ValueError:
        return np.nan
    return value if abs(value) <= MAX_MAGNITUDE else np.nan
