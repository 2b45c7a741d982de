"""Samples, the truth, variance and learning curves."""
