"""The names of the columns, and the roles that a file declares for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

from pgm_explorer.tables.cell_values import clean_name

# "excluded" is for what is neither a feature nor the class, such as a model's prediction.
Role = Literal["class", "excluded"] | None

_ORANGE_FLAGS: dict[str, Role] = {
    **dict.fromkeys(("class", "c"), "class"),
    **dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), "excluded"),
}
_ORANGE_FLAG = re.compile(rf"((?:{'|'.join(_ORANGE_FLAGS)}|\S+=(?:\\ |\S)*)(?: +|$))*")
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_PREFIX = re.compile(r"([cmi]?)([CDST]?)#(.+)")


@dataclass(frozen=True)
class Heading:
    name: str
    given: bool = True  # the file names the column
    role: Role = None
    exact: bool = False  # this program wrote it, so its spellings are never merged
    nominal: bool = False  # the file declares it a category, even if its values are numbers
    levels: tuple[str, ...] = ()  # the values that the file lists for it, in their order


def are_orange_rows(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether the rows begin with the types and flags that Orange puts under a header."""
    if len(rows) < 2 or not all(map(_ORANGE_FLAG.fullmatch, rows[1])):
        return False
    # A category may list its values in place of a type.
    types = [cell in _ORANGE_TYPES for cell in rows[0] if cell and " " not in cell]
    return all(types) and (len(types) > 1 or (len(types) == 1 and any(rows[1])))


def headings(cells: Sequence[str], between: Sequence[Sequence[str]] = ()) -> tuple[Heading, ...]:
    """Make the headings from the header's cells and the rows `between` it and the data."""
    names = [clean_name(cell) for cell in cells]
    roles: list[Role] = [None] * len(names)
    nominal: dict[int, tuple[str, ...]] = {}
    # A row of units may say m, and a row of types c, so by itself only a whole word is a flag.
    orange = are_orange_rows(between)
    if orange or (between and {"class", "meta", "ignore"} & {*between[-1]}):
        for j, flags in enumerate(between[-1][: len(names)]):
            roles[j] = next(filter(None, map(_ORANGE_FLAGS.get, flags.split())), None)
    if orange:
        nominal = {
            j: _orange_values(kind)
            for j, kind in enumerate(between[0])
            if kind in ("d", "discrete") or " " in kind
        }
    prefixes = [_ORANGE_PREFIX.fullmatch(name) for name in names]
    if any(match and match[1] for match in prefixes):
        names = [match[3] if match else name for match, name in zip(prefixes, names, strict=True)]
        roles = [match and _ORANGE_FLAGS.get(match[1]) for match in prefixes]
    if start := _first_prediction(names):
        roles[start:] = ["excluded" for _ in names[start:]]
        roles[start - 1] = "class"
    return tuple(
        Heading(name, bool(names[j]), roles[j], bool(start), j in nominal, nominal.get(j, ()))
        for j, name in enumerate(_distinct(names))
    )


def _orange_values(kind: str) -> tuple[str, ...]:
    """Return the values that stand in place of a type. A backslash escapes a space in one."""
    values = re.findall(r"(?:\\ |\S)+", kind) if " " in kind else ()
    return tuple(value.replace("\\ ", " ") for value in values)


def _first_prediction(names: Sequence[str]) -> int | None:
    """Find the first of the models' columns, which follow the class in an exported table."""
    for j, name in enumerate(names[:-1]):
        model = name.removesuffix(" predicted")
        if model != name and any(other.startswith(f"{model} P(") for other in names[j:]):
            return j
    return None


def _distinct(names: Sequence[str]) -> list[str]:
    written, result = set(names), dict[str, None]()
    for j, name in enumerate(names):
        if not name or name in result:
            base = name or f"column {j + 1}"
            numbered = (f"{base} ({n})" if n > 1 else base for n in count(1))
            name = next(new for new in numbered if new not in written and new not in result)
        result[name] = None
    return list(result)
