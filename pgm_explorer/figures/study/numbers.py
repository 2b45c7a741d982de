"""Numbers that `wording.number` cannot be given."""

import math

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.wording import MINUS, number, power_of_ten
from pgm_explorer.scene.view import Bounds

_LN_10 = math.log(10)
_MOST_EXPONENT = 99_999


def from_log(log: float, digits: int = 3) -> str:
    """exp(log), also where that is beyond a float: far from a class its density is."""
    if math.isinf(log):
        return "∞" if log > 0 else "0"
    if not abs(log) > 700:
        return number(math.exp(log), digits)
    exponent, fraction = divmod(log / _LN_10, 1)
    if abs(exponent) > _MOST_EXPONENT:
        return f"{'>' if log > 0 else '<'} {power_of_ten(int(math.copysign(_MOST_EXPONENT, log)))}"
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}×{power_of_ten(int(exponent) + int(carry))}"


def snapped(position: Floats, view: Bounds) -> Floats:
    """At the nearest place that `position_text` states exactly, so that its sums can be checked."""
    return np.array(list(map(round, position.tolist(), _decimals(view))))


def position_text(position: Floats, view: Bounds) -> str:
    """With the digits that a pointer can tell apart in this view, or a few more if that is all."""

    def coordinate(value: float, least: int) -> str:
        decimals = next((n for n in range(least, least + 5) if round(value, n) == value), least)
        if -4 <= decimals <= 7 and abs(value) < 1e12:
            return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", MINUS)
        digits = math.floor(math.log10(abs(value))) + decimals + 1 if value else 1
        return number(value, min(max(digits, 1), 15))

    return ", ".join(map(coordinate, position.tolist(), _decimals(view)))


def _decimals(view: Bounds) -> list[int]:
    return [-math.floor(math.log10(radius / 100)) for radius in view.radius.tolist()]
