"""Samples, the ground truth, variance and learning curves."""
