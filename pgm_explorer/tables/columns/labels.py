"""Reading cells as the names of classes."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from decimal import Decimal

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.cell_values import (
    clean_name,
    is_null,
    is_stata_missing,
    normalise_number,
    swap_marks,
)
from pgm_explorer.tables.cells import NUL, Cells, DeferredRun, Run, text_of
from pgm_explorer.tables.columns.missing_codes import are_rare
from pgm_explorer.tables.options import Mark
from pgm_explorer.tables.table import Levels

_SPELLINGS = 16  # the most ways in which a file is expected to spell one value
_GENOTYPE = re.compile(r"(([a-z])[/|]?\2)+")  # in lower case: AA, Aa and aa are three classes

_REGION = re.compile(r"[A-Z]{2}|EMEA|APAC|LATAM")  # beside these, NA is North America or Namibia

_DIGITS = re.compile(r"(?<![.\d])\d+")


def read_levels(
    cells: Iterable[str],
    missing: Container[str] = (),
    decimal: Mark = "point",
    exact: bool = False,
    most: int = MAX_CLASSES,
    *,
    declared: bool = False,
    progress: Progress = unwatched,
) -> Levels | None:
    """Read cells as classes, or return None if there are over `most` different values.

    `missing` holds what the file writes for a missing number, such as NA, which is then no class.
    With `exact`, every spelling but a blank is a class of its own.
    With `declared`, the file lists the classes, so a rare spelling is not a typing error.
    """
    index: dict[str, int] = {}
    parts = [np.empty(0, np.int16)]
    runs = (cells if isinstance(cells, Cells) else Cells.of(cells)).runs
    for i, (spellings, places) in enumerate(map(_spellings, runs)):
        progress(i / len(runs))
        for spelling in sorted(set(spellings).difference(index)):
            index[spelling] = len(index)
        if len(index) > _SPELLINGS * most:
            return None
        parts.append(np.fromiter(map(index.__getitem__, spellings), np.int16)[places])
    codes = np.concatenate(parts)

    names = [clean_name(spelling) for spelling in index]
    notes: list[str] = []
    sizes = np.bincount(codes, minlength=len(names)).tolist()
    if not exact:
        names = _merge_numbers(_without_missing(names, missing, notes), decimal)
    if not (exact or declared):
        names = _merge_spellings(_without_na(names, sizes, notes), sizes, notes)
    kept = in_class_order(set(names) - {""})
    if len(kept) > most:
        return None
    recoded = np.array([kept.index(name) if name else -1 for name in names], np.int8)
    return Levels(tuple(kept), recoded[codes], tuple(notes))


def _spellings(run: Run) -> tuple[list[str], Integers | slice]:
    """Return the spellings in a run, and the index that picks each cell's from them."""
    if isinstance(run, DeferredRun) and run.spellings and run.codes is not None:
        return run.spellings, run.codes
    return text_of(run).split(NUL), slice(None)


def in_class_order(names: Iterable[str]) -> list[str]:
    """Sort the names of classes: by value if all are numbers, and with week 2 before week 10."""
    ordered = sorted(names)
    if all_numbers(ordered):
        return sorted(ordered, key=class_key)
    return sorted(ordered, key=lambda name: _DIGITS.sub(lambda digits: digits[0].zfill(30), name))


def all_numbers(names: Iterable[str]) -> bool:
    return all(isinstance(class_key(name), Decimal) for name in names)


def class_key(name: str) -> Decimal | str:
    """Return a key that matches a class across files, whatever its case or number format."""
    value = _value(name, "point")
    return _plain(name).casefold() if value is None else value


def _plain(name: str) -> str:
    """Replace full-width letters, ligatures and the like by ordinary ones."""
    return unicodedata.normalize("NFKC", name)


def _value(name: str, decimal: Mark) -> Decimal | None:
    text = normalise_number(swap_marks(name) if decimal == "comma" else name)
    # A code such as 2E4 is a name, but numpy writes the class 2 as 2.0e+00.
    if text is None or len(text) > 40 or re.search(r"e(?![+-]\d\d$)", text):
        return None
    return Decimal(text)


def _without_missing(names: list[str], missing: Container[str], notes: list[str]) -> list[str]:
    absent = {name for name in names if name in missing and not is_null(name)}
    absent -= {"None", "none", "-"} if "+" in names else {"None", "none"}
    notes += [
        f"{name} is not taken as a class, because the file uses it for a missing number."
        for name in sorted(absent)
    ]
    stata = {name for name in names if is_stata_missing(name)} - absent
    others = [name for name in names if name and name not in stata]
    # Beside .py or a comma, .c is a file's extension and a full stop is punctuation.
    if (
        stata
        and others
        and all(name[0].isalnum() or (name[1:2].isalnum() and name[0] != ".") for name in others)
    ):
        absent |= stata
        notes.append(
            f"A value that Stata writes for a missing one is not a class: {listed(sorted(stata))}."
        )
    return ["" if is_null(name) or name in absent else name for name in names]


def _without_na(names: list[str], sizes: list[int], notes: list[str]) -> list[str]:
    """Blank the NA that R writes for a missing value, unless it seems to name a class."""
    if "NA" not in names:
        return names
    rows = sum(size for name, size in zip(names, sizes, strict=True) if name == "NA")
    if all(_REGION.fullmatch(name) for name in names if name):
        reason = "the other values are codes like it"
    elif not are_rare(rows, sum(sizes)):
        reason = "over a fifth of the rows have it"
    else:
        notes.append("NA is taken as missing. If it is a class, give it another name in the file.")
        return ["" if name == "NA" else name for name in names]
    notes.append(
        f"NA is taken as a class, because {reason}. If it means missing, leave those cells blank."
    )
    return names


def _merge_numbers(names: list[str], decimal: Mark) -> list[str]:
    """Give one name to 1, 1.0 and +1."""
    spellings = defaultdict(set)
    for name in names:
        if (value := _value(name, decimal)) is not None:
            spellings[value].add(name)
    renamed: dict[str, str] = {}
    for value, written in spellings.items():
        if len(written) > 1 or not min(written).isdecimal():  # a code such as 007 keeps its zeros
            name = f"{value:f}" if value else "0"
            renamed |= dict.fromkeys(written, name.rstrip("0").rstrip(".") if "." in name else name)
    return [renamed.get(name, name) for name in names]


def _merge_spellings(names: list[str], sizes: list[int], notes: list[str]) -> list[str]:
    """Replace each rare spelling by the usual one, if they differ only in case or a full stop."""
    counts: Counter[str] = Counter()
    for name, size in zip(names, sizes, strict=True):
        counts[name] += size
    usual: dict[str, str] = {}
    mains = {
        name: usual.setdefault(_plain(name).casefold().rstrip(".") or name, name)
        for name in sorted(counts, key=lambda name: (-counts[name], name))
    }
    merged = {name: main for name, main in mains.items() if _plain(name) == _plain(main)}
    variants = {name: main for name, main in mains.items() if name not in merged}
    in_case = {name for name, main in variants.items() if "." not in main[-1] + name[-1]}
    rare = {
        name
        for name, main in variants.items()
        if counts[name] * (2 if counts[name] <= 2 else 8) <= counts[main]
    }
    # Where case tells two common classes apart, it does the same for a rare one.
    case_matters = bool(in_case - rare) or all(_GENOTYPE.fullmatch(key) for key in usual if key)
    for name, main in variants.items():
        if name in rare and not (case_matters and name in in_case):
            merged[name] = main
            rows = counted(counts[name], "row")
            notes.append(f"Merged the rare spelling {name} ({rows}) into {main}.")
        else:
            how = "in case" if name in in_case else "by a full stop"
            notes.append(
                f"{main} and {name} differ only {how}, but they stay apart. "
                "If they mean the same, spell them alike in the file."
            )
    return [merged.get(name, name) for name in names]
