"""Comparing scenes to the last bit."""

from dataclasses import fields, is_dataclass

import numpy as np


def bits(value):
    """Return plain data that are equal only for identical values. NaN equals NaN."""
    if is_dataclass(value):
        return {f.name: bits(getattr(value, f.name)) for f in fields(value) if f.init}
    if isinstance(value, tuple):
        return [bits(item) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    return float(value).hex() if isinstance(value, int | float) else value
