"""Boundaries and ellipses as paths."""
