"""Names for the array types in signatures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Pixels = NDArray[np.uint8]


def cleaned(values: Floats | float, units: Floats | float = 1.0) -> Floats:
    """With 0 for what rounding has left of a zero, among numbers about as large as `units`."""
    return np.where(np.abs(values) < 1e-11 * units, 0.0, values)
