"""Deciding, column by column, whether the decimal mark is a point or a comma."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.cell_values import (
    UNITS,
    is_bound,
    is_missing,
    normalise_number,
    swap_marks,
    without_unit,
)
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.options import Mark, ReadOptions

_SAMPLE = 80
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MEASURED = re.compile(
    r"(?P<number>[-−]?[\d.,]*\d)\s?(?P<unit>[µμmck]?m|[µμmk]?g|[md]?[lL]|m?s|min|h|lbs?|oz|in|ft"
    r"|°[CF]|k?cal|mph|km/h|mmHg|years|yrs)"
)
_EITHER = r"\s*[-+−]?[1-9]\d{0,2}[.,]\d{3}\s*"
_AMBIGUOUS = re.compile(rf"{NUL}({_EITHER})(?={NUL})")
_UNAMBIGUOUS = re.compile(rf"{NUL}(?!{_EITHER}{NUL})([^{NUL}.,]*[.,]\d[^{NUL}]*)")


@dataclass(frozen=True)
class MarkEvidence:
    """How the numbers of one column are written."""

    mark: Mark | None  # what its cells prove
    weak: bool  # the proof is a few cells among many that could be either
    ambiguous: str  # a cell such as 1,125, if there is one
    whole: bool  # some cells have no mark
    unit: str  # a sign such as % or $ that most cells carry
    varied: bool  # it has far more different numbers than there can be classes


@dataclass(frozen=True)
class MarkChoice:
    """The decimal mark to read a column with, and what to tell the user about it."""

    mark: Mark
    strict: bool = False  # a cell written the other way is not a number
    note: str = ""
    doubt: str = ""


def mark_evidence(cells: Cells, tick: Callable[[], None]) -> MarkEvidence | None:
    """Find out how a column writes its numbers, or return None for a column of text.

    `tick` is called now and then, so that the work can be stopped.
    """
    sample = [cell.strip() for cell in cells.sample(_SAMPLE)]
    sample = [cell for cell in sample if not (is_missing(cell) or is_bound(cell))]
    joined = "".join(sample)
    unit = next((sign for sign in UNITS if 2 * joined.count(sign) > len(sample)), "")
    if unit or "%" in joined:
        sample = [without_unit(cell) for cell in sample]
    if measure := _shared_unit(sample):
        sample, unit = [cell.removesuffix(measure).strip() for cell in sample], measure
    forms = [_form(cell) for cell in sample]
    counts = Counter(forms)
    if counts["text"] > 10 + len(forms) / 2 or counts["text"] == len(forms) > 3:
        return None
    ambiguous = sample[forms.index("either")] if counts["either"] else ""
    for run in cells.texts_with(".,"):
        if counts["point"] or counts["comma"]:
            break
        tick()
        run = NUL + (run.replace(unit, "") if unit else run) + NUL
        counts.update(_form(match[1]) for match in islice(_UNAMBIGUOUS.finditer(run), _SAMPLE))
        if not ambiguous and (match := _AMBIGUOUS.search(run)):
            ambiguous = match[1].strip()
    proofs = max(counts["point"], counts["comma"])
    mark: Mark = "point" if counts["point"] == proofs else "comma"
    weak = 10 * proofs <= counts["either"]
    varied = len(set(sample)) - counts["text"] > 1.5 * MAX_CLASSES
    return MarkEvidence(
        mark if proofs else None, weak, ambiguous, counts["whole"] > 0, unit, varied
    )


def _shared_unit(sample: list[str]) -> str:
    """Return the unit, such as mm, that most cells end with, if no cell has another.

    A few whole numbers with a unit, such as doses, are more likely a category, and give none.
    """
    if not (sample and sample[len(sample) // 2][-1:].isalpha()):
        return ""
    matches = [match for match in map(_MEASURED.fullmatch, sample) if match]
    units, numbers = ({match[group] for match in matches} for group in ("unit", "number"))
    varied = len(numbers) > 12 or any(not number.isdecimal() for number in numbers)
    return units.pop() if len(units) == 1 and varied and 2 * len(matches) > len(sample) else ""


def file_mark(evidence: Sequence[MarkEvidence | None]) -> Mark | None:
    """Return the mark that the columns prove, if they agree."""
    proofs = [column for column in evidence if column and column.mark]
    marks = {proof.mark for proof in proofs if not proof.weak} or {proof.mark for proof in proofs}
    return marks.pop() if len(marks) == 1 else None


def choose_mark(
    name: str, evidence: MarkEvidence, shared: Mark | None, options: ReadOptions
) -> MarkChoice:
    """Choose a column's decimal mark. `shared` is the mark of the rest of the file."""
    if options.decimal == "point":
        return MarkChoice("point", strict=True)
    if options.decimal == "comma":
        # 2.5 has no second meaning, so a column of such numbers stays as it is.
        return MarkChoice("point") if evidence.mark == "point" else MarkChoice("comma", strict=True)
    if evidence.mark and not (evidence.weak and shared and shared != evidence.mark):
        return MarkChoice(evidence.mark)
    if not evidence.ambiguous:
        return MarkChoice(shared or "point")

    written: Mark = "comma" if "," in evidence.ambiguous else "point"
    cell = evidence.ambiguous
    if shared and not evidence.mark:
        if shared == written:
            return MarkChoice(shared)
        reason = f"because other columns have a decimal {shared}"
        return MarkChoice(
            shared, note=f"In {name}, {cell} is read as {_value(cell, shared)}, {reason}."
        )
    if written == "point" and options.separator != ";" and not evidence.mark:
        return MarkChoice("point")
    # A writer that keeps three decimals keeps them on whole numbers too.
    thousands = written == "comma" and (
        options.separator == "," or (evidence.whole and options.separator != ";")
    )
    mark: Mark = shared or ("point" if thousands else written)
    other: Mark = "comma" if mark == "point" else "point"
    return MarkChoice(
        mark,
        doubt=f"In {name}, {cell} could be {_value(cell, mark)} or {_value(cell, other)}, "
        f"and the file does not say which. It is read as {_value(cell, mark)}.",
    )


def _value(cell: str, mark: Mark) -> str | None:
    return normalise_number(swap_marks(cell) if mark == "comma" else cell)


def _form(cell: str) -> str:
    """Classify a cell as point, comma, either, whole or text."""
    if cell[-4:-3] != "." and (match := _PLAIN.fullmatch(cell)):
        return "point" if match[1] else "whole"
    point, comma = _value(cell, "point"), _value(cell, "comma")
    if point and comma:
        return "whole" if point == comma else "either"
    return "point" if point else "comma" if comma else "text"
