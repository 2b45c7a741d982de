"""Numbers such as 999 and -99 that a survey writes in place of a missing value."""

from collections.abc import Collection

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers

# 99, 98 and 97 mean no answer, don't know and refused. Other surveys write 888 or 988888.
_WHOLE = {
    int(digits)
    for length in range(1, 9)
    for digit in "6789"
    for digits in (digit + digit * length, "9" + digit * length, "9" * length + digit)
}
_DECIMAL = {float(f"{'9' * m}.{'9' * n}") for m in range(2, 7) for n in range(1, 4)}
_CODES = frozenset(
    [*(sign * code for code in _WHOLE | _DECIMAL for sign in (1, -1)), -7, -8, -9, -999.25]
)
HOW_TO_KEEP = "To keep such a number, use Data > Change how the table is read, or --not-missing."
_FEWEST_VALUES = 5  # with fewer, there is no telling what is far from them
_FAR = 5  # ranges of the other values


def find_missing_codes(values: Floats, exempt: Collection[float] = ()) -> list[float]:
    """Return the usual codes at either end of a column that lie far from its other values.

    `exempt` holds the numbers that the user has said are real values.
    """
    if not {np.nanmin(values), np.nanmax(values)} & _CODES:
        return []
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    ordinary = np.flatnonzero(~np.isin(distinct, list(_CODES)))
    if not len(ordinary):
        return []
    start, stop = int(ordinary[0]), int(ordinary[-1]) + 1
    # A number that looks like a code but is near the others is a value, as the age 88 is.
    while start > 0 or stop < len(distinct):
        if start > 0 and not _is_low_code(distinct, counts, start, stop):
            start -= 1
        elif stop < len(distinct) and not _is_far(distinct[stop], distinct[start:stop]):
            stop += 1
        else:
            break
    kept = counts[start:stop].sum()
    varied = stop - start > 2 or (stop - start == 2 and are_rare(len(values) - kept, len(values)))
    if kept < _FEWEST_VALUES or not varied:
        return []
    codes = [*distinct[:start].tolist(), *distinct[stop:].tolist()]
    return [code for code in codes if code not in exempt]


def are_rare(coded_rows: int, rows: int) -> bool:
    """Tell whether so few rows hold a code that it is unlikely to name a group of its own."""
    return bool(5 * coded_rows <= rows)


def code_text(code: float) -> str:
    return f"{code:.12g}"


def _is_far(code: float, others: Floats) -> bool:
    # A number with two digits is an ordinary one, except beside a rating scale.
    if 0 < code < 99.5 and not (0 <= others[0] <= others[-1] <= 10):
        return False
    gap = np.abs(others[[0, -1]] - code).min()
    return bool(gap > max(_FAR * np.ptp(others), abs(code) / 2))


def _is_low_code(distinct: Floats, counts: Integers, start: int, stop: int) -> bool:
    """Judge the number just below `distinct[start:stop]`, which are the values so far."""
    code, others = distinct[start - 1], distinct[start:stop]
    if code < 0 <= others[0] and counts[start:stop].sum() >= 2 * _FEWEST_VALUES:
        # Ages and amounts are never negative. A single -8 may still be a cold day.
        return bool(code < -10 or counts[:start].sum() > 1)
    return abs(code) > 10 and _is_far(code, others)
