"""Reading a column's cells as numbers."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import MINUS, counted, isolated, listed, shortened
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.cell_values import (
    UNITS,
    is_bound,
    is_missing,
    normalise_number,
    swap_marks,
)
from pgm_explorer.tables.cells import NUL, Cells, DeferredRun, text_of
from pgm_explorer.tables.columns.decimal_marks import MarkChoice
from pgm_explorer.tables.columns.missing_codes import HOW_TO_KEEP, code_text, find_missing_codes

# A comma anywhere but between groups of three digits before the point.
_STRAY_COMMA = re.compile(
    r",(?:(?!\d{3}(?![\deE]))|(?<!\d,)|(?<=\d{4},)"
    r"|(?<=[.eE]\d,)|(?<=[.eE]\d\d,)|(?<=[.eE]\d{3},)"
    r"|(?<=[^\d,]0,)|(?<=[^\d,]0\d,)|(?<=[^\d,]0\d\d,))"
)
_EXACT_DIGITS = 15  # a float holds every whole number of this length
_POWERS_OF_TEN = (10 ** np.arange(_EXACT_DIGITS, dtype=np.int64)).astype(float)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers."""

    values: Floats  # NaN where a cell is not a finite number
    missing: frozenset[str]  # the words, such as NA, that it has for a missing number
    notes: tuple[str, ...]
    texts: int  # the number of cells that are neither numbers nor missing
    bounds: int  # how many of those give a limit, such as <5
    codes: tuple[float, ...]  # numbers such as 999 that were read as missing


def read_numbers(
    name: str,
    cells: Cells,
    choice: MarkChoice,
    unit: str,
    progress: Progress,
    not_missing: Collection[float] | None = (),
) -> Numbers | None:
    """Read a column as numbers, or return None if it has more text than numbers.

    The numbers in `not_missing` are never taken for missing codes. If it is None, no number is.
    """
    if not unit and any(cells.texts_with("%")):
        unit = "%"
    irregular = _IrregularCells(choice)
    as_written = choice.mark == "point" and not unit
    values = np.empty(len(cells))
    start = 0
    for run in cells.runs:
        progress(start / len(values))
        if as_written and isinstance(run, DeferredRun) and run.numbers is not None:
            part, run.numbers = run.numbers, None  # to keep them would double the memory
        else:
            part = _floats(_normalise_run(text_of(run), choice, unit), irregular)
        values[start : start + len(part)] = np.where(np.abs(part) > MAX_MAGNITUDE, np.nan, part)
        start += len(part)
    if len(values) - np.isnan(values).sum() <= irregular.texts - irregular.bounds:
        return None
    name = isolated(name)
    notes = [choice.note] if choice.note else []
    codes = [] if not_missing is None else find_missing_codes(values, not_missing)
    if codes:
        coded = np.isin(values, codes)
        notes.append(_codes_note(name, codes, int(coded.sum())))
        values[coded] = np.nan
    if irregular.bounds:
        notes.append(
            f"In {name}, {counted(irregular.bounds, 'cell gives', 'cells give')} only a limit, "
            f"such as {shortened(irregular.first_bound)}. A limit is read as missing, which "
            "biases the means. To use those rows, put numbers there, such as half of a lower limit."
        )
    if unit == "%":
        notes += _unify_percentages(name, cells, values)
    elif unit:
        sign = f"{unit} sign" if unit in UNITS else f"unit {unit}"
        notes.append(f"In {name}, the {sign} is left out.")
    if irregular.other_marks:
        other = "comma" if choice.mark == "point" else "point"
        count = counted(irregular.other_marks, "number has", "numbers have")
        notes.append(
            f"In {name}, {count} a decimal {other} and the rest a {choice.mark}. "
            "Both are read as decimal marks."
        )
    return Numbers(
        values,
        frozenset(irregular.missing),
        tuple(notes),
        irregular.texts,
        irregular.bounds,
        tuple(codes),
    )


def _codes_note(name: str, codes: list[float], rows: int) -> str:
    what = "looks like a code" if len(codes) == 1 else "look like codes"
    return (
        f"In {name}, {listed([code_text(code) for code in codes])} {what} for a missing value, "
        f"so the number is missing in {counted(rows, 'row')}. {HOW_TO_KEEP}"
    )


def _unify_percentages(name: str, cells: Cells, values: Floats) -> list[str]:
    """Bring 52% and 0.61 to the scale that most of the column has, in place, and return notes."""
    signed = np.fromiter(("%" in cell for cell in cells), bool, len(values))
    nonzero = np.abs(values) > 0
    percentages, bare = np.abs(values[signed & nonzero]), np.abs(values[~signed & nonzero])
    if not len(percentages):
        return []
    if not len(bare):
        return [f"In {name}, the % sign is left out."]
    mixture = f"{name} mixes numbers with and without a % sign."
    # The bare numbers are shares if multiplying them by 100 brings them nearer to the others.
    if bare.max() > max(percentages.max() / 50, 1) or percentages.mean() < 10 * bare.mean():
        return [f"{mixture} All are read as percentages, so 52% and 52 are the same."]
    if len(percentages) > len(bare):
        values[~signed] = (values[~signed] * 100).round(12)
        return [f"{mixture} All are read as percentages, so 0.52 and 52% are both 52."]
    values[signed] = (values[signed] / 100).round(14)
    return [f"{mixture} All are read as shares, so 0.52 and 52% are both 0.52."]


class _IrregularCells:
    """A reader of the cells that `float` refuses, which counts what they were."""

    def __init__(self, choice: MarkChoice) -> None:
        self._choice = choice
        self._seen_missing: set[str] = set()  # untrimmed, to answer a repeated cell quickly
        self.missing: set[str] = set()
        self.texts = self.bounds = self.other_marks = 0
        self.first_bound = ""

    def value(self, cell: str) -> float:
        if cell in self._seen_missing:
            return np.nan
        if text := normalise_number(cell):
            return float(text)
        swapped = swap_marks(cell)
        written = (swapped if self._choice.mark == "comma" else cell).strip()
        if is_missing(written):
            self._seen_missing.add(cell)
            self.missing.add(written)
        elif not self._choice.strict and (text := normalise_number(swapped)):
            self.other_marks += 1
            return float(text)
        else:
            self.texts += 1
            if is_bound(written):
                self.bounds += 1
                self.first_bound = self.first_bound or written
        return np.nan


def _normalise_run(run: str, choice: MarkChoice, unit: str) -> str:
    """Rewrite a run of cells so that `float` accepts the valid numbers, and only those."""
    if choice.mark == "comma":
        run = swap_marks(run)
    if unit:
        run = run.replace(unit, "")
    if "," in run and not _STRAY_COMMA.search(NUL + run):
        run = run.replace(",", "")
    # Python would read 2024_01 as one number.
    return run.replace(MINUS, "-").replace("_", "__")


def _floats(run: str, irregular: _IrregularCells) -> Floats:
    if NUL in run and ";" not in run:
        with suppress(ValueError):  # some cell is no plain number
            line = run.replace(NUL, ";")
            if (decimals := _short_decimals(line)) is not None:
                return decimals
            return np.loadtxt([line], delimiter=";", comments=None)
    cells, values = run.split(NUL), list[float]()
    remaining = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(remaining)  # keeps what it had read when a cell fails
        except ValueError:
            values.append(irregular.value(cells[len(values)]))
    return np.array(values)


def _short_decimals(line: str) -> Floats | None:
    """Read cells such as -1.25 between semicolons, or return None if any has another form.

    Whole numbers are parsed several times faster than floats. The digits and the power of ten are
    both exact, so their quotient is rounded once and equals what `float` gives.
    """
    text = f";{line};".encode(errors="replace")
    codes = np.frombuffer(text, np.uint8)
    edges = np.flatnonzero(codes == ord(";"))
    lengths = np.diff(edges) - 1
    if lengths.max() > _EXACT_DIGITS or text.translate(None, b"0123456789.-;"):
        return None
    negative = codes[edges[:-1] + 1] == ord("-")
    points = np.flatnonzero(codes == ord("."))
    rows = edges.searchsorted(points) - 1
    digit_counts = lengths - negative
    digit_counts[rows] -= 1
    digits = text.translate(None, b".-")
    # A second point or a minus inside a cell would make the count too high.
    if digit_counts.min() < 1 or digit_counts.sum() != len(digits) - len(edges):
        return None
    values = np.fromstring(digits[1:-1], np.int64, sep=";").astype(float)
    values[rows] /= _POWERS_OF_TEN[edges[rows + 1] - points - 1]
    return np.copysign(values, 0.5 - negative)
