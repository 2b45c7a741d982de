"""From a figure to matplotlib's artists."""
