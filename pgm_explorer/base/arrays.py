"""Aliases for the array types in signatures, and a helper for rounding error."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Pixels = NDArray[np.uint8]


def cleaned(values: Floats | float, units: Floats | float = 1.0) -> Floats:
    """Replace with 0 the values that are only rounding error at the scale of `units`."""
    return np.where(np.abs(values) < 1e-11 * units, 0.0, values)
