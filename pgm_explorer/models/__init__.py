"""Maths on arrays: statistics, fits, estimators and metrics."""
