"""Round numbers for an axis, with labels short enough for a fixed margin."""

import math
from decimal import Decimal

from pgm_explorer.base.formatting import MINUS, power_of_ten

_LONGEST_LABEL = 5


def round_ticks(low: float, high: float, most: int) -> tuple[list[tuple[float, str]], str]:
    """Return ticks with their labels, and a suffix for the axis name with any offset or scale."""
    rough = (high - low) / max(most, 2)
    exponent = math.floor(math.log10(rough))
    step = next(s for m in (1, 2, 5, 10) if (s := Decimal(m).scaleb(exponent)) >= rough).normalize()
    first, last = math.ceil(Decimal(low) / step), math.floor(Decimal(high) / step)
    values = [n * step for n in range(first, last + 1)]
    if step >= 1000 and 10_000 <= max(map(abs, values), default=0) < 1_000_000:
        return [
            (float(value), f"{int(value / 1000)}k".replace("-", MINUS) if value else "0")
            for value in values
        ], ""
    shown, suffix = values, ""
    if _too_long(shown) and min(abs(first), abs(last)) > 50:
        coarse = Decimal(1).scaleb(math.ceil(math.log10(high - low)))
        offset = round(values[0] / coarse) * coarse
        shown = [value - offset for value in values]
        suffix = f" {MINUS if offset > 0 else '+'} {short(abs(offset))}"
    if _too_long(shown):
        power = max(map(abs, shown)).adjusted()
        shown = [value.scaleb(-power) for value in shown]
        suffix += f"  (×{power_of_ten(power)})"
    return [(float(v), _label(s)) for v, s in zip(values, shown, strict=True)], suffix


def short(value: Decimal) -> str:
    """Format a value with all its digits, using a power of ten if that is shorter."""
    value = value.normalize()
    scientific = f"{_label(value.scaleb(-value.adjusted()))}×{power_of_ten(value.adjusted())}"
    return min(_label(value), scientific.removeprefix("1×"), key=len)


def _label(value: Decimal) -> str:
    return f"{value:f}".replace("-", MINUS) if value else "0"


def _too_long(values: list[Decimal]) -> bool:
    return any(len(_label(value)) > _LONGEST_LABEL for value in values)
