"""Drawing figures with QPainter."""
