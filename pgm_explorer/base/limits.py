"""Limits that more than one layer enforces."""

MAX_CLASSES = 32
MAX_COMPONENTS = 8  # the Gaussians of one mixture
# The square of a larger number, and so a covariance, would overflow.
MAX_MAGNITUDE = 1e150

MAX_LEVELS = 120  # the levels of a categorical feature
MAX_SMOOTHING = 1e6  # the smoothing added to a categorical feature's counts
