"""Reading many short decimals at once, which is several times faster than `float` on each."""

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.tables.cells import JOINT

# A whole number of this many digits and its power of ten are both exact as floats. Their
# quotient is then correctly rounded, and so equal to what `float` gives.
_MOST_DIGITS = 15
_POWERS = np.array([float(10**n) for n in range(_MOST_DIGITS + 1)])
_NOT_DIGITS = bytes(code for code in range(1, 128) if not chr(code).isdigit())
_FEWEST_CHARACTERS = 1000  # below this, numpy's overhead is the larger cost


def short_decimals(run: str) -> tuple[Floats, dict[int, str]] | None:
    """The values of cells such as -12.5, and by their places the cells that are anything else.

    None if those are too many for this to pay.
    """
    if len(run) < _FEWEST_CHARACTERS or not run.isascii():
        return None
    data = (JOINT + run + JOINT).encode()
    codes = np.frombuffer(data, np.uint8)
    others = np.flatnonzero(codes - ord("0") > 9)  # the subtraction wraps round
    joints = np.flatnonzero(codes[others] == 0)
    starts, ends = others[joints[:-1]] + 1, others[joints[1:]]
    signs = np.diff(joints) - 1  # in each cell, the characters that are not digits
    last_sign = others[joints[1:] - 1]
    negative, pointed = codes[starts] == ord("-"), codes[last_sign] == ord(".")
    digits = ends - starts - signs
    plain = (signs - negative == pointed) & (digits > 0) & (digits <= _MOST_DIGITS)
    odd = np.flatnonzero(~plain)
    if 4 * len(odd) > len(plain) or digits.max() > 18:  # more would overflow
        return None
    # The zero keeps a place for a cell that has no digits.
    wholes = data[:-1].translate(None, _NOT_DIGITS).replace(b"\0", b" 0")
    decimals = np.where(plain & pointed, ends - last_sign - 1, 0)
    values = np.fromstring(wholes, np.int64, sep=" ") / _POWERS[decimals]
    np.negative(values, out=values, where=negative)
    spans = zip(odd.tolist(), starts[odd].tolist(), ends[odd].tolist(), strict=True)
    return values, {place: run[start - 1 : end - 1] for place, start, end in spans}
