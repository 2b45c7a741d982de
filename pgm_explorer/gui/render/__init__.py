"""From a figure to QPainter calls."""
