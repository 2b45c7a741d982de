"""Limits that more than one layer enforces."""

MAX_CLASSES = 32
# The square of a larger number, and so a covariance, would overflow.
MAX_MAGNITUDE = 1e150

MAX_LEVELS = 120  # of a category that is a feature
MAX_SMOOTHING = 1e6  # of its table
