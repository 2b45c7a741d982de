"""Measuring how well fitted models do."""
