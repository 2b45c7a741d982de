"""Bayes' rule at a point, and along a line."""
