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
_ORANGE_PREFIX = re.compile(r"([cmi]?)([CDST]?)#(.+)")


@dataclass(frozen=True)
class Heading:
    name: str
    given: bool = True  # the file names the column
    role: Role = None
    exact: bool = False  # this program wrote it, so its spellings are never merged


def headings(cells: Sequence[str], flags: Sequence[str] = ()) -> tuple[Heading, ...]:
    """`flags` is the row between the header and the data, if there is one."""
    names = [clean_name(cell) for cell in cells]
    roles: list[Role] = [None] * len(names)
    # A row of units may say m, and a row of types c, so only whole words prove Orange's flags.
    if set(flags) <= {"", *_ORANGE_FLAGS} and {"class", "meta", "ignore"} & set(flags):
        roles[: len(flags)] = map(_ORANGE_FLAGS.get, flags)
    prefixes = [_ORANGE_PREFIX.fullmatch(name) for name in names]
    if any(match and match[1] for match in prefixes):
        names = [match[3] if match else name for match, name in zip(prefixes, names, strict=True)]
        roles = [match and _ORANGE_FLAGS.get(match[1]) for match in prefixes]
    if start := _first_prediction(names):
        roles[start:] = ["excluded" for _ in names[start:]]
        roles[start - 1] = "class"
    return tuple(
        Heading(name, bool(written), role, exact=bool(start))
        for name, written, role in zip(_distinct(names), names, roles, strict=True)
    )


def _first_prediction(names: Sequence[str]) -> int | None:
    """In the points that this program exports, the models' columns follow the class."""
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
            name = next(each for each in numbered if each not in written and each not in result)
        result[name] = None
    return list(result)
