"""Reading a column's cells as numbers."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import MINUS, counted
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.cell_values import UNITS, is_missing, normalise_number, swap_marks
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.columns.decimal_marks import MarkChoice

# A comma anywhere but between groups of three digits before the point.
_STRAY_COMMA = re.compile(
    r",(?:(?!\d{3}(?![\deE]))|(?<!\d,)|(?<=\d{4},)"
    r"|(?<=[.eE]\d,)|(?<=[.eE]\d\d,)|(?<=[.eE]\d{3},)"
    r"|(?<=[^\d,]0,)|(?<=[^\d,]0\d,)|(?<=[^\d,]0\d\d,))"
)

_MISSING_CODES = {sign * (10**digits - 1) for digits in range(2, 10) for sign in (1, -1)}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where a cell is not a finite number
    missing: frozenset[str]  # what it writes for a missing one
    notes: tuple[str, ...]
    texts: int  # cells that are neither numbers nor missing


def read_numbers(
    name: str, cells: Cells, decision: MarkChoice, unit: str, progress: Progress
) -> Numbers | None:
    """None if the column has more text than numbers."""
    odd = _IrregularCells(decision)
    values = np.empty(len(cells))
    start = 0
    for run in cells.runs:
        progress(start / len(values))
        part = _floats(_normalise_run(run, decision, unit), odd)
        part[np.abs(part) > MAX_MAGNITUDE] = np.nan
        values[start : start + len(part)] = part
        start += len(part)
    if len(values) - np.isnan(values).sum() <= odd.texts:
        return None
    notes = [decision.note] if decision.note else []
    if (code := _missing_code(values)) is not None:
        count = counted(int((values == code).sum()), "row")
        notes.append(f"In {name}, {code} ({count}) is far from all else, and is taken as missing.")
        values[values == code] = np.nan
    if unit:
        notes.append(
            f"In {name}, the {f'{unit} sign' if unit in UNITS else f'unit {unit}'} is left out."
        )
    if odd.others:
        other = "comma" if decision.mark == "point" else "point"
        count = counted(odd.others, "number has", "numbers have")
        notes.append(f"In {name}, {count} a decimal {other} and the rest a {decision.mark}.")
    return Numbers(values, frozenset(odd.missing), tuple(notes), odd.texts)


def _missing_code(values: Floats) -> int | None:
    """A run of nines that lies many times farther out than the other values reach."""
    for end in (np.nanmax(values), np.nanmin(values)):
        if end in _MISSING_CODES and len(rest := values[np.isfinite(values) & (values != end)]) > 4:
            # 99 is an ordinary number, except beside a rating scale.
            varied = len(np.unique(rest[:1000])) > 2 and (end != 99 or rest.max() <= 10)
            if varied and np.abs(rest - end).min() > 5 * np.ptp(rest) + 0.5 * abs(end):
                return int(end)
    return None


class _IrregularCells:
    """Reads the cells that `float` refuses, and keeps count of what they were."""

    def __init__(self, decision: MarkChoice) -> None:
        self._decision = decision
        self._absent: set[str] = set()
        self.missing: set[str] = set()
        self.texts = self.others = 0

    def value(self, cell: str) -> float:
        if cell in self._absent:
            return np.nan
        if text := normalise_number(cell):
            return float(text)
        swapped = swap_marks(cell)
        written = (swapped if self._decision.mark == "comma" else cell).strip()
        if is_missing(written):
            self._absent.add(cell)
            self.missing.add(written)
        elif not self._decision.strict and (text := normalise_number(swapped)):
            self.others += 1
            return float(text)
        else:
            self.texts += 1
        return np.nan


def _normalise_run(run: str, decision: MarkChoice, unit: str) -> str:
    """Rewrite a run of cells so that `float` accepts the valid numbers, and only those."""
    if decision.mark == "comma":
        run = swap_marks(run)
    if unit:
        run = run.replace(unit, "")
    if "," in run and not _STRAY_COMMA.search(NUL + run):
        run = run.replace(",", "")
    # Python would read 2024_01 as one number.
    return run.replace(MINUS, "-").replace("_", "__")


def _floats(run: str, odd: _IrregularCells) -> Floats:
    if NUL in run and ";" not in run:
        with suppress(ValueError):  # some cell is no plain number
            return np.loadtxt([run.replace(NUL, ";")], delimiter=";", comments=None)
    cells, values = run.split(NUL), list[float]()
    remaining = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(remaining)  # keeps what it had read when a cell fails
        except ValueError:
            values.append(odd.value(cells[len(values)]))
    return np.array(values)
